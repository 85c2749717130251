//! Saving and restoring a fight, for saved games and rollback.

use bevy::{
    ecs::{
        entity::{EntityHashSet, MapEntities},
        entity_disabling::Disabled,
    },
    prelude::*,
};
use hitroll_ballistics::Simulation;
use serde::{Deserialize, Serialize};

use crate::{
    Origin,
    actor::{CauseOfDeath, Ids},
    damage::{Applied, Pending},
    geometry::Stale,
    plugin::SyncActors,
    prelude::*,
    request::Queue,
    weapon::discharge_wielder,
};

/// Everything that the plugin itself keeps or changes: projectiles and the rules that they fly under,
/// the history of poses, seeds and attack counts, unanswered requests, and each entity's [`Health`],
/// [`Injuries`], [`Dead`], [`WeaponState`] and [`RemoteShooter`].
///
/// The entities, their transforms and their other components are the game's to save. To load a game,
/// spawn them, [map](MapEntities) the save's entities to the new ones, then [`restore`](Self::restore).
#[derive(Clone, Serialize, Deserialize)]
pub struct CombatSave {
    seeds: [u64; 2],
    simulation: Simulation<Origin>,
    ids: Ids,
    reborn: Vec<Entity>,
    actors: Vec<SavedActor>,
    weapons: Vec<SavedWeapon>,
    attacks: Vec<Attack>,
    shots: Vec<Fire>,
    reloads: Vec<Reload>,
    pickups: Vec<Retrieve>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedActor {
    entity: Entity,
    combatant: Combatant,
    injuries: Injuries,
    health: Option<Health>,
    dead: bool,
    remote: Option<RemoteShooter>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedWeapon {
    entity: Entity,
    state: WeaponState,
    /// A turret can be destroyed before its first shot makes an actor of it.
    dead: bool,
}

impl CombatSave {
    /// Copies the fight as it stands. Call it anywhere but between [`HitrollSystems::Resolve`] and
    /// [`HitrollSystems::Apply`].
    pub fn capture(world: &World) -> Self {
        let settings = world.resource::<HitrollSettings>();
        let mut actors = Vec::new();
        if let Some(mut combatants) = world.try_query_filtered::<(EntityRef, &Combatant), Allow<Disabled>>() {
            actors.extend(combatants.iter(world).map(|(actor, &combatant)| SavedActor {
                entity: actor.id(),
                combatant,
                injuries: actor.get().cloned().unwrap_or_default(),
                health: actor.get().copied(),
                dead: actor.contains::<Dead>(),
                remote: actor.get().cloned(),
            }));
        }
        let mut weapons = Vec::new();
        if let Some(mut states) = world.try_query_filtered::<(EntityRef, &WeaponState), Allow<Disabled>>() {
            weapons.extend(states.iter(world).map(|(weapon, state)| SavedWeapon {
                entity: weapon.id(),
                state: state.clone(),
                dead: weapon.contains::<Dead>(),
            }));
        }
        Self {
            seeds: [settings.seed, settings.spread_seed],
            simulation: world.resource::<Ballistics>().simulation.clone(),
            ids: world.resource::<Ids>().clone(),
            reborn: world.resource::<Stale>().reborn.clone(),
            actors,
            weapons,
            attacks: Queue::unanswered(world),
            shots: Queue::unanswered(world),
            reloads: Queue::unanswered(world),
            pickups: Queue::unanswered(world),
        }
    }

    /// Puts the fight back. Saved entities that do not exist count as despawned, and entities that the
    /// save lacks as newly spawned.
    pub fn restore(&self, world: &mut World) {
        // Health that is about to be overwritten must not kill anyone while they are fitted.
        CauseOfDeath::Restore.during(world, |world| self.actors.iter().for_each(|actor| actor.restore_life(world)));
        // Templates and weapons are fitted first, so that they do not overwrite what is restored.
        world.run_schedule(SyncActors);
        let mut settings = world.resource_mut::<HitrollSettings>();
        [settings.seed, settings.spread_seed] = self.seeds;
        CauseOfDeath::Restore.during(world, |world| {
            self.restore_weapons(world);
            self.actors.iter().for_each(|actor| actor.restore(world));
        });
        self.restore_ids(world);
        self.restore_space(world);

        Queue::replace(world, &self.attacks);
        Queue::replace(world, &self.shots);
        Queue::replace(world, &self.reloads);
        Queue::replace(world, &self.pickups);
        world.resource_mut::<Pending>().clear();
        world.resource_mut::<Applied>().0 = world.resource::<Messages<AttackResolved>>().get_cursor_current();
    }

    fn restore_weapons(&self, world: &mut World) {
        let actors: EntityHashSet = self.actors.iter().map(|actor| actor.entity).collect();
        for SavedWeapon { entity, state, dead } in &self.weapons {
            let Ok(mut weapon) = world.get_entity_mut(*entity) else { continue };
            put(&mut weapon, state.clone());
            if !actors.contains(entity) {
                discharge_wielder(&mut weapon);
                put_dead(&mut weapon, *dead);
            }
        }
    }

    fn restore_ids(&self, world: &mut World) {
        let mut ids = self.ids.clone();
        for gone in self.ids.entities().filter(|&entity| world.get_entity(entity).is_err()) {
            ids.release(gone);
        }
        let departed = self.actors.iter().filter(|actor| world.get_entity(actor.entity).is_err());
        let counts = departed.filter_map(|actor| actor.combatant.next_attack()).map(|next| next.count);
        ids.first_attack = counts.fold(ids.first_attack, u64::max);
        let mut combatants = world.query_filtered::<Entity, With<Combatant>>();
        ids.newcomers.extend(combatants.iter(world).filter(|&entity| self.ids.get(entity).is_none()));
        *world.resource_mut::<Ids>() = ids;
    }

    fn restore_space(&self, world: &mut World) {
        let mut ballistics = world.resource_mut::<Ballistics>();
        let Ballistics { simulation, mirror, names, .. } = &mut *ballistics;
        names.clear();
        simulation.clone_from(&self.simulation);
        let entities = mirror.adopt(simulation.space(), simulation.time());
        let mut stale = world.resource_mut::<Stale>();
        stale.trees.extend(entities);
        stale.reborn.clone_from(&self.reborn);
    }
}

impl SavedActor {
    fn restore(&self, world: &mut World) {
        let Ok(mut actor) = world.get_entity_mut(self.entity) else { return };
        put(&mut actor, self.combatant);
        put(&mut actor, self.injuries.clone());
        self.health.into_iter().for_each(|health| put(&mut actor, health));
        self.remote.iter().for_each(|remote| put(&mut actor, remote.clone()));
        put_dead(&mut actor, self.dead);
    }

    /// Adds no `Health`, which a template would take for the game's own.
    fn restore_life(&self, world: &mut World) {
        let Ok(mut actor) = world.get_entity_mut(self.entity) else { return };
        if let Some((mut health, saved)) = actor.get_mut::<Health>().zip(self.health) {
            *health = saved;
            put_dead(&mut actor, self.dead);
        }
    }
}

fn put_dead(entity: &mut EntityWorldMut, dead: bool) {
    if dead {
        entity.insert_if_new(Dead);
    } else {
        entity.remove::<Dead>();
    }
}

/// Writes in place where it can, since inserting again would run hooks and observers.
fn put<C: Component<Mutability = bevy::ecs::component::Mutable>>(entity: &mut EntityWorldMut, value: C) {
    match entity.get_mut::<C>() {
        Some(mut component) => *component = value,
        None => _ = entity.insert(value),
    }
}

impl MapEntities for CombatSave {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.simulation.payloads_mut().for_each(|origin| origin.shooter.map_entities(mapper));
        self.simulation
            .space_mut()
            .map_tags(|tag| Entity::try_from_bits(tag).map_or(tag, |entity| mapper.get_mapped(entity).to_bits()));
        let saved = self
            .actors
            .iter_mut()
            .map(|actor| &mut actor.entity)
            .chain(self.weapons.iter_mut().map(|weapon| &mut weapon.entity));
        saved.chain(&mut self.reborn).for_each(|entity| entity.map_entities(mapper));
        self.ids.map_entities(mapper);
        self.attacks.map_entities(mapper);
        self.shots.map_entities(mapper);
        self.reloads.map_entities(mapper);
        self.pickups.map_entities(mapper);
    }
}
