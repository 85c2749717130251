//! Catching up on the time that a player was away.

use super::{
    AnalysisError, Matchup,
    duel::condition_of_target,
    fighter::{Condition, Fighter, same_time},
    limits,
};
use crate::AttackId;

/// An attacker that kills one target after another, with the very rolls of live play.
///
/// Attack number `n` is resolved with `SeededRoller::new(seed, AttackId { attacker, count: n })`, as the
/// plugin does, so it makes no difference whether time passes live, here at once, or here in pieces.
///
/// ```
/// use hitroll::{AttackId, RuleSet, analysis::{Matchup, Offline, Setup}};
///
/// let setup = Setup::default().with("attacker.strength", 40).with_health(300.0);
/// let matchup = Matchup::new(&RuleSet::preset("melvor")?, &setup)?;
/// let mut away = Offline::new(matchup, 42, AttackId { attacker: 1, count: 0 })?;
/// let day = away.advance(24.0 * 3600.0)?;
/// assert_eq!(day.attacks, 36_000);
/// assert_eq!(away.next_attack().count, 36_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Offline {
    fighter: Fighter,
    target: Condition,
    now: f64,
    respawn: f64,
    /// The interval at the start, by which the work is judged.
    interval: f64,
}

/// What happened in a stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// Attacks made.
    pub attacks: u64,
    /// Those that landed.
    pub hits: u64,
    /// Their damage, overkill included.
    pub damage: f64,
    /// Targets killed.
    pub kills: u64,
}

impl Offline {
    /// Starts against a target at full health, with the first attack due at once. The matchup needs
    /// a health and a pace.
    pub fn new(mut matchup: Matchup, seed: u64, next_attack: AttackId) -> Result<Self, AnalysisError> {
        let interval = matchup.cadence()?.ok_or(AnalysisError::NoInterval)?.interval;
        let target = condition_of_target(&matchup)?;
        Ok(Self { fighter: Fighter::new(matchup, seed, next_attack), target, now: 0.0, respawn: 0.0, interval })
    }

    /// Sets the seconds from a kill until the next target can be attacked.
    pub fn with_respawn(self, seconds: f64) -> Result<Self, AnalysisError> {
        Ok(Self { respawn: duration("the respawn time", seconds)?, ..self })
    }

    /// Takes up a fight where it was left: the target's health, and the seconds until the next attack.
    pub fn resume(mut self, target_health: f64, wait: f64) -> Result<Self, AnalysisError> {
        self.target.health = super::error::positive("the target's health", target_health)?;
        self.fighter.ready_at = self.now + duration("the wait", wait)?;
        Ok(self)
    }

    /// Plays every attack that falls in the next `seconds`. One at their very end belongs to the next stretch.
    pub fn advance(&mut self, seconds: f64) -> Result<Progress, AnalysisError> {
        let end = self.now + duration("the time away", seconds)?;
        let check = |attacks| limits::check(attacks, limits::WORK, "the number of attacks in this time", "shorten it");
        check(seconds / self.interval)?;
        let mut progress = Progress::default();
        while self.fighter.ready_at < end && !self.is_due_at(end) {
            let now = self.fighter.ready_at;
            let blow = self.fighter.strike(None, &mut self.target)?;
            progress.attacks += 1;
            progress.hits += u64::from(blow.hit);
            progress.damage += blow.damage;
            if self.target.is_dead() {
                progress.kills += 1;
                self.target.restore();
                self.fighter.ready_at = self.fighter.ready_at.max(now + self.respawn);
            }
            check(progress.attacks as f64)?;
        }
        self.now = end;
        Ok(progress)
    }

    fn is_due_at(&self, time: f64) -> bool {
        time - self.fighter.ready_at < self.interval / 2.0 && same_time(self.fighter.ready_at, time)
    }

    /// The id of the next attack, to hand back to live play.
    pub fn next_attack(&self) -> AttackId {
        self.fighter.next_id
    }

    /// The seconds until it is due.
    pub fn wait(&self) -> f64 {
        (self.fighter.ready_at - self.now).max(0.0)
    }

    /// The health of the target being fought.
    pub fn target_health(&self) -> f64 {
        self.target.health
    }
}

fn duration(what: &'static str, given: f64) -> Result<f64, AnalysisError> {
    if given >= 0.0 && given.is_finite() {
        Ok(given)
    } else {
        Err(AnalysisError::BadFigure { what, allowed: "0 or more seconds", given })
    }
}
