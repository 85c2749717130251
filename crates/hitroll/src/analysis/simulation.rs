//! Many seeded fights, and the kills of a target that does not fight back.

use super::{
    AnalysisError, Estimate, Matchup,
    estimate::Samples,
    fighter::{Condition, Fighter},
    limits,
};
use crate::AttackId;

/// How many fights to play, and under which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    /// Four times as many halve the confidence interval.
    pub fights: u32,
    /// The same seed gives the same answer, on every platform.
    pub seed: u64,
}

impl Default for Simulation {
    fn default() -> Self {
        Self { fights: 10_000, seed: 0 }
    }
}

impl Simulation {
    /// Plays each fight with `play`, which says how many attacks it took. `share` is this
    /// simulation's share of the limit.
    pub(super) fn play(
        self,
        share: f64,
        mut play: impl FnMut(u32) -> Result<u64, AnalysisError>,
        mut progress: impl FnMut(f64),
    ) -> Result<(), AnalysisError> {
        const JUDGED_AFTER: f64 = 1e5;
        if self.fights < 2 {
            let given = self.fights.into();
            return Err(AnalysisError::BadFigure { what: "the number of fights", allowed: "2 or more", given });
        }
        let mut attacks = 0.0;
        for fight in 0..self.fights {
            attacks += play(fight)? as f64;
            let done = f64::from(fight + 1) / f64::from(self.fights);
            if attacks > JUDGED_AFTER * share {
                let what = "the number of attacks in all these fights";
                limits::check(attacks / done / share, limits::WORK, what, "play fewer fights")?;
            }
            if fight % (self.fights / 100 + 1) == 0 {
                progress(done);
            }
        }
        Ok(())
    }
}

/// How long a kill takes when the target's injuries and health feed back into the attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimulatedKills {
    /// The mean number of attacks.
    pub attacks: Estimate,
    /// The mean seconds from the first attack to the kill, if the pace is known.
    pub seconds: Option<Estimate>,
}

/// Attacks a target that does not fight back until it dies, many times over. It gives `None` if any
/// outlasts [`limits::FIGHT_ATTACKS`].
pub fn simulate_kills(
    matchup: &Matchup,
    simulation: Simulation,
    progress: impl FnMut(f64),
) -> Result<Option<SimulatedKills>, AnalysisError> {
    let mut matchup = matchup.clone();
    let timed = matchup.cadence()?.is_some();
    let mut target = Condition::of_target(&matchup)?;
    let mut fighter = Fighter::new(matchup, simulation.seed, AttackId::default());
    let (mut attacks, mut seconds, mut endless) = (Samples::default(), Samples::default(), false);
    let play = |_| {
        fighter.restart();
        target.restore();
        let mut now = 0.0;
        while !target.is_dead() && !endless {
            now = fighter.ready_at;
            fighter.strike(None, &mut target)?;
            endless = fighter.attacks > limits::FIGHT_ATTACKS as u64;
        }
        attacks.add(fighter.attacks as f64);
        seconds.add(now);
        Ok(if endless { 0 } else { fighter.attacks })
    };
    simulation.play(1.0, play, progress)?;
    let seconds = seconds.mean().filter(|_| timed);
    Ok(attacks.mean().filter(|_| !endless).map(|attacks| SimulatedKills { attacks, seconds }))
}
