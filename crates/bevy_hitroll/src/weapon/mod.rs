//! Weapons: their figures, their magazines, and triggers that are held down.

mod auto;
mod reload;
mod state;
mod trigger;
mod wielder;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use auto::{AutoAttack, AutoFire};
pub use reload::{Reload, Reloading};
pub use state::WeaponState;
pub(crate) use {
    reload::{Urgency, reload},
    state::{Pace, cool_down},
    trigger::{Cadence, Triggers, Wielding},
    wielder::{discharge_wielder, recruit_wielders},
};

use crate::{RuleName, StatValue, Stats, damage::AsWeapon};

/// One of the `weapons` of a rule file, with any changes of the game's own.
///
/// It sits on its wielder, or on an entity of its own that a request names with `using`. The
/// [`Rules`](crate::Rules) beside it select the rule set. An attacker with no weapon attacks with
/// the rules' defaults, as often as it is asked to. An entity that has only this, such as a turret,
/// becomes a [`Combatant`](crate::Combatant) with its first attack or shot.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[require(WeaponState, AsWeapon)]
#[serde(default)]
pub struct Weapon {
    /// Its name in the rules. With none, it starts from the rules' defaults.
    pub name: Option<RuleName>,
    /// Which of its wielder's skills is `attacker.skill`.
    pub skill: Option<RuleName>,
    /// Seconds between attacks. If neither this nor the template says, the rules' `attack_interval` does.
    pub interval: Option<f64>,
    /// Attacks between reloads.
    pub magazine: Option<u32>,
    /// Seconds that a reload takes.
    pub reload: Option<f64>,
    /// Projectiles in one shot.
    pub pellets: Option<u32>,
    /// The half-angle of the cone that they fill, in degrees.
    pub spread: Option<f64>,
    /// Inputs that it sets. `damage` sets `weapon.damage`; any other input goes by its full name.
    pub stats: Stats,
}

impl Weapon {
    /// The template of this name.
    pub fn new(name: impl Into<RuleName>) -> Self {
        Self { name: Some(name.into()), ..default() }
    }

    /// Sets the skill that it uses.
    #[must_use]
    pub fn with_skill(self, skill: impl Into<RuleName>) -> Self {
        Self { skill: Some(skill.into()), ..self }
    }

    /// Sets the seconds between attacks.
    #[must_use]
    pub fn with_interval(self, seconds: f64) -> Self {
        Self { interval: Some(seconds), ..self }
    }

    /// Gives it a magazine, and the seconds that a reload takes.
    #[must_use]
    pub fn with_magazine(self, rounds: u32, reload: f64) -> Self {
        Self { magazine: Some(rounds), reload: Some(reload), ..self }
    }

    /// Sets the projectiles in one shot, and the half-angle of their cone in degrees.
    #[must_use]
    pub fn with_pellets(self, pellets: u32, spread: f64) -> Self {
        Self { pellets: Some(pellets), spread: Some(spread), ..self }
    }

    /// Sets an input, such as `"damage"` or `"scoped"`.
    #[must_use]
    pub fn with_stat(mut self, name: impl Into<RuleName>, value: impl Into<StatValue>) -> Self {
        self.stats.set(name, value);
        self
    }
}

/// An ammo of the rules. Beside a [`Weapon`] it replaces the template's ammo; on a
/// [`Projectile`](crate::Projectile) it says what was fired.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
pub struct AmmoType(pub RuleName);

impl AmmoType {
    /// The ammo of this name.
    pub fn new(name: impl Into<RuleName>) -> Self {
        Self(name.into())
    }
}
