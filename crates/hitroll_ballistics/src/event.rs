//! What happened to each bullet in a step.

use glam::Vec3;
use hitroll::{AmmoId, MaterialId, RuleSet, SeededRoller};
use serde::{Deserialize, Serialize};

use crate::{BulletId, Hit, Label, ObjectId, ShotRole, Target, Tracking};

/// One thing that happened to one projectile.
#[derive(Debug)]
pub struct Event<'a, P> {
    /// Which projectile.
    pub bullet: BulletId,
    /// The actor that fired it, who may be gone by now.
    pub shooter: Option<ObjectId>,
    /// What the caller gave with the shot.
    pub payload: &'a P,
    /// The rules that it was fired under.
    pub rules: &'a RuleSet,
    /// Its ammo in those rules.
    pub ammo: AmmoId,
    /// Whether it does damage.
    pub role: ShotRole,
    /// Whether the caller follows it.
    pub tracking: Tracking,
    /// The simulation's time, in seconds.
    pub time: f64,
    /// Seconds since it was fired, or since it was last dropped if it has no fuse.
    pub age: f64,
    /// How many seconds in the past it meets actors.
    pub rewind: f64,
    /// Metres along its path from the muzzle.
    pub distance: f64,
    /// Where it happened.
    pub point: Vec3,
    /// What happened.
    pub kind: &'a EventKind,
    /// Tells apart the hits of one projectile.
    pub(crate) ordinal: u16,
}

impl<P> Clone for Event<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Event<'_, P> {}

impl<'a, P> Event<'a, P> {
    /// Whom to damage and with what, if this is an impact or a blast's hit, and not cosmetic.
    #[inline]
    pub fn hit(&self) -> Option<(Target, &'a Hit)> {
        match self.kind {
            _ if self.role == ShotRole::Cosmetic => None,
            EventKind::Impact(Impact { target, hit, .. }) | EventKind::BlastHit(BlastHit { target, hit, .. }) => {
                Some((*target, hit))
            }
            _ => None,
        }
    }

    /// The rolls for this hit. Each pellet, and each object that it meets, gets its own.
    #[inline]
    pub fn roller(&self, seed: u64) -> SeededRoller {
        // The generator scrambles its key, so distinct hits need only distinct seeds.
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let blast = u64::from(matches!(self.kind, EventKind::BlastHit(_)));
        let hit = blast << 32 | u64::from(self.bullet.pellet) << 16 | u64::from(self.ordinal);
        SeededRoller::new(seed ^ hit.wrapping_mul(ODD), self.bullet.attack())
    }
}

/// What happened to a projectile.
///
/// Each has exactly one [`EventKind::End`]. After [`EndReason::Stuck`] it stays in the world until
/// it is retrieved, or until a [`EventKind::Blast`] or [`EventKind::Lost`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// It met a solid or an actor; the event's point is the entry.
    Impact(Impact),
    /// It went into water. A muzzle that is already under water makes no such event.
    EnteredWater {
        /// The volume that it entered.
        water: Target,
        /// The normal of the water's surface.
        normal: Vec3,
        /// Metres a second.
        speed: f32,
    },
    /// It came out of water.
    LeftWater {
        /// Metres a second.
        speed: f32,
    },
    /// Its flight is over.
    End(EndReason),
    /// It blew up at the event's point. A [`EventKind::BlastHit`] follows for each object reached.
    Blast {
        /// Metres.
        radius: f32,
    },
    /// A blast reached an object; the event's point is on that object.
    BlastHit(BlastHit),
    /// What it was stuck in is gone, so it falls. It does no harm on the way.
    Dropped,
    /// It has stuck again after falling.
    Landed {
        /// What it is stuck in now.
        host: Target,
    },
    /// It fell out of range, or was removed, after it had stuck.
    Lost,
}

/// Why a flight is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndReason {
    /// It flew its ammo's whole range.
    Range,
    /// An object stopped it.
    Stopped,
    /// It became too slow to matter.
    Spent,
    /// It is lodged in an object.
    Stuck,
    /// Its fuse ran out in flight.
    Exploded,
    /// The caller removed it.
    Removed,
}

impl EndReason {
    #[inline]
    pub(crate) fn as_event(self) -> &'static EventKind {
        match self {
            Self::Range => &EventKind::End(Self::Range),
            Self::Stopped => &EventKind::End(Self::Stopped),
            Self::Spent => &EventKind::End(Self::Spent),
            Self::Stuck => &EventKind::End(Self::Stuck),
            Self::Exploded => &EventKind::End(Self::Exploded),
            Self::Removed => &EventKind::End(Self::Removed),
        }
    }
}

/// A projectile's meeting with one span of a solid, or with the whole of an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// What it met.
    pub target: Target,
    /// The index of the hitbox that gave the zone; `None` for a solid.
    pub hitbox: Option<u16>,
    /// The material's name.
    pub material: Label,
    /// The material in the bullet's rules; `None` if they lack it, which stops the bullet.
    pub material_id: Option<MaterialId>,
    /// The name of the most damaging zone that it reached; `None` for a solid.
    pub zone: Option<Label>,
    /// Where its line leaves the object, whether or not it got that far.
    pub exit: Vec3,
    /// The surface's normal at the entry.
    pub normal: Vec3,
    /// Its direction on arrival.
    pub direction: Vec3,
    /// Metres of material along its line.
    pub thickness: f64,
    /// Metres a second on arrival.
    pub speed: f32,
    /// The push that it gives, in newton-seconds.
    pub impulse: Vec3,
    /// What became of it.
    pub outcome: Passage,
    /// What damage is worked out from.
    pub hit: Hit,
}

/// What became of a projectile at an impact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Passage {
    /// It went through.
    Penetrated,
    /// It ended at the entry.
    Stopped,
    /// It is lodged at the entry.
    Stuck,
    /// It glanced off.
    Ricocheted,
}

/// A blast's effect on one solid or actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlastHit {
    /// What it reached.
    pub target: Target,
    /// The index of the nearest hitbox in the open; `None` for a solid.
    pub hitbox: Option<u16>,
    /// Away from the blast's centre.
    pub direction: Vec3,
    /// What damage is worked out from.
    pub hit: Hit,
}
