//! Lets a short path skip the top of the tree.
//!
//! The ground plan is cut into cells. Each block of two by two cells is a window, with a node of its
//! own that holds only the subtrees which reach into it. A path no longer than a cell lies within one
//! window, and starts there. Longer paths use coarser layers, and the longest start at the root.
//! Unlike a plain grid this is never much worse than the tree: a crowded window just holds subtrees.

use glam::{UVec2, Vec2, Vec3Swizzles, Vec4};

use super::{Node, Probe, WIDTH};
use crate::aabb::Aabb;
use crate::bits::set_bits;

/// Each has cells twice as wide as the one before.
const LAYERS: usize = 3;
/// A smaller tree has no top worth skipping.
const MIN_NODES: usize = 32;
const MAX_SIDE: f32 = 1024.0;
/// Windows are wider than their cells by this share of one, which is more than rounding can err.
const OVERLAP: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    /// The node of its first window. The rest follow row by row.
    first: u32,
    row_length: u32,
}

/// Where a tree's windows are among its nodes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcuts {
    corner: Vec2,
    last_cell: Vec2,
    cells_a_metre: f32,
    layers: [Layer; LAYERS],
}

impl Shortcuts {
    /// Appends windows to a tree's nodes, unless it is too small to gain by them.
    pub fn build(nodes: &mut Vec<Node>, cells_a_node: f32) -> Option<Self> {
        let root = nodes.first().filter(|_| nodes.len() >= MIN_NODES)?;
        // A leaf at the root is a giant such as the ground, which says nothing of where the rest is.
        let inner = (0..WIDTH).filter(|&lane| root.children[lane] > 0);
        let plan = inner.fold(Aabb::EMPTY, |plan, lane| plan.union(&root.lane(lane)));
        let (corner, size) = (plan.min.xz(), (plan.max - plan.min).xz());
        let cells = nodes.len() as f32 * cells_a_node;
        let cell = (size.x * size.y / cells).sqrt().max(size.max_element() / cells.min(MAX_SIDE));
        if !(cell.is_normal() && size.min_element() >= 0.0) {
            return None;
        }
        let last_cell = (size / cell).as_uvec2();
        let margin = cell * OVERLAP + 1e-6 * plan.far_corner().max_element();

        let mut layers = [Layer::default(); LAYERS];
        for depth in (0..LAYERS).rev() {
            let (last, width) = (last_cell >> depth as u32, cell * (1 << depth) as f32);
            layers[depth] = Layer { first: nodes.len() as u32, row_length: last.x + 1 };
            for window in (0..=last.y).flat_map(|y| (0..=last.x).map(move |x| UVec2::new(x, y))) {
                // Paths beyond the plan are given to the windows at its edge.
                let low = corner + window.as_vec2() * width - margin;
                let high = low + 2.0 * (width + margin);
                let low = Vec2::select(window.cmpeq(UVec2::ZERO), Vec2::NEG_INFINITY, low);
                let high = Vec2::select(window.cmpeq(last), Vec2::INFINITY, high);
                let around = layers.get(depth + 1).map_or(0, |coarser| coarser.node(window.x / 2, window.y / 2));
                nodes.push(narrowed(nodes, around as usize, &Window { low, high }));
            }
        }
        Some(Self { corner, last_cell: last_cell.as_vec2(), cells_a_metre: cell.recip(), layers })
    }

    /// The node that holds all that the probe can meet. It has no branch, so a loop of it is SIMD.
    #[inline(always)]
    pub fn start(&self, probe: &Probe) -> i32 {
        // An endless path straight up still goes nowhere on the plan.
        let offset = probe.direction.xz() * if probe.length < 1e30 { probe.length } else { 1e30 };
        let low = (probe.origin.xz() - self.corner + offset.min(Vec2::ZERO)) * self.cells_a_metre;
        let (x, y) = (cell(low.x, self.last_cell.x), cell(low.y, self.last_cell.y));
        let span = offset.max(-offset) * self.cells_a_metre;
        let mut start = 0;
        for (depth, layer) in self.layers.iter().enumerate().rev() {
            let width = (1 << depth) as f32;
            let node = layer.node(x >> depth, y >> depth);
            start = if (span.x <= width) & (span.y <= width) { node } else { start };
        }
        start as i32
    }
}

impl Layer {
    #[inline(always)]
    fn node(&self, x: u32, y: u32) -> u32 {
        self.first + y * self.row_length + x
    }
}

/// The cell, from 0 to `last`, at a place that is measured in cells; either one on a border.
#[inline(always)]
fn cell(place: f32, last: f32) -> u32 {
    let centred = if place > 0.5 { place - 0.5 } else { 0.0 };
    // Unlike `as`, this rounds in one SIMD instruction: from 2^23 an `f32` has no bits for a fraction.
    (if centred < last { centred } else { last } + 8_388_608.0).to_bits() % (1 << 22)
}

/// A rectangle of the ground plan, at any height.
struct Window {
    low: Vec2,
    high: Vec2,
}

impl Window {
    /// One bit for each of the node's children that reaches into it.
    #[inline]
    fn lanes(&self, node: &Node) -> u32 {
        let mut lanes = 0;
        for half in [0, 4] {
            let four = |column: &[f32; WIDTH]| Vec4::from_slice(&column[half..]);
            let reaches = |axis: usize, low: f32, high: f32| {
                four(&node.min[axis]).cmple(Vec4::splat(high)) & four(&node.max[axis]).cmpge(Vec4::splat(low))
            };
            lanes |= (reaches(0, self.low.x, self.high.x) & reaches(2, self.low.y, self.high.y)).bitmask() << half;
        }
        lanes & (0..WIDTH).fold(0, |used, lane| used | u32::from(node.children[lane] != 0) << lane)
    }
}

/// A node with all that `around` holds within the window, opened as far as its lanes allow.
fn narrowed(nodes: &[Node], around: usize, window: &Window) -> Node {
    /// A lane of some node, and the lanes that opening it would give.
    #[derive(Clone, Copy, Default)]
    struct Pick {
        node: usize,
        lane: usize,
        opens: u32,
        /// How many those are; more than there is room for if it is a leaf.
        count: usize,
    }

    let (mut picks, mut len) = ([Pick::default(); WIDTH], 0);
    let (mut node, mut lanes) = (around, window.lanes(&nodes[around]));
    loop {
        for lane in set_bits(lanes.into()) {
            let child = nodes[node].children[lane];
            let opens = if child > 0 { window.lanes(&nodes[child as usize]) } else { u32::MAX };
            picks[len] = Pick { node, lane, opens, count: opens.count_ones() as usize };
            len += usize::from(opens != 0);
        }
        let cheapest = (0..len).min_by_key(|&index| picks[index].count);
        let Some(index) = cheapest.filter(|&index| len - 1 + picks[index].count <= WIDTH) else { break };
        let pick = picks[index];
        (node, lanes) = (nodes[pick.node].children[pick.lane] as usize, pick.opens);
        len -= 1;
        picks[index] = picks[len];
    }
    let mut narrow = Node::EMPTY;
    for (lane, pick) in picks[..len].iter().enumerate() {
        narrow.set_lane(lane, &nodes[pick.node].lane(pick.lane));
        narrow.children[lane] = nodes[pick.node].children[pick.lane];
    }
    narrow
}
