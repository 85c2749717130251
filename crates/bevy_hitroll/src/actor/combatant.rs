//! Who takes part, under which id, and on which side.

use bevy::{
    ecs::{entity_disabling::Disabled, lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use hitroll::AttackId;
use serde::{Deserialize, Serialize};

use super::{Identified, Identity, Ids};
use crate::{
    Injuries, Problems,
    damage::{AsAttacker, AsTarget, AsWeapon},
    geometry::Stale,
};

/// Something that can attack or be damaged.
///
/// [`Health`](crate::Health), [`Skill`](crate::Skill) and the other actor components bring it with them.
/// Add it yourself to a thing that has none of those, such as a crate whose health the game keeps.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[require(Injuries, Identified, AsAttacker, AsTarget, AsWeapon)]
#[component(on_insert = welcome, on_discard = retire)]
pub struct Combatant {
    id: Option<u64>,
    attacks: u64,
}

impl Combatant {
    /// The id that its next attack or shot will have, which addresses that attack's rolls and spread.
    ///
    /// It is `None` until the first [`HitrollSystems::Prepare`](crate::HitrollSystems::Prepare) after it spawns.
    pub fn next_attack(&self) -> Option<AttackId> {
        self.id.map(|attacker| AttackId { attacker, count: self.attacks })
    }

    pub(crate) fn count_attack(&mut self) {
        self.attacks = self.attacks.wrapping_add(1);
    }
}

/// A stable id, chosen by the game, that is the same on every machine and in every spawn order.
///
/// Without one, the id is made from the entity's `Name`, else from where it spawned. Only entities
/// that are alike in both are told apart by the order of spawning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[component(immutable, on_insert = rename)]
pub struct CombatId(pub u64);

/// A side. See [`FriendlyFire`](crate::FriendlyFire).
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Team(pub u32);

fn welcome(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut ids) = world.get_resource_mut::<Ids>() {
        ids.newcomers.push(context.entity);
    }
    Stale::on_change(world, context);
}

fn retire(mut world: DeferredWorld, context: HookContext) {
    let attacks = world.get::<Combatant>(context.entity).map_or(0, |combatant| combatant.attacks);
    if let Some(mut ids) = world.get_resource_mut::<Ids>() {
        ids.first_attack = ids.first_attack.max(attacks);
    }
    Stale::on_change(world, context);
}

fn rename(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut ids) = world.get_resource_mut::<Ids>() {
        ids.release(context.entity);
    }
    // Whoever takes the old id next must count on from here, as after a despawn.
    retire(world.reborrow(), context);
    welcome(world, context);
}

/// One that was spawned disabled, as in a pool, has missed its turn for an id.
pub(crate) fn welcome_enabled(
    enabled: On<Remove<Disabled>>,
    combatants: Query<(), (With<Combatant>, Allow<Disabled>)>,
    mut ids: ResMut<Ids>,
) {
    if combatants.contains(enabled.entity) {
        ids.newcomers.push(enabled.entity);
    }
}

/// Gives each new combatant its id.
pub(crate) fn enlist(mut ids: ResMut<Ids>, mut combatants: Query<(&mut Combatant, Identity)>, mut problems: Problems) {
    if ids.newcomers.is_empty() {
        return;
    }
    let mut newcomers = std::mem::take(&mut ids.newcomers);
    // Those who bring an id go first. Of two with one name, the same one must get the plain id
    // whichever was spawned first.
    newcomers.sort_by_cached_key(|&entity| {
        let (combatant, identity) = combatants.get(entity).ok()?;
        Some((identity.given.is_none(), combatant.id.is_none(), identity.place_hash()))
    });
    for entity in newcomers {
        let Ok((mut combatant, identity)) = combatants.get_mut(entity) else { continue };
        let named = identity.name.map(|_| identity.name_hash());
        // An id that came with the component is from a saved game, or from a clone of a living entity.
        let derived: Vec<_> = combatant.id.into_iter().chain(named).chain([identity.place_hash()]).collect();
        let id = ids.claim(entity, identity.given.copied(), &derived, &mut problems);
        if combatant.id != Some(id) {
            *combatant = Combatant { id: Some(id), attacks: combatant.attacks.max(ids.first_attack) };
        }
    }
}
