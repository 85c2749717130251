use glam::{DVec3, Mat3A, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use crate::Pose;
use crate::line::Line;

/// An axis-aligned box. Only lane-wise arithmetic is used, which is the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::splat(1e30), max: Vec3A::splat(-1e30) };

    #[inline]
    pub fn around(centre: Vec3A, half: Vec3A) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.including(point.into()))
    }

    #[inline]
    pub fn including(&self, point: Vec3A) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    /// Half the surface area, to which the chance of a line meeting the box is proportional.
    #[inline]
    pub fn area(&self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    /// The corner that is farthest from the origin, mirrored to be positive.
    #[inline]
    pub fn far_corner(&self) -> Vec3A {
        self.min.abs().max(self.max.abs())
    }

    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Grown by more than `f32` can err in a search, so that no search misses what is inside.
    #[inline]
    pub fn padded(&self) -> Self {
        self.grown(2e-4 + 1e-6 * self.far_corner().max_element())
    }

    /// The bounds of this box when placed at `pose`.
    #[inline]
    pub fn placed(&self, pose: &Pose) -> Self {
        let axes = Mat3A::from_quat(pose.rotation);
        let scale = Vec3A::from(pose.scale);
        let half = (self.max - self.min) * 0.5 * scale.abs();
        Self::around(axes * (self.centre() * scale) + Vec3A::from(pose.translation), axes.abs() * half)
    }

    /// The part of `from..to` for which the line is inside the box.
    #[inline]
    pub fn clip(&self, line: &Line, from: f64, to: f64) -> Option<(f64, f64)> {
        // A huge slope stands in for an infinite one, which could give NaN.
        let slope = line.direction.recip().clamp(DVec3::splat(-1e100), DVec3::splat(1e100));
        let low = (self.min.as_dvec3() - line.origin) * slope;
        let high = (self.max.as_dvec3() - line.origin) * slope;
        let from = low.min(high).max_element().max(from);
        let to = low.max(high).min_element().min(to);
        (from <= to).then_some((from, to))
    }
}
