//! What an attack would do, for a tooltip or an AI.

use bevy::{
    ecs::{query::QueryFilter, system::SystemParam},
    prelude::*,
};
use hitroll::{Explanation, Odds, Role, RuleSet, Sheet};
use hitroll_ballistics::Lead;

use super::{Attack, surroundings::Surroundings};
use crate::{
    Combatant, Health, Refusal, Rules, StatValue, Weapon,
    damage::{Arms, AsWeapon, Binder, Condition, Desk, Desks, Profile, Vitals},
};

/// Works out an attack with the very steps that would resolve it, and changes nothing.
///
/// It reads `Transform`, [`Health`] and the stat components as they are now, so a
/// system that also writes one of those needs a `ParamSet`. Cover, crowds and
/// [`StatSource`](crate::StatSource)s are as of the last [`Prepare`](crate::HitrollSystems::Prepare).
#[derive(SystemParam)]
pub struct Preview<'w, 's> {
    attackers: Query<'w, 's, Vitals, Or<(With<Combatant>, With<Weapon>)>>,
    targets: Query<'w, 's, Vitals, With<Combatant>>,
    weapons: Weapons<'w, 's>,
    binder: Binder<'w, 's>,
    surroundings: Surroundings<'w, 's>,
    scratch: Local<'s, Scratch>,
}

type Weapons<'w, 's> = Query<'w, 's, Option<&'static Rules>, With<AsWeapon>>;

#[derive(Default)]
struct Scratch {
    desks: Desks,
    profile: Profile,
    arms: Arms,
}

impl Scratch {
    /// The desk of the attack's rules, with the inputs of both actors and of the weapon.
    fn fill(
        &mut self,
        attack: &Attack,
        attacker: &Condition,
        target: &Condition,
        weapons: &Weapons,
        binder: &Binder,
    ) -> Result<&mut Desk, Refusal> {
        let Self { desks, profile, arms } = self;
        let weapon = attack.weapon.unwrap_or(attack.attacker);
        let choice = |entity| weapons.get(entity).map_err(|_| binder.not_a_weapon(entity));
        let desk = desks.of(binder.rulebook.select(choice(weapon)?.or(choice(attack.attacker)?))?);
        binder.bind_actor(attack.target, Role::Target, desk, profile)?;
        desk.begin(profile, target)?;
        binder.bind_actor(attack.attacker, Role::Attacker, desk, profile)?;
        binder.bind_weapon(weapon, desk, arms)?;
        desk.arm(profile, attacker, arms, &attack.inputs)?;
        Ok(desk)
    }
}

fn condition<F: QueryFilter>(
    actors: &Query<Vitals, F>,
    binder: &Binder,
    entity: Entity,
) -> Result<Condition<'static>, Refusal> {
    let mut condition = actors.get(entity).map_err(|_| binder.not_a_combatant(entity))?.applied(entity);
    condition.health = condition.health.or_else(|| binder.awaited_template(entity)?.health.map(Health::new));
    Ok(condition)
}

impl Preview<'_, '_> {
    /// The attack as it would be rolled, or the refusal that it would get. Cooldowns and magazines are ignored.
    pub fn attack(&mut self, attack: &Attack) -> Result<Forecast<'_>, Refusal> {
        let attacker = condition(&self.attackers, &self.binder, attack.attacker)?;
        let target = condition(&self.targets, &self.binder, attack.target)?;
        attacker.require_alive()?;
        target.require_alive()?;
        let team = attacker.team.filter(|_| attack.attacker != attack.target);
        self.surroundings.settings.friendly_fire.allow(team, target.team)?;

        let desk = self.scratch.fill(attack, &attacker, &target, &self.weapons, &self.binder)?;
        self.surroundings.describe(attack, desk)?;
        desk.give(&attack.inputs)?;
        Ok(Forecast { rules: &desk.rules, sheet: &mut desk.sheet })
    }

    /// One actor with its own weapon, alive or dead, as a character sheet shows it.
    ///
    /// It stands on both sides, so `attacker.` and `target.` inputs, and the values made of them, are all
    /// its own. What the world or a request would give is at its default.
    pub fn actor(&mut self, actor: Entity) -> Result<Forecast<'_>, Refusal> {
        let state = condition(&self.attackers, &self.binder, actor)?;
        let desk = self.scratch.fill(&Attack::new(actor, actor), &state, &state, &self.weapons, &self.binder)?;
        Ok(Forecast { rules: &desk.rules, sheet: &mut desk.sheet })
    }

    /// Where to aim the weapon on `weapon` to meet a target that keeps its velocity, if it can be reached.
    pub fn lead(
        &mut self,
        weapon: Entity,
        muzzle: Vec3,
        target: Vec3,
        velocity: Vec3,
    ) -> Result<Option<Lead>, Refusal> {
        let Scratch { desks, arms, .. } = &mut *self.scratch;
        let choice = self.weapons.get(weapon).map_err(|_| self.binder.not_a_weapon(weapon))?;
        let desk = desks.of(self.binder.rulebook.select(choice)?);
        self.binder.bind_weapon(weapon, desk, arms)?;
        Ok(hitroll_ballistics::lead(&desk.rules[arms.ammo.ok_or(Refusal::NoAmmo)?], muzzle, target, velocity))
    }
}

/// An attack with all its inputs filled in, and nothing rolled. Only what is asked for is worked out.
pub struct Forecast<'a> {
    rules: &'a RuleSet,
    sheet: &'a mut Sheet,
}

impl Forecast<'_> {
    /// The value `hit_chance`, in percent.
    pub fn chance(&mut self) -> Result<f64, Refusal> {
        self.value("hit_chance")
    }

    /// What an input or a parameter has been set to, by its full name, or else its default.
    pub fn input(&self, name: &str) -> Result<StatValue, Refusal> {
        let input = self.rules.input(name)?;
        Ok((&self.rules.input_info(input)?.kind.decode(self.sheet.input(input)?)).into())
    }

    /// Any value of the rules that needs no roll.
    pub fn value(&mut self, name: &str) -> Result<f64, Refusal> {
        Ok(self.sheet.get(self.rules.value(name)?)?)
    }

    /// The terms of a sum or a product, in order, as a tooltip lists them.
    pub fn terms(&mut self, name: &str) -> Result<impl Iterator<Item = (&str, f64)>, Refusal> {
        Ok(self.sheet.terms(self.rules.value(name)?)?)
    }

    /// Every value, with its terms.
    pub fn explain(&mut self) -> Result<Explanation, Refusal> {
        Ok(self.sheet.explain()?)
    }

    /// The exact chance of each outcome, and the distribution of damage.
    pub fn odds(&mut self) -> Result<Odds, Refusal> {
        Ok(self.sheet.odds()?)
    }

    /// The rules that the attack would use.
    pub fn rules(&self) -> &RuleSet {
        self.rules
    }

    /// The sheet itself, to vary an input or run a batch.
    pub fn sheet(&mut self) -> &mut Sheet {
        self.sheet
    }
}
