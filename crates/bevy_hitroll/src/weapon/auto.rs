//! Triggers that are held down.

use bevy::{ecs::entity::MapEntities, prelude::*};
use serde::{Deserialize, Serialize};

use super::WeaponState;
use crate::{Combatant, Stats};

/// Attacks a target as often as the weapon allows, at any frame rate, and reloads when it is empty.
///
/// The first refusal, such as the target's death, removes it.
#[derive(Component, Clone, Debug, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant, WeaponState)]
pub struct AutoAttack {
    /// Who is attacked.
    #[entities]
    pub target: Entity,
    /// The weapon's entity, if it is not the attacker.
    #[entities]
    pub weapon: Option<Entity>,
    /// Inputs for each attack, as in [`Attack::with`](crate::Attack::with).
    pub inputs: Stats,
}

impl AutoAttack {
    /// Attacks `target` with the attacker's own weapon.
    pub fn new(target: Entity) -> Self {
        Self { target, weapon: None, inputs: Stats::default() }
    }
}

/// Fires as often as the weapon allows, between ticks if need be, and reloads when it is empty.
///
/// Keep it aimed while the trigger is held. The first refusal, such as the shooter's death, removes it.
#[derive(Component, Clone, Debug, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant, WeaponState)]
pub struct AutoFire {
    /// Where the bullets start, in the world.
    pub muzzle: Vec3,
    /// Which way they go.
    pub direction: Vec3,
    /// The weapon's entity, if it is not the shooter.
    #[entities]
    pub weapon: Option<Entity>,
    /// As [`Fire::lag`](crate::Fire::lag).
    pub lag: f64,
    /// As [`Fire::visible`](crate::Fire::visible).
    pub visible: bool,
}

impl AutoFire {
    /// Fires the shooter's own weapon.
    pub fn new(muzzle: Vec3, direction: Vec3) -> Self {
        Self { muzzle, direction, weapon: None, lag: 0.0, visible: false }
    }
}
