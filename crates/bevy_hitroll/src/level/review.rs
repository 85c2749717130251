//! The entities whose colliders, meshes or labels have changed since the last pass.

use bevy::{
    ecs::entity::{EntityHashSet, EntityIndexMap},
    prelude::*,
};
use hitroll_ballistics::Shape;

use super::{Labels, Role, role::Bodies};
use crate::{HitLayers, geometry::Stale};

#[derive(Resource, Default)]
pub(crate) struct Review {
    pub(super) offers: EntityIndexMap<Option<Offer>>,
    pub(super) bodies: Bodies,
}

/// What a collider or a mesh makes of its entity.
pub(crate) struct Offer {
    pub role: Role,
    /// `None` while it is loading, or if it has nothing that a bullet could meet.
    pub shape: Option<Shape>,
    pub layers: HitLayers,
    /// What is wrong with it, to follow "it" in a sentence.
    pub fault: Option<String>,
    /// Whether it has an open surface whose thickness should have been declared.
    pub lacks_thickness: bool,
}

impl Offer {
    pub fn nothing(role: Role) -> Self {
        Self { role, shape: None, layers: HitLayers::ALL, fault: None, lacks_thickness: false }
    }
}

impl Review {
    pub fn is_empty(&self) -> bool {
        self.offers.is_empty()
    }

    pub fn add(&mut self, entity: Entity) {
        self.offers.entry(entity).or_default();
    }

    /// Asks a source about each entity that has no offer yet.
    pub fn collect(&mut self, mut offer: impl FnMut(Entity, &mut Bodies) -> Option<Offer>) {
        for (&entity, slot) in self.offers.iter_mut().filter(|(_, slot)| slot.is_none()) {
            *slot = offer(entity, &mut self.bodies);
        }
    }
}

/// An observer that has the entity, and everything below it, looked at again.
pub(crate) fn mark<E: EventPattern<Event: EntityEvent>>(event: On<E>, mut stale: ResMut<Stale>) {
    stale.mark(event.event_target());
}

/// A character that loses its last hitbox is hit on its capsule again.
pub(super) fn mark_owner<C: Component>(event: On<Remove<C>>, labels: Labels, mut stale: ResMut<Stale>) {
    if let Some(owner) = labels.owner(event.entity) {
        stale.mark(owner);
    }
}

pub(super) fn list_stale(stale: Res<Stale>, labels: Labels, mut review: ResMut<Review>) {
    let mut trees: Vec<_> = stale.trees.iter().rev().copied().collect();
    let mut seen = EntityHashSet::new();
    while let Some(entity) = trees.pop() {
        if seen.insert(entity) {
            review.add(entity);
            trees.extend(labels.children(entity));
            // A character's first hitbox changes what its capsule is.
            trees.extend(labels.is_body_part(entity).then(|| labels.owner(entity)).flatten());
        }
    }
}
