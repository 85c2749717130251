//! Searches for one path or one box at a time.

use fearless_simd::{Level, dispatch, prelude::*};
use smallvec::SmallVec;

use super::probe::SLACK;
use super::{Found, Ints, Node, Probe, Tree, WIDTH};
use crate::aabb::Aabb;
use crate::bits::set_bits;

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
            dispatch!(Level::new(), simd => self.descend(simd, probe, visit));
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&self, simd: S, probe: &Probe, visit: &mut dyn FnMut(Found) -> f64) {
        let mut stack = SmallVec::<(i32, f32), 96>::new();
        stack.push((self.shortcuts.map_or(0, |shortcuts| shortcuts.start(probe)), 0.0));
        let mut probe = probe.slabs();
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
            let base = stack.len();
            for lane in set_bits((met & used).to_bitmask()) {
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
