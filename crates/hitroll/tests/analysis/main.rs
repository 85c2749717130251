//! Balance analysis, through its public interface.

mod agreement;
mod checks;
mod diff;
mod fights;
mod kills;
mod sweeps;

use hitroll::{
    RuleSet, Source,
    analysis::{Matchup, Setup},
};

/// A preset, one of the example rule files, or the text of a file.
fn rules(name: &str) -> RuleSet {
    match name {
        "d20" | "graze" => RuleSet::load(format!("{}/../../assets/rules/{name}.ron", env!("CARGO_MANIFEST_DIR"))),
        _ if name.contains('(') => RuleSet::parse(Source::new("test.ron", name)),
        _ => RuleSet::preset(name),
    }
    .unwrap()
}

/// A setup given as `name=value`, apart by spaces.
fn setup(rules: &RuleSet, settings: &str) -> Setup {
    let mut setup = Setup::default();
    for (name, setting) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        setup.set(rules, name, setting.parse().unwrap()).unwrap();
    }
    setup
}

fn matchup(name: &str, settings: &str) -> Matchup {
    let rules = rules(name);
    Matchup::new(&rules, &setup(&rules, settings)).unwrap()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{actual} is not {expected}");
}
