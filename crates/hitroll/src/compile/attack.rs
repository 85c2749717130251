//! Compiles the stages of an attack: rolls, misses and injuries.

use super::{Compiler, Formula, scope::Symbol};
use crate::{
    Kind, MissId, Problem,
    definition::{Expression, Roll},
    limits,
    name::{StableHash, fold},
    path,
    program::{Register, bits},
    sheet::HIT,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Chance,
    Range,
    Dice,
    Bands,
}

#[derive(Clone, Debug)]
pub(crate) struct CompiledRoll {
    pub name: String,
    /// The hash of its name, which addresses its randomness.
    pub purpose: u64,
    /// Holds its result.
    pub register: Register,
    pub kind: Kind,
    pub shape: Shape,
    /// What its distribution is made from, in the order of [`Roll`]'s fields.
    pub figures: Vec<Formula>,
}

/// One step of an attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    /// What must be up to date for it.
    pub needs: Register,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    /// Makes the roll at this position.
    Roll(usize),
    /// Ends the attack if this way to miss applies.
    Miss(MissId),
    /// Reads the damage, which is the value at this position, and the injuries.
    Hit(usize),
}

impl Compiler<'_> {
    pub(super) fn roll(&mut self, name: &str, roll: &Roll) {
        if self.is_pinned(name) {
            return;
        }
        let path = path!["rolls", name];
        let (one, zero) = (Expression("1".into()), Expression("0".into()));
        let fields = |fields: &[(&str, &Expression)]| -> Vec<_> {
            fields.iter().map(|&(field, expression)| (path.join(field), expression.clone())).collect()
        };
        let (shape, kind, figures) = match roll {
            Roll::Chance { percent, .. } => (Shape::Chance, Kind::Flag, fields(&[("percent", percent)])),
            Roll::Range { min, max, .. } => (Shape::Range, Kind::Number, fields(&[("min", min), ("max", max)])),
            Roll::Dice { count, sides, advantage, .. } => {
                let (count, advantage) = (count.as_ref().unwrap_or(&one), advantage.as_ref().unwrap_or(&zero));
                (Shape::Dice, Kind::Number, fields(&[("count", count), ("sides", sides), ("advantage", advantage)]))
            }
            Roll::Bands { bands, otherwise, .. } => {
                let otherwise = fold(otherwise).into_owned();
                if bands.contains_key(&otherwise) {
                    let problem =
                        Problem::at(path.join("otherwise"), format!("`{otherwise}` is also one of the bands"));
                    self.problems.push(problem.help("remove it from `bands`: it takes whatever they leave"));
                }
                let widths = bands.iter().map(|(band, width)| (path.join("bands").join(band), width.clone()));
                (Shape::Bands, Kind::Choice(bands.keys().cloned().chain([otherwise]).collect()), widths.collect())
            }
        };
        let figures: Vec<_> = figures
            .iter()
            .map(|(path, expression)| self.formula(name, path, expression, Some(&Kind::Number)))
            .collect();
        if self.rolls.len() >= limits::ROLLS {
            return self
                .problems
                .push(Problem::at(path, format!("there are more than the limit of {} rolls", limits::ROLLS)).on_key());
        }
        // Even with a broken figure the roll's kind is known, so what reads it can be checked.
        let figures: Vec<_> = figures.into_iter().flatten().collect();
        let rolls = figures.iter().fold(1 << self.rolls.len(), |rolls, figure| rolls | figure.rolls);
        let register = self.graph.slot(0.0);
        self.define(name, Symbol::Known { register, kind: kind.clone(), rolls });
        self.rolls.push(CompiledRoll {
            name: name.to_owned(),
            purpose: StableHash::of(name),
            register,
            kind,
            shape,
            figures,
        });
    }

    /// Each miss is tried in order, after the rolls that it needs; then come the other rolls, and the hit.
    pub(super) fn stages(&mut self, misses: &[Formula], injuries: &[Formula], damage: (usize, &Formula)) -> Vec<Stage> {
        let registers = |formulas: &[Formula]| formulas.iter().map(|formula| formula.register).collect::<Vec<_>>();
        let hit = Stage {
            needs: self.graph.bundle(registers(injuries).into_iter().chain([damage.1.register])),
            action: Action::Hit(damage.0),
        };
        let misses = misses.iter().enumerate().map(|(index, miss)| {
            (miss.rolls, Stage { needs: miss.register, action: Action::Miss(MissId::from_index(index)) })
        });
        let (mut stages, mut unrolled) = (Vec::new(), u64::MAX.unbounded_shr(u64::BITS - self.rolls.len() as u32));
        for (rolls, stage) in misses.chain([(u64::MAX, hit)]) {
            for index in bits(rolls & unrolled) {
                let needs = self.graph.bundle(registers(&self.rolls[index].figures));
                stages.push(Stage { needs, action: Action::Roll(index) });
            }
            unrolled &= !rolls;
            stages.push(stage);
        }
        stages
    }

    pub(super) fn misses(&mut self) -> Vec<Formula> {
        let misses = &self.definition.misses;
        if misses.contains_key(HIT) {
            let problem =
                Problem::at(path!["misses", HIT], format!("`{HIT}` is the outcome when none of the misses applies"));
            self.problems.push(problem.on_key().help("name the way in which the attack fails, such as \"miss\""));
        }
        let compiled =
            misses.iter().map(|(name, when)| self.formula(name, &path!["misses", name], when, Some(&Kind::Flag)));
        compiled.flatten().collect()
    }

    pub(super) fn injuries(&mut self) -> Vec<Formula> {
        let injuries = &self.definition.injuries;
        if let Some((name, _)) = injuries.get_index(limits::INJURIES) {
            let message = format!("there are more than the limit of {} injuries", limits::INJURIES);
            self.problems.push(Problem::at(path!["injuries", name], message).on_key());
        }
        for name in injuries.keys() {
            let fed = ["attacker", "target"].map(|role| self.slots.get(&format!("{role}.{name}")));
            if let Some(input) = fed.into_iter().flatten().find(|input| input.kind != Kind::Flag) {
                let problem = Problem::at(
                    path!["injuries", name],
                    format!("this injury sets `{}`, which is not a flag", input.name),
                );
                self.problems.push(problem.on_key().help("rename one of them"));
            }
        }
        let compiled = injuries.iter().map(|(name, injury)| {
            self.formula(name, &path!["injuries", name, "when"], &injury.when, Some(&Kind::Flag))
        });
        compiled.flatten().collect()
    }
}
