//! Finds the objects that a batch of paths come near, and has them loaded by the time they are read.
//!
//! The processor drops most of a burst of prefetches, so each is made a few turns before its use.

use super::{Form, Object, Space};
use crate::prefetch::prefetch;
use crate::tree::{Found, Tree, Wave};

/// Turns between asking for an object and reading it.
const AHEAD: usize = 24;
/// In a crowd most actors are never looked at, and the rest are in the cache already.
const MOST_PREFETCHED: usize = 96;

/// Pairs of a path's index and an object, which are tested one at a time.
#[derive(Debug, Default)]
pub(crate) struct Singles(Vec<(usize, Found)>);

impl Space {
    /// The trees whose values are objects' slots. One object may be found more than once.
    #[inline]
    pub(crate) fn trees(&self) -> [&Tree; 2] {
        [self.fixed.tree(), self.movers.tree()]
    }

    /// Visits each of the wave's probes, by its index, with each object that it comes near.
    #[inline(always)]
    pub(crate) fn each_near(&self, wave: &mut Wave, mut visit: impl FnMut(usize, Found, &Object)) {
        wave.search(self.movers.tree());
        wave.search(self.fixed.tree());
        let mut later = wave.found().map(|(_, found)| self.object(found.value));
        later.by_ref().take(AHEAD).for_each(prefetch);
        for (index, found) in wave.found() {
            if let Some(object) = later.next() {
                prefetch(object);
            }
            visit(index, found, self.object(found.value));
        }
    }
}

impl Singles {
    #[inline(always)]
    pub fn defer(&mut self, index: usize, found: Found, object: &Object, space: &Space) {
        if let Form::Moving { mover } | Form::Actor { mover } = object.form
            && self.0.len() < MOST_PREFETCHED
        {
            prefetch(space.track(mover));
        }
        self.0.push((index, found));
    }

    /// Visits each pair that has been deferred since the last call.
    #[inline(always)]
    pub fn drain(&mut self, space: &Space, mut visit: impl FnMut(usize, Found, &Object)) {
        let prefetch_limbs = |&(_, found): &(usize, Found)| {
            if let Form::Actor { mover } = space.object(found.value).form {
                space.track(mover).prefetch_limbs();
            }
        };
        let mut later = self.0.iter().take(MOST_PREFETCHED);
        later.by_ref().take(2).for_each(prefetch_limbs);
        for &(index, found) in &self.0 {
            if let Some(pair) = later.next() {
                prefetch_limbs(pair);
            }
            visit(index, found, space.object(found.value));
        }
        self.0.clear();
    }
}
