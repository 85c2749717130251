//! Compiles a named value: a formula, or a total of terms.

use super::{Compiler, Formula, scope::Symbol};
use crate::{
    Kind, Path, Problem,
    definition::{Expression, Rounding, Terms, Value},
    path,
    program::{graph::Operand, kernel::Operation},
    rules::DAMAGE,
};

#[derive(Debug)]
pub(crate) struct CompiledValue {
    pub formula: Formula,
    /// Empty for a formula, and for a value that has been pinned.
    pub terms: Vec<Formula>,
}

impl Compiler<'_> {
    pub(super) fn value(&mut self, name: &str, value: &Value) -> Option<CompiledValue> {
        let path = path!["values", name];
        let wanted = (name == DAMAGE).then_some(&Kind::Number);
        let compiled = match value {
            _ if self.is_pinned(name) => return self.pinned_value(name),
            Value::Formula { formula, .. } => CompiledValue {
                formula: self.formula(name, &path.join("formula"), formula, wanted)?,
                terms: Vec::new(),
            },
            Value::Sum(terms) => self.total(name, &path, terms, Operation::Add)?,
            Value::Product(terms) => self.total(name, &path, terms, Operation::Multiply)?,
        };
        let Formula { register, rolls, ref kind, .. } = compiled.formula;
        self.define(name, Symbol::Known { register, kind: kind.clone(), rolls });
        Some(compiled)
    }

    fn total(&mut self, name: &str, path: &Path, total: &Terms, join: Operation) -> Option<CompiledValue> {
        let terms = total.terms.iter().map(|(term, expression)| {
            self.formula(term, &path.join("terms").join(term), expression, Some(&Kind::Number))
        });
        let terms: Vec<_> = terms.collect();
        let [min, max] = [("min", &total.min), ("max", &total.max)].map(|(field, limit)| {
            limit.as_ref().map(|limit| self.formula(field, &path.join(field), limit, Some(&Kind::Number)).ok_or(()))
        });
        let (terms, min, max) =
            (terms.into_iter().collect::<Option<Vec<_>>>()?, min.transpose().ok()?, max.transpose().ok()?);

        let operand = |formula: &Formula| Operand::Register(formula.register);
        let Some(mut result) = terms.iter().map(operand).reduce(|so_far, term| self.graph.apply(join, &[so_far, term]))
        else {
            self.problems.push(
                Problem::at(path.join("terms"), format!("`{name}` has no terms")).help("add one, as in {\"base\": 50}"),
            );
            return None;
        };
        if let Some(rounding) = total.round {
            let operation = match rounding {
                Rounding::Nearest => Operation::Round,
                Rounding::Down => Operation::Floor,
                Rounding::Up => Operation::Ceil,
            };
            result = self.graph.apply(operation, &[result]);
        }
        result = match (&min, &max) {
            (Some(min), Some(max)) => {
                if min.text.parse::<f64>().ok().zip(max.text.parse().ok()).is_some_and(|(min, max)| min > max) {
                    self.problems
                        .push(Problem::at(path.join("min"), format!("`min` is above `max`, which is {}", max.text)));
                }
                self.graph.apply(Operation::Clamp, &[result, operand(min), operand(max)])
            }
            (Some(min), None) => self.graph.apply(Operation::Max, &[result, operand(min)]),
            (None, Some(max)) => self.graph.apply(Operation::Min, &[result, operand(max)]),
            (None, None) => result,
        };

        let parts = || terms.iter().chain(&min).chain(&max);
        let limits = min.iter().chain(&max).map(|limit| format!(", {} {}", limit.name, limit.text));
        let formula = Formula {
            register: self.graph.keep(result),
            rolls: parts().fold(0, |rolls, part| rolls | part.rolls),
            kind: Kind::Number,
            name: name.to_owned(),
            text: format!("the total of its terms{}", limits.collect::<String>()),
            reads: parts().flat_map(|part| part.reads.iter().cloned()).collect(),
        };
        Some(CompiledValue { formula, terms })
    }

    /// Inside its formula, the name stands for the pin.
    fn pinned_value(&mut self, name: &str) -> Option<CompiledValue> {
        let formula = self.formula(name, &path!["values", name], &Expression(name.to_owned()), None)?;
        Some(CompiledValue { formula, terms: Vec::new() })
    }

    pub(super) fn is_pinned(&self, name: &str) -> bool {
        self.slots.get(name).is_some_and(|slot| slot.origin == crate::InputOrigin::Pin)
    }

    /// Gives a value or roll its meaning, unless its name was refused when it was declared.
    pub(super) fn define(&mut self, name: &str, symbol: Symbol) {
        if let Some(declared @ Symbol::Broken) = self.symbols.get_mut(name) {
            *declared = symbol;
        }
    }
}
