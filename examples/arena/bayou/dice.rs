//! Seeded chance for everything that is not a combat roll, so that a match replays exactly.

use std::f32::consts::TAU;

use bevy::prelude::*;
use hitroll::{AttackId, random::Stream};

pub struct Dice(Stream);

impl Dice {
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self(Stream::new(seed, AttackId { attacker: 0, count: 0 }, purpose))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.0.unit() as f32
    }

    /// A point in the unit disc.
    pub fn disc(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU)) * self.between(0.0, 1.0).sqrt()
    }

    /// A point in a rectangle around the origin.
    pub fn spot(&mut self, size: Vec2) -> Vec2 {
        Vec2::new(self.between(-0.5, 0.5), self.between(-0.5, 0.5)) * size
    }

    /// A point in the cube from -1 to 1.
    pub fn jitter(&mut self) -> Vec3 {
        self.spot(Vec2::splat(2.0)).extend(self.between(-1.0, 1.0))
    }
}
