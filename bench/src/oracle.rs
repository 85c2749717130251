//! What each ray should hit: parry for the level, and brute force over every actor.

use anyhow::Result;
use glam::Vec3;

use crate::pilot::{Ray, Tick};
use crate::scene::body::{self, RUNNING_SPEED, Runner};
use crate::scene::{Scene, TICK_SECONDS};
use crate::sides::parry::{self, Level};

/// Rays checked in each tick. New shots come first.
const SAMPLE: usize = 6_000;
/// Metres from an actor's feet that hold its whole body, wherever it was in the last third of a second.
const REACH: f32 = 3.5;

/// Where a side takes the actors to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Targets {
    /// As at the tick's end.
    Frozen,
    /// As the shooter saw them at the tick's start.
    #[cfg(feature = "engine")]
    Rewound,
    /// As the shooter saw them, and moving on while the bullet flies.
    Moving,
}

/// The distances along a ray to the level and to the nearest actor, infinite for a miss.
#[derive(Clone, Copy)]
pub struct Expected {
    pub level: f32,
    pub actor: f32,
}

pub struct Oracle<'a> {
    scene: &'a Scene,
    level: Level,
    ponds: Level,
}

impl<'a> Oracle<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        Ok(Self { scene, level: Level::new(&scene.walls, &scene.meshes)?, ponds: Level::new(&scene.ponds, &[])? })
    }

    pub fn follow(&mut self, tick: &Tick) {
        self.level.follow(tick);
    }

    /// What each sampled ray meets, or `None` where sides may fairly differ.
    pub fn expect(&self, tick: &Tick, targets: Targets) -> Vec<Option<Expected>> {
        let rays = if targets == Targets::Moving { &tick.rays[..tick.shots.len()] } else { &tick.rays };
        rays.iter().take(SAMPLE).map(|ray| self.first_hit(tick, ray, targets)).collect()
    }

    fn first_hit(&self, tick: &Tick, ray: &Ray, targets: Targets) -> Option<Expected> {
        // Water slows and bends a bullet, which a ray knows nothing of.
        if targets == Targets::Moving && self.ponds.cast(ray).is_finite() {
            return None;
        }
        let seen = tick.end - TICK_SECONDS - self.scene.runners[ray.shooter as usize].lag;
        let level = self.level.cast(ray);
        let mut actor = f32::INFINITY;
        for (index, runner) in self.scene.runners.iter().enumerate() {
            let offset = tick.roots[index].translation - ray.origin;
            let along = offset.dot(ray.direction).clamp(0.0, ray.length);
            if offset.distance_squared(ray.direction * along) > REACH * REACH {
                continue;
            }
            actor = actor.min(match targets {
                Targets::Frozen => parry::cast_at_body(&tick.capsules[index], ray),
                #[cfg(feature = "engine")]
                Targets::Rewound => self.cast_at(runner, seen, ray),
                Targets::Moving if index == ray.shooter as usize => f32::INFINITY,
                Targets::Moving => self.cast_at_moving(runner, seen, ray),
            });
        }
        // Some peers see only surfaces, so a ray that starts inside something proves nothing.
        (level.min(actor) > 0.0).then_some(Expected { level, actor })
    }

    fn cast_at(&self, runner: &Runner, time: f64, ray: &Ray) -> f32 {
        let capsules = body::capsules(runner.root(time), &runner.parts(self.scene.limbs, time));
        parry::cast_at_body(&capsules, ray)
    }

    /// Poses the runner as the bullet passes it, and casts in the frame that moves with it.
    fn cast_at_moving(&self, runner: &Runner, start: f64, ray: &Ray) -> f32 {
        let seconds_per_metre = TICK_SECONDS as f32 / ray.length;
        let chest = runner.root(start).translation + Vec3::Y;
        let passing = (chest - ray.origin).dot(ray.direction).clamp(0.0, ray.length) * seconds_per_metre;
        let time = start + f64::from(passing);
        let velocity = runner.root(time).rotation * Vec3::NEG_Z * RUNNING_SPEED;
        let relative = Ray {
            origin: ray.origin + velocity * passing,
            direction: ray.direction - velocity * seconds_per_metre,
            ..*ray
        };
        self.cast_at(runner, time, &relative)
    }
}
