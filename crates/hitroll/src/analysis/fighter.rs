//! The state that changes during a fight: health, injuries, rounds and the clock.

use super::{AnalysisError, Matchup, health_after};
use crate::{AttackId, InjuryId, InputId, Role, SeededRoller, program::bits};

/// An actor's health and injuries.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub health: f64,
    pub full_health: f64,
    /// When each injury wears off, by its position in the rules.
    injured_until: Vec<f64>,
    /// One bit for each injury that it has had since it was restored.
    ever_injured: u64,
}

impl Condition {
    /// The matchup's target, unhurt.
    pub fn of_target(matchup: &Matchup) -> Result<Self, AnalysisError> {
        let health = matchup.health().ok_or(AnalysisError::NoHealth)?;
        let injured_until = vec![0.0; matchup.rules().definition().injuries.len()];
        Ok(Self { health, full_health: health, injured_until, ever_injured: 0 })
    }

    pub fn restore(&mut self) {
        self.health = self.full_health;
        self.ever_injured = 0;
    }

    pub fn injure(&mut self, injury: usize, until: f64) {
        self.injured_until[injury] = until;
        self.ever_injured |= 1 << injury;
    }

    /// Each injury that it has at `now`, and when that wears off.
    #[inline]
    pub fn injuries(&self, now: f64) -> impl Iterator<Item = (usize, f64)> {
        bits(self.ever_injured)
            .map(|injury| (injury, self.injured_until[injury]))
            .filter(move |&(_, until)| now < until)
    }

    pub fn is_dead(&self) -> bool {
        self.health <= 0.0
    }
}

/// The inputs that one side's condition feeds.
#[derive(Clone, Debug)]
struct Feed {
    health: Option<InputId>,
    /// Each injury's flag, unless the rules lack it or the setup has it on for good.
    flags: Vec<Option<InputId>>,
    /// One bit for each injury that the sheet has been told of.
    shown: u64,
}

impl Feed {
    fn new(matchup: &Matchup, role: Role) -> Self {
        let rules = matchup.rules();
        let input = |stat: &str| rules.optional_input(&role.input_name(stat));
        let flag = |injury: &String| input(injury).filter(|&flag| matchup.sheet.input(flag) == Ok(0.0));
        Self { health: input("health"), flags: rules.definition().injuries.keys().map(flag).collect(), shown: 0 }
    }

    #[inline]
    fn apply(&mut self, matchup: &mut Matchup, condition: &Condition, now: f64) -> Result<(), crate::Error> {
        if let Some(health) = self.health {
            matchup.sheet.set(health, condition.health)?;
        }
        let injuries = condition.injuries(now).fold(0, |injuries, (injury, _)| injuries | 1 << injury);
        for injury in bits(injuries ^ std::mem::replace(&mut self.shown, injuries)) {
            if let Some(flag) = self.flags[injury] {
                matchup.sheet.set(flag, (injuries >> injury & 1) as f64)?;
            }
        }
        Ok(())
    }
}

/// What one attack did.
pub(super) struct Blow {
    pub hit: bool,
    pub damage: f64,
}

/// One side's attacks, at its weapon's pace. With no pace, it attacks once in each unit of time.
#[derive(Clone, Debug)]
pub(super) struct Fighter {
    pub matchup: Matchup,
    own: Feed,
    theirs: Feed,
    pub seed: u64,
    pub next_id: AttackId,
    /// When it next attacks.
    pub ready_at: f64,
    /// Attacks since the fight began, which say when to reload.
    pub attacks: u64,
}

impl Fighter {
    pub fn new(mut matchup: Matchup, seed: u64, next_id: AttackId) -> Self {
        matchup.sheet = matchup.sheet.adaptive();
        let [own, theirs] = [Role::Attacker, Role::Target].map(|role| Feed::new(&matchup, role));
        Self { matchup, own, theirs, seed, next_id, ready_at: 0.0, attacks: 0 }
    }

    pub fn restart(&mut self) {
        (self.ready_at, self.attacks) = (0.0, 0);
    }

    /// Attacks at `ready_at`, and moves that on. `own` is its condition, if anything can change that.
    #[inline]
    pub fn strike(&mut self, own: Option<&Condition>, target: &mut Condition) -> Result<Blow, AnalysisError> {
        let (matchup, now) = (&mut self.matchup, self.ready_at);
        if let Some(own) = own {
            self.own.apply(matchup, own, now)?;
        }
        let mut blow = Blow { hit: false, damage: 0.0 };
        for pellet in 0..u64::from(matchup.pellets) {
            self.theirs.apply(matchup, target, now)?;
            let resolution =
                matchup.sheet.resolve(&mut SeededRoller::new(self.seed.wrapping_add(pellet), self.next_id))?;
            blow = Blow { hit: blow.hit | resolution.outcome.is_hit(), damage: blow.damage + resolution.damage };
            target.health = health_after(target.health, resolution.damage, target.full_health);
            for injury in resolution.injuries.iter().map(InjuryId::index) {
                let lasts = matchup.rules().definition().injuries[injury].lasts;
                target.injure(injury, now + lasts.unwrap_or(f64::INFINITY));
            }
            if target.is_dead() {
                break;
            }
        }
        self.next_id.count = self.next_id.count.wrapping_add(1);
        self.attacks = self.attacks.saturating_add(1);
        let cadence = matchup.cadence()?.unwrap_or(matchup.cadence_at(1.0));
        self.ready_at += cadence.interval + if cadence.reloads_after(self.attacks) { cadence.reload } else { 0.0 };
        Ok(blow)
    }
}
