//! Stable ids, which address rolls and break ties where an `Entity` would depend on spawn order.

use bevy::{
    ecs::{
        entity::{EntityHashMap, MapEntities},
        lifecycle::HookContext,
        query::QueryData,
        world::DeferredWorld,
    },
    platform::collections::HashSet,
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{CombatId, Problems};

/// The id of every combatant and every object that bullets can meet.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(from = "SavedIds", into = "SavedIds")]
pub(crate) struct Ids {
    of: EntityHashMap<u64>,
    taken: HashSet<u64>,
    /// How many entities could be told apart only by the order in which they came.
    lookalikes: u64,
    /// The most attacks that any departed combatant had made. Newcomers count on from here, so that
    /// one who inherits an id does not repeat its rolls.
    pub first_attack: u64,
    /// Combatants that have yet to be given their id.
    pub newcomers: Vec<Entity>,
}

/// What an id is made from.
#[derive(QueryData)]
pub(crate) struct Identity {
    pub given: Option<&'static CombatId>,
    pub name: Option<&'static Name>,
    transform: Option<&'static Transform>,
}

impl IdentityItem<'_, '_> {
    pub fn name_hash(&self) -> u64 {
        hash(0, self.name.map_or("", Name::as_str).as_bytes())
    }

    pub fn place_hash(&self) -> u64 {
        let place = self.transform.map_or(Vec3::ZERO, |transform| transform.translation);
        place.to_array().iter().fold(self.name_hash(), |state, axis| hash(state, &axis.to_le_bytes()))
    }
}

/// FNV-1a, which unlike `std`'s hasher is the same on every platform and in every release.
fn hash(state: u64, bytes: &[u8]) -> u64 {
    let step = |state: u64, &byte: &u8| (state ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(state ^ 0xcbf2_9ce4_8422_2325, step)
}

impl Ids {
    /// The entity's id. One that has none gets the first that is free of `given` and `derived`.
    pub fn claim(&mut self, entity: Entity, given: Option<CombatId>, derived: &[u64], problems: &mut Problems) -> u64 {
        if let Some(&id) = self.of.get(&entity) {
            return id;
        }
        let given = given.map(|id| id.0);
        if let Some(id) = given.filter(|id| self.taken.contains(id)) {
            problems
                .report(entity, format!("another entity has `CombatId({id})`, so this one was given a different id"));
        }
        let mut id = given.iter().chain(derived).copied().find(|id| !self.taken.contains(id));
        let id = loop {
            if let Some(id) = id.filter(|&id| self.taken.insert(id)) {
                break id;
            }
            self.lookalikes += 1;
            id = Some(hash(derived.last().copied().unwrap_or(0), &self.lookalikes.to_le_bytes()));
        };
        self.of.insert(entity, id);
        id
    }

    pub fn release(&mut self, entity: Entity) {
        if let Some(id) = self.of.remove(&entity) {
            self.taken.remove(&id);
        }
    }

    pub fn get(&self, entity: Entity) -> Option<u64> {
        self.of.get(&entity).copied()
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.of.keys().copied()
    }
}

impl MapEntities for Ids {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.of = self.of.drain().map(|(entity, id)| (mapper.get_mapped(entity), id)).collect();
        self.newcomers.map_entities(mapper);
    }
}

#[derive(Serialize, Deserialize)]
struct SavedIds {
    ids: Vec<(u64, Entity)>,
    lookalikes: u64,
    first_attack: u64,
    newcomers: Vec<Entity>,
}

impl From<Ids> for SavedIds {
    fn from(Ids { of, lookalikes, first_attack, newcomers, .. }: Ids) -> Self {
        let mut ids: Vec<_> = of.into_iter().map(|(entity, id)| (id, entity)).collect();
        ids.sort_unstable();
        Self { ids, lookalikes, first_attack, newcomers }
    }
}

impl From<SavedIds> for Ids {
    fn from(SavedIds { ids, lookalikes, first_attack, newcomers }: SavedIds) -> Self {
        let of = ids.iter().map(|&(id, entity)| (entity, id)).collect();
        Self { of, taken: ids.iter().map(|&(id, _)| id).collect(), lookalikes, first_attack, newcomers }
    }
}

/// Gives the entity's id back when it is despawned.
#[derive(Component, Default)]
#[component(on_despawn = release_on_despawn)]
pub(crate) struct Identified;

fn release_on_despawn(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut ids) = world.get_resource_mut::<Ids>() {
        ids.release(context.entity);
    }
}
