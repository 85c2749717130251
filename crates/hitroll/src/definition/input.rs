//! Inputs and parameters.

use std::collections::HashSet;

use serde::Deserialize;

use crate::{Path, Problem, Problems, name::fold, rules::Allowed};

/// Something that the game tells the rules about one attack.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Input {
    /// A number in a range.
    Number {
        /// Used when the game gives none.
        #[serde(default)]
        default: f64,
        /// The least allowed.
        min: Option<f64>,
        /// The most allowed.
        max: Option<f64>,
        /// Whether fractions are refused.
        #[serde(default)]
        whole: bool,
        /// What it means.
        #[serde(default)]
        doc: String,
    },
    /// True or false.
    Flag {
        /// Used when the game gives none.
        #[serde(default)]
        default: bool,
        /// What it means.
        #[serde(default)]
        doc: String,
    },
    /// One of several named options.
    Choice {
        /// The options.
        options: Vec<String>,
        /// Used when the game gives none; the first option if absent.
        default: Option<String>,
        /// What it means.
        #[serde(default)]
        doc: String,
    },
}

impl Input {
    pub(super) fn check(&self, path: &Path, problems: &mut Problems) {
        match self {
            &Self::Number { default, min, max, whole, .. } => {
                check_start(path, "default", default, Allowed { whole, ..Allowed::between(min, max) }, problems);
            }
            Self::Flag { .. } => {}
            Self::Choice { options, default, .. } => {
                if options.is_empty() {
                    problems.push(Problem::at(path.join("options"), "a choice needs at least one option"));
                }
                let mut seen = HashSet::new();
                for (index, option) in options.iter().enumerate().filter(|(_, option)| !seen.insert(fold(option))) {
                    problems.push(
                        Problem::at(path.join("options").join(index), format!("`{option}` is repeated"))
                            .help("remove or rename it"),
                    );
                }
                if let Some(default) = default.as_deref().filter(|default| !seen.contains(&fold(default))) {
                    let problem = Problem::at(path.join("default"), format!("unknown option `{default}`"));
                    problems.push(problem.suggest(default, options.iter().map(String::as_str)));
                }
            }
        }
    }
}

/// A figure for a designer to tune. A file may give the number alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Parameter {
    /// The figure.
    pub value: f64,
    /// The least allowed.
    pub min: Option<f64>,
    /// The most allowed.
    pub max: Option<f64>,
    /// What it means.
    #[serde(default)]
    pub doc: String,
}

impl Parameter {
    pub(super) fn check(&self, path: &Path, problems: &mut Problems) {
        check_start(path, "value", self.value, Allowed::between(self.min, self.max), problems);
    }
}

fn check_start(path: &Path, field: &str, start: f64, allowed: Allowed, problems: &mut Problems) {
    if allowed.min > allowed.max {
        problems.push(Problem::at(path.join("min"), format!("`min` is above `max`, which is {}", allowed.max)));
    } else if !allowed.contains(start) {
        let problem = Problem::at(path.join(field), format!("the {field} is {start}, but must be {allowed}"));
        problems.push(problem.help(format!("give a `{field}` in that range, or widen the range")));
    }
}
