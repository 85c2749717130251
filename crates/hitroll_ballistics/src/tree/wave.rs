//! Searches for many short paths at once.
//!
//! A path meets few boxes, so a search of its own spends its time on mispredicted branches and on
//! waiting for memory. Here all paths share one queue of (path, node) pairs. Each pair costs the
//! same straight run of instructions, and the processor overlaps the loads of many.

use std::sync::atomic::Ordering;

use fearless_simd::{Level, dispatch, prelude::*};

use super::loaded::Loaded;
use super::{Found, Ints, Probe, Tree, WIDTH};
use crate::prefetch::prefetch;

/// Pairs that are taken from the queue between checks that the outputs have room.
const BURST: usize = 256;
/// Pairs between asking for a node and testing it.
const AHEAD: usize = 16;

/// Parallel lists that are written a whole vector at a time, so they keep spare room.
#[derive(Debug, Default)]
struct Pairs {
    probes: Vec<i32>,
    children: Vec<i32>,
    /// Only for leaves.
    entries: Vec<f32>,
    len: usize,
}

impl Pairs {
    #[inline]
    fn make_room(&mut self, extra: usize) {
        if self.probes.len() < self.len + extra {
            let len = (self.len + extra) * 2;
            self.probes.resize(len, 0);
            self.children.resize(len, 0);
            self.entries.resize(len, 0.0);
        }
    }
}

/// The buffers and results of a search for many probes.
#[derive(Debug, Default)]
pub(crate) struct Wave {
    /// Large, so a wave that is never used has none.
    probes: Option<Box<Loaded>>,
    level: Pairs,
    next: Pairs,
    found: Pairs,
}

impl Wave {
    /// Starts over with at most [`MAX_PROBES`](super::MAX_PROBES) probes.
    #[inline(always)]
    pub fn load(&mut self, probes: impl ExactSizeIterator<Item = Probe>) {
        let loaded = self.probes.get_or_insert_default();
        dispatch!(Level::new(), _ => loaded.fill(probes));
        self.found.len = 0;
    }

    /// Each probe's index, with a box that it meets.
    #[inline]
    pub fn found(&self) -> impl ExactSizeIterator<Item = (usize, Found)> {
        let Pairs { probes, children, entries, len } = &self.found;
        let leaves = children[..*len].iter().zip(&entries[..*len]).map(|(&leaf, &entry)| Found::new(leaf, entry));
        probes[..*len].iter().map(|&probe| probe as usize).zip(leaves)
    }

    /// Adds to [`Wave::found`].
    pub fn search(&mut self, tree: &Tree) {
        self.search_at(Level::new(), tree);
    }

    pub(super) fn search_at(&mut self, level: Level, tree: &Tree) {
        let Some(probes) = self.probes.as_deref().filter(|_| !tree.nodes.is_empty()) else { return };
        let count = probes.len();
        tree.traffic.0.fetch_add(count, Ordering::Relaxed);
        self.level.len = 0;
        self.level.make_room(count);
        self.level.len = count;
        match tree.shortcuts {
            Some(shortcuts) => dispatch!(level, _ => probes.starts(shortcuts, &mut self.level.children)),
            None => self.level.children[..count].fill(0),
        }
        for (slot, index) in self.level.probes[..count].iter_mut().zip(0..) {
            *slot = index;
        }
        while self.level.len > 0 {
            self.next.len = 0;
            for start in (0..self.level.len).step_by(BURST) {
                let end = self.level.len.min(start + BURST);
                self.next.make_room(BURST * WIDTH);
                self.found.make_room(BURST * WIDTH);
                let pairs = (&self.level.probes[start..end], &self.level.children[start..end]);
                dispatch!(level, simd => advance(simd, tree, probes, pairs, &mut self.next, &mut self.found));
            }
            std::mem::swap(&mut self.level, &mut self.next);
        }
    }
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    tree: &Tree,
    probes: &Loaded,
    pairs: (&[i32], &[i32]),
    next: &mut Pairs,
    found: &mut Pairs,
) {
    let nodes = &tree.nodes[..];
    let room = BURST * WIDTH;
    let next_probes = &mut next.probes[next.len..][..room];
    let next_children = &mut next.children[next.len..][..room];
    let found_probes = &mut found.probes[found.len..][..room];
    let found_children = &mut found.children[found.len..][..room];
    let found_entries = &mut found.entries[found.len..][..room];
    let (mut inner_count, mut leaf_count) = (0, 0);
    let mut later = pairs.1.get(AHEAD..).unwrap_or_default().iter();
    for (&probe, &node) in pairs.0.iter().zip(pairs.1) {
        if let Some(node) = later.next().and_then(|&node| nodes.get(node as usize)) {
            prefetch(node);
        }
        let node = &nodes[node as usize];
        let (near, met) = probes.slabs(probe as usize).test(simd, node);
        let children = Ints::load_array_ref(simd, &node.children);
        let (inner, leaves) = (met & children.simd_gt(0), met & children.simd_lt(0));
        let probe = Ints::splat(simd, probe);
        probe.store_slice(&mut next_probes[inner_count..inner_count + WIDTH]);
        children.compress(inner).store_slice(&mut next_children[inner_count..inner_count + WIDTH]);
        inner_count += inner.to_bitmask().count_ones() as usize;
        probe.store_slice(&mut found_probes[leaf_count..leaf_count + WIDTH]);
        children.compress(leaves).store_slice(&mut found_children[leaf_count..leaf_count + WIDTH]);
        near.compress(leaves).store_slice(&mut found_entries[leaf_count..leaf_count + WIDTH]);
        leaf_count += leaves.to_bitmask().count_ones() as usize;
    }
    next.len += inner_count;
    found.len += leaf_count;
}
