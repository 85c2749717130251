//! Puts the workers' records in one order, which does not depend on who wrote which.

use crate::BulletId;
use crate::flight::{Record, Stamp, Worker};

const WORKER_BITS: u32 = 6;
pub(super) const MAX_WORKERS: usize = 1 << WORKER_BITS;
const INDEX_BITS: u32 = 35;
const TIME_SHIFT: u32 = WORKER_BITS + INDEX_BITS + 1;
/// The coarse time is sorted in two digits of this many bits.
const DIGIT_BITS: u32 = Stamp::TIME_BITS / 2;
/// Fewer entries are sorted faster by comparison.
const WORTH_COUNTING: usize = 256;

const _: () = assert!(TIME_SHIFT + Stamp::TIME_BITS == u64::BITS);

/// From the top: the coarse time in the step, the worker, the record's index, and whether the
/// record has an end to follow (before sorting) or this is that end (after).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    #[inline]
    pub fn record(self, workers: &[Worker]) -> &Record {
        let worker = (self.0 >> (INDEX_BITS + 1)) as usize % MAX_WORKERS;
        workers[worker].outcome.records.get(((self.0 >> 1) % (1 << INDEX_BITS)) as usize)
    }

    #[inline]
    pub fn is_sequel(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    fn digit(self, place: u32) -> usize {
        (self.0 >> (TIME_SHIFT + place * DIGIT_BITS)) as usize % (1 << DIGIT_BITS)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    entries: Vec<Entry>,
    keys: Vec<Entry>,
    ties: Vec<(f64, BulletId, Entry)>,
}

impl Order {
    #[inline]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn sort(&mut self, workers: &[Worker]) {
        let Self { entries, keys, ties } = self;
        keys.clear();
        for (Worker { outcome, .. }, worker) in workers.iter().zip(0u64..) {
            keys.extend(outcome.records.stamps().iter().zip(0u64..).map(|(stamp, index)| {
                let time = u64::from(stamp.coarse_time());
                Entry(time << TIME_SHIFT | worker << (INDEX_BITS + 1) | index << 1 | u64::from(stamp.has_sequel()))
            }));
        }
        entries.resize(keys.len() * 2, Entry::default());
        if keys.len() < WORTH_COUNTING {
            keys.sort_unstable();
        } else {
            count_sort(keys, entries, 0);
            count_sort(&entries[..keys.len()], keys, 1);
        }
        for run in keys.chunk_by_mut(|a, b| a.0 >> TIME_SHIFT == b.0 >> TIME_SHIFT).filter(|run| run.len() > 1) {
            ties.clear();
            ties.extend(run.iter().map(|&entry| {
                let record = entry.record(workers);
                (record.time, record.identity.id(), entry)
            }));
            ties.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then_with(|| (a.1, a.2).cmp(&(b.1, b.2))));
            run.iter_mut().zip(&*ties).for_each(|(entry, tie)| *entry = tie.2);
        }
        let mut count = 0;
        for key in &*keys {
            entries[count..count + 2].copy_from_slice(&[Entry(key.0 & !1), *key]);
            count += 1 + usize::from(key.is_sequel());
        }
        entries.truncate(count);
    }
}

/// Copies `source` into `sorted` in stable order of one digit.
fn count_sort(source: &[Entry], sorted: &mut [Entry], place: u32) {
    let mut starts = [0u32; 1 << DIGIT_BITS];
    source.iter().for_each(|entry| starts[entry.digit(place)] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += std::mem::replace(start, total);
    }
    for &entry in source {
        let start = &mut starts[entry.digit(place)];
        sorted[*start as usize] = entry;
        *start += 1;
    }
}
