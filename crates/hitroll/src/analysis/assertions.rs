//! Runs the balance assertions that a file carries.

use super::{
    AnalysisError, Axis, Knob, Measure, Setup, Spread, Statistic, grid::Grid, measure::unknown_measure,
    rounding::without_noise,
};
use crate::{
    Assertion, Bound, Definition, Diagnostics, InputInfo, Names, Over, Path, Problem, Problems, RuleSet, Setting,
    name::find, path, rules::check_setting,
};

/// Runs the file's assertions. Returns how many there are, or an error at each bound that is broken.
pub fn check_assertions(rules: &RuleSet) -> Result<usize, Diagnostics> {
    let assertions = &rules.definition().assertions;
    let mut problems = Problems::default();
    for (index, assertion) in assertions.iter().enumerate() {
        let path = path!["assertions", index];
        if let Err(error) = run(rules, assertion, &path, &mut problems) {
            problems.push(Problem::at(path, format!("this assertion cannot be worked out: {error}")));
        }
    }
    if problems.is_empty() { Ok(assertions.len()) } else { Err(rules.diagnose(problems)) }
}

/// Where a bound is broken.
#[derive(Clone, Default)]
struct Breach {
    rows: std::collections::BTreeSet<usize>,
    /// By how much, the row, the figure, and what it should have been.
    worst: Option<(f64, usize, f64, String)>,
}

fn run(rules: &RuleSet, assertion: &Assertion, path: &Path, problems: &mut Problems) -> Result<(), AnalysisError> {
    let mut setup = Setup::default();
    assertion.given.iter().try_for_each(|(name, setting)| setup.set(rules, name, setting.clone()))?;
    let axes = assertion.over.iter().map(|(name, over)| match over {
        Over::All => Axis::all(rules, name),
        Over::Each(points) => Ok(Axis::list(name, points)),
        &Over::Range { from, to, step } => Axis::range(rules, name, from, to, step),
    });
    let axes = axes.collect::<Result<Vec<_>, _>>()?;
    let measures = assertion.expect.keys().map(|name| Measure::find(rules, name)).collect::<Result<Vec<_>, _>>()?;
    let mut grid = Grid::new(rules, &setup, &axes)?;
    grid.matchup.check_pins(rules, &measures)?;

    let mut breaches = vec![Breach::default(); measures.len()];
    grid.visit(|row, matchup| {
        for ((&measure, bound), breach) in measures.iter().zip(assertion.expect.values()).zip(&mut breaches) {
            // A kill that never comes takes for ever, and an attack that never hits breaks no bound on its hits.
            let never = measure.counts_to_kill().then_some(Spread::of(f64::INFINITY));
            let broken = matchup.spread(measure)?.or(never).and_then(|spread| break_of(bound, spread));
            if let Some((by, figure, wanted)) = broken {
                breach.rows.insert(row);
                if breach.worst.as_ref().is_none_or(|worst| by > worst.0) {
                    breach.worst = Some((by, row, figure, wanted));
                }
            }
        }
        Ok(())
    })?;

    for (name, breach) in assertion.expect.keys().zip(breaches) {
        let Some((_, row, figure, wanted)) = breach.worst else { continue };
        let figure = if figure.is_finite() {
            format!("comes to {}", (figure * 1e6).round() / 1e6)
        } else {
            "is never reached".into()
        };
        let claim = if assertion.doc.is_empty() { "an assertion".into() } else { format!("\"{}\"", assertion.doc) };
        let message = format!("{claim} fails: `{name}` must be {wanted}, but {figure}{}", grid.readings(row));
        let problem = Problem::at(path.join("expect").join(name), message);
        let extent = format!("it fails at {} of {} points, and this is the worst", breach.rows.len(), grid.rows);
        problems.push(if grid.rows > 1 { problem.help(extent) } else { problem });
    }
    Ok(())
}

/// By how much the bound is broken, the figure that breaks it, and the part of it that is broken.
fn break_of(bound: &Bound, spread: Spread) -> Option<(f64, f64, String)> {
    // Each limit with its words, the figure that it is held against, the side that is out, and whether it is strict.
    let limits = [
        (bound.at_least, "at least", spread.min, -1.0, false),
        (bound.above, "above", spread.min, -1.0, true),
        (bound.at_most, "at most", spread.max, 1.0, false),
        (bound.below, "below", spread.max, 1.0, true),
    ];
    limits.into_iter().find_map(|(limit, words, figure, out, strict)| {
        let limit = limit?;
        let by = out * without_noise(figure, limit);
        (by > 0.0 || (strict && by == 0.0)).then(|| (by, figure, format!("{words} {}", Setting::Number(limit))))
    })
}

/// A misspelling in an assertion is an error on loading, as it is in an example.
pub(crate) fn check_names(definition: &Definition, slots: &Names<InputInfo>, problems: &mut Problems) {
    let check_points = |path: Path, name: &str, points: &[Setting], problems: &mut Problems| {
        let knob = match Knob::among(definition, slots, name) {
            Ok(knob) => knob,
            Err(unknown) => return problems.push(Problem::unknown(path, &unknown).on_key()),
        };
        for setting in points {
            let template = match knob {
                Knob::Attacker | Knob::Target => find("actor", &definition.actors, &setting.to_string()).map(drop),
                Knob::Weapon => find("weapon", &definition.weapons, &setting.to_string()).map(drop),
                _ => Ok(()),
            };
            problems.found(path.clone(), template);
            slots.get(name).into_iter().for_each(|input| check_setting(input, setting, &path, problems));
        }
    };
    for (index, assertion) in definition.assertions.iter().enumerate() {
        let path = path!["assertions", index];
        let given = assertion.given.iter().map(|(name, setting)| ("given", name, vec![setting.clone()]));
        let over = assertion.over.iter().map(|(name, over)| match over {
            Over::All => ("over", name, Vec::new()),
            Over::Each(points) => ("over", name, points.clone()),
            &Over::Range { from, to, .. } => ("over", name, vec![from.into(), to.into()]),
        });
        for (field, name, points) in given.chain(over) {
            if problems.is_full() {
                return;
            }
            check_points(path.join(field).join(name), name, &points, problems);
        }
        if assertion.expect.is_empty() {
            let problem = Problem::at(path.join("expect"), "this assertion expects nothing");
            problems.push(problem.help("as in expect: {\"damage\": (below: 150)}"));
        }
        for (name, bound) in &assertion.expect {
            let path = path.join("expect").join(name);
            let is_statistic = Statistic::ALL.iter().any(|statistic| statistic.name() == name);
            if !is_statistic && !definition.values.contains_key(name) && !problems.is_full() {
                problems.push(Problem::unknown(path, &unknown_measure(definition, name)).on_key());
            } else if *bound == Bound::default() {
                let problem = Problem::at(path, "this bound has no limit");
                problems.push(problem.help("give `at_least`, `at_most`, `above` or `below`"));
            }
        }
    }
}
