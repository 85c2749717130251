//! The formulas crate, through its public interface.

mod diagnostics;
mod expressions;
mod extends;
mod files;
mod limits;
mod presets;
#[cfg(not(target_family = "wasm"))]
mod properties;
mod rolls;
mod sheets;
mod templates;

use hitroll::{Diagnostics, RuleSet, Setting, Sheet, Source};

/// Rules from the text of a file.
fn rules(text: &str) -> RuleSet {
    RuleSet::parse(Source::new("test.ron", text)).unwrap()
}

/// The errors in the text of a file.
#[track_caller]
fn errors(text: &str) -> Diagnostics {
    RuleSet::parse(Source::new("test.ron", text)).unwrap_err()
}

/// Asserts that a file has one error, at the first place where `at` is written, and that it says each of `words`.
#[track_caller]
fn assert_error(text: &str, at: &str, words: &[&str]) {
    let errors = errors(text);
    let [error] = &errors[..] else { panic!("expected one error in {text}: {errors:?}") };
    let before = &text[..text.find(at).unwrap()];
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    assert_eq!((error.line, error.column), place, "{errors:?}");
    let said = format!("{} {}", error.message, error.help.as_deref().unwrap_or(""));
    assert!(words.iter().all(|word| said.contains(word)), "expected {words:?}: {errors:?}");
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
