//! A path as the index sees it, and its test against a node.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Floats, Node};
use crate::line::Line;

/// Widens each box's far side by more than the rounding of a long path.
pub(super) const SLACK: f32 = 1.0 + 1e-6;

/// The points `origin + direction * t`, for `t` from 0 to `length`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub origin: Vec3,
    pub direction: Vec3,
    pub length: f32,
}

/// A box that a probe meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub value: u32,
    /// Where the probe enters it, which is no farther than what it holds.
    pub entry: f32,
}

/// A probe prepared for tests against boxes: it reaches the plane at `x` when its parameter is
/// `x * slope + offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slabs {
    pub slope: [f32; 3],
    pub offset: [f32; 3],
    pub length: f32,
}

impl Found {
    #[inline]
    pub(super) fn new(leaf: i32, entry: f32) -> Self {
        Self { value: !leaf as u32, entry: entry * (2.0 - SLACK) }
    }
}

impl Probe {
    /// Meets nothing.
    pub const NONE: Self = Self { origin: Vec3::ZERO, direction: Vec3::ONE, length: -1.0 };

    /// Its parameter counts from `from`.
    #[inline(always)]
    pub fn along(line: &Line, from: f64, to: f64) -> Self {
        Self { origin: line.at(from).as_vec3(), direction: line.direction.as_vec3(), length: (to - from) as f32 }
    }

    #[inline(always)]
    pub(super) fn slabs(&self) -> Slabs {
        // A huge slope stands in for an infinite one, which could give NaN.
        let slope = self.direction.recip().max(Vec3::splat(-1e18)).min(Vec3::splat(1e18));
        Slabs { slope: slope.to_array(), offset: (-self.origin * slope).to_array(), length: self.length }
    }
}

impl Slabs {
    /// Where the path enters each of the node's boxes, and which of them it meets.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, node: &Node) -> (Floats<S>, <Floats<S> as SimdBase<S>>::Mask) {
        let mut near = Floats::splat(simd, 0.0);
        let mut far = Floats::splat(simd, self.length);
        for axis in 0..3 {
            let slope = Floats::splat(simd, self.slope[axis]);
            let offset = Floats::splat(simd, self.offset[axis]);
            let low = Floats::load_array_ref(simd, &node.min[axis]).mul_add(slope, offset);
            let high = Floats::load_array_ref(simd, &node.max[axis]).mul_add(slope, offset);
            near = near.max(low.min(high));
            far = far.min(low.max(high));
        }
        (near, near.simd_le(far * SLACK))
    }
}
