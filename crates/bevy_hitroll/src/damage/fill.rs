//! Fills a sheet in: the target, the attacker and its weapon, the world, then the request. Later wins.

use hitroll::{AmmoId, Binding, InputId, Role};
use hitroll_ballistics::Hit;

use super::{Arms, Condition, Desk, Profile, bind::checked_interval};
use crate::{Refusal, Stats, weapon::Cadence};

impl Desk {
    /// Starts afresh with the target.
    #[inline(always)]
    pub fn begin(&mut self, target: &Profile, condition: &Condition) -> Result<(), Refusal> {
        self.sheet.reset();
        self.sheet.apply_all(&target.bindings);
        self.add_condition(condition, Role::Target, &mut |_| {})
    }

    #[inline(always)]
    pub fn arm(
        &mut self,
        attacker: &Profile,
        condition: &Condition,
        arms: &Arms,
        given: &Stats,
    ) -> Result<(), Refusal> {
        self.add_attacker(attacker, condition, arms, given, &mut |_| {})
    }

    /// Sets something that the world shows, unless the request says otherwise.
    #[inline(always)]
    pub fn observe(&mut self, input: Option<InputId>, number: f64, given: &Stats) -> Result<(), Refusal> {
        match input.map(|input| self.sheet.set(input, number)) {
            Some(Err(error)) if !given.iter().any(|(name, _)| self.rules.optional_input(name) == input) => {
                Err(error.into())
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub fn give(&mut self, given: &Stats) -> Result<(), Refusal> {
        self.add_given(given, &mut |_| {})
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
        // A bullet has these two itself.
        let own = [self.known.ammo, self.known.damage];
        let mut note = |bindings: &[Binding]| {
            carried.extend(bindings.iter().filter(|binding| !own.contains(&Some(binding.input()))));
        };
        self.add_attacker(attacker, condition, arms, given, &mut note)?;
        self.add_given(given, &mut note)?;
        self.sheet.apply_all(self.ammo_binding(ammo).as_slice());
        Ok(self.known.damage.map_or(Ok(0.0), |damage| self.sheet.input(damage))?)
    }

    /// Fills in the attacker's side from what a bullet carried, and how it landed.
    #[inline(always)]
    pub fn unload(&mut self, carried: &[Binding], hit: &Hit) -> Result<(), Refusal> {
        self.sheet.apply_all(carried);
        Ok(self.known.hit.feed(&mut self.sheet, hit)?)
    }

    /// The seconds until the weapon can be used again.
    #[inline(always)]
    pub fn interval(&mut self, arms: &Arms, cadence: Cadence) -> Result<f64, Refusal> {
        match (arms.interval, self.known.interval, cadence) {
            (Some(seconds), ..) => Ok(seconds),
            (None, Some(value), _) => checked_interval(self.sheet.get(value)?),
            (None, None, Cadence::OnRequest) => Ok(0.0),
            (None, None, Cadence::Held) => Err(Refusal::NoInterval),
        }
    }

    #[inline(always)]
    fn apply(&mut self, bindings: &[Binding], note: &mut impl FnMut(&[Binding])) {
        note(bindings);
        self.sheet.apply_all(bindings);
    }

    #[inline(always)]
    fn add_attacker(
        &mut self,
        attacker: &Profile,
        condition: &Condition,
        arms: &Arms,
        given: &Stats,
        note: &mut impl FnMut(&[Binding]),
    ) -> Result<(), Refusal> {
        self.apply(&attacker.bindings, note);
        self.add_condition(condition, Role::Attacker, note)?;
        self.apply(&arms.bindings, note);
        let Some(input) = self.known.skill else { return Ok(()) };
        let level = attacker.levels.iter().rfind(|&&(stat, _)| Some(stat) == arms.skill);
        if let Some(&(_, level)) = level {
            self.apply(&[self.rules.bind_input(input, level)?], note);
            return Ok(());
        }
        // The default of `attacker.skill` is only for when neither weapon nor attacker speaks of skills.
        match (arms.skill, attacker.idle_skill) {
            (None, None) => Ok(()),
            _ if attacker.sets_skill || arms.sets_skill || given.get("attacker.skill").is_some() => Ok(()),
            (Some(skill), _) => Err(Refusal::MissingSkill(self.stat_name(skill))),
            (None, Some(skill)) => Err(Refusal::UnusedSkill(self.stat_name(skill))),
        }
    }

    #[inline(always)]
    fn add_condition(
        &mut self,
        condition: &Condition,
        role: Role,
        note: &mut impl FnMut(&[Binding]),
    ) -> Result<(), Refusal> {
        for injury in condition.new_injuries {
            if let Some(input) = self.stat_input(injury, role) {
                self.apply(&[self.rules.bind_input(input, true)?], note);
            }
        }
        let Some(health) = condition.health else { return Ok(()) };
        for (stat, points) in [(self.known.health, health.current), (self.known.max_health, health.max)] {
            if let Some(input) = stat.input(role) {
                self.apply(&[self.rules.bind_input(input, points)?], note);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_given(&mut self, given: &Stats, note: &mut impl FnMut(&[Binding])) -> Result<(), Refusal> {
        for (name, value) in given.iter() {
            let input = self.input(name)?;
            self.apply(&[self.bind(input, value)?], note);
        }
        Ok(())
    }
}
