//! Flies bullets through one step.
//!
//! Bullets do not affect the world or each other, so any share of them can go to any thread. A
//! batch is searched for together, and only the bullets that come near something are looked at again.

mod blast;
mod body;
mod bullet;
mod bullets;
mod contact;
mod impact;
mod leg;
mod lodged;
mod passed;
mod record;
mod screen;
mod trip;

use crate::Space;
use crate::bits::set_bits;
use crate::book::Books;
use crate::prefetch::Sequel;
pub(crate) use blast::Blast;
pub(crate) use bullet::{Bullet, Identity, Medium, Phase};
pub(crate) use bullets::Bullets;
use bullets::Vacancy;
pub(crate) use impact::POWER_MARGIN;
pub(crate) use leg::Leg;
pub(crate) use lodged::{Lodged, facing};
pub(crate) use passed::{Passed, PassedList, PassedLists};
pub(crate) use record::{Moment, Record, Records, Stamp};

/// Bullets that are searched for together: enough to fill the processor, few enough for its cache.
pub(crate) const BATCH: usize = 256;

/// What every bullet in a step reads.
pub(crate) struct Flight<'a> {
    pub space: &'a Space,
    pub books: &'a Books,
    pub passed: &'a PassedLists,
    pub from: f64,
    pub to: f64,
}

/// What one thread's bullets did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub records: Records,
    /// The bullets that fly no more.
    pub finished: Vec<Vacancy>,
    /// Those of them that have left the world: their payloads' and books' indices.
    pub gone: Vec<(u32, u16)>,
    pub lodged: Vec<Lodged>,
    /// Each bullet whose list of passed objects has changed, with its length in `passed`.
    pub passers: Vec<(u32, u32)>,
    pub passed: Vec<Passed>,
}

/// One thread's buffers. The alignment keeps two threads off one cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Worker {
    pub outcome: Outcome,
    screen: screen::Screen,
    scratch: trip::Scratch,
}

impl Worker {
    /// Flies some bullets, of which the first has the index `first`.
    pub fn fly(&mut self, flight: &Flight, mut bullets: &mut [Bullet], mut first: usize) {
        while !bullets.is_empty() {
            let (batch, rest) = bullets.split_at_mut(bullets.len().min(BATCH));
            self.fly_batch(flight, batch, first, Sequel::new(&rest[..rest.len().min(BATCH)]));
            (bullets, first) = (rest, first + BATCH);
        }
    }

    fn fly_batch(&mut self, flight: &Flight, bullets: &mut [Bullet], first: usize, mut sequel: Sequel<Bullet>) {
        for (word, bits) in self.screen.run(flight, bullets).into_iter().enumerate() {
            for index in set_bits(bits).map(|bit| word * 64 + bit) {
                sequel.load::<3>();
                self.scratch.near.clear();
                self.screen.candidates(index).for_each(|candidate| self.scratch.near.push(*candidate));
                trip::fly(flight, &mut bullets[index], (first + index) as u32, &mut self.scratch, &mut self.outcome);
            }
        }
    }
}
