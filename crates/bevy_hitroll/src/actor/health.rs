//! Optional health, and death.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{Combatant, geometry::Stale};

/// Hit points, from which [`HitrollSystems::Apply`](crate::HitrollSystems::Apply) takes damage.
///
/// It feeds `health` and `max_health`, for attacker and target, where the rules have those inputs.
/// A game with health of its own leaves this out, reads [`AttackResolved`](crate::AttackResolved),
/// and inserts [`Dead`] itself.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Health {
    /// What is left. At 0 the actor dies, and raising it again revives the actor.
    pub current: f64,
    /// What healing goes up to.
    pub max: f64,
}

impl Health {
    /// Full health.
    pub fn new(max: impl Into<f64>) -> Self {
        let max = max.into();
        Self { current: max, max }
    }

    /// Adds hit points, up to the maximum.
    pub fn heal(&mut self, points: f64) {
        self.current = (self.current + points).min(self.max);
    }

    /// What is left, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        if self.current >= self.max { 1.0 } else { (self.current / self.max).max(0.0) }
    }

    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.current <= 0.0
    }

    /// What is left after `damage`.
    #[must_use]
    pub(crate) fn after(self, damage: f64) -> Self {
        Self { current: hitroll::analysis::health_after(self.current, damage, self.max), ..self }
    }
}

/// Marks an actor that can neither attack nor be hurt. Its hitboxes still stop bullets.
///
/// On an actor with [`Health`], the plugin inserts and removes this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, Serialize, Deserialize)]
#[component(on_remove = start_new_life)]
pub struct Dead;

fn start_new_life(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut stale) = world.get_resource_mut::<Stale>() {
        stale.mark_reborn(context.entity);
    }
}

/// An actor's [`Health`] ran out. It comes once a life, as an entity event and as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Died {
    /// Who died.
    pub entity: Entity,
    /// Whose attack did it, or `None` if the game lowered the health itself. They may have been despawned.
    pub killer: Option<Entity>,
}

/// Marks the death and announces it, unless an observer has since despawned or healed the actor.
pub(crate) fn die(world: &mut World, died: Died) {
    let Ok(mut actor) = world.get_entity_mut(died.entity) else { return };
    if actor.contains::<Dead>() || !actor.get::<Health>().is_some_and(Health::is_spent) {
        return;
    }
    actor.insert(Dead);
    world.write_message(died);
    world.trigger(died);
    world.flush();
}

/// Follows changes that the game makes to health: a fall that kills, a revival.
pub(crate) fn follow_health(actors: Query<(Entity, &Health, Has<Dead>), Changed<Health>>, mut commands: Commands) {
    for (entity, health, dead) in &actors {
        if dead && !health.is_spent() {
            commands.entity(entity).try_remove::<Dead>();
        } else if !dead && health.is_spent() {
            commands.queue(move |world: &mut World| die(world, Died { entity, killer: None }));
        }
    }
}
