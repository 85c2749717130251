//! A tree that is edited in place, and rebuilt only once the edits have cost more than a rebuild.

use super::build::Builder;
use super::{Node, Shortcuts, Tree, WIDTH};
use crate::aabb::Aabb;

/// Searches slow down as nodes swell. This much swelling, summed over commits, buys a rebuild.
const DEBT_LIMIT: f32 = 4.0;
/// One node may count as at most this many swollen ones.
const MAX_SWELLING: f32 = 64.0;
/// An insertion deeper than this counts as several edits.
const USUAL_DEPTH: usize = 10;
/// Cells are then about as wide as a bullet's step, at the usual spacing of walls.
const CELLS_A_NODE: f32 = 1.0;
/// Any edit undoes the shortcuts. This many recent paths for each node pay for making them again.
const PATHS_A_NODE: usize = 48;

/// A handle to one box in a [`DynamicTree`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LeafId(u32);

#[derive(Clone, Copy, Debug)]
enum Place {
    Free,
    Waiting,
    Lane { node: u32, lane: u8 },
}

#[derive(Clone, Debug)]
struct Leaf {
    bounds: Aabb,
    value: u32,
    place: Place,
}

/// What edits need to know of a node, kept apart from what searches read.
#[derive(Clone, Debug, Default)]
struct Link {
    parent: u32,
    lane: u8,
    leaves: [u32; WIDTH],
    built_area: f32,
    swelling: f32,
}

/// Edits take effect at [`DynamicTree::commit`].
#[derive(Clone, Debug, Default)]
pub(crate) struct DynamicTree {
    tree: Tree,
    links: Vec<Link>,
    leaves: Vec<Leaf>,
    free: Vec<u32>,
    waiting: Vec<u32>,
    /// One bit for each node whose lanes have changed.
    dirty: Vec<u64>,
    changed: bool,
    edits: usize,
    swelling: f32,
    debt: f32,
    builder: Builder,
}

