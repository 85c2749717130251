//! Keeps each entity's bound stats until one of its components, or the rules, change.

use std::{mem::swap, num::NonZeroU64, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{Arms, Binder, Desks, Profile};
use crate::{
    ActorTemplate, AmmoType, ArmorClass, Injuries, Refusal, Rules, Skill, Stance, Stats, Traits, Weapon, WeaponState,
    actor::FedStats,
    flight::Loadout,
    plugin::{ActorSystems, SyncActors},
    weapon::Pace,
};

/// The hash of some rules, made to fit in eight bytes with `None`.
type BoundTo = Option<NonZeroU64>;

/// One `T` for each rule set that the entity has met. A stale one keeps its buffers.
///
/// An attack among many actors spends most of its time waiting for memory. So the latest `T` is held in place,
/// at the start of a cache line, and has what an attack reads at its front.
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Cache<T> {
    bound_to: BoundTo,
    latest: T,
    others: Vec<(BoundTo, T)>,
}

impl<T: Default> Cache<T> {
    #[inline(always)]
    pub fn get_or_bind(&mut self, rules: u64, bind: impl FnOnce(&mut T) -> Result<(), Refusal>) -> Result<&T, Refusal> {
        let rules = Some(NonZeroU64::MIN | rules);
        if self.bound_to != rules {
            self.switch(rules, bind)?;
        }
        Ok(&self.latest)
    }

    #[cold]
    #[inline(never)]
    fn switch(&mut self, rules: BoundTo, bind: impl FnOnce(&mut T) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let find = |wanted| self.others.iter().position(|(bound_to, _)| *bound_to == wanted);
        let vacant = || self.bound_to.map(|_| find(None).unwrap_or(self.others.len()));
        if let Some(index) = find(rules).or_else(vacant) {
            self.others.resize_with(self.others.len().max(index + 1), default);
            swap(&mut self.bound_to, &mut self.others[index].0);
            swap(&mut self.latest, &mut self.others[index].1);
        }
        if self.bound_to.is_none() {
            bind(&mut self.latest)?;
            self.bound_to = rules;
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.bound_to = None;
        self.others.iter_mut().for_each(|(bound_to, _)| *bound_to = None);
    }
}

// Three components and not one, so that one attack can hold all three, of any entities, at once.
#[derive(Component, Default)]
pub(crate) struct AsAttacker {
    pub profiles: Cache<Profile>,
    /// What its last shot carried, which the next one usually can too.
    pub loadout: Option<Arc<Loadout>>,
}

#[derive(Component, Default)]
pub(crate) struct AsTarget(pub Cache<Profile>);

#[derive(Component, Default)]
pub(crate) struct AsWeapon(pub Cache<Arms>);

/// `Disabled` is here because `Changed` misses what happened to an entity while it was disabled.
type ActorComponents = (Stats, Skill, ArmorClass, Stance, Traits, Injuries, ActorTemplate, Rules, Disabled);
type ActorChanged = Or<(
    Changed<Stats>,
    Changed<Skill>,
    Changed<ArmorClass>,
    Changed<Stance>,
    Changed<Traits>,
    Changed<Injuries>,
    Changed<ActorTemplate>,
    Changed<Rules>,
    Changed<FedStats>,
)>;
type WeaponChanged = Or<(Changed<Weapon>, Changed<AmmoType>, Changed<Rules>, Added<WeaponState>)>;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(SyncActors, (forget_changed_actors, refit_changed_weapons).chain().in_set(ActorSystems::Bind))
        .add_observer(forget_actor)
        .add_observer(forget_weapon);
}

fn forget_changed_actors(
    changed: Query<Entity, (ActorChanged, With<AsTarget>)>,
    mut actors: Query<(&mut AsAttacker, &mut AsTarget)>,
    rulebook: Res<crate::Rulebook>,
    mut generation: Local<u64>,
) {
    let forget = |(mut attacker, mut target): (Mut<AsAttacker>, Mut<AsTarget>)| {
        attacker.profiles.forget();
        target.0.forget();
    };
    if rulebook.has_changed_since(&mut generation) {
        actors.iter_mut().for_each(forget);
    } else {
        changed.iter().for_each(|entity| actors.get_mut(entity).into_iter().for_each(forget));
    }
}

/// Weapons are bound before their first use, so that a HUD can show their rounds.
fn refit_changed_weapons(
    mut weapons: ParamSet<(
        Query<Entity, (WeaponChanged, With<AsWeapon>)>,
        Query<(Entity, &mut AsWeapon, Option<&mut WeaponState>, Option<&Rules>)>,
    )>,
    binder: Binder,
    mut desks: ResMut<Desks>,
    mut generation: Local<u64>,
    mut changed: Local<Vec<Entity>>,
) {
    changed.clear();
    if binder.rulebook.has_changed_since(&mut generation) {
        changed.extend(weapons.p1().iter().map(|(entity, ..)| entity));
    } else {
        changed.extend(&weapons.p0());
    }
    let mut weapons = weapons.p1();
    for &entity in &changed {
        let Ok((_, mut cache, state, choice)) = weapons.get_mut(entity) else { continue };
        cache.0.forget();
        // A weapon that cannot be bound says why when it is used, perhaps under its wielder's rules.
        let (Some(mut state), Ok(rules)) = (state, binder.rulebook.select(choice)) else { continue };
        let Ok(arms) = cache.0.get_or_bind(rules.hash(), |arms| binder.bind_weapon(entity, desks.of(rules), arms))
        else {
            continue;
        };
        state.fit(arms);
        if !state.is_waiting() {
            let flies = arms.ammo.is_some_and(|ammo| rules[ammo].speed.is_some());
            state.pace = if flies { Pace::Flight } else { Pace::Attacks };
        }
    }
}

fn forget_actor(
    removed: On<Remove<ActorComponents>>,
    mut actors: Query<(&mut AsAttacker, &mut AsTarget), Allow<Disabled>>,
) {
    if let Ok((mut attacker, mut target)) = actors.get_mut(removed.entity) {
        attacker.profiles.forget();
        target.0.forget();
    }
}

fn forget_weapon(
    removed: On<Remove<(Weapon, AmmoType, Rules, Disabled)>>,
    mut weapons: Query<&mut AsWeapon, Allow<Disabled>>,
) {
    if let Ok(mut weapon) = weapons.get_mut(removed.entity) {
        weapon.0.forget();
    }
}
