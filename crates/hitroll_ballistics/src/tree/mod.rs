//! The spatial index: a wide tree of boxes, used for solids, actors, triangles and compounds.
//!
//! A search may return more than the path really meets, and in any order. Exact tests come after
//! it, so no result depends on the tree's shape or on the SIMD level that searched it.

mod build;
mod dynamic;
mod loaded;
mod probe;
mod search;
mod shortcuts;
mod wave;

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3A;

use crate::aabb::Aabb;
pub(crate) use dynamic::{DynamicTree, LeafId};
pub(crate) use loaded::MAX_PROBES;
pub(crate) use probe::{Found, Probe};
use shortcuts::Shortcuts;
pub(crate) use wave::Wave;

const WIDTH: usize = 8;
type Floats<S> = fearless_simd::f32x8<S>;
type Ints<S> = fearless_simd::i32x8<S>;

/// The boxes of up to [`WIDTH`] children, one in each SIMD lane.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
struct Node {
    min: [[f32; WIDTH]; 3],
    max: [[f32; WIDTH]; 3],
    /// A node's index if positive, the complement of a leaf's value if negative, or 0 for none.
    children: [i32; WIDTH],
}

impl Node {
    const EMPTY: Self = Self { min: [[1e30; WIDTH]; 3], max: [[-1e30; WIDTH]; 3], children: [0; WIDTH] };

    #[inline]
    fn lane(&self, lane: usize) -> Aabb {
        Aabb {
            min: Vec3A::from_array(self.min.each_ref().map(|axis| axis[lane])),
            max: Vec3A::from_array(self.max.each_ref().map(|axis| axis[lane])),
        }
    }

    #[inline]
    fn set_lane(&mut self, lane: usize, bounds: &Aabb) {
        let (min, max) = (bounds.min.to_array(), bounds.max.to_array());
        for axis in 0..3 {
            self.min[axis][lane] = min[axis];
            self.max[axis][lane] = max[axis];
        }
    }

    fn bounds(&self) -> Aabb {
        (0..WIDTH).fold(Aabb::EMPTY, |bounds, lane| bounds.union(&self.lane(lane)))
    }
}

/// Boxes that each carry a number. The root is node 0, and parents come before their children.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    /// The tree's own nodes, and then those of its shortcuts.
    nodes: Vec<Node>,
    shortcuts: Option<Shortcuts>,
    traffic: Traffic,
}

/// How many paths have been searched for lately. It has a cache line to itself, since threads write to it.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Traffic(AtomicUsize);

impl Clone for Traffic {
    fn clone(&self) -> Self {
        Self(self.0.load(Ordering::Relaxed).into())
    }
}

impl Tree {
    /// A tree whose values are the boxes' positions in the sequence.
    pub fn of(boxes: impl Iterator<Item = Aabb>) -> Self {
        /// A mesh's triangles are much smaller than the paths that meet them.
        const CELLS_A_NODE: f32 = 0.125;
        let mut tree = Self::default();
        build::Builder::default().build(boxes.zip(0..), &mut tree.nodes);
        tree.shortcuts = Shortcuts::build(&mut tree.nodes, CELLS_A_NODE);
        tree.nodes.shrink_to_fit();
        tree
    }
}

#[cfg(test)]
mod tests;