impl DynamicTree {
    #[inline]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn insert(&mut self, bounds: Aabb, value: u32) -> LeafId {
        let leaf = Leaf { bounds, value, place: Place::Waiting };
        let index = crate::slots::fill(&mut self.leaves, &mut self.free, leaf);
        self.waiting.push(index);
        self.edits += 1;
        self.changed = true;
        LeafId(index)
    }

    #[inline]
    pub fn update(&mut self, id: LeafId, bounds: Aabb) {
        let leaf = &mut self.leaves[id.0 as usize];
        leaf.bounds = bounds;
        if let Place::Lane { node, lane } = leaf.place {
            self.set_lane(node as usize, lane.into(), &bounds);
        }
    }

    pub fn remove(&mut self, id: LeafId) {
        let place = std::mem::replace(&mut self.leaves[id.0 as usize].place, Place::Free);
        if let Place::Lane { node, lane } = place {
            self.set_lane(node as usize, lane.into(), &Aabb::EMPTY);
            self.tree.nodes[node as usize].children[usize::from(lane)] = 0;
        }
        self.free.push(id.0);
        self.edits += 1;
    }

    pub fn commit(&mut self) {
        let changed = self.changed;
        if changed {
            self.apply_edits();
        }
        let traffic = self.tree.traffic.0.get_mut();
        let busy = *traffic >= self.links.len() * PATHS_A_NODE;
        // Halved at each change, it stands for the paths that come between one change and the next.
        *traffic >>= u32::from(changed);
        if busy && self.tree.shortcuts.is_none() {
            self.add_shortcuts();
        }
    }

    fn add_shortcuts(&mut self) {
        self.tree.shortcuts = Shortcuts::build(&mut self.tree.nodes, CELLS_A_NODE);
    }

    fn apply_edits(&mut self) {
        self.tree.shortcuts = None;
        self.tree.nodes.truncate(self.links.len());
        let edit_limit = (self.leaves.len() - self.free.len()) / 4;
        while self.edits <= edit_limit
            && !self.tree.nodes.is_empty()
            && let Some(leaf) = self.waiting.pop()
        {
            if let Place::Waiting = self.leaves[leaf as usize].place {
                self.attach(leaf);
            }
        }
        if self.edits > edit_limit || self.debt > DEBT_LIMIT || !self.waiting.is_empty() {
            self.rebuild();
            self.add_shortcuts();
        } else {
            self.refit();
        }
        self.changed = false;
    }

    #[inline]
    fn set_lane(&mut self, node: usize, lane: usize, bounds: &Aabb) {
        self.tree.nodes[node].set_lane(lane, bounds);
        self.tree.shortcuts = None;
        self.dirty[node / 64] |= 1 << (node % 64);
        self.changed = true;
    }

    fn seat(&mut self, index: u32, node: usize, lane: usize) {
        let leaf = &mut self.leaves[index as usize];
        leaf.place = Place::Lane { node: node as u32, lane: lane as u8 };
        self.tree.nodes[node].children[lane] = !(leaf.value as i32);
        self.links[node].leaves[lane] = index;
    }

    /// Walks down to where the leaf adds least area.
    fn attach(&mut self, leaf: u32) {
        let bounds = self.leaves[leaf as usize].bounds;
        let mut index = 0;
        for depth in 0.. {
            self.edits += usize::from(depth > USUAL_DEPTH);
            let node = &self.tree.nodes[index];
            let added_area = |lane: usize| {
                let old = node.lane(lane);
                match node.children[lane] {
                    0 => bounds.area() * WIDTH as f32,
                    1.. => old.union(&bounds).area() - old.area(),
                    _ => old.union(&bounds).area() + bounds.area() * WIDTH as f32,
                }
            };
            let lane = (1..WIDTH).fold(0, |best, lane| if added_area(lane) < added_area(best) { lane } else { best });
            let (child, old) = (node.children[lane], node.lane(lane));
            let both = old.union(&bounds);
            self.set_lane(index, lane, &both);
            index = match child {
                0 => return self.seat(leaf, index, lane),
                1.. => child as usize,
                _ => {
                    let pair = self.add_node(index, lane, both.area());
                    self.set_lane(pair, 0, &old);
                    self.seat(self.links[index].leaves[lane], pair, 0);
                    self.set_lane(pair, 1, &bounds);
                    return self.seat(leaf, pair, 1);
                }
            };
        }
    }

    fn add_node(&mut self, parent: usize, lane: usize, built_area: f32) -> usize {
        let index = self.tree.nodes.len();
        self.tree.nodes.push(Node::EMPTY);
        self.tree.nodes[parent].children[lane] = index as i32;
        self.links.push(Link { parent: parent as u32, lane: lane as u8, built_area, ..Link::default() });
        self.dirty.resize(index / 64 + 1, 0);
        index
    }

    fn refit(&mut self) {
        // Children come after their parents, so one backward pass reaches the root.
        for word in (0..self.dirty.len()).rev() {
            while let Some(bit) = self.dirty[word].checked_ilog2() {
                self.dirty[word] ^= 1 << bit;
                let index = word * 64 + bit as usize;
                if index == 0 {
                    break;
                }
                let bounds = self.tree.nodes[index].bounds();
                let link = &mut self.links[index];
                let swelling = (bounds.area() / link.built_area - 1.0).min(MAX_SWELLING);
                self.swelling += swelling - std::mem::replace(&mut link.swelling, swelling);
                let (parent, lane) = (link.parent as usize, link.lane.into());
                if bounds == Aabb::EMPTY {
                    // An empty box would pass the search's test, so the node is cut off.
                    self.tree.nodes[parent].children[lane] = 0;
                }
                self.set_lane(parent, lane, &bounds);
            }
        }
        self.debt += self.swelling.max(0.0) / self.links.len().max(1) as f32;
    }

    fn rebuild(&mut self) {
        let live = self.leaves.iter().zip(0..).filter(|(leaf, _)| !matches!(leaf.place, Place::Free));
        self.builder.build(live.map(|(leaf, index)| (leaf.bounds, index)), &mut self.tree.nodes);
        let count = self.tree.nodes.len();
        self.links.clear();
        self.links.reserve(self.leaves.len() / 3 + 1);
        self.links.resize(count, Link::default());
        for index in 0..count {
            for lane in 0..WIDTH {
                let node = &self.tree.nodes[index];
                match node.children[lane] {
                    0 => {}
                    child @ 1.. => {
                        let link = &mut self.links[child as usize];
                        (link.parent, link.lane) = (index as u32, lane as u8);
                        link.built_area = node.lane(lane).area();
                    }
                    leaf => self.seat(!leaf as u32, index, lane),
                }
            }
        }
        self.dirty.clear();
        self.dirty.reserve(self.links.capacity().div_ceil(64));
        self.dirty.resize(count.div_ceil(64), 0);
        self.waiting.clear();
        (self.edits, self.swelling, self.debt) = (0, 0.0, 0.0);
    }
}
