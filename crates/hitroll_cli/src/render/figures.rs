//! The figures of an analysis, as every command shows them.

use hitroll::{
    Kind, RuleSet,
    analysis::{Estimate, Measure},
};
use serde_json::{Value, json};

use super::{Cell, short};

/// A measure's figure, or the word for why it has none.
pub fn figure(rules: &RuleSet, measure: Measure, figure: Option<f64>) -> Cell {
    match (figure, measure.kind(rules)) {
        (Some(figure), Kind::Number) => figure.into(),
        (Some(figure), kind) => (&kind.decode(figure)).into(),
        (None, _) => Cell::Missing(if measure.counts_to_kill() { "never" } else { "no hit" }),
    }
}

/// A simulated figure and its interval, to the digits that the interval allows.
pub fn with_interval(Estimate { value, low, high }: Estimate, unit: &str) -> Cell {
    let digits = if high - low < 0.5 && high > low { 2 } else { 1 };
    Cell::Figures(format!("{value:.digits$}{unit} ({low:.digits$} to {high:.digits$})").into())
}

pub fn estimate_json(Estimate { value, low, high }: Estimate) -> Value {
    json!({"value": value, "low": low, "high": high})
}

/// Says that attacks to kill are not exact.
pub fn grid_note(step: f64) -> String {
    format!("Kills are good to about five digits: the damage was put on a grid of {}.", short(step))
}
