//! Catching up on the time that a player was away.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    AnalysisError, Matchup,
    error::{duration, positive},
    fighter::{Condition, Fighter},
    limits,
    rounding::same_time,
};
use crate::{AttackId, InjuryId};

/// An attacker that kills one target after another, with the very rolls of live play.
///
/// Attack number `n` is resolved with `SeededRoller::new(seed, AttackId { attacker, count: n })`, as the
/// plugin does, so it makes no difference whether time passes live, here at once, or here in pieces.
///
/// ```
/// use hitroll::{AttackId, RuleSet, analysis::{Matchup, Offline, OfflineState, Setup}};
///
/// let setup = Setup::default().with("attacker.strength", 40).with_health(300.0);
/// let matchup = Matchup::new(&RuleSet::preset("melvor")?, &setup)?;
/// let mut away = Offline::new(matchup, &OfflineState::new(42, AttackId { attacker: 1, count: 0 }))?;
/// let day = away.advance(24.0 * 3600.0)?;
/// assert_eq!(day.attacks, 36_000);
/// assert_eq!(away.state().next_attack.count, 36_000);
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

/// Where a fight stands: all that a game has to save for [`Offline`] to go on as if it had never stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfflineState {
    /// The seed of the rolls.
    pub seed: u64,
    /// The id of the next attack, from which live play goes on too.
    pub next_attack: AttackId,
    /// The seconds until it is due.
    pub wait: f64,
    /// The rounds used since the last reload.
    pub rounds_used: u64,
    /// The health of the target being fought, or `None` for full health.
    pub target_health: Option<f64>,
    /// Its injuries, each with the seconds until it wears off, if it does.
    pub target_injuries: BTreeMap<String, Option<f64>>,
}

impl OfflineState {
    /// The start of a new game: an unhurt target, a full magazine, and the first attack due at once.
    pub fn new(seed: u64, next_attack: AttackId) -> Self {
        Self { seed, next_attack, wait: 0.0, rounds_used: 0, target_health: None, target_injuries: BTreeMap::new() }
    }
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
    /// Takes up a fight from `state`. The matchup needs a health and a pace.
    ///
    /// It may differ from the one that the state came from, as after a level gained or a patch: the
    /// target then has at most its new full health, and only the injuries that the rules still have.
    pub fn new(mut matchup: Matchup, state: &OfflineState) -> Result<Self, AnalysisError> {
        let interval = matchup.cadence()?.ok_or(AnalysisError::NoInterval)?.interval;
        let mut target = Condition::of_target(&matchup)?;
        if let Some(health) = state.target_health {
            target.health = positive("the target's health", health)?.min(target.health);
        }
        for (injury, name) in matchup.rules().definition().injuries.keys().enumerate() {
            if let Some(left) = state.target_injuries.get(name) {
                target.injure(
                    injury,
                    left.map_or(Ok(f64::INFINITY), |left| duration("what is left of an injury", left))?,
                );
            }
        }
        let mut fighter = Fighter::new(matchup, state.seed, state.next_attack);
        (fighter.ready_at, fighter.attacks) = (duration("the wait", state.wait)?, state.rounds_used);
        Ok(Self { fighter, target, now: 0.0, respawn: 0.0, interval })
    }

    /// Sets the seconds from a kill until the next target can be attacked.
    pub fn with_respawn(self, seconds: f64) -> Result<Self, AnalysisError> {
        Ok(Self { respawn: duration("the respawn time", seconds)?, ..self })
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

    /// Where the fight stands, to save.
    pub fn state(&self) -> OfflineState {
        let Self { fighter, target, now, .. } = self;
        let name = |injury| fighter.matchup.rules().injury_name(InjuryId::from_index(injury)).to_owned();
        let injuries =
            target.injuries(*now).map(|(injury, until)| (name(injury), until.is_finite().then(|| until - now)));
        OfflineState {
            seed: fighter.seed,
            next_attack: fighter.next_id,
            wait: (fighter.ready_at - now).max(0.0),
            rounds_used: fighter.matchup.cadence_at(self.interval).rounds_used(fighter.attacks),
            target_health: (target.health < target.full_health).then_some(target.health),
            target_injuries: injuries.collect(),
        }
    }
}
