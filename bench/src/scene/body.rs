//! An actor: eleven capsules, running in a circle. Its pose is a function of time.

use std::array;
use std::f32::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitroll_ballistics::Pose;

use super::between;

pub const RUNNING_SPEED: f32 = 4.5;
pub const PART_COUNT: usize = 11;

/// A capsule along Y, which swings about its shoulder or hip.
pub struct Part {
    pub zone: &'static str,
    pub radius: f32,
    pub length: f32,
    joint: Vec3,
    /// Metres from the joint down to the capsule's centre.
    hang: f32,
    /// Radians at the height of a stride.
    swing: f32,
}

const fn part(zone: &'static str, [radius, length]: [f32; 2], [x, y]: [f32; 2], hang: f32, swing: f32) -> Part {
    Part { zone, radius, length, joint: Vec3::new(x, y, 0.0), hang, swing }
}

pub const PARTS: [Part; PART_COUNT] = [
    part("head", [0.11, 0.06], [0.0, 1.68], 0.0, 0.0),
    part("chest", [0.18, 0.16], [0.0, 1.3], 0.0, 0.0),
    part("gut", [0.16, 0.1], [0.0, 1.0], 0.0, 0.0),
    part("arm", [0.055, 0.24], [-0.25, 1.48], 0.15, 0.6),
    part("arm", [0.045, 0.26], [-0.25, 1.48], 0.45, 0.6),
    part("arm", [0.055, 0.24], [0.25, 1.48], 0.15, -0.6),
    part("arm", [0.045, 0.26], [0.25, 1.48], 0.45, -0.6),
    part("leg", [0.085, 0.3], [-0.1, 0.92], 0.22, -0.6),
    part("leg", [0.06, 0.36], [-0.1, 0.92], 0.67, -0.6),
    part("leg", [0.085, 0.3], [0.1, 0.92], 0.22, 0.6),
    part("leg", [0.06, 0.36], [0.1, 0.92], 0.67, 0.6),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limbs {
    Rigid,
    Animated,
}

/// A hitbox in the world.
#[derive(Clone, Copy)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radius: f32,
}

pub struct Runner {
    centre: Vec3,
    radius: f32,
    phase: f32,
    /// Seconds by which this actor's shots are rewound.
    pub lag: f64,
}

impl Runner {
    pub fn circling(centre: Vec3, radius: f32, rng: &mut Rng) -> Self {
        Self { centre, radius, phase: rng.f32() * TAU, lag: 0.0 }
    }

    /// A runner that is at `start` at time zero.
    pub fn passing(start: Vec3, radii: Range<f32>, rng: &mut Rng) -> Self {
        let runner = Self::circling(Vec3::ZERO, between(rng, radii), rng);
        Self { centre: start - runner.root(0.0).translation, ..runner }
    }

    /// The pose of the feet, facing along the path.
    pub fn root(&self, time: f64) -> Pose {
        let rotation = Quat::from_rotation_y(self.phase + time as f32 * RUNNING_SPEED / self.radius);
        Pose::at(self.centre + rotation * Vec3::X * self.radius).rotated(rotation)
    }

    /// Each part's pose, relative to the root.
    pub fn parts(&self, limbs: Limbs, time: f64) -> [Pose; PART_COUNT] {
        match limbs {
            Limbs::Rigid => striding(0.0),
            Limbs::Animated => striding((self.phase + time as f32 * 1.4 * TAU).sin()),
        }
    }
}

/// The parts at this point of a stride, from -1 to 1.
pub fn striding(stride: f32) -> [Pose; PART_COUNT] {
    PARTS.each_ref().map(|part| {
        let rotation = Quat::from_rotation_x(part.swing * stride);
        Pose::at(part.joint - rotation * Vec3::Y * part.hang).rotated(rotation)
    })
}

pub fn capsules(root: Pose, parts: &[Pose; PART_COUNT]) -> [Capsule; PART_COUNT] {
    array::from_fn(|index| {
        let centre = root.translation + root.rotation * parts[index].translation;
        let half = root.rotation * parts[index].rotation * Vec3::Y * PARTS[index].length / 2.0;
        Capsule { ends: [centre - half, centre + half], radius: PARTS[index].radius }
    })
}
