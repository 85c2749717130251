//! How closely a side's hits match the oracle's.

use anyhow::{Result, ensure};

use crate::oracle::Expected;

/// Metres.
const TOLERANCE: f32 = 0.02;

/// Actors are counted apart, since a side could miss every one and still match on most hits.
#[derive(Default)]
pub struct Agreement {
    level: Tally,
    actors: Tally,
}

#[derive(Default)]
struct Tally {
    hits: u32,
    differing: u32,
}

impl Agreement {
    /// Counts the rays on which either found a hit. `overshoot` is how much farther a side's may be.
    pub fn add(&mut self, found: &[f32], expected: &[Option<Expected>], overshoot: f32) {
        for (&found, &expected) in found.iter().zip(expected) {
            let Some(Expected { level, actor }) = expected else { continue };
            let nearest = level.min(actor);
            // Only hitroll knows the inside of a closed mesh.
            if found > 0.0 && found.min(nearest).is_finite() {
                let tally = if actor < level || found < level - TOLERANCE { &mut self.actors } else { &mut self.level };
                tally.hits += 1;
                tally.differing += u32::from(!(-TOLERANCE..TOLERANCE + overshoot).contains(&(found - nearest)));
            }
        }
    }

    /// A hit that grazes may go either way, so a few may differ: more of those on thin, moving limbs.
    pub fn check(&self) -> Result<()> {
        for (what, tally, share) in [("the level", &self.level, 0.002), ("actors", &self.actors, 0.02)] {
            let Tally { hits, differing } = *tally;
            let allowed = 2.0 + share * f64::from(hits);
            ensure!(f64::from(differing) <= allowed, "{differing} of {hits} hits on {what} differ from brute force");
        }
        Ok(())
    }

    pub fn percent(&self) -> f64 {
        let hits = self.level.hits + self.actors.hits;
        100.0 - 100.0 * f64::from(self.level.differing + self.actors.differing) / f64::from(hits.max(1))
    }
}
