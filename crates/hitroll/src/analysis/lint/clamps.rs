//! Finds limits that always bind, so that what they limit counts for nothing.
//!
//! Inputs may be anywhere in their ranges, and parameters are as the file has them. The bounds are
//! never too tight, so a warning is never false.

use std::{collections::HashMap, ops::Range};

use super::interval::Interval;
use crate::{
    Expression, InputOrigin, Path, Problem, Problems, Roll, Rounding, RuleSet, Setting, Table, Terms, Value,
    expression::{Action, Operator, parse},
    path,
};

pub(super) fn check(rules: &RuleSet, problems: &mut Problems) {
    let definition = rules.definition();
    let curves =
        definition.curves.iter().map(|(name, curve)| (name, Interval::around(curve.points.iter().map(|p| p.1))));
    let lookups = curves.chain(definition.tables.iter().map(|(name, table)| (name, cells(table))));
    let inputs = rules.inputs().map(|(_, input)| {
        let unlimited = |end: f64| if end.abs() == f64::MAX { end * 2.0 } else { end };
        let range = Interval::around([input.allowed.min, input.allowed.max].map(unlimited));
        (&input.name, if input.origin == InputOrigin::Parameter { Interval::point(input.default) } else { range })
    });
    let known = lookups.chain(inputs).map(|(name, interval)| (name.as_str(), interval)).collect();
    let mut bounder = Bounder { known, problems };
    for name in crate::compile::dependencies_first(definition, &mut Problems::default()) {
        let interval = match (definition.values.get(name), definition.rolls.get(name)) {
            (Some(value), _) => bounder.value(name, value),
            (_, Some(roll)) => bounder.roll(&path!["rolls", name], roll),
            _ => continue,
        };
        bounder.known.insert(name, interval);
    }
}

fn cells(table: &Table) -> Interval {
    match table {
        Table::Cell(cell) => Interval::point(*cell),
        Table::Rows(rows) => rows.values().map(cells).reduce(Interval::or).unwrap_or(Interval::ANY),
    }
}

/// Which way a limit holds a figure.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Floor,
    Cap,
}

struct Bounder<'a> {
    known: HashMap<&'a str, Interval>,
    problems: &'a mut Problems,
}

