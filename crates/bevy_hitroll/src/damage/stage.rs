//! The steps that rolled attacks and bullets share: draw a weapon, face a target, strike.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll::{AttackId, Role, ScriptedRoller, SeededRoller};

use super::{
    Arms, AsAttacker, AsTarget, AsWeapon, AttackResolved, Binder, BulletHit, Condition, Desk, Desks, Pending, Profile,
    Vitals,
};
use crate::{
    CombatLog, Combatant, FriendlyFire, Health, HitrollSettings, Refusal, Rules, Team, WeaponState, flight::Loadout,
    request::Halt, weapon::Pace,
};

/// Decides rolls of this entity's attacks and bullets, for a test, a tutorial or a cutscene.
///
/// A roll that the script has no result for is made as usual.
#[derive(Component, Debug, Deref, DerefMut)]
pub struct ScriptedRolls(pub ScriptedRoller);

/// Attackers and their weapons.
#[derive(SystemParam)]
pub(crate) struct Armoury<'w, 's> {
    pub attackers: Query<'w, 's, (&'static mut Combatant, &'static mut AsAttacker, Vitals, Option<&'static Rules>)>,
    pub weapons: Query<'w, 's, (&'static mut AsWeapon, Option<&'static mut WeaponState>, Option<&'static Rules>)>,
}

/// An attacker with its weapon in hand, both bound to the weapon's rules.
pub(crate) struct Drawn<'a, 'p> {
    pub id: AttackId,
    pub combatant: Mut<'a, Combatant>,
    pub condition: Condition<'p>,
    pub profile: &'a Profile,
    pub loadout: &'a mut Option<Arc<Loadout>>,
    pub arms: &'a Arms,
    pub state: Option<Mut<'a, WeaponState>>,
}

/// Counts an attack, and uses a round.
#[inline(always)]
pub(crate) fn spend(combatant: &mut Combatant, state: Option<Mut<WeaponState>>, interval: f64, pace: Pace) {
    combatant.count_attack();
    if let Some(mut state) = state {
        state.spend(interval, pace);
    }
}

impl Armoury<'_, '_> {
    /// Whether an actor was alive before the results that have yet to be applied.
    pub fn was_alive(&self, actor: Entity) -> bool {
        self.attackers.get(actor).is_ok_and(|(_, _, vitals, _)| vitals.applied(actor).require_alive().is_ok())
    }

    #[inline(always)]
    pub fn draw<'a, 'd, 'p>(
        &'a mut self,
        attacker: Entity,
        weapon: Option<Entity>,
        binder: &Binder,
        desks: &'d mut Desks,
        pending: &'p Pending,
    ) -> Result<(Drawn<'a, 'p>, &'d mut Desk), Halt> {
        let weapon = weapon.unwrap_or(attacker);
        let (combatant, cache, vitals, own_rules) =
            self.attackers.get_mut(attacker).map_err(|_| binder.not_a_combatant(attacker))?;
        let (weapon_cache, mut state, weapon_rules) =
            self.weapons.get_mut(weapon).map_err(|_| binder.not_a_weapon(weapon))?;
        // It was spawned after this tick's `Prepare`.
        let id = combatant.next_attack().ok_or(Halt::Later)?;
        let desk = desks.of(binder.rulebook.select(weapon_rules.or(own_rules))?);

        let AsAttacker { profiles, loadout } = cache.into_inner();
        let profile =
            profiles.get_or_bind(desk.hash, |profile| binder.bind_actor(attacker, Role::Attacker, desk, profile))?;
        let mut rebound = false;
        let arms = weapon_cache.into_inner().0.get_or_bind(desk.hash, |arms| {
            rebound = true;
            binder.bind_weapon(weapon, desk, arms)
        })?;
        if let Some(state) = state.as_mut().filter(|state| rebound || state.capacity() != arms.magazine) {
            state.fit(arms);
        }
        let condition = pending.condition(attacker, &vitals);
        Ok((Drawn { id, combatant, condition, profile, loadout, arms, state }, desk))
    }
}

/// Who strikes whom, once the sheet is filled in.
pub(crate) struct Blow {
    pub id: AttackId,
    pub attacker: Entity,
    pub target: Entity,
    pub health: Option<Health>,
    pub tag: u64,
    pub explained: bool,
    pub bullet: Option<BulletHit>,
}

/// Targets, and where results go.
#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    pub settings: Res<'w, HitrollSettings>,
    targets: Query<'w, 's, (&'static mut AsTarget, Vitals), With<Combatant>>,
    scripts: Query<'w, 's, &'static mut ScriptedRolls>,
    log: Option<Res<'w, CombatLog>>,
    results: MessageWriter<'w, AttackResolved>,
}

impl Stage<'_, '_> {
    /// Starts a fresh sheet with the target's inputs, and returns its health.
    #[inline(always)]
    pub fn face(
        &mut self,
        target: Entity,
        attackers_team: Option<Team>,
        binder: &Binder,
        desk: &mut Desk,
        pending: &Pending,
    ) -> Result<Option<Health>, Refusal> {
        let (cache, vitals) = self.targets.get_mut(target).map_err(|_| binder.not_a_combatant(target))?;
        let condition = pending.condition(target, &vitals);
        condition.require_alive()?;
        self.settings.friendly_fire.allow(attackers_team, condition.team)?;
        let profile = cache
            .into_inner()
            .0
            .get_or_bind(desk.hash, |profile| binder.bind_actor(target, Role::Target, desk, profile))?;
        desk.begin(profile, &condition)?;
        Ok(condition.health)
    }

    /// Rolls the sheet and announces the result.
    #[inline(always)]
    pub fn strike(
        &mut self,
        blow: Blow,
        desk: &mut Desk,
        mut roller: SeededRoller,
        pending: &mut Pending,
    ) -> Result<(), Refusal> {
        let resolution = match self.scripts.get_mut(blow.attacker) {
            Ok(mut script) => desk.sheet.resolve(&mut script.0.or(roller))?,
            Err(_) => desk.sheet.resolve(&mut roller)?,
        };
        let explanation =
            if blow.explained || self.log.is_some() { Some(Arc::new(desk.sheet.explain()?)) } else { None };
        let health = blow.health.map(|health| health.after(resolution.damage));
        if resolution.outcome.is_hit() {
            pending.note(blow.target, health, resolution.injuries, &desk.rules);
        }
        self.results.write(AttackResolved {
            id: blow.id,
            attacker: blow.attacker,
            target: blow.target,
            outcome: resolution.outcome,
            damage: resolution.damage,
            inflicted: resolution.injuries,
            killed: health.is_some_and(|health| health.is_spent()),
            tag: blow.tag,
            rules: desk.rules.clone(),
            bullet: blow.bullet,
            explanation,
        });
        Ok(())
    }
}

impl FriendlyFire {
    #[inline(always)]
    pub(crate) fn allow(self, attacker: Option<Team>, target: Option<Team>) -> Result<(), Refusal> {
        if self == Self::Harmless && attacker.is_some() && attacker == target {
            Err(Refusal::FriendlyFire)
        } else {
            Ok(())
        }
    }
}
