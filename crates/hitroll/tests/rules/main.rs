//! The formulas crate, through its public interface.

mod extends;
mod presets;

use hitroll::{RuleSet, Setting, Sheet, Source};

/// Rules from the text of a file.
fn rules(text: &str) -> RuleSet {
    RuleSet::parse(Source::new("test.ron", text)).unwrap()
}

/// A sheet with settings given as `name=value`, apart by spaces.
fn sheet(rules: &RuleSet, settings: &str) -> Sheet {
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let settings: Vec<(_, Setting)> = pairs.map(|(name, setting)| (name, setting.parse().unwrap())).collect();
    rules.sheet_with(settings.iter().map(|(name, setting)| (*name, setting))).unwrap()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{actual} is not {expected}");
}
