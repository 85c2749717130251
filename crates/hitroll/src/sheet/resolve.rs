//! Plays one attack out: rolls, misses, damage and injuries.

use serde::{Deserialize, Serialize};

use super::{Sheet, State, store};
use crate::{
    Draw, Error, InjuryId, MissId, Roller, RuleSet,
    compile::{Action, CompiledRoll, Formula, Shape, Stage},
    program::bits,
};

/// The name of the outcome when no miss applies.
pub(crate) const HIT: &str = "hit";

/// Whether an attack landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// None of the rules' misses applied.
    Hit,
    /// The first that did. [`RuleSet::outcome_name`] tells a miss from a dodge.
    Miss(MissId),
}

impl Outcome {
    /// Whether the attack landed.
    #[inline]
    pub fn is_hit(self) -> bool {
        self == Self::Hit
    }
}

/// Some of a rule set's injuries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct InjurySet(u64);

impl InjurySet {
    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `injury` is among them.
    pub fn contains(self, injury: InjuryId) -> bool {
        self.iter().any(|own| own == injury)
    }

    /// Each, in file order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = InjuryId> {
        bits(self.0).map(InjuryId::from_index)
    }
}

/// What one attack did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolution {
    /// Whether it landed.
    pub outcome: Outcome,
    /// 0 if it missed, and never negative.
    pub damage: f64,
    /// What it inflicted.
    pub injuries: InjurySet,
}

impl Sheet {
    /// Plays the attack out. Each miss is tried in order, after the rolls that it needs; if none
    /// applies, the other rolls are made, and the damage and the injuries worked out.
    ///
    /// The rolls stay on the sheet, for [`explain`](Self::explain) and [`get`](Self::get).
    ///
    /// ```
    /// use hitroll::{AttackId, RuleSet, SeededRoller};
    ///
    /// let rules = RuleSet::preset("the_west")?;
    /// let mut sheet = rules.sheet();
    /// let attack = AttackId { attacker: 7, count: 0 };
    /// let first = sheet.resolve(&mut SeededRoller::new(42, attack))?;
    /// assert!(["hit", "miss", "dodge"].contains(&rules.outcome_name(first.outcome)));
    /// assert_eq!(sheet.resolve(&mut SeededRoller::new(42, attack))?, first);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn resolve(&mut self, roller: &mut (impl Roller + ?Sized)) -> Result<Resolution, Error> {
        let (rules, state) = (&self.rules, &mut self.state);
        let compiled = rules.compiled();
        state.rolled = 0;
        state.check_requirements(rules)?;
        for &Stage { needs, action } in &compiled.stages {
            state.catch_up(needs);
            match action {
                Action::Roll(index) => {
                    let roll = &compiled.rolls[index];
                    let result = state.roll(rules, roll, roller)?;
                    let register = usize::from(roll.register);
                    state.stale |= store(&mut state.registers[register], result, state.program.affects[register]);
                    state.rolled |= 1 << index;
                }
                Action::Miss(miss) if state.checked(rules, &compiled.misses[miss.index()])? != 0.0 => {
                    return Ok(Resolution {
                        outcome: Outcome::Miss(miss),
                        damage: 0.0,
                        injuries: InjurySet::default(),
                    });
                }
                Action::Miss(_) => {}
                Action::Hit(damage) => return state.hit(rules, &compiled.values[damage].formula),
            }
        }
        Err(Error::NoDamage)
    }
}

impl State {
    /// The two common shapes each get the roller's code to themselves, with their figures in machine registers.
    #[inline(always)]
    fn roll(
        &mut self,
        rules: &RuleSet,
        roll: &CompiledRoll,
        roller: &mut (impl Roller + ?Sized),
    ) -> Result<f64, Error> {
        let result = match (roll.shape, &roll.figures[..]) {
            (Shape::Chance, [percent]) => {
                roller.roll(&Draw::new(roll, Shape::Chance, &[self.checked(rules, percent)?])?)
            }
            (Shape::Range, [min, max]) => {
                roller.roll(&Draw::new(roll, Shape::Range, &[self.checked(rules, min)?, self.checked(rules, max)?])?)
            }
            _ => roller.roll(&self.draw(rules, roll)?),
        }?;
        // A game's own roller could give anything, and the program takes a roll to be finite.
        if result.is_finite() { Ok(result) } else { Err(unusable_roll(roll, result)) }
    }

    /// The rolls that its figures depend on must have been made.
    pub(super) fn draw<'a>(&'a mut self, rules: &RuleSet, roll: &'a CompiledRoll) -> Result<Draw<'a>, Error> {
        for (index, figure) in roll.figures.iter().enumerate() {
            self.figures[index] = self.evaluate(rules, figure)?;
        }
        Draw::new(roll, roll.shape, &self.figures[..roll.figures.len()])
    }

    #[inline(always)]
    fn hit(&mut self, rules: &RuleSet, formula: &Formula) -> Result<Resolution, Error> {
        let mut injuries = InjurySet::default();
        for (index, injury) in rules.compiled().injuries.iter().enumerate() {
            if self.registers[usize::from(injury.register)] != 0.0 {
                self.checked(rules, injury)?;
                injuries.0 |= 1 << index;
            }
        }
        let damage = self.checked(rules, formula)?;
        if damage >= 0.0 {
            Ok(Resolution { outcome: Outcome::Hit, damage, injuries })
        } else {
            Err(Error::NegativeDamage { damage, reads: self.readings(rules, formula) })
        }
    }
}

#[cold]
fn unusable_roll(roll: &CompiledRoll, result: f64) -> Error {
    Error::Roll { name: roll.name.clone(), reason: format!("its roller gave {result}") }
}
