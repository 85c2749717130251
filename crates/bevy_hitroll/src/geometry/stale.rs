//! Notes which entities' geometry must be read afresh.
//!
//! Hooks do this, since `RemovedComponents` forgets a removal before a slow fixed tick can see it.

use bevy::{
    ecs::{entity_disabling::Disabled, lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};

use crate::actor::Identified;

#[derive(Resource, Default)]
pub(crate) struct Stale {
    /// Each stands for itself and everything below it.
    pub trees: Vec<Entity>,
    /// Actors whose history belongs to an earlier life.
    pub reborn: Vec<Entity>,
}

impl Stale {
    pub fn on_change(mut world: DeferredWorld, context: HookContext) {
        if let Some(mut stale) = world.get_resource_mut::<Self>() {
            stale.mark(context.entity);
        }
    }

    pub fn mark(&mut self, entity: Entity) {
        // The components of one bundle each report the same entity.
        if self.trees.last() != Some(&entity) {
            self.trees.push(entity);
        }
    }

    pub fn mark_reborn(&mut self, entity: Entity) {
        self.reborn.push(entity);
        self.mark(entity);
    }
}

/// Marks a solid, a hitbox or an ancestor of one: an entity whose `Transform` matters to bullets.
#[derive(Component, Default)]
#[require(Identified)]
#[component(on_remove = Stale::on_change)]
pub(crate) struct Watched;

pub(super) fn mark<E: EventPattern<Event: EntityEvent>>(
    event: On<E>,
    watched: Query<(), (With<Watched>, Allow<Disabled>)>,
    mut stale: ResMut<Stale>,
) {
    if watched.contains(event.event_target()) {
        stale.mark(event.event_target());
    }
}
