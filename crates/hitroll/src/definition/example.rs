//! Worked examples, which a file carries to check itself.

use serde::Deserialize;

use crate::{Names, Setting};

/// Some inputs, and the results that they should give.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Example {
    /// What it shows.
    #[serde(default)]
    pub doc: String,
    /// The inputs and parameters to set, and the values and rolls to pin.
    #[serde(default)]
    pub given: Names<Setting>,
    /// What each named value should come to.
    pub expect: Names<Setting>,
    /// How far a number may be from what is expected, beyond rounding in the last digits.
    #[serde(default)]
    pub tolerance: f64,
}
