//! The state that changes during a fight: health, injuries, rounds and the clock.

use super::{AnalysisError, Matchup, health_after};
use crate::{AttackId, InjuryId, InputId, Role, SeededRoller};

/// An actor's health and injuries.
#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub health: f64,
    pub full_health: f64,
    /// When each injury wears off, by its position in the rules.
    pub injured_until: Vec<f64>,
}

impl Condition {
    /// The matchup's target, unhurt.
    pub fn of_target(matchup: &Matchup) -> Result<Self, AnalysisError> {
        let health = matchup.health().ok_or(AnalysisError::NoHealth)?;
        let injured_until = vec![f64::NEG_INFINITY; matchup.rules().definition().injuries.len()];
        Ok(Self { health, full_health: health, injured_until })
    }

    pub fn restore(&mut self) {
        self.health = self.full_health;
        self.injured_until.fill(f64::NEG_INFINITY);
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
    injuries: Vec<(usize, InputId)>,
}

impl Feed {
    fn new(matchup: &Matchup, role: Role) -> Self {
        let rules = matchup.rules();
        let input = |stat: &str| rules.optional_input(&role.input_name(stat));
        let flags = rules.definition().injuries.keys().enumerate().filter_map(|(at, name)| Some((at, input(name)?)));
        let injuries = flags.filter(|&(_, flag)| matchup.sheet.input(flag) == Ok(0.0)).collect();
        Self { health: input("health"), injuries }
    }

    #[inline]
    fn apply(&self, matchup: &mut Matchup, condition: &Condition, now: f64) -> Result<(), crate::Error> {
        if let Some(health) = self.health {
            matchup.sheet.set(health, condition.health)?;
        }
        let mut flags = self.injuries.iter();
        flags.try_for_each(|&(at, flag)| matchup.sheet.set(flag, f64::from(now < condition.injured_until[at])))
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
    pub fn new(matchup: Matchup, seed: u64, next_id: AttackId) -> Self {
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
                target.injured_until[injury] = now + lasts.unwrap_or(f64::INFINITY);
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
