//! Compiles calls: built-in functions, and look-ups in curves.

use std::ops::Range;

use super::{
    formula::{Emitter, Typed},
    scope::Symbol,
};
use crate::{
    Kind, Problem, UnknownName,
    program::{graph::Operand, kernel::Operation},
};

pub(super) const FUNCTIONS: &[&str] =
    &["min", "max", "clamp", "floor", "ceil", "round", "abs", "sqrt", "exp", "ln", "mod"];

/// The operation of a function with a fixed number of arguments, and their names.
fn function(name: &str) -> Option<(Operation, &'static [&'static str])> {
    Some(match name {
        "clamp" => (Operation::Clamp, &["x", "least", "most"]),
        "floor" => (Operation::Floor, &["x"]),
        "ceil" => (Operation::Ceil, &["x"]),
        "round" => (Operation::Round, &["x"]),
        "abs" => (Operation::Abs, &["x"]),
        "sqrt" => (Operation::Sqrt, &["x"]),
        "exp" => (Operation::Exp, &["x"]),
        "ln" => (Operation::Ln, &["x"]),
        "mod" => (Operation::Modulo, &["x", "divisor"]),
        _ => return None,
    })
}

impl Emitter<'_, '_> {
    /// `arguments` is `None` if one of them had an error; the name is still checked.
    pub fn call(&mut self, name: &str, bytes: &Range<usize>, arguments: Option<&[Typed]>) -> Option<Operand> {
        if let Some((operation, expected)) = function(name) {
            let numbers = self.numbers(name, bytes, arguments?, expected)?;
            return Some(self.compiler.graph.apply(operation, &numbers));
        }
        let (curve, x) = match (name, self.symbol(name)) {
            ("min", _) => return self.extreme(name, Operation::Min, bytes, arguments?),
            ("max", _) => return self.extreme(name, Operation::Max, bytes, arguments?),
            (_, Some(Symbol::Table)) => return self.table(name, bytes, arguments?),
            (_, Some(Symbol::Curve(position))) => {
                (Operand::Constant(position as f64), self.numbers(name, bytes, arguments?, &["x"])?[0])
            }
            (_, Some(Symbol::AmmoFalloff(first))) => {
                (self.ammo_curve(first)?, self.numbers(name, bytes, arguments?, &["distance"])?[0])
            }
            (_, Some(Symbol::AmmoKept(first))) => {
                // Damage kept is a step, never interpolated.
                let objects = self.numbers(name, bytes, arguments?, &["objects_passed"])?;
                (self.ammo_curve(first)?, self.compiler.graph.apply(Operation::Floor, &objects))
            }
            (_, Some(_)) => {
                return self.fail(
                    bytes,
                    format!("`{name}` is not a function, table or curve"),
                    "to multiply, write `*`",
                );
            }
            (_, None) => return self.unknown_call(name, bytes),
        };
        Some(self.compiler.graph.apply(Operation::OnCurve, &[curve, x]))
    }

    fn unknown_call(&mut self, name: &str, bytes: &Range<usize>) -> Option<Operand> {
        if self.compiler.problems.is_full() {
            return None;
        }
        let lookups = self.compiler.symbols.iter().filter(|(_, symbol)| {
            matches!(symbol, Symbol::Table | Symbol::Curve(_) | Symbol::AmmoFalloff(_) | Symbol::AmmoKept(_))
        });
        let known = FUNCTIONS.iter().copied().chain(lookups.map(|(name, _)| name.as_str()));
        let problem = Problem::unknown(self.path.clone(), &UnknownName::new("function, table or curve", name, known));
        self.report(bytes, if name == "pow" { problem.help("write a power as `a ^ b`") } else { problem })
    }

    fn extreme(&mut self, name: &str, pick: Operation, bytes: &Range<usize>, arguments: &[Typed]) -> Option<Operand> {
        let numbers = self.numbers(name, bytes, arguments, &vec!["x"; arguments.len().max(2)])?;
        numbers.into_iter().reduce(|best, next| self.compiler.graph.apply(pick, &[best, next]))
    }

    /// The position of the chosen ammo's curve.
    fn ammo_curve(&mut self, first: usize) -> Option<Operand> {
        let ammo = self.chosen("ammo")?;
        Some(self.compiler.graph.apply(Operation::Add, &[Operand::Constant(first as f64), ammo]))
    }

    fn numbers(
        &mut self,
        name: &str,
        bytes: &Range<usize>,
        arguments: &[Typed],
        expected: &[&str],
    ) -> Option<Vec<Operand>> {
        if arguments.len() != expected.len() {
            let plural = if expected.len() == 1 { "" } else { "s" };
            let message = format!("`{name}` takes {} argument{plural}, not {}", expected.len(), arguments.len());
            let cause = if arguments.len() > expected.len() { "; a decimal takes a point, as in 0.8" } else { "" };
            return self.fail(bytes, message, format!("write {name}({}){cause}", expected.join(", ")));
        }
        let numbers: Vec<_> = arguments.iter().map(|argument| self.expect(argument, &Kind::Number)).collect();
        numbers.into_iter().collect()
    }
}
