//! The sides that race over a scene: hitroll in each of its forms, and the ray casters.

#[cfg(feature = "engine")]
pub mod avian;
pub mod embree;
#[cfg(feature = "engine")]
pub mod lightyear;
pub mod ours;
pub mod parry;
#[cfg(feature = "engine")]
pub mod plugin;

use anyhow::Result;
use seahash::SeaHasher;

use crate::oracle::Targets;
use crate::pilot::Tick;

pub trait Side {
    /// Untimed: what a game would do in any case, such as a physics step or its animation.
    fn prepare(&mut self, _tick: &Tick) -> Result<()> {
        Ok(())
    }

    /// Timed: upkeep, and then the tick's casts or flight.
    fn run(&mut self, tick: &Tick) -> Result<()>;

    /// The distance to each ray's first hit in the last run, infinite for a miss. A side that flies
    /// bullets answers for the new shots only.
    fn distances(&self, tick: &Tick) -> Vec<f32>;

    fn targets(&self) -> Targets {
        Targets::Frozen
    }

    /// Metres by which its hit may lie beyond the nearest, and still pass the check.
    fn overshoot(&self) -> f32 {
        0.0
    }

    /// Adds the last run's results to the state hash. Peers add nothing.
    fn digest(&self, _hasher: &mut SeaHasher) {}
}