impl Bounder<'_> {
    fn value(&mut self, name: &str, value: &Value) -> Interval {
        let path = path!["values", name];
        match value {
            Value::Formula { formula, .. } => self.formula(&path.join("formula"), formula),
            Value::Sum(terms) => self.total(&path, terms, Interval::plus),
            Value::Product(terms) => self.total(&path, terms, Interval::times),
        }
    }

    fn total(&mut self, path: &Path, total: &Terms, join: fn(Interval, Interval) -> Interval) -> Interval {
        let terms = total.terms.iter().map(|(name, term)| self.formula(&path.join("terms").join(name), term));
        let mut result = terms.reduce(join).unwrap_or(Interval::ANY).map(|sum| match total.round {
            None => sum,
            Some(Rounding::Nearest) => sum.round(),
            Some(Rounding::Down) => sum.floor(),
            Some(Rounding::Up) => sum.ceil(),
        });
        for (field, limit, side) in [("min", &total.min, Limit::Floor), ("max", &total.max, Limit::Cap)] {
            if let Some(limit) = limit {
                let limit = self.formula(&path.join(field), limit);
                result = self.hold(result, limit, side, |message| Problem::at(path.join(field), message));
            }
        }
        result
    }

    fn roll(&mut self, path: &Path, roll: &Roll) -> Interval {
        match roll {
            Roll::Range { min, max, .. } => {
                self.formula(&path.join("min"), min).or(self.formula(&path.join("max"), max))
            }
            Roll::Dice { count, sides, .. } => {
                let count =
                    count.as_ref().map_or(Interval::point(1.0), |count| self.formula(&path.join("count"), count));
                count.times(self.formula(&path.join("sides"), sides).or(Interval::point(1.0)))
            }
            Roll::Chance { percent, .. } => {
                self.formula(&path.join("percent"), percent);
                Interval::ANY
            }
            Roll::Bands { bands, .. } => {
                for (band, width) in bands {
                    self.formula(&path.join("bands").join(band), width);
                }
                Interval::ANY
            }
        }
    }

    fn formula(&mut self, path: &Path, formula: &Expression) -> Interval {
        let mut stack = Vec::new();
        for step in parse(&formula.0).unwrap_or_default() {
            let operands: Vec<Interval> = stack.split_off(stack.len().saturating_sub(step.action.operands()));
            stack.push(match (&step.action, operands.as_slice()) {
                (&Action::Number(number), _) => Interval::point(number),
                (Action::Name(name), _) => self.known(name),
                (Action::Negate, [a]) => a.map(|a| -a),
                (Action::Binary(Operator::Add), &[a, b]) => a.plus(b),
                (Action::Binary(Operator::Subtract), &[a, b]) => a.plus(b.map(|b| -b)),
                (Action::Binary(Operator::Multiply), &[a, b]) => a.times(b),
                (Action::Binary(Operator::Divide), &[a, b]) => a.over(b),
                (Action::Binary(Operator::Power), &[a, b]) => a.power(b),
                (Action::If, &[_, a, b]) => a.or(b),
                (Action::Call(name, _), _) => self.call(name, &operands, path, &step.bytes),
                _ => Interval::ANY,
            });
        }
        stack.pop().unwrap_or(Interval::ANY)
    }

    fn known(&self, name: &str) -> Interval {
        self.known.get(name).copied().unwrap_or(Interval::ANY)
    }

    fn call(&mut self, name: &str, arguments: &[Interval], path: &Path, bytes: &Range<usize>) -> Interval {
        let at = |message| Problem::at(path.clone(), message).within(bytes.clone());
        match (name, arguments) {
            ("clamp", &[x, least, most]) => {
                let raised = self.hold(x, least, Limit::Floor, at);
                self.hold(raised, most, Limit::Cap, at)
            }
            ("min" | "max", _) => {
                let (side, pick): (_, fn(f64, f64) -> f64) =
                    if name == "min" { (Limit::Cap, f64::min) } else { (Limit::Floor, f64::max) };
                // The arguments that are fixed limit those that vary.
                let part = |fixed: bool| {
                    let part = arguments.iter().copied().filter(|argument| argument.is_point() == fixed);
                    part.reduce(|a, b| a.corners(b, pick))
                };
                match (part(false), part(true)) {
                    (Some(varying), Some(limit)) => self.hold(varying, limit, side, at),
                    (varying, limit) => varying.or(limit).unwrap_or(Interval::ANY),
                }
            }
            ("floor", [x]) => x.map(f64::floor),
            ("ceil", [x]) => x.map(f64::ceil),
            ("round", [x]) => x.map(f64::round),
            ("abs", [x]) => x.abs(),
            ("sqrt", [x]) => x.map(|x| x.max(0.0).sqrt()),
            ("exp", [x]) => x.map(libm::exp),
            ("ln", [x]) => x.map(|x| libm::log(x.max(0.0))),
            _ => self.known(name),
        }
    }

    /// Holds `x` to a limit, and warns if it is always there or beyond.
    fn hold(&mut self, x: Interval, limit: Interval, side: Limit, at: impl Fn(String) -> Problem) -> Interval {
        let (nearest, beyond, words, held) = match side {
            Limit::Floor => (x.high, limit.low - x.high, ["lower", "above"], x.corners(limit, f64::max)),
            Limit::Cap => (x.low, x.low - limit.high, ["upper", "below"], x.corners(limit, f64::min)),
        };
        if beyond > 0.0 || (beyond == 0.0 && !x.is_point()) {
            let ([which, never], nearest) = (words, Setting::Number(nearest + 0.0));
            let message = format!("this {which} limit always binds: what it holds is never {never} {nearest}");
            self.problems
                .push(at(message).help("move the limit, or check the figures and the inputs' ranges").warning());
        }
        held
    }
}
