//! The spatial index: a wide tree of boxes, used for solids, actors, triangles and compounds.
//!
//! A search may return more than the path really meets, and in any order. Exact tests come after
//! it, so no result depends on the tree's shape or on the SIMD level that searched it.

mod build;
mod dynamic;
mod search;
mod wave;

use glam::Vec3A;

use crate::aabb::Aabb;
pub(crate) use dynamic::{DynamicTree, LeafId};
pub(crate) use search::{Found, Probe};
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
    nodes: Vec<Node>,
}

impl Tree {
    /// A tree whose values are the boxes' positions in the sequence.
    pub fn of(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut tree = Self::default();
        build::Builder::default().build(boxes.zip(0..), &mut tree.nodes);
        tree.nodes.shrink_to_fit();
        tree
    }
}

#[cfg(test)]
mod tests;
