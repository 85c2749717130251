//! Writes each tick's input. An untimed simulation keeps the number of bullets steady, and its
//! bullets' paths are the rays that the peers cast, so every side gets the same work.

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::Vec3;
use hitroll::{AmmoId, AttackId, RuleSet};
use hitroll_ballistics::{Pose, Segment, Shot};

use crate::scene::body::{self, Capsule, PART_COUNT};
use crate::scene::{AMMO, Scene, TICK_SECONDS};
use crate::sides::ours::{self, Level};

/// One bullet's path during one tick.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
    pub length: f32,
    /// An index into the scene's runners.
    pub shooter: u32,
}

/// One tick's input, in each form that some side takes, so that no side is timed converting it.
/// Poses are those at the tick's end.
pub struct Tick {
    pub end: f64,
    pub roots: Vec<Pose>,
    pub parts: Vec<[Pose; PART_COUNT]>,
    pub capsules: Vec<[Capsule; PART_COUNT]>,
    pub destroyed_wall: Option<usize>,
    /// Fired at the tick's start, in the order of the counts in their ids.
    pub shots: Vec<Shot>,
    /// The new shots' rays, in order, and then those of the bullets already in flight.
    pub rays: Vec<Ray>,
    pub segments: Vec<Segment>,
}

pub struct Pilot<'a> {
    scene: &'a Scene,
    rules: RuleSet,
    ammo: Vec<AmmoId>,
    level: Level,
    rng: Rng,
    ticks: u32,
    fired: u64,
}

impl<'a> Pilot<'a> {
    pub fn new(scene: &'a Scene, seed: u64) -> Result<Self> {
        let rules = ours::hunt()?;
        Ok(Self {
            scene,
            ammo: AMMO.iter().map(|name| Ok(rules.ammo(name)?.0)).collect::<Result<_>>()?,
            rules,
            level: Level::new(scene)?,
            rng: Rng::with_seed(seed).fork(),
            ticks: 0,
            fired: 0,
        })
    }

    pub fn next_tick(&mut self) -> Result<Tick> {
        let scene = self.scene;
        let destroyed_wall = scene.wall_destroyed_at(self.ticks);
        self.ticks += 1;
        let end = f64::from(self.ticks) * TICK_SECONDS;
        let roots: Vec<_> = scene.runners.iter().map(|runner| runner.root(end)).collect();
        let parts: Vec<_> = scene.runners.iter().map(|runner| runner.parts(scene.limbs, end)).collect();
        let shots: Vec<_> = (self.level.simulation.in_flight()..scene.bullets).map(|_| self.shot()).collect();
        let rays = self.rays(&shots)?;
        let tick = Tick {
            end,
            capsules: roots.iter().zip(&parts).map(|(root, parts)| body::capsules(*root, parts)).collect(),
            segments: rays
                .iter()
                .map(|ray| Segment { from: ray.origin, to: ray.origin + ray.direction * ray.length })
                .collect(),
            roots,
            parts,
            destroyed_wall,
            shots,
            rays,
        };
        self.level.update(&tick)?;
        self.level.fire(&self.rules, &tick)?;
        self.level.simulation.step(end)?;
        Ok(tick)
    }

    fn shot(&mut self) -> Shot {
        let shooter = self.rng.usize(..self.scene.runners.len());
        let id = AttackId { attacker: ours::actor_id(shooter).0, count: self.fired };
        self.fired += 1;
        let ammo = self.ammo[self.rng.usize(..self.ammo.len())];
        let (muzzle, direction) = self.scene.aim(&mut self.rng);
        Shot {
            shooter: Some(ours::actor_id(shooter)),
            lag: self.scene.runners[shooter].lag,
            ..Shot::new(id, ammo, 100.0, muzzle, direction)
        }
    }

    fn rays(&self, shots: &[Shot]) -> Result<Vec<Ray>> {
        let ray = |shooter: u64, ammo: AmmoId, origin: Vec3, velocity: Vec3, flown: f64| {
            let reach = f64::from(velocity.length()) * TICK_SECONDS;
            let length = reach.min(self.rules[ammo].range - flown) as f32;
            Ray { origin, direction: velocity.normalize(), length, shooter: shooter as u32 }
        };
        let mut rays = Vec::with_capacity(self.scene.bullets);
        for shot in shots {
            let speed = self.rules[shot.ammo].speed.context("this ammo does not fly")?;
            rays.push(ray(shot.id.attacker, shot.ammo, shot.muzzle, shot.direction * speed as f32, 0.0));
        }
        rays.extend(
            self.level
                .simulation
                .bullets()
                .map(|bullet| ray(bullet.id.attacker, bullet.ammo, bullet.position, bullet.velocity, bullet.distance)),
        );
        Ok(rays)
    }
}
