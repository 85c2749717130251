//! Checks that more than one level file needs.

use std::ops::RangeInclusive;

use hitroll::{Path, Problem, Problems, RuleSet};

/// Reports a list that has too few or too many `things`.
pub fn check_count(path: Path, count: usize, things: &str, range: RangeInclusive<usize>, problems: &mut Problems) {
    if !range.contains(&count) {
        let message = format!("there must be from {} to {} {things}, not {count}", range.start(), range.end());
        problems.push(Problem::at(path, message).on_key());
    }
}

/// Reports an actor that the rules lack, or that could never fall.
pub fn check_actor(path: Path, name: &str, rules: &RuleSet, problems: &mut Problems) {
    if problems.found(path.clone(), rules.actor(name)).is_some_and(|actor| actor.health.is_none()) {
        problems.push(Problem::at(path, format!("the rules give `{name}` no `health`")));
    }
}

/// Reports the values that a mode reads, if the rules lack them.
pub fn check_values(names: &[&str], rules: &RuleSet, problems: &mut Problems) {
    for name in names.iter().filter(|name| rules.value(name).is_err()) {
        problems
            .push(Problem::at(Path::default(), format!("this level needs the value `{name}` from {}", rules.name())));
    }
}
