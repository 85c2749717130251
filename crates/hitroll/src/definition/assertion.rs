//! Claims about balance, which a file carries so that a later change cannot break them unnoticed.

use serde::Deserialize;

use crate::{Names, Setting};

/// Bounds that must hold at every combination of some settings.
///
/// Besides the rules' own names, `given` and `over` take `attacker`, `target`, `weapon`, `health` and `interval`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Assertion {
    /// The claim in words, which a failure quotes.
    #[serde(default)]
    pub doc: String,
    /// What is set throughout.
    #[serde(default)]
    pub given: Names<Setting>,
    /// What is varied.
    #[serde(default)]
    pub over: Names<Over>,
    /// A bound for each value or [statistic](crate::analysis::Statistic). One on a value that
    /// depends on a roll must hold for every hit.
    pub expect: Names<Bound>,
}

/// The settings that an assertion goes through.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Over {
    /// Every option of a flag or a choice, or every template.
    All,
    /// These.
    Each(Vec<Setting>),
    /// Numbers, with both ends included.
    Range {
        /// The first.
        from: f64,
        /// The last.
        to: f64,
        /// The distance between them; 1 if absent and the ends are whole.
        step: Option<f64>,
    },
}

/// The figures that are allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Bound {
    /// This or more.
    pub at_least: Option<f64>,
    /// This or less.
    pub at_most: Option<f64>,
    /// More than this.
    pub above: Option<f64>,
    /// Less than this.
    pub below: Option<f64>,
}
