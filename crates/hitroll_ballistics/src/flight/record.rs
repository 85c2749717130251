use glam::{DVec3, Vec3};

use super::Identity;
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
