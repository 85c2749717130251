use hitroll::AttackId;
use serde::{Deserialize, Serialize};

/// The caller's name for a solid or an actor.
///
/// It breaks ties between contacts, so it must not depend on the order of spawning if results are
/// to be the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u64);

/// The solid or actor that a result is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Target {
    /// The id that it was inserted under.
    pub id: ObjectId,
    /// The caller's own number for it, such as an entity's bits.
    pub tag: u64,
}

/// One projectile of one shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BulletId {
    /// The attacker's stable id.
    pub attacker: u64,
    /// The attacker's own count of attacks.
    pub count: u64,
    /// Which pellet of the shot this is; 0 for a single bullet.
    pub pellet: u16,
}

impl BulletId {
    /// The id of the shot that fired it.
    pub fn attack(self) -> AttackId {
        AttackId { attacker: self.attacker, count: self.count }
    }
}

/// Collision layers. A bullet or a query meets an object if their masks share a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer; the default.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer: it meets nothing.
    pub const NONE: Self = Self(0);

    /// Whether the two masks share a layer.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}
