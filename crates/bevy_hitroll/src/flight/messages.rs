//! What bullets meet. The damage that they do comes as [`AttackResolved`](crate::AttackResolved).

use bevy::prelude::*;
use hitroll_ballistics::{BulletId, EndReason, Passage, ShotRole};

use crate::RuleName;

/// A projectile met a solid or a body. Walls, corpses and cosmetic bullets make these too.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct BulletImpact {
    /// Which projectile.
    pub bullet: BulletId,
    /// Who fired it. They may have been despawned.
    pub shooter: Entity,
    /// The [`Solid`](crate::Solid), or the actor whose hitbox it met.
    pub entity: Entity,
    /// The entity of that [`Hitbox`](crate::Hitbox), if it has one.
    pub hitbox: Option<Entity>,
    /// The solid's material, or `flesh`.
    pub material: RuleName,
    /// The zone of a body.
    pub zone: Option<RuleName>,
    /// Where it entered.
    pub point: Vec3,
    /// Where its line leaves the object, whether or not it got that far.
    pub exit: Vec3,
    /// The surface's normal at the entry.
    pub normal: Vec3,
    /// Which way it was going.
    pub direction: Vec3,
    /// Metres of path from the muzzle.
    pub distance: f64,
    /// Seconds since it was fired.
    pub age: f64,
    /// The object's depth along the path, in metres.
    pub thickness: f64,
    /// Metres a second.
    pub speed: f32,
    /// The push that it gave, in newton seconds.
    pub impulse: Vec3,
    /// Whether it went through, stopped, stuck or glanced off.
    pub passage: Passage,
    /// Whether it does damage.
    pub role: ShotRole,
    /// The request's tag.
    pub tag: u64,
}

/// A projectile entered or left water.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BulletSplash {
    /// Which projectile.
    pub bullet: BulletId,
    /// The water that it entered, or `None` as it leaves.
    pub water: Option<Entity>,
    /// Where it crossed the surface.
    pub point: Vec3,
    /// Metres a second.
    pub speed: f32,
    /// Metres of path from the muzzle.
    pub distance: f64,
    /// Seconds since it was fired.
    pub age: f64,
    /// The request's tag.
    pub tag: u64,
}

/// A projectile's flight is over. Each has exactly one of these.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BulletEnded {
    /// Which projectile.
    pub bullet: BulletId,
    /// Who fired it.
    pub shooter: Entity,
    /// Why it ended.
    pub reason: EndReason,
    /// Where.
    pub point: Vec3,
    /// Metres of path from the muzzle.
    pub distance: f64,
    /// Seconds since it was fired.
    pub age: f64,
    /// The request's tag.
    pub tag: u64,
}

/// A fuse ran out.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// Which projectile.
    pub bullet: BulletId,
    /// Who fired it.
    pub shooter: Entity,
    /// Where it was.
    pub centre: Vec3,
    /// Metres that the blast reaches.
    pub radius: f32,
}

/// A [`Blast`] reached a solid or a body.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BlastImpact {
    /// Which projectile blew up.
    pub bullet: BulletId,
    /// The [`Solid`](crate::Solid) or the actor.
    pub entity: Entity,
    /// Where on it.
    pub point: Vec3,
    /// Away from the centre.
    pub direction: Vec3,
    /// Metres from the centre.
    pub distance: f64,
    /// Metres that the blast reaches.
    pub radius: f32,
    /// Whether it does damage.
    pub role: ShotRole,
}

/// A projectile that had stuck is no longer where it stuck.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct StickyMoved {
    /// Which projectile.
    pub bullet: BulletId,
    /// Where it is.
    pub point: Vec3,
    /// What happened.
    pub change: StickyChange,
}

/// What happened to a stuck projectile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StickyChange {
    /// Its host went away, and it is falling.
    Dropped,
    /// It fell on this entity, and stuck again.
    Landed(Entity),
    /// It fell out of range, and is gone.
    Lost,
}
