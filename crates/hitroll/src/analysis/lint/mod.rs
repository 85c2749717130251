//! Warnings about rules that work, but perhaps not as their author meant.

mod clamps;
mod interval;

use std::collections::HashSet;

use super::{AnalysisError, Setup, matchup::ATTACK_INTERVAL};
use crate::{AttackId, DAMAGE, Diagnostics, Error, Path, Problem, Problems, RuleSet, SeededRoller, Step, path};

/// Values that a game reads by name.
const READ_BY_GAMES: [&str; 2] = ["hit_chance", ATTACK_INTERVAL];

/// Warns of entries that nothing uses, of limits that bind whatever the inputs are, and of attacks
/// that would be refused as the file stands.
///
/// A value that is there only to be shown counts as used once an example or an assertion expects something of it.
pub fn warnings(rules: &RuleSet) -> Diagnostics {
    let mut others = Problems::default();
    clamps::check(rules, &mut others);
    try_attacks(rules, &mut others);
    // What a file inherits and no longer needs is no fault of its own.
    let unused = rules.diagnose(unused(rules));
    unused.iter().filter(|warning| warning.file == rules.name()).chain(&*rules.diagnose(others)).cloned().collect()
}

/// Plays a few attacks with every input at its default, and arms each actor.
fn try_attacks(rules: &RuleSet, problems: &mut Problems) {
    const TRIES: u64 = 64;
    let mut sheet = rules.sheet();
    let played = sheet.explain().and_then(|_| {
        (0..TRIES).try_for_each(|seed| sheet.resolve(&mut SeededRoller::new(seed, AttackId::default())).map(drop))
    });
    let place = match &played {
        Err(Error::NotFinite { name, .. }) => Some(path!["values", name]),
        Err(Error::NegativeDamage { .. }) => Some(path!["values", DAMAGE]),
        Err(Error::Roll { name, .. }) => Some(path!["rolls", name]),
        // Rules may serve only previews, or require that the game sets an input.
        _ => None,
    };
    if let Some((place, error)) = place.zip(played.err()) {
        problems.push(Problem::at(place, format!("with every input at its default, {error}")).on_key().warning());
    }
    for actor in rules.definition().actors.keys() {
        let setup = Setup::default().with_attacker(actor);
        if let Err(error @ AnalysisError::NoSkill { .. }) = setup.template_bindings(rules) {
            problems.push(Problem::at(path!["actors", actor, "weapon"], error.to_string()).warning());
        }
    }
}

fn unused(rules: &RuleSet) -> Problems {
    let definition = rules.definition();
    let examples = definition.examples.iter().flat_map(|example| example.expect.keys());
    let assertions = definition.assertions.iter().flat_map(|assertion| assertion.expect.keys());
    let expected: HashSet<_> = examples.chain(assertions).map(String::as_str).chain(READ_BY_GAMES).collect();
    let inherited = unread_in_base(rules);
    let mut problems = Problems::default();
    for path in rules.unread().into_iter().filter(|path| !inherited.contains(path)) {
        let [Step::Key(section), Step::Key(name)] = path.0.as_slice() else { continue };
        let help = match section.as_str() {
            "values" if expected.contains(name.as_str()) => continue,
            "values" => "use it in a formula or remove it; if the game only shows it, give it an example",
            _ => "use it in a formula, or remove it",
        };
        let message = format!("nothing uses the {} `{name}`", section.trim_end_matches('s'));
        problems.push(Problem::at(path.clone(), message).on_key().help(help).warning());
    }
    problems
}

/// What was unread already in the rules that these extend, which answer for it themselves.
fn unread_in_base(rules: &RuleSet) -> HashSet<Path> {
    let mut sources = rules.sources()[1..].iter().cloned();
    let base = sources.next().and_then(|root| RuleSet::link(root, |_| sources.next().ok_or_else(String::new)).ok());
    base.iter().flat_map(RuleSet::unread).collect()
}
