//! Type-checks and compiles one formula.

use std::{ops::Range, sync::Arc};

use indexmap::IndexSet;

use super::{Compiler, scope::Symbol};
use crate::{
    Kind, Path, Problem, UnknownName,
    definition::Expression,
    expression::{Action, Operator, Step, parse},
    program::{Register, graph::Operand, kernel::Operation},
};

/// A compiled formula, with what an error about it needs to say.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub register: Register,
    /// One bit for each roll that must be made first.
    pub rolls: u64,
    pub kind: Kind,
    pub name: String,
    pub text: String,
    /// The names in its text.
    pub reads: IndexSet<String>,
}

/// A part of a formula that has compiled.
#[derive(Clone)]
pub(super) struct Typed {
    pub operand: Operand,
    pub kind: Kind,
    pub bytes: Range<usize>,
}

/// Compiles the steps of one formula. A part with an error becomes `None`, and so, with no further
/// report, does whatever uses it.
pub(super) struct Emitter<'a, 'b> {
    pub compiler: &'a mut Compiler<'b>,
    pub path: &'a Path,
    reads: IndexSet<String>,
    rolls: u64,
}

impl Compiler<'_> {
    pub(super) fn formula(
        &mut self,
        name: &str,
        path: &Path,
        expression: &Expression,
        wanted: Option<&Kind>,
    ) -> Option<Formula> {
        if self.problems.is_full() || self.graph.is_too_large() {
            return None;
        }
        let steps = parse(&expression.0).map_err(|error| {
            self.problems.push(Problem::at(path.clone(), error.message).within(error.bytes).help(error.help));
        });
        let mut emitter = Emitter { compiler: self, path, reads: IndexSet::new(), rolls: 0 };
        let mut stack = Vec::new();
        for step in steps.ok()? {
            let operands = stack.split_off(stack.len().saturating_sub(step.action.operands()));
            stack.push(emitter.step(step, operands));
        }
        let result = stack.pop()??;
        let operand = wanted.map_or(Some(result.operand), |wanted| emitter.expect(&result, wanted))?;
        let Emitter { reads, rolls, .. } = emitter;
        let register = self.graph.keep(operand);
        Some(Formula { register, rolls, kind: result.kind, name: name.to_owned(), text: expression.to_string(), reads })
    }

    /// A formula that is true when all of `flags` are.
    pub(super) fn all_hold(&mut self, flags: &[Formula]) -> Formula {
        let each = flags.iter().map(|flag| Operand::Register(flag.register));
        let all = each.reduce(|all, next| self.graph.apply(Operation::Multiply, &[all, next]));
        let register = self.graph.keep(all.unwrap_or(Operand::Constant(1.0)));
        Formula {
            register,
            rolls: 0,
            kind: Kind::Flag,
            name: String::new(),
            text: String::new(),
            reads: IndexSet::new(),
        }
    }
}

impl Emitter<'_, '_> {
    fn step(&mut self, Step { action, bytes }: Step, operands: Vec<Option<Typed>>) -> Option<Typed> {
        let operands: Option<Vec<_>> = operands.into_iter().collect();
        let (operand, kind) = match (action, operands.as_deref()) {
            (Action::Number(number), _) => (Operand::Constant(number), Kind::Number),
            (Action::Flag(flag), _) => (Operand::Constant(flag.into()), Kind::Flag),
            (Action::Option(option), _) => (Operand::Constant(0.0), Kind::Choice(Arc::new([option]))),
            (Action::Name(name), _) => self.name(&name, &bytes)?,
            (Action::Call(name, _), arguments) => (self.call(&name, &bytes, arguments)?, Kind::Number),
            (Action::Negate, Some([number])) => (self.subtract_from(0.0, number, &Kind::Number)?, Kind::Number),
            (Action::Not, Some([flag])) => (self.subtract_from(1.0, flag, &Kind::Flag)?, Kind::Flag),
            (Action::Binary(operator), Some([a, b])) => self.binary(operator, a, b)?,
            (Action::If, Some([condition, a, b])) => {
                let (condition, (a, b, kind)) = (self.expect(condition, &Kind::Flag), self.unify(a, b)?);
                (self.compiler.graph.apply(Operation::Select, &[condition?, a, b]), kind)
            }
            _ => return None,
        };
        let whole = operands
            .iter()
            .flatten()
            .fold(bytes, |all, part| all.start.min(part.bytes.start)..all.end.max(part.bytes.end));
        Some(Typed { operand, kind, bytes: whole })
    }

    /// Looks a name up, and notes that the formula reads it.
    pub fn symbol(&mut self, name: &str) -> Option<Symbol> {
        let symbol = self.compiler.symbols.get(name)?.clone();
        self.reads.insert(name.to_owned());
        if let Symbol::Known { rolls, .. } = symbol {
            self.rolls |= rolls;
        }
        Some(symbol)
    }

    fn name(&mut self, name: &str, bytes: &Range<usize>) -> Option<(Operand, Kind)> {
        match self.symbol(name) {
            Some(Symbol::Known { register, kind, .. }) => Some((Operand::Register(register), kind)),
            Some(Symbol::Broken) => None,
            Some(Symbol::AmmoFigure) => self.ammo_figure(name, bytes),
            Some(Symbol::ZoneMultiplier) => Some((self.zone_multiplier(bytes)?, Kind::Number)),
            Some(Symbol::Table) => {
                self.fail(bytes, format!("`{name}` is a table"), format!("look a row up, as in {name}[choice]"))
            }
            Some(_) => {
                self.fail(bytes, format!("`{name}` is a curve"), format!("give it a number, as in {name}(distance)"))
            }
            None if self.compiler.problems.is_full() => None,
            None => {
                let unknown = UnknownName::new("name", name, self.compiler.symbols.keys().map(String::as_str));
                let is_option = |symbol: &Symbol| matches!(symbol, Symbol::Known { kind: Kind::Choice(options), .. } if options.iter().any(|option| option == name));
                let help = match &unknown.suggestion {
                    _ if self.compiler.symbols.values().any(is_option) => {
                        format!("an option goes in single quotes: '{name}'")
                    }
                    Some(_) => unknown.help(),
                    None => "declare it under `inputs`, `parameters` or `values`".into(),
                };
                self.report(bytes, Problem::unknown(self.path.clone(), &unknown).help(help))
            }
        }
    }

