//! Checks that more than one level file needs.

use std::{fmt::Display, ops::RangeInclusive};

use hitroll::{Path, Problem, Problems, RuleSet};

/// Reports a figure that is outside its range.
pub fn check_range<N: PartialOrd + Display>(path: Path, figure: N, range: RangeInclusive<N>, problems: &mut Problems) {
    if !range.contains(&figure) {
        problems
            .push(Problem::at(path, format!("this must be from {} to {}, not {figure}", range.start(), range.end())));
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
