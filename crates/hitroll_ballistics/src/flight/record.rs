use glam::{DVec3, Vec3};

use super::Identity;
use crate::prefetch::prefetch_beyond;
use crate::{EndReason, EventKind};

/// A place on a projectile's path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub time: f64,
    pub distance: f64,
    pub point: DVec3,
}

/// An event as it is stored.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub time: f64,
    pub distance: f64,
    pub identity: Identity,
    pub point: Vec3,
    pub ordinal: u16,
    /// An end at the same moment. Most impacts have one, and it need not be stored or sorted apart.
    pub then: Option<EndReason>,
    pub kind: EventKind,
}

impl Record {
    #[inline]
    pub fn new(identity: &Identity, moment: &Moment, kind: EventKind) -> Self {
        let Moment { time, distance, point } = *moment;
        Self { time, distance, identity: *identity, point: point.as_vec3(), ordinal: 0, then: None, kind }
    }
}

/// What sorting needs of a record, so that it need not read the record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp(u32);

impl Stamp {
    pub const TIME_BITS: u32 = 22;
    const LATEST: u32 = (1 << Self::TIME_BITS) - 1;

    /// How far through the step it is.
    #[inline]
    pub fn coarse_time(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub fn has_sequel(self) -> bool {
        self.0 & 1 == 1
    }
}

/// One thread's records of one step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    records: Vec<Record>,
    stamps: Vec<Stamp>,
    from: f64,
    /// Coarse units in a second.
    scale: f64,
}

impl Records {
    pub fn restart(&mut self, from: f64, to: f64) {
        self.records.clear();
        self.stamps.clear();
        (self.from, self.scale) = (from, f64::from(Stamp::LATEST) / (to - from).max(1e-9));
    }

    #[inline(always)]
    pub fn push(&mut self, record: Record) {
        let time = (((record.time - self.from) * self.scale) as u32).min(Stamp::LATEST);
        self.stamps.push(Stamp(time << 1 | u32::from(record.then.is_some())));
        prefetch_beyond(self.records.push_mut(record), 3);
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Record {
        &self.records[index]
    }

    pub fn stamps(&self) -> &[Stamp] {
        &self.stamps
    }
}
