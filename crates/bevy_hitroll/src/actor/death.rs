//! Death, whether health ran out or the game declared it.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::Ids;
use crate::{Health, geometry::Stale};

/// Marks an actor that can neither attack nor be hurt. Its hitboxes still stop bullets.
///
/// Inserting it triggers [`Died`] and takes any [`Health`] to 0. On an actor with `Health`, the plugin
/// inserts it at 0 and removes it above.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, Serialize, Deserialize)]
#[component(on_add = end_life, on_remove = start_new_life)]
pub struct Dead;

/// An actor has become [`Dead`]. It comes once a life, as an entity event and as a message.
///
/// A corpse that is spawned, or restored from a save, has none.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Died {
    /// Who died.
    pub entity: Entity,
    /// Whose hit took its last health, or had an observer of [`Hit`](crate::Hit) insert `Dead`. They may
    /// have been despawned.
    pub killer: Option<Entity>,
}

/// Why a [`Dead`] that is inserted at this moment would be.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) enum CauseOfDeath {
    #[default]
    Unknown,
    Hit {
        attacker: Entity,
        target: Entity,
    },
    Restore,
}

impl CauseOfDeath {
    /// Holds while `work` runs.
    pub fn during(self, world: &mut World, work: impl FnOnce(&mut World)) {
        let before = std::mem::replace(&mut *world.resource_mut::<Self>(), self);
        work(world);
        *world.resource_mut::<Self>() = before;
    }
}

fn end_life(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let killer = match world.get_resource::<CauseOfDeath>() {
        None | Some(CauseOfDeath::Restore) => return,
        Some(&CauseOfDeath::Hit { attacker, target }) if target == entity => Some(attacker),
        Some(_) => None,
    };
    // Health that was left would revive it at its next change.
    if let Some(mut health) = world.get_mut::<Health>(entity).filter(|health| !health.is_spent()) {
        health.current = 0.0;
    }
    // One that has no id yet has never taken part.
    if world.resource::<Ids>().get(entity).is_some() {
        let died = Died { entity, killer };
        world.write_message(died);
        world.trigger(died);
    }
}

fn start_new_life(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut stale) = world.get_resource_mut::<Stale>() {
        stale.mark_reborn(context.entity);
    }
}

/// Marks an actor whose health has run out, unless an observer has since despawned or healed it.
pub(crate) fn die(world: &mut World, entity: Entity) {
    if world.get::<Health>(entity).is_some_and(Health::is_spent) {
        world.entity_mut(entity).insert_if_new(Dead);
    }
}

/// Follows changes that the game makes to health: a fall that kills, a revival.
pub(crate) fn follow_health(actors: Query<(Entity, &Health, Has<Dead>), Changed<Health>>, mut commands: Commands) {
    for (entity, health, dead) in &actors {
        if dead && !health.is_spent() {
            commands.entity(entity).try_remove::<Dead>();
        } else if !dead && health.is_spent() {
            commands.queue(move |world: &mut World| die(world, entity));
        }
    }
}
