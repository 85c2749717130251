use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use crate::aabb::Aabb;
use crate::{Label, Pose, Shape};

/// A hitbox, or the whole of a moving solid.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub pose: Pose,
    pub shape: Shape,
    /// The zone, or the solid's material.
    pub name: Label,
    /// The shape's radius before scaling.
    pub radius: f32,
}

impl Part {
    pub fn new(name: Label, shape: Shape, pose: Pose) -> Self {
        Self { pose, name, radius: shape.radius(), shape }
    }

    /// The radius of a sphere about the part's position that holds it, if it were scaled as `pose`.
    #[inline]
    pub fn reach(&self, pose: &Pose) -> f32 {
        self.radius * Vec3A::from(pose.scale).abs().max_element()
    }
}

/// How a frame differs from the one before, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Change {
    /// The same parts have moved.
    #[default]
    Posed,
    /// The same parts have other shapes.
    Reshaped,
    /// There are other parts, so there is nothing to blend from.
    Replaced,
}

/// An object's parts at one moment, in its own space.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub parts: Vec<Part>,
    pub bounds: Aabb,
    pub change: Change,
}

impl Frame {
    pub fn of_hitboxes(parts: Vec<Part>) -> Self {
        let mut frame = Self { parts, bounds: Aabb::EMPTY, change: Change::Posed };
        frame.measure();
        frame
    }

    pub fn of_solid(material: Label, shape: Shape) -> Self {
        let bounds = shape.local_bounds();
        Self { parts: vec![Part::new(material, shape, Pose::IDENTITY)], bounds, change: Change::Posed }
    }

    /// Bounds each part by a sphere, which holds it however it turns between frames.
    pub fn measure(&mut self) {
        let spheres = self
            .parts
            .iter()
            .map(|part| Aabb::around(part.pose.translation.into(), Vec3A::splat(part.reach(&part.pose))));
        let nothing = Aabb::of_points([Vec3::ZERO]);
        self.bounds = spheres.reduce(|all, part| all.union(&part)).unwrap_or(nothing);
    }

    /// Bounds of every blend from this frame to the next.
    pub fn bounds_toward(&self, next: &Self) -> Aabb {
        let both = self.bounds.union(&next.bounds);
        if next.change != Change::Reshaped {
            return both;
        }
        let carried = self.parts.iter().zip(&next.parts).map(|(old, new)| old.reach(&new.pose));
        both.grown(carried.fold(0.0, f32::max))
    }
}
