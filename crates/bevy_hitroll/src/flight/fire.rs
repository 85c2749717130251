//! The request to fire, and its result.

use bevy::{ecs::entity::MapEntities, prelude::*};
use hitroll::{AttackId, RuleSet};
use hitroll_ballistics::ShotRole;
use serde::{Deserialize, Serialize};

use crate::{HitLayers, RuleName, Stats, request::request_builders};

/// Asks for a shot. The answer is one [`Fired`] or one [`Refused`](crate::Refused).
///
/// The figures come from the shooter's [`Weapon`](crate::Weapon) and the rules. The shot leaves at the
/// start of the next tick of flight, or as soon within it as the weapon is ready.
#[derive(Message, Clone, Debug, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    /// Who fires. Its own bullets never hit it.
    #[entities]
    pub shooter: Entity,
    /// Where the bullet starts, in the world.
    pub muzzle: Vec3,
    /// Which way it goes. Any length will do.
    pub direction: Vec3,
    /// The weapon's entity, if it is not the shooter.
    #[entities]
    pub weapon: Option<Entity>,
    /// Ammo in place of the weapon's.
    pub ammo: Option<RuleName>,
    /// Inputs and parameters by their full names. They win over components.
    pub inputs: Stats,
    /// How many seconds ago the shooter saw the actors that it aimed at.
    pub lag: f64,
    /// Seconds into the next tick at which it leaves, or beyond that tick.
    pub delay: f64,
    /// What it can meet.
    pub layers: HitLayers,
    /// Whether each projectile gets a [`Projectile`](crate::Projectile) entity.
    pub visible: bool,
    /// Whether it does damage.
    pub role: ShotRole,
    /// The id of a shot that this one repeats.
    pub id: Option<AttackId>,
    /// Any number of the game's. It comes back in every result.
    pub tag: u64,
    /// Whether its results carry their terms and rolls.
    pub explained: bool,
}

impl Fire {
    /// A shot of the shooter's own weapon.
    #[inline]
    pub fn new(shooter: Entity, muzzle: Vec3, direction: impl Into<Vec3>) -> Self {
        Self {
            shooter,
            muzzle,
            direction: direction.into(),
            weapon: None,
            ammo: None,
            inputs: Stats::default(),
            lag: 0.0,
            delay: 0.0,
            layers: HitLayers::ALL,
            visible: false,
            role: ShotRole::Live,
            id: None,
            tag: 0,
            explained: false,
        }
    }

    request_builders!();

    /// Fires this ammo in place of the weapon's.
    #[must_use]
    #[inline]
    pub fn with_ammo(self, ammo: impl Into<RuleName>) -> Self {
        Self { ammo: Some(ammo.into()), ..self }
    }

    /// Meets actors where they were this many seconds ago, for the whole flight, up to the rules' cap.
    #[must_use]
    pub fn lag(self, seconds: f64) -> Self {
        Self { lag: seconds, ..self }
    }

    /// Leaves this many seconds after the start of the next tick.
    #[must_use]
    pub fn delay(self, seconds: f64) -> Self {
        Self { delay: seconds, ..self }
    }

    /// Meets only what is on one of these layers.
    #[must_use]
    pub fn layers(self, layers: HitLayers) -> Self {
        Self { layers, ..self }
    }

    /// Gives each projectile an entity, for a tracer or a bolt.
    #[must_use]
    pub fn visible(self) -> Self {
        Self { visible: true, ..self }
    }

    /// Flies and makes impacts like a real shot, but does no damage. It is for clients.
    #[must_use]
    pub fn cosmetic(self) -> Self {
        Self { role: ShotRole::Cosmetic, ..self }
    }

    /// Repeats a shot that was fired elsewhere, with the same spread. It uses no round and waits for no interval.
    #[must_use]
    pub fn with_id(self, id: AttackId) -> Self {
        Self { id: Some(id), ..self }
    }
}

/// A shot was fired.
#[derive(Message, Clone, Debug)]
pub struct Fired {
    /// Its id, which each of its bullets carries.
    pub id: AttackId,
    /// Who fired it.
    pub shooter: Entity,
    /// The entity with the weapon.
    pub weapon: Entity,
    /// What was fired.
    pub ammo: RuleName,
    /// The rules that it keeps for its whole flight.
    pub rules: RuleSet,
    /// Where it started.
    pub muzzle: Vec3,
    /// Which way it was aimed, at unit length.
    pub direction: Vec3,
    /// When it leaves, on the clock of [`Ballistics::time`](crate::Ballistics::time).
    pub time: f64,
    /// How many projectiles it has.
    pub pellets: u32,
    /// The seconds of lag that it claimed.
    pub lag: f64,
    /// The seconds of rewind that it was granted.
    pub rewind: f64,
    /// Whether it does damage.
    pub role: ShotRole,
    /// The request's tag.
    pub tag: u64,
}
