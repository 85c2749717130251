//! The probes of a wave, kept as columns so that they are prepared several at a time.

use super::probe::{Probe, Slabs};
use super::shortcuts::Shortcuts;
use crate::columns::{row, set_row};

/// The most probes in one wave: enough to fill the processor, few enough for its cache.
pub(crate) const MAX_PROBES: usize = 512;
/// Padded, so that one probe's cells do not all compete for one set of the cache.
const ROWS: usize = MAX_PROBES + 16;

#[derive(Debug)]
pub(super) struct Loaded {
    origins: [[f32; ROWS]; 3],
    directions: [[f32; ROWS]; 3],
    lengths: [f32; ROWS],
    slopes: [[f32; ROWS]; 3],
    offsets: [[f32; ROWS]; 3],
    len: usize,
}

impl Default for Loaded {
    fn default() -> Self {
        let zeros = [[0.0; ROWS]; 3];
        Self { origins: zeros, directions: zeros, lengths: zeros[0], slopes: zeros, offsets: zeros, len: 0 }
    }
}

impl Loaded {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.min(MAX_PROBES)
    }

    #[inline(always)]
    pub fn fill(&mut self, probes: impl ExactSizeIterator<Item = Probe>) {
        self.len = probes.len();
        assert!(self.len <= MAX_PROBES, "callers search in batches");
        for (index, probe) in (0..MAX_PROBES).zip(probes) {
            set_row(&mut self.origins, index, probe.origin.to_array());
            set_row(&mut self.directions, index, probe.direction.to_array());
            self.lengths[index] = probe.length;
        }
        for index in 0..self.len() {
            let slabs = self.probe(index).slabs();
            set_row(&mut self.slopes, index, slabs.slope);
            set_row(&mut self.offsets, index, slabs.offset);
        }
    }

    /// Writes the node at which each probe's search starts.
    #[inline(always)]
    pub fn starts(&self, shortcuts: Shortcuts, nodes: &mut [i32]) {
        for (index, node) in (0..self.len()).zip(nodes) {
            *node = shortcuts.start(&self.probe(index));
        }
    }

    #[inline(always)]
    pub fn slabs(&self, index: usize) -> Slabs {
        let index = index % MAX_PROBES;
        Slabs { slope: row(&self.slopes, index), offset: row(&self.offsets, index), length: self.lengths[index] }
    }

    #[inline(always)]
    fn probe(&self, index: usize) -> Probe {
        let (origin, direction) = (row(&self.origins, index).into(), row(&self.directions, index).into());
        Probe { origin, direction, length: self.lengths[index] }
    }
}
