//! Injuries, which hits inflict and later attacks read.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::RuleName;

/// An actor's injuries. An injury `x` feeds the flags `attacker.x` and `target.x`.
///
/// Every [`Combatant`](crate::Combatant) has this. Hits add the injuries that their rules inflict.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injuries(Vec<Injury>);

/// One of an actor's [`Injuries`].
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub struct Injury {
    /// Its name in the rules.
    pub name: RuleName,
    /// Seconds until it wears off, or `None` if it lasts until it is healed.
    pub remaining: Option<f64>,
}

impl Injuries {
    /// Injuries that last until they are healed.
    pub fn new(names: impl IntoIterator<Item: Into<RuleName>>) -> Self {
        let mut injuries = Self::default();
        for name in names {
            injuries.inflict(name, None);
        }
        injuries
    }

    /// Adds an injury for `lasts` seconds, or until it is healed. An injury is never shortened.
    pub fn inflict(&mut self, name: impl Into<RuleName>, lasts: Option<f64>) {
        let name = name.into();
        match self.0.iter_mut().find(|injury| injury.name == name) {
            Some(injury) => injury.remaining = injury.remaining.zip(lasts).map(|(left, new)| left.max(new)),
            None => self.0.push(Injury { name, remaining: lasts }),
        }
    }

    /// Removes an injury.
    pub fn heal(&mut self, name: impl Into<RuleName>) {
        let name = name.into();
        self.0.retain(|injury| injury.name != name);
    }

    /// Removes every injury.
    pub fn heal_all(&mut self) {
        self.0.clear();
    }

    /// Whether the actor has an injury.
    pub fn contains(&self, name: impl Into<RuleName>) -> bool {
        let name = name.into();
        self.0.iter().any(|injury| injury.name == name)
    }

    /// Whether the actor is unhurt.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every injury, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Injury> {
        self.0.iter()
    }

    /// Lets time pass. The plugin does this as the game's time runs; a game that pauses it does so each turn.
    pub fn wear_off(&mut self, seconds: f64) {
        self.0.retain_mut(|injury| {
            injury.remaining = injury.remaining.map(|left| left - seconds);
            injury.remaining.is_none_or(|left| left > crate::INSTANT)
        });
    }
}

pub(crate) fn wear_off_injuries(mut actors: Query<&mut Injuries>, time: Res<Time>) {
    for mut injuries in &mut actors {
        let before = injuries.0.len();
        // A shorter countdown changes no input, so it must not cost a fresh binding.
        injuries.bypass_change_detection().wear_off(time.delta_secs_f64());
        if injuries.0.len() != before {
            injuries.set_changed();
        }
    }
}
