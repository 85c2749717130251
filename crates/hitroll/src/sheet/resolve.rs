//! Plays one attack out: rolls, misses, damage and injuries.

use serde::{Deserialize, Serialize};

use super::{Sheet, State};
use crate::{
    Distribution, Draw, Error, InjuryId, MissId, Roller, RuleSet,
    compile::{CompiledRoll, Formula},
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
        let Some(damage) = compiled.damage.map(|index| &compiled.values[index].formula) else {
            return Err(Error::NoDamage);
        };
        for (index, miss) in compiled.misses.iter().enumerate() {
            state.make_rolls(rules, miss.rolls, roller)?;
            if state.evaluate(rules, miss)? != 0.0 {
                let outcome = Outcome::Miss(MissId::from_index(index));
                return Ok(Resolution { outcome, damage: 0.0, injuries: InjurySet::default() });
            }
        }
        let every_roll = u64::MAX.unbounded_shr(u64::BITS - compiled.rolls.len() as u32);
        state.make_rolls(rules, every_roll, roller)?;
        state.catch_up(compiled.hit_needs);
        let mut injuries = InjurySet::default();
        for (index, injury) in compiled.injuries.iter().enumerate() {
            injuries.0 |= u64::from(state.checked(rules, injury)? != 0.0) << index;
        }
        Ok(Resolution { outcome: Outcome::Hit, damage: state.damage(rules, damage)?, injuries })
    }
}

impl State {
    #[inline]
    fn make_rolls(&mut self, rules: &RuleSet, rolls: u64, roller: &mut (impl Roller + ?Sized)) -> Result<(), Error> {
        let compiled = rules.compiled();
        for index in bits(rolls & !self.rolled) {
            let roll = &compiled.rolls[index];
            let result = roller.roll(&self.draw(rules, roll)?)?;
            let register = usize::from(roll.register);
            self.store(register, result, self.program.affects[register]);
            self.rolled |= 1 << index;
        }
        Ok(())
    }

    /// The rolls that its figures depend on must have been made.
    #[inline(always)]
    pub(super) fn draw<'a>(&'a mut self, rules: &RuleSet, roll: &'a CompiledRoll) -> Result<Draw<'a>, Error> {
        self.catch_up(roll.needs);
        for (index, figure) in roll.figures.iter().enumerate() {
            self.figures[index] = self.checked(rules, figure)?;
        }
        match Distribution::new(roll.shape, &self.figures[..roll.figures.len()]) {
            Ok(distribution) => Ok(Draw { roll, distribution }),
            Err(reason) => Err(Error::Roll { name: roll.name.clone(), reason }),
        }
    }

    #[inline(always)]
    fn damage(&mut self, rules: &RuleSet, formula: &Formula) -> Result<f64, Error> {
        let damage = self.checked(rules, formula)?;
        if damage >= 0.0 {
            Ok(damage)
        } else {
            Err(Error::NegativeDamage { damage, reads: self.readings(rules, formula) })
        }
    }
}
