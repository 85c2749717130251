//! A weapon's magazine and cooldown.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{INSTANT, Refusal, RuleName, damage::Arms};

/// Which of the plugin's two schedules runs a weapon's time: the one that last used it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub(crate) enum Pace {
    #[default]
    Attacks,
    Flight,
}

/// A [`Weapon`](crate::Weapon)'s rounds, its spare rounds, and the time until it is ready.
///
/// Time that is left over in a tick carries into the next shot, so the rate of fire does not depend
/// on the tick rate.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponState {
    /// Counted from the start of the tick that is being, or will next be, resolved.
    wait: f64,
    reloading: bool,
    magazine: Option<Magazine>,
    reserve: Option<u32>,
    pub(crate) pace: Pace,
}

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
struct Magazine {
    weapon: Option<RuleName>,
    rounds: u32,
    capacity: u32,
    reload: f64,
}

impl WeaponState {
    /// A full magazine and this many spare rounds, to spawn beside a [`Weapon`](crate::Weapon).
    pub fn with_reserve(rounds: u32) -> Self {
        Self { reserve: Some(rounds), ..default() }
    }

    /// The spare rounds that a reload takes from as it ends. `None`, the default, never runs out.
    pub fn reserve(&self) -> Option<u32> {
        self.reserve
    }

    /// Sets the [`reserve`](Self::reserve), as after a pick-up.
    pub fn set_reserve(&mut self, rounds: impl Into<Option<u32>>) {
        self.reserve = rounds.into();
    }

    /// Rounds left, or `None` if the weapon has no magazine or its rules have not loaded.
    pub fn rounds(&self) -> Option<u32> {
        self.magazine.as_ref().map(|magazine| magazine.rounds)
    }

    /// Rounds in a full magazine.
    pub fn capacity(&self) -> Option<u32> {
        self.magazine.as_ref().map(|magazine| magazine.capacity)
    }

    /// Whether a reload is under way.
    pub fn is_reloading(&self) -> bool {
        self.reloading
    }

    /// Seconds until the interval, or the reload, is over.
    pub fn wait(&self) -> f64 {
        self.wait
    }

    /// Whether it could be used this instant.
    pub fn is_ready(&self) -> bool {
        self.check(0.0).is_ok()
    }

    /// Fills the magazine at once, at no cost to the reserve.
    pub fn refill(&mut self) {
        self.set_rounds(u32::MAX);
    }

    /// Sets the rounds left, up to the capacity, and ends any reload.
    pub fn set_rounds(&mut self, rounds: u32) {
        if std::mem::take(&mut self.reloading) {
            self.wait = 0.0;
        }
        if let Some(magazine) = &mut self.magazine {
            magazine.rounds = rounds.min(magazine.capacity);
        }
    }

    /// Lets time pass. The plugin does this as the game's time runs; a game that pauses it does so each turn.
    pub fn pass_time(&mut self, seconds: f64) {
        self.wait -= seconds.max(0.0);
        if self.wait <= INSTANT {
            self.wait = 0.0;
            self.finish_reload();
        }
    }

    /// Whether it has no round, and no reload under way that will bring one.
    pub(crate) fn is_empty(&self) -> bool {
        self.rounds() == Some(0) && (!self.reloading || self.reserve == Some(0))
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.wait > 0.0 || self.reloading
    }

    /// Whether the wait ends within the next `window` seconds.
    pub(crate) fn is_due(&self, window: f64) -> bool {
        self.wait <= INSTANT || self.wait < window - INSTANT
    }

    /// Whether it can be used within the next `window` seconds.
    #[inline]
    pub(crate) fn check(&self, window: f64) -> Result<(), Refusal> {
        match (self.is_due(window), self.reloading) {
            (false, true) => Err(Refusal::Reloading { wait: self.wait }),
            _ if self.is_empty() => Err(Refusal::Empty),
            (false, false) => Err(Refusal::NotReady { wait: self.wait }),
            (true, _) => Ok(()),
        }
    }

    /// Uses one round, which [`check`](Self::check) allowed.
    pub(crate) fn spend(&mut self, interval: f64, pace: Pace) {
        self.finish_reload();
        if let Some(magazine) = &mut self.magazine {
            magazine.rounds = magazine.rounds.saturating_sub(1);
        }
        self.wait += interval;
        self.pace = pace;
    }

    /// Starts a reload, which follows the interval of the last shot, and returns the seconds until it ends.
    pub(crate) fn reload(&mut self) -> Result<f64, Refusal> {
        match &self.magazine {
            _ if self.reloading => Err(Refusal::Reloading { wait: self.wait }),
            Some(magazine) if magazine.rounds < magazine.capacity => {
                if self.reserve == Some(0) {
                    return Err(Refusal::NoReserve);
                }
                self.wait += magazine.reload;
                self.reloading = true;
                self.pass_time(0.0);
                Ok(self.wait)
            }
            _ => Err(Refusal::Full),
        }
    }

    /// Takes on the weapon's figures. Another weapon starts full; the same one, retuned, keeps its rounds.
    pub(crate) fn fit(&mut self, arms: &Arms) {
        let kept = self.magazine.take().filter(|magazine| magazine.weapon == arms.name).map(|magazine| magazine.rounds);
        if kept.is_none() && self.reloading {
            self.refill();
        }
        self.magazine = arms.magazine.map(|capacity| Magazine {
            weapon: arms.name.clone(),
            rounds: kept.unwrap_or(capacity).min(capacity),
            capacity,
            reload: arms.reload,
        });
    }

    fn finish_reload(&mut self) {
        if let (true, Some(magazine)) = (std::mem::take(&mut self.reloading), &mut self.magazine) {
            let room = magazine.capacity.saturating_sub(magazine.rounds);
            let loaded = self.reserve.map_or(room, |spare| spare.min(room));
            magazine.rounds += loaded;
            self.reserve = self.reserve.map(|spare| spare - loaded);
        }
    }
}

/// Ends a tick of `pace`'s schedule for the weapons that it runs.
pub(crate) fn cool_down(pace: Pace) -> impl FnMut(Query<&mut WeaponState>, Res<Time>) {
    move |mut weapons, time| {
        for mut weapon in &mut weapons {
            if weapon.pace == pace && weapon.is_waiting() {
                weapon.pass_time(time.delta_secs_f64());
            }
        }
    }
}
