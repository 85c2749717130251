use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::passed::PassedList;
use crate::book::Round;
use crate::space::Object;
use crate::{BulletId, Layers, ObjectId, ShotRole, Tracking};

/// A rewind is held as a whole number of these in a second, so that round figures stay round.
const REWIND_STEPS: f64 = 1e7;

/// What never changes about a projectile. Its events carry a copy, so they can outlive it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub fired_at: f64,
    attacker: u64,
    count: u64,
    shooter: u64,
    rewind: u32,
    /// Indices of its payload, of its rules' book and of its round in that book.
    pub payload: u32,
    pub book: u16,
    pub round: u16,
    pub pellet: u16,
    flags: u8,
}

impl Identity {
    const HAS_SHOOTER: u8 = 1;
    const COSMETIC: u8 = 2;
    const TRACKED: u8 = 4;

    #[inline]
    pub fn new(shot: &crate::Shot, fired_at: f64, rewind: f64, book: u16) -> Self {
        let flag = |flag: u8, set: bool| flag * u8::from(set);
        Self {
            fired_at,
            attacker: shot.id.attacker,
            count: shot.id.count,
            shooter: shot.shooter.map_or(0, |shooter| shooter.0),
            rewind: (rewind * REWIND_STEPS + 0.5) as u32,
            payload: 0,
            book,
            round: shot.ammo.index() as u16,
            pellet: 0,
            flags: flag(Self::HAS_SHOOTER, shot.shooter.is_some())
                | flag(Self::COSMETIC, shot.role == ShotRole::Cosmetic)
                | flag(Self::TRACKED, shot.tracking == Tracking::Tracked),
        }
    }

    #[inline]
    pub fn id(&self) -> BulletId {
        BulletId { attacker: self.attacker, count: self.count, pellet: self.pellet }
    }

    #[inline]
    pub fn shooter(&self) -> Option<ObjectId> {
        (self.flags & Self::HAS_SHOOTER != 0).then_some(ObjectId(self.shooter))
    }

    #[inline]
    pub fn is_rewound(&self) -> bool {
        self.rewind != 0
    }

    #[inline]
    pub fn rewind(&self) -> f64 {
        f64::from(self.rewind) / REWIND_STEPS
    }

    #[inline]
    pub fn role(&self) -> ShotRole {
        if self.flags & Self::COSMETIC == 0 { ShotRole::Live } else { ShotRole::Cosmetic }
    }

    #[inline]
    pub fn tracking(&self) -> Tracking {
        if self.flags & Self::TRACKED == 0 { Tracking::Untracked } else { Tracking::Tracked }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Medium {
    Air,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Fired,
    /// It has stuck once, so its flight has ended and it can do no more harm by striking.
    Spent,
}

/// A projectile at the start of its current leg. Its place at any time follows from that, so one
/// that meets nothing is never written to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bullet {
    pub identity: Identity,
    pub origin: Vec3,
    pub direction: Vec3,
    pub speed: f32,
    /// Seconds and metres from the muzzle to the start of the leg.
    pub age: f32,
    pub distance: f32,
    /// Metres for which only an object can change its course; 0 if it curves or has a fuse.
    pub straight: f32,
    pub damage: f64,
    pub power: f32,
    pub layers: Layers,
    #[serde(skip)]
    pub passed: PassedList,
    pub objects_passed: u8,
    pub ricochets: u8,
    pub medium: Medium,
    pub phase: Phase,
}

const _: () = assert!(size_of::<Bullet>() <= 112);

impl Bullet {
    #[inline]
    pub fn leg_start(&self) -> f64 {
        self.identity.fired_at + f64::from(self.age)
    }

    /// Whether it can meet an object at all.
    #[inline]
    pub fn heeds(&self, object: &Object) -> bool {
        let own = object.owner.is_some() && object.owner == self.identity.shooter();
        self.layers.meets(object.layers) && !own
    }

    /// Works out [`Bullet::straight`] for a new leg.
    #[inline]
    pub fn plan(&mut self, round: &Round) {
        let plain = self.medium == Medium::Air
            && self.phase == Phase::Fired
            && round.gravity == 0.0
            && round.fuse.is_infinite();
        // A little short, so that the exact range is left to the careful path.
        self.straight = if plain { (round.range - f64::from(self.distance)) as f32 * 0.9999 } else { 0.0 };
    }

    /// Starts a new leg.
    pub fn turn(&mut self, round: &Round, point: DVec3, velocity: DVec3, time: f64, distance: f64) {
        self.origin = point.as_vec3();
        self.direction = velocity.normalize_or(DVec3::NEG_Y).as_vec3();
        self.speed = velocity.length() as f32;
        self.age = (time - self.identity.fired_at) as f32;
        self.distance = distance as f32;
        self.plan(round);
    }
}
