use std::sync::{Arc, Weak};

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use crate::aabb::Aabb;
use crate::bits::set_bits;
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

    /// Poses are compared by their bits and large shapes by their address, since the sign of a zero can reach a result.
    fn is(&self, other: &Self) -> bool {
        let bits = |Pose { translation, rotation, scale }: Pose| {
            [translation.extend(0.0), rotation.into(), scale.extend(0.0)].map(|four| four.to_array().map(f32::to_bits))
        };
        let same_shape = || match (&self.shape, &other.shape) {
            (Shape::Hull(a), Shape::Hull(b)) => Arc::ptr_eq(a, b),
            (Shape::Compound(a), Shape::Compound(b)) => Arc::ptr_eq(a, b),
            (Shape::Mesh { mesh: a, .. }, Shape::Mesh { mesh: b, .. }) if !Arc::ptr_eq(a, b) => false,
            (a, b) => a == b,
        };
        self.name == other.name && bits(self.pose) == bits(other.pose) && same_shape()
    }

    /// The radius of a sphere about the part's position that holds it, if it were scaled as `pose`.
    #[inline]
    pub fn reach(&self, pose: &Pose) -> f32 {
        self.radius * Vec3A::from(pose.scale).abs().max_element()
    }
}

/// The last few sets of parts that objects were made with. A thousand actors of one build then read
/// one set, which stays in the cache.
#[derive(Clone, Debug, Default)]
pub(super) struct Builds(Vec<Weak<[Part]>>);

impl Builds {
    const REMEMBERED: usize = 16;

    /// Swaps `parts` for an equal set that is already in use, if there is one.
    pub fn share(&mut self, parts: &mut Arc<[Part]>) {
        let same = |known: &Arc<[Part]>| known.len() == parts.len() && known.iter().zip(&**parts).all(|(a, b)| a.is(b));
        if let Some(known) = self.0.iter().filter_map(Weak::upgrade).find(same) {
            *parts = known;
        } else {
            self.0.truncate(Self::REMEMBERED - 1);
            self.0.insert(0, Arc::downgrade(parts));
        }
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
    /// Shared among actors of one build, until one of them moves a part.
    pub parts: Arc<[Part]>,
    /// Holds the parts as they are.
    pub bounds: Aabb,
    /// Holds them however they turn.
    spheres: Aabb,
    pub change: Change,
}

impl Frame {
    /// Its bounds are tight, which is worth the time for a frame that may last.
    pub fn new(parts: Arc<[Part]>) -> Self {
        let mut frame = Self { parts, bounds: Aabb::EMPTY, spheres: Aabb::EMPTY, change: Change::Posed };
        frame.measure();
        frame.bounds = frame.around(|part| part.shape.local_bounds().placed(&part.pose));
        frame
    }

    pub fn measure(&mut self) {
        self.spheres =
            self.around(|part| Aabb::around(part.pose.translation.into(), Vec3A::splat(part.reach(&part.pose))));
        self.bounds = self.spheres;
    }

    fn around(&self, bounds: impl Fn(&Part) -> Aabb) -> Aabb {
        self.parts.iter().map(bounds).reduce(|all, part| all.union(&part)).unwrap_or(Aabb::of_points([Vec3::ZERO]))
    }

    /// Bounds of every blend from this frame to the next.
    pub fn bounds_toward(&self, next: &Self) -> Aabb {
        let both = self.spheres.union(&next.spheres);
        if next.change != Change::Reshaped {
            return both;
        }
        let carried = self.parts.iter().zip(&*next.parts).map(|(old, new)| old.reach(&new.pose));
        both.grown(carried.fold(0.0, f32::max))
    }
}

/// Visits, in order, the indices below `count` that are `near`. Testing many before visiting any
/// spares a branch for each, which could not be predicted.
#[inline(always)]
pub(super) fn each_near(count: usize, near: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) {
    for first in (0..count).step_by(64) {
        let bits = (first..count.min(first + 64)).fold(0, |bits, index| bits | u64::from(near(index)) << (index % 64));
        set_bits(bits).for_each(|bit| visit(first + bit));
    }
}
