//! Searches for one path or one box at a time.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec3A;
use smallvec::SmallVec;

use super::{Floats, Ints, Node, Tree, WIDTH};
use crate::aabb::Aabb;
use crate::line::Line;

/// Widens each box's far side by more than the rounding of a long path.
const SLACK: f32 = 1.0 + 1e-6;

/// A box that a probe meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub value: u32,
    /// Where the probe enters it, which is no farther than what it holds.
    pub entry: f32,
}

/// A stretch of a line, prepared for tests against boxes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// The path reaches the plane at `x` when its parameter is `x * slope + offset`.
    slope: Vec3A,
    offset: Vec3A,
    length: f32,
}

impl Found {
    #[inline]
    pub(super) fn new(leaf: i32, entry: f32) -> Self {
        Self { value: !leaf as u32, entry: entry * (2.0 - SLACK) }
    }
}

impl Probe {
    /// Meets nothing.
    pub const NONE: Self = Self { slope: Vec3A::ZERO, offset: Vec3A::ZERO, length: -1.0 };

    #[inline]
    pub fn new(origin: Vec3A, direction: Vec3A, length: f32) -> Self {
        // A huge slope stands in for an infinite one, which could give NaN.
        let slope = direction.recip().clamp(Vec3A::splat(-1e18), Vec3A::splat(1e18));
        Self { slope, offset: -origin * slope, length }
    }

    /// Its parameter counts from `from`.
    #[inline]
    pub fn along(line: &Line, from: f64, to: f64) -> Self {
        Self::new(line.at(from).as_vec3().into(), line.direction.as_vec3().into(), (to - from) as f32)
    }

    /// Where the path enters each of the node's boxes, and which of them it meets.
    #[inline(always)]
    pub(super) fn test<S: Simd>(&self, simd: S, node: &Node) -> (Floats<S>, <Floats<S> as SimdBase<S>>::Mask) {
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

impl Tree {
    /// Visits each value whose box the probe meets.
    pub fn each_on(&self, probe: &Probe, mut visit: impl FnMut(Found)) {
        self.nearest_first(probe, &mut |found| {
            visit(found);
            f64::INFINITY
        });
    }

    /// Visits the values whose boxes the probe meets, roughly from near to far. `visit` returns
    /// how far along the probe is still of interest.
    pub fn nearest_first(&self, probe: &Probe, visit: &mut dyn FnMut(Found) -> f64) {
        if !self.nodes.is_empty() {
            dispatch!(Level::new(), simd => self.descend(simd, *probe, visit));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, mut probe: Probe, visit: &mut dyn FnMut(Found) -> f64) {
        let mut stack = SmallVec::<(i32, f32), 96>::new();
        stack.push((0, 0.0));
        while let Some((child, entry)) = stack.pop() {
            if entry > probe.length * SLACK {
                continue;
            }
            if child < 0 {
                probe.length = probe.length.min(visit(Found::new(child, entry)) as f32);
                continue;
            }
            let node = &self.nodes[child as usize];
            let (near, met) = probe.test(simd, node);
            let near = near.to_array();
            let used = Ints::load_array_ref(simd, &node.children).simd_ne(0);
            let mut lanes = (met & used).to_bitmask();
            let base = stack.len();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                lanes &= lanes - 1;
                stack.push((node.children[lane], near[lane]));
                let siblings = &mut stack[base..];
                let mut at = siblings.len() - 1;
                while at > 0 && siblings[at - 1].1 < siblings[at].1 {
                    siblings.swap(at - 1, at);
                    at -= 1;
                }
            }
        }
    }

    /// Visits each value whose box overlaps `region`.
    pub fn each_in(&self, region: &Aabb, mut visit: impl FnMut(u32)) {
        let mut stack = SmallVec::<&Node, 96>::from_iter(self.nodes.first());
        while let Some(node) = stack.pop() {
            for lane in (0..WIDTH).filter(|&lane| node.lane(lane).overlaps(region)) {
                match node.children[lane] {
                    0 => {}
                    child @ 1.. => stack.push(&self.nodes[child as usize]),
                    leaf => visit(!leaf as u32),
                }
            }
        }
    }
}
