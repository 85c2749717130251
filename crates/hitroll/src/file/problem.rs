//! Errors found in data that has already been read, addressed by where they sit in the file's structure.

use std::{
    fmt::Display,
    ops::{Bound, Range, RangeBounds},
};

use super::Severity;
use crate::{Setting, UnknownName, limits};

/// One step into a file: a field or key, or a position in a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A struct's field or a map's key.
    Key(String),
    /// A position in a list or tuple, from 0.
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<&String> for Step {
    fn from(key: &String) -> Self {
        Self::Key(key.clone())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way from the top of a file to one item in it. Write one with [`path!`](crate::path).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Default)]
pub struct Path(pub Vec<Step>);

impl Path {
    /// This path, one step longer.
    #[must_use]
    pub fn join(&self, step: impl Into<Step>) -> Self {
        Self(self.0.iter().cloned().chain([step.into()]).collect())
    }

    /// The fields and keys along it, without the positions in lists.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None })
    }
}

/// As in `ammo / long / kept / 1`. Dots would not do, since names have them.
impl Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let steps = self.0.iter().map(|step| match step {
            Step::Key(key) => key.clone(),
            Step::Index(index) => index.to_string(),
        });
        f.write_str(&steps.collect::<Vec<_>>().join(" / "))
    }
}

/// Builds a [`Path`], as in `path!["solids", 3, "material"]`.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => {
        $crate::Path(vec![$($crate::Step::from($step)),*])
    };
}

/// Which part of an item a problem marks.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Value,
    Key,
    /// Bytes of a quoted text.
    Within(Range<usize>),
}

/// Something wrong with one item of a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(super) path: Path,
    pub(super) mark: Mark,
    pub(super) severity: Severity,
    pub(super) message: String,
    pub(super) help: Option<String>,
    /// The name that was not found. If its own entry could not be read, this problem is only an echo.
    pub(super) missing: Option<String>,
}

impl Problem {
    /// An error at `path`, or at as much of that path as the file has.
    pub fn at(path: Path, message: impl Into<String>) -> Self {
        Self { path, mark: Mark::Value, severity: Severity::Error, message: message.into(), help: None, missing: None }
    }

    /// A failed look-up of the name at `path`.
    pub fn unknown(path: Path, unknown: &UnknownName) -> Self {
        Self { missing: Some(unknown.name.clone()), ..Self::at(path, unknown.message()).help(unknown.help()) }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds the known name that is closest to `typed`, or else lists them.
    #[must_use]
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { missing: Some(typed.to_owned()), ..self.help(UnknownName::new("name", typed, known).help()) }
    }

    /// Marks the item's key instead of its value.
    #[must_use]
    pub fn on_key(self) -> Self {
        Self { mark: Mark::Key, ..self }
    }

    /// Marks some bytes of the item, which is a quoted text.
    #[must_use]
    pub fn within(self, bytes: Range<usize>) -> Self {
        Self { mark: Mark::Within(bytes), ..self }
    }

    /// Makes it a warning.
    #[must_use]
    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }
}

/// The problems that a check has found so far.
#[derive(Clone, Debug, Default)]
pub struct Problems(pub(super) Vec<Problem>);

impl Problems {
    /// Records a problem. Past a few times the number that is ever shown, it is dropped.
    pub fn push(&mut self, problem: Problem) {
        if !self.is_full() {
            self.0.push(problem);
        }
    }

    /// Records a failed look-up of the name at `path`, or passes on what it found.
    pub fn found<T>(&mut self, path: Path, result: Result<T, UnknownName>) -> Option<T> {
        result.map_err(|unknown| self.push(Problem::unknown(path, &unknown))).ok()
    }

    /// Records a figure that is outside `range`, such as `1..=32` or `0.0..`. `None` is never outside.
    pub fn within<N: PartialOrd + Display>(
        &mut self,
        path: Path,
        figure: impl Into<Option<N>>,
        range: impl RangeBounds<N>,
    ) {
        let Some(figure) = figure.into().filter(|figure| !range.contains(figure)) else { return };
        let subject = match path.0.last() {
            Some(Step::Key(field)) => format!("`{field}`"),
            _ => "this".into(),
        };
        // As a setting, a huge number is shown with an exponent.
        let Ok(figure) = figure.to_string().parse::<Setting>();
        self.push(Problem::at(path, format!("{subject} must be {}, not {figure}", in_words(&range))));
    }

    /// Records a figure that is not above `floor`.
    pub fn above<N: PartialOrd + Display>(&mut self, path: Path, figure: impl Into<Option<N>>, floor: N) {
        self.within(path, figure, (Bound::Excluded(floor), Bound::Unbounded));
    }

    /// Whether nothing has been found.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether further problems would be dropped, so that a long check can stop.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 4 * limits::ERRORS
    }
}

fn in_words<N: Display>(range: &impl RangeBounds<N>) -> String {
    if let (Bound::Included(least), Bound::Included(most)) = (range.start_bound(), range.end_bound()) {
        return format!("from {least} to {most}");
    }
    let limit = |bound, inclusive, exclusive| match bound {
        Bound::Included(limit) => Some(format!("{limit} or {inclusive}")),
        Bound::Excluded(limit) => Some(format!("{exclusive} {limit}")),
        Bound::Unbounded => None,
    };
    let limits = [limit(range.start_bound(), "more", "above"), limit(range.end_bound(), "less", "below")];
    limits.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}