    fn subtract_from(&mut self, constant: f64, part: &Typed, kind: &Kind) -> Option<Operand> {
        let operand = self.expect(part, kind)?;
        Some(self.compiler.graph.apply(Operation::Subtract, &[Operand::Constant(constant), operand]))
    }

    fn binary(&mut self, operator: Operator, a: &Typed, b: &Typed) -> Option<(Operand, Kind)> {
        let (a, b) = match operator {
            Operator::Equal | Operator::NotEqual => self.comparable(a, b)?,
            Operator::And | Operator::Or => self.expect(a, &Kind::Flag).zip(self.expect(b, &Kind::Flag))?,
            _ => self.expect(a, &Kind::Number).zip(self.expect(b, &Kind::Number))?,
        };
        let graph = &mut self.compiler.graph;
        Some(match operator {
            Operator::Add => (graph.apply(Operation::Add, &[a, b]), Kind::Number),
            Operator::Subtract => (graph.apply(Operation::Subtract, &[a, b]), Kind::Number),
            Operator::Multiply => (graph.apply(Operation::Multiply, &[a, b]), Kind::Number),
            Operator::Divide => (graph.apply(Operation::Divide, &[a, b]), Kind::Number),
            Operator::Power => (graph.apply(Operation::Power, &[a, b]), Kind::Number),
            // As conditions, so that the left side can guard the right: `n > 0 and total / n > 1`.
            Operator::And => (graph.apply(Operation::Select, &[a, b, Operand::Constant(0.0)]), Kind::Flag),
            Operator::Or => (graph.apply(Operation::Select, &[a, Operand::Constant(1.0), b]), Kind::Flag),
            Operator::Equal => (graph.apply(Operation::Equal, &[a, b]), Kind::Flag),
            Operator::NotEqual => (graph.apply(Operation::NotEqual, &[a, b]), Kind::Flag),
            Operator::Less => (graph.apply(Operation::Less, &[a, b]), Kind::Flag),
            Operator::LessOrEqual => (graph.apply(Operation::LessOrEqual, &[a, b]), Kind::Flag),
            Operator::Greater => (graph.apply(Operation::Less, &[b, a]), Kind::Flag),
            Operator::GreaterOrEqual => (graph.apply(Operation::LessOrEqual, &[b, a]), Kind::Flag),
        })
    }

    /// Unifies two parts that could be equal. Choices with no option in common hold a misspelling.
    fn comparable(&mut self, a: &Typed, b: &Typed) -> Option<(Operand, Operand)> {
        let (Kind::Choice(first), Kind::Choice(second)) = (&a.kind, &b.kind) else {
            return self.unify(a, b).map(|(a, b, _)| (a, b));
        };
        if first.len() < second.len() {
            return self.comparable(b, a);
        }
        let (a_operand, b_operand, kind) = self.unify(a, b)?;
        if matches!(kind, Kind::Choice(both) if both.len() < first.len() + second.len()) {
            return Some((a_operand, b_operand));
        }
        let unknown = UnknownName::new("option", second.first()?, first.iter().map(String::as_str));
        self.report(&b.bytes, Problem::unknown(self.path.clone(), &unknown))
    }

    /// Brings two parts to one kind. Two choices become a choice of all their options.
    fn unify(&mut self, a: &Typed, b: &Typed) -> Option<(Operand, Operand, Kind)> {
        match (&a.kind, &b.kind) {
            (Kind::Choice(first), Kind::Choice(second)) if first != second => {
                self.reserve_cells(first.len(), &a.bytes)?;
                let mut both: IndexSet<_> = first.iter().collect();
                let positions: Vec<_> = second.iter().map(|option| both.insert_full(option).0 as f64).collect();
                let renumbered = self.look_up(positions, b.operand, &b.bytes)?;
                Some((a.operand, renumbered, Kind::Choice(both.into_iter().cloned().collect())))
            }
            (kind, _) => Some((a.operand, self.expect(b, kind)?, kind.clone())),
        }
    }

    pub fn expect(&mut self, part: &Typed, wanted: &Kind) -> Option<Operand> {
        let help = match (&part.kind, wanted) {
            (kind, wanted) if kind == wanted => return Some(part.operand),
            (Kind::Flag, Kind::Number) => "turn it into one, as in `(if flag then 1 else 0)`",
            (Kind::Number, Kind::Flag) => "compare it, as in `x > 0`",
            (Kind::Choice(_), Kind::Number) => "look it up in a table, as in `my_table[choice]`",
            (Kind::Choice(_), _) => "compare it, as in `choice == 'option'`",
            _ => "an option goes in single quotes, as in 'name'",
        };
        self.fail(&part.bytes, format!("expected {wanted}, but this is {}", part.kind), help)
    }

    pub fn fail<T>(&mut self, bytes: &Range<usize>, message: String, help: impl Into<String>) -> Option<T> {
        self.report(bytes, Problem::at(self.path.clone(), message).help(help))
    }

    pub fn report<T>(&mut self, bytes: &Range<usize>, problem: Problem) -> Option<T> {
        self.compiler.problems.push(problem.within(bytes.clone()));
        None
    }
}
