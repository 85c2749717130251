//! Orders values and rolls so that each comes after what it reads, and reports cycles.

use std::collections::HashMap;

use crate::{
    Problem, Problems,
    definition::{Definition, Expression, Roll, Value},
    expression::{Action, parse},
    path,
};

/// Rolls keep their file order, except where one reads a later one.
pub(crate) fn dependencies_first<'a>(definition: &'a Definition, problems: &mut Problems) -> Vec<&'a str> {
    enum Visit {
        Open,
        Done,
    }
    let mut visits = HashMap::new();
    let mut order = Vec::new();
    // An explicit stack, since a chain of values can be as long as the file.
    let mut stack: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut roots = definition.rolls.keys().chain(definition.values.keys()).map(String::as_str);
    loop {
        let next = match stack.last_mut() {
            Some((_, unvisited)) => unvisited.pop(),
            None => roots.next(),
        };
        match next.map(|name| (name, visits.get(name))) {
            Some((name, None)) => {
                visits.insert(name, Visit::Open);
                stack.push((name, reads(definition, name)));
            }
            Some((name, Some(Visit::Open))) if !problems.is_full() => {
                let cycle = stack.iter().map(|&(open, _)| open).skip_while(|&open| open != name);
                problems.push(cycle_problem(definition, name, cycle.collect()));
            }
            Some(_) => {}
            None => {
                let Some((name, _)) = stack.pop() else { return order };
                visits.insert(name, Visit::Done);
                order.push(name);
            }
        }
    }
}

fn cycle_problem(definition: &Definition, name: &str, mut cycle: Vec<&str>) -> Problem {
    const SHOWN: usize = 12;
    let help = match cycle.len() {
        1 => "to adjust an inherited value, add to it under `terms`; otherwise give the new one another name",
        _ => "one of them must be worked out without the others",
    };
    if cycle.len() > SHOWN {
        cycle.splice(SHOWN - 1.., ["..."]);
    }
    let section = if definition.values.contains_key(name) { "values" } else { "rolls" };
    let message = format!("`{name}` depends on itself: {} -> {name}", cycle.join(" -> "));
    Problem::at(path![section, name], message).help(help)
}

/// The values and rolls that `name` reads, last first.
fn reads<'a>(definition: &'a Definition, name: &str) -> Vec<&'a str> {
    let expressions: Vec<&Expression> = match (definition.values.get(name), definition.rolls.get(name)) {
        (Some(Value::Formula { formula, .. }), _) => vec![formula],
        (Some(Value::Sum(total) | Value::Product(total)), _) => {
            total.terms.values().chain(&total.min).chain(&total.max).collect()
        }
        (_, Some(Roll::Chance { percent, .. })) => vec![percent],
        (_, Some(Roll::Range { min, max, .. })) => vec![min, max],
        (_, Some(Roll::Dice { count, sides, advantage, .. })) => count.iter().chain([sides]).chain(advantage).collect(),
        (_, Some(Roll::Bands { bands, .. })) => bands.values().collect(),
        (None, None) => Vec::new(),
    };
    // A formula that does not parse is reported when it is compiled.
    let steps = expressions.into_iter().flat_map(|expression| parse(&expression.0).unwrap_or_default());
    let names = steps.filter_map(|step| match step.action {
        Action::Name(name) => {
            let value = definition.values.get_key_value(&name).map(|(key, _)| key);
            value.or_else(|| definition.rolls.get_key_value(&name).map(|(key, _)| key))
        }
        _ => None,
    });
    names.map(String::as_str).rev().collect()
}
