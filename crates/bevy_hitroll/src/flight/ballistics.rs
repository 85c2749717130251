//! The resource that holds every bullet, and the step that flies them.

use std::sync::Arc;

use bevy::{prelude::*, tasks::ComputeTaskPool};
use hitroll::Binding;
use hitroll_ballistics::{
    BulletId, BulletView, Filter, HitboxView, Label, ObjectId, Objects, Segment, Simulation, Space, Target,
};
use serde::{Deserialize, Serialize};

use crate::{HitrollSettings, RuleName, Rulebook, Team, geometry::Mirror};

/// Every projectile, and the solids and hitboxes as of the last tick of flight.
#[derive(Resource)]
pub struct Ballistics {
    pub(crate) simulation: Simulation<Origin>,
    pub(crate) mirror: Mirror,
    /// The materials that are water in any live rule set.
    water: Vec<Label>,
    /// The name of each of the space's labels, ready for messages.
    pub(crate) names: Vec<RuleName>,
}

impl Default for Ballistics {
    fn default() -> Self {
        Self { simulation: Simulation::new(), mirror: default(), water: Vec::new(), names: Vec::new() }
    }
}

/// Where a bullet came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub(crate) shooter: Entity,
    /// `None` stands for the default, which is all that many shots need.
    pub(crate) loadout: Option<Arc<Loadout>>,
    pub(crate) tag: u64,
}

impl Origin {
    /// Who fired it. They may have been despawned.
    pub fn shooter(&self) -> Entity {
        self.shooter
    }

    /// The request's tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }
}

/// The shooter as it was when it fired, which its bullets share and outlive.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Loadout {
    pub team: Option<Team>,
    pub explained: bool,
    pub bindings: Vec<Binding>,
}

/// The first thing on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The [`Solid`](crate::Solid) or the actor.
    pub entity: Entity,
    /// Where the line meets it.
    pub point: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// Metres from the line's start.
    pub distance: f32,
}

impl Ballistics {
    /// Seconds of flight so far.
    pub fn time(&self) -> f64 {
        self.simulation.time()
    }

    /// How many projectiles are flying.
    pub fn in_flight(&self) -> usize {
        self.simulation.in_flight()
    }

    /// Every projectile: flying, stuck or falling.
    pub fn bullets(&self) -> impl Iterator<Item = BulletView<'_, Origin>> {
        self.simulation.bullets()
    }

    /// Takes a projectile away, and returns whether there was one. One that was flying ends on the next tick.
    pub fn remove_bullet(&mut self, bullet: BulletId) -> bool {
        self.simulation.remove_bullet(bullet)
    }

    /// Takes every projectile away, as between rounds.
    pub fn clear_bullets(&mut self) {
        self.simulation.remove_bullets(|_, _| true);
    }

    /// The first solid or actor from `from` to `to` that the filter allows.
    pub fn cast(&self, from: Vec3, to: Vec3, filter: &Filter) -> Option<Sighting> {
        let hit = self.space().first_hit(Segment { from, to }, filter)?;
        Some(Sighting {
            entity: Self::entity(hit.target),
            point: hit.point,
            normal: hit.normal,
            distance: hit.distance,
        })
    }

    /// Whether no solid but water lies between two points.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to, &Filter { objects: Objects::Solids, see_through: self.water(), ..default() }).is_none()
    }

    /// The materials that are water, for a [`Filter`] to see through.
    pub fn water(&self) -> &[Label] {
        &self.water
    }

    /// An actor's hitboxes in the world, as a shot with this much rewind would meet them.
    pub fn hitboxes(&self, actor: Entity, seconds_ago: f64) -> impl Iterator<Item = HitboxView<'_>> {
        self.object(actor).into_iter().flat_map(move |id| self.space().hitboxes_at(id, self.time() - seconds_ago))
    }

    /// The solids and actors themselves, for batches of queries and for drawing.
    pub fn space(&self) -> &Space {
        self.simulation.space()
    }

    /// What the [`space`](Self::space) calls an actor or a solid.
    pub fn object(&self, entity: Entity) -> Option<ObjectId> {
        self.mirror.objects(entity).next()
    }

    /// The entity behind something that the [`space`](Self::space) returned.
    pub fn entity(target: Target) -> Entity {
        Entity::try_from_bits(target.tag).unwrap_or(Entity::PLACEHOLDER)
    }

    #[inline]
    pub(super) fn name(&self, label: Label) -> RuleName {
        self.names.get(label.index()).cloned().unwrap_or_default()
    }

    /// Follows the materials and the rewind cap of the live rules.
    pub(crate) fn learn(&mut self, rulebook: &Rulebook) {
        self.water.clear();
        for rules in rulebook.iter().filter_map(|entry| entry.rules()) {
            self.water.extend(self.simulation.space().water_labels(rules));
            self.simulation.space_mut().keep_history(rules.definition().rewind.cap);
        }
    }
}

pub(crate) fn fly(mut ballistics: ResMut<Ballistics>, settings: Res<HitrollSettings>, time: Res<Time>) -> Result {
    let Ballistics { simulation, names, .. } = &mut *ballistics;
    names.extend(simulation.space().names().skip(names.len()).map(RuleName::from));
    let to = ballistics.time() + time.delta_secs_f64();
    ballistics.simulation.step_on(to, |work| match ComputeTaskPool::try_get() {
        Some(pool) if settings.flight_threads > 1 => {
            // The thread that opens a scope takes tasks too.
            let tasks = settings.flight_threads.min(pool.thread_num() + 1);
            pool.scope(|scope| (0..tasks).for_each(|_| scope.spawn(async { work() })));
        }
        _ => work(),
    })?;
    Ok(())
}
