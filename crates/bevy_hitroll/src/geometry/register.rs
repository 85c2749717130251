//! Works out which of the space's objects must go or be placed, as their components come and go.

use bevy::{
    ecs::entity::{EntityHashSet, EntityIndexSet},
    prelude::*,
};
use hitroll_ballistics::{self as ballistics, ObjectId, Space};

use super::{Mirror, Stale, entities::Entities, place::beside};
use crate::{Ballistics, Problems, actor::Ids};

pub(super) struct Registry<'a, 'w, 's> {
    pub entities: Entities<'w, 's>,
    pub mirror: &'a mut Mirror,
    pub ids: &'a mut Ids,
    pub problems: Problems<'w, 's>,
    pub commands: Commands<'w, 's>,
}

pub(super) fn register(
    params: (Entities, Problems, Commands),
    mut ids: ResMut<Ids>,
    mut stale: ResMut<Stale>,
    mut ballistics: ResMut<Ballistics>,
) {
    if stale.trees.is_empty() {
        return;
    }
    let (Ballistics { simulation, mirror, .. }, (entities, problems, commands)) = (&mut *ballistics, params);
    let (mut registry, space) =
        (Registry { entities, mirror, ids: &mut ids, problems, commands }, simulation.space_mut());
    for actor in stale.reborn.drain(..) {
        registry.remove_actor(actor, space);
    }

    // Everything is removed before anything is added, since a newcomer may have inherited an id.
    let mut seen = EntityHashSet::new();
    let mut actors = EntityIndexSet::new();
    let mut solids = Vec::new();
    while let Some(entity) = stale.trees.pop() {
        if seen.insert(entity) {
            stale.trees.extend(registry.entities.children(entity));
            registry.review(entity, space, &mut actors, &mut solids);
        }
    }
    for actor in actors {
        let placed = registry.place_actor(actor, space);
        registry.settle(actor, placed);
    }
    for solid in solids {
        let placed = registry.place_solid(solid, space);
        registry.settle(solid, placed);
    }
}

impl Registry<'_, '_, '_> {
    /// Removes what the entity no longer is, and lists what must be placed because of it.
    fn review(&mut self, entity: Entity, space: &mut Space, actors: &mut EntityIndexSet, solids: &mut Vec<Entity>) {
        let id = self.ids.get(entity).map(ObjectId);
        let is_solid = self.entities.solids.contains(entity);
        let owner =
            self.entities.hitboxes.contains(entity).then(|| self.entities.combatant_of(entity).unwrap_or(entity));
        self.mirror.victims.remove(&entity);
        self.mirror.any_limbs |= owner.is_some();
        if let Some(node) = self.mirror.nodes.get_mut(&entity) {
            actors.extend(node.hitbox_of.take().into_iter().chain(node.actor.as_ref().map(|_| entity)));
            actors.extend(node.refused.then_some(entity));
            node.refused = false;
            let renamed = node.actor.as_ref().is_some_and(|actor| Some(actor.id) != id);
            if let Some(solid) =
                node.solid.take_if(|solid| !is_solid || ![solid.id, beside(solid.id)].map(Some).contains(&id))
            {
                space.remove(solid.id);
                self.mirror.solids -= 1;
            }
            // Despawned, or disabled.
            let gone = !self.entities.identities.contains(entity);
            if renamed || gone {
                self.remove_actor(entity, space);
            }
            if gone {
                self.mirror.nodes.remove(&entity);
            }
        }
        if owner.is_some() {
            self.mirror.nodes.entry(entity).or_default().hitbox_of = owner;
        }
        actors.extend(owner.into_iter().chain(self.entities.fixed_hitboxes.contains(entity).then_some(entity)));
        solids.extend(is_solid.then_some(entity));
    }

    fn settle(&mut self, entity: Entity, placed: Result<(), ballistics::Error>) {
        if let Err(error) = placed {
            self.mirror.nodes.entry(entity).or_default().refused = true;
            self.problems.report_once(entity, format!("bullets cannot meet this entity: {error}"));
        }
    }

    pub fn remove_actor(&mut self, entity: Entity, space: &mut Space) {
        if let Some(actor) = self.mirror.nodes.get_mut(&entity).and_then(|node| node.actor.take()) {
            space.remove(actor.id);
            self.mirror.actors -= 1;
        }
    }
}
