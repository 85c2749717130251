//! Fills a sheet in: the target, the attacker and its weapon, the world, then the request. Later wins.

use hitroll::{AmmoId, Binding, InputId, Role};
use hitroll_ballistics::Hit;

use super::{Arms, Condition, Desk, Profile, bind::checked_interval};
use crate::{Refusal, Stats, weapon::Cadence};

impl Desk {
    /// Starts afresh with the target.
    #[inline]
    pub fn begin(&mut self, target: &Profile, condition: &Condition) -> Result<(), Refusal> {
        self.sheet.reset();
        self.apply(&target.bindings);
        self.add_condition(condition, Role::Target, &mut |desk, binding| desk.sheet.apply(binding))
    }

    #[inline]
    pub fn arm(
        &mut self,
        attacker: &Profile,
        condition: &Condition,
        arms: &Arms,
        given: &Stats,
    ) -> Result<(), Refusal> {
        self.add_attacker(attacker, condition, arms, given, &mut |desk, binding| desk.sheet.apply(binding))
    }

    /// Sets something that the world shows, unless the request says otherwise.
    #[inline]
    pub fn observe(&mut self, input: Option<InputId>, number: f64, given: &Stats) -> Result<(), Refusal> {
        match input.map(|input| self.sheet.set(input, number)) {
            Some(Err(error)) if !given.iter().any(|(name, _)| self.input(name).ok() == input) => Err(error.into()),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn give(&mut self, given: &Stats) -> Result<(), Refusal> {
        self.add_given(given, &mut |desk, binding| desk.sheet.apply(binding))
    }

    /// Fills in a shot's side of the sheet, lists what its bullets must carry, and returns their base damage.
    pub fn load(
        &mut self,
        attacker: &Profile,
        condition: &Condition,
        arms: &Arms,
        given: &Stats,
        ammo: AmmoId,
        carried: &mut Vec<Binding>,
    ) -> Result<f64, Refusal> {
        self.sheet.reset();
        carried.clear();
        let mut add = |desk: &mut Self, binding: Binding| {
            desk.sheet.apply(binding);
            // A bullet has these two itself.
            if ![desk.known.ammo, desk.known.damage].contains(&Some(binding.input())) {
                carried.push(binding);
            }
        };
        self.add_attacker(attacker, condition, arms, given, &mut add)?;
        self.add_given(given, &mut add)?;
        self.apply(self.ammo_binding(ammo).as_slice());
        Ok(self.known.damage.map_or(Ok(0.0), |damage| self.sheet.input(damage))?)
    }

    /// Fills in the attacker's side from what a bullet carried, and how it landed.
    #[inline]
    pub fn unload(&mut self, carried: &[Binding], hit: &Hit) -> Result<(), Refusal> {
        self.apply(carried);
        Ok(self.known.hit.feed(&mut self.sheet, hit)?)
    }

    /// The seconds until the weapon can be used again.
    #[inline]
    pub fn interval(&mut self, arms: &Arms, cadence: Cadence) -> Result<f64, Refusal> {
        match (arms.interval, self.known.interval, cadence) {
            (Some(seconds), ..) => Ok(seconds),
            (None, Some(value), _) => checked_interval(self.sheet.get(value)?),
            (None, None, Cadence::OnRequest) => Ok(0.0),
            (None, None, Cadence::Held) => Err(Refusal::NoInterval),
        }
    }

    #[inline]
    fn apply(&mut self, bindings: &[Binding]) {
        bindings.iter().for_each(|&binding| self.sheet.apply(binding));
    }

    #[inline]
    fn add_attacker(
        &mut self,
        attacker: &Profile,
        condition: &Condition,
        arms: &Arms,
        given: &Stats,
        add: &mut impl FnMut(&mut Self, Binding),
    ) -> Result<(), Refusal> {
        attacker.bindings.iter().for_each(|&binding| add(self, binding));
        self.add_condition(condition, Role::Attacker, add)?;
        arms.bindings.iter().for_each(|&binding| add(self, binding));
        let Some(input) = self.known.skill else { return Ok(()) };
        let level = arms.skill.as_ref().and_then(|skill| attacker.levels.iter().rfind(|(name, _)| name == skill));
        if let Some(&(_, level)) = level {
            add(self, self.rules.bind_input(input, level)?);
            return Ok(());
        }
        // The default of `attacker.skill` is only for when neither weapon nor attacker speaks of skills.
        let unmatched = arms
            .skill
            .clone()
            .map(Refusal::MissingSkill)
            .or_else(|| attacker.idle_skill.clone().map(Refusal::UnusedSkill));
        unmatched
            .filter(|_| !attacker.sets_skill && !arms.sets_skill && given.get("attacker.skill").is_none())
            .map_or(Ok(()), Err)
    }

    #[inline]
    fn add_condition(
        &mut self,
        condition: &Condition,
        role: Role,
        add: &mut impl FnMut(&mut Self, Binding),
    ) -> Result<(), Refusal> {
        for injury in condition.new_injuries {
            if let Some(input) = self.stat_input(injury, role) {
                add(self, self.rules.bind_input(input, true)?);
            }
        }
        let Some(health) = condition.health else { return Ok(()) };
        for (stat, points) in [(self.known.health, health.current), (self.known.max_health, health.max)] {
            if let Some(input) = stat.input(role) {
                add(self, self.rules.bind_input(input, points)?);
            }
        }
        Ok(())
    }

    #[inline]
    fn add_given(&mut self, given: &Stats, add: &mut impl FnMut(&mut Self, Binding)) -> Result<(), Refusal> {
        for (name, value) in given.iter() {
            add(self, self.bind(self.input(name)?, value)?);
        }
        Ok(())
    }
}
