//! The request for a rolled attack.

use bevy::{ecs::entity::MapEntities, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{Stats, request::request_builders};

/// Asks for a rolled attack. The answer is one [`AttackResolved`](crate::AttackResolved) or one
/// [`Refused`](crate::Refused), in the order of asking.
///
/// Where both actors have a `Transform`, the world supplies `distance`, `height_advantage`,
/// `east_west_offset`, `actors_between` and the `cover_` flags. A game with a grid of its own gives
/// them with [`with`](Self::with).
#[derive(Message, Clone, Debug, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// Who attacks.
    #[entities]
    pub attacker: Entity,
    /// Who is attacked.
    #[entities]
    pub target: Entity,
    /// The weapon's entity, if it is not the attacker.
    #[entities]
    pub weapon: Option<Entity>,
    /// Inputs and parameters by their full names. They win over components and the world.
    pub inputs: Stats,
    /// Where to take the attacker to be, in place of its `Transform`.
    pub from: Option<Vec3>,
    /// Where to take the target to be, in place of its `Transform`.
    pub to: Option<Vec3>,
    /// Any number of the game's. It comes back in the result.
    pub tag: u64,
    /// Whether the result carries its terms and rolls.
    pub explained: bool,
}

impl Attack {
    /// An attack with the attacker's own weapon.
    #[inline]
    pub fn new(attacker: Entity, target: Entity) -> Self {
        Self {
            attacker,
            target,
            weapon: None,
            inputs: Stats::default(),
            from: None,
            to: None,
            tag: 0,
            explained: false,
        }
    }

    request_builders!();

    /// Imagines the attacker here.
    #[must_use]
    pub fn from_position(self, position: Vec3) -> Self {
        Self { from: Some(position), ..self }
    }

    /// Imagines the target here.
    #[must_use]
    pub fn to_position(self, position: Vec3) -> Self {
        Self { to: Some(position), ..self }
    }
}
