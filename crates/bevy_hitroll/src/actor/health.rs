//! Optional health.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Combatant;

/// Hit points, from which [`HitrollSystems::Apply`](crate::HitrollSystems::Apply) takes damage.
///
/// It feeds `health` and `max_health`, for attacker and target, where the rules have those inputs.
/// A game with health of its own leaves this out, observes [`Hit`](crate::Hit), and inserts
/// [`Dead`](crate::Dead) itself.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Health {
    /// What is left. At 0 the actor dies, and raising it again revives the actor.
    pub current: f64,
    /// What healing goes up to.
    pub max: f64,
}

impl Health {
    /// Full health.
    pub fn new(max: impl Into<f64>) -> Self {
        let max = max.into();
        Self { current: max, max }
    }

    /// Adds hit points, up to the maximum.
    pub fn heal(&mut self, points: f64) {
        self.current = (self.current + points).min(self.max);
    }

    /// What is left, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        if self.current >= self.max { 1.0 } else { (self.current / self.max).max(0.0) }
    }

    /// Whether nothing is left.
    pub fn is_spent(&self) -> bool {
        self.current <= 0.0
    }

    /// What is left after `damage`.
    #[must_use]
    pub(crate) fn after(self, damage: f64) -> Self {
        Self { current: hitroll::analysis::health_after(self.current, damage, self.max), ..self }
    }
}
