//! Range checks on the figures of a rule file.

use crate::{Path, Problem, Problems, Setting};

/// Checks the fields of the struct at one path.
pub(super) struct Bounds<'a> {
    pub path: &'a Path,
    pub problems: &'a mut Problems,
}

impl Bounds<'_> {
    pub fn positive(&mut self, field: &str, number: impl Into<Option<f64>>) {
        self.require(field, number.into(), |number| number > 0.0, "above 0");
    }

    pub fn not_negative(&mut self, field: &str, number: impl Into<Option<f64>>) {
        self.require(field, number.into(), |number| number >= 0.0, "0 or more");
    }

    pub fn within(&mut self, field: &str, number: impl Into<Option<f64>>, min: f64, max: f64) {
        self.require(field, number.into(), |number| (min..=max).contains(&number), &format!("from {min} to {max}"));
    }

    fn require(&mut self, field: &str, number: Option<f64>, holds: impl Fn(f64) -> bool, allowed: &str) {
        if let Some(number) = number.filter(|&number| !holds(number)) {
            let message = format!("`{field}` must be {allowed}, not {}", Setting::Number(number));
            self.problems.push(Problem::at(self.path.join(field), message));
        }
    }
}
