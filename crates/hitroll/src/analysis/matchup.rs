//! One attack under given conditions, ready to be measured.

use std::collections::HashSet;

use super::{
    AnalysisError, AttacksToKill, Cadence, Measure, Setup,
    error::{duration, positive},
    volley::volley,
};
use crate::{Error, InputOrigin, Odds, RuleSet, Sheet, ValueId};

/// The value that gives the seconds between attacks, where a weapon does not.
pub(super) const ATTACK_INTERVAL: &str = "attack_interval";
/// The input that follows the target's health.
pub(super) const TARGET_HEALTH: &str = "target.health";

/// A sheet, with the target's health and the weapon's pace. It works each answer out once.
///
/// Make one from a [`Setup`], or from a [`Sheet`] that the game has filled in.
#[derive(Clone, Debug)]
pub struct Matchup {
    pub(super) sheet: Sheet,
    health: Option<f64>,
    interval: Option<f64>,
    interval_value: Option<ValueId>,
    magazine: Option<u32>,
    reload: f64,
    /// Projectiles in one attack, all of which are taken to land.
    pub(super) pellets: u32,
    odds: Option<Odds>,
    attacks: Option<Option<AttacksToKill>>,
    pub(super) work: usize,
}

impl From<Sheet> for Matchup {
    fn from(sheet: Sheet) -> Self {
        Self {
            interval_value: sheet.rules().optional_value(ATTACK_INTERVAL),
            sheet,
            health: None,
            interval: None,
            magazine: None,
            reload: 0.0,
            pellets: 1,
            odds: None,
            attacks: None,
            work: 0,
        }
    }
}

impl Matchup {
    /// Applies a setup to some rules.
    pub fn new(rules: &RuleSet, setup: &Setup) -> Result<Self, AnalysisError> {
        let settings = || setup.settings.iter().map(|(name, setting)| (name.as_str(), setting));
        let mut matchup = Self::from(rules.sheet_with(settings())?);
        let target = setup.target.as_deref().map(|target| rules.actor(target)).transpose()?;
        setup.template_bindings(rules)?.into_iter().for_each(|binding| matchup.sheet.apply(binding));
        if let Some(health) = setup.health.or(target.and_then(|target| target.health)) {
            matchup.set_health(health)?;
        }
        settings().try_for_each(|(name, setting)| matchup.sheet.set_named(name, setting))?;
        if let Some(weapon) = setup.weapon_name(rules).map(|weapon| rules.weapon(weapon)).transpose()? {
            (matchup.interval, matchup.magazine, matchup.reload) = (weapon.interval, weapon.magazine, weapon.reload);
            // A rolled attack is one roll, whatever its weapon would scatter.
            let flies =
                weapon.ammo.as_deref().is_some_and(|ammo| rules.ammo(ammo).is_ok_and(|(_, a)| a.speed.is_some()));
            matchup.pellets = if flies { weapon.pellets } else { 1 };
        }
        if let Some(interval) = setup.interval {
            matchup.interval = Some(positive("the interval", interval)?);
        }
        Ok(matchup)
    }

    /// The rules, with the setup's pins.
    pub fn rules(&self) -> &RuleSet {
        self.sheet.rules()
    }

    /// The sheet, to read or to change.
    pub fn sheet(&mut self) -> &mut Sheet {
        (self.odds, self.attacks) = (None, None);
        &mut self.sheet
    }

    /// The target's health, if it is known.
    pub fn health(&self) -> Option<f64> {
        self.health
    }

    /// Sets the target's health, and the input `target.health` where the rules have it.
    pub fn set_health(&mut self, health: f64) -> Result<(), AnalysisError> {
        (self.health, self.attacks) = (Some(positive("health", health)?), None);
        if let Some(input) = self.rules().optional_input(TARGET_HEALTH) {
            self.sheet().set(input, health)?;
        }
        Ok(())
    }

    /// The pace of attacks: the setup's, else the weapon's, else that of the rules' value `attack_interval`.
    #[inline]
    pub fn cadence(&mut self) -> Result<Option<Cadence>, AnalysisError> {
        let interval = match (self.interval, self.interval_value) {
            (None, Some(value)) => Some(positive("`attack_interval`", self.sheet.get(value)?)?),
            (interval, _) => interval,
        };
        Ok(interval.map(|interval| self.cadence_at(interval)))
    }

    /// Sets the pace of attacks.
    pub fn set_cadence(&mut self, cadence: Cadence) -> Result<(), AnalysisError> {
        let (interval, reload) = (positive("the interval", cadence.interval)?, duration("the reload", cadence.reload)?);
        (self.interval, self.magazine, self.reload) = (Some(interval), cadence.magazine, reload);
        Ok(())
    }

    /// The weapon's magazine, at some interval.
    pub(super) fn cadence_at(&self, interval: f64) -> Cadence {
        Cadence { interval, magazine: self.magazine, reload: self.reload }
    }

    /// The exact odds of one attack. A shot of several pellets does their total damage.
    pub fn odds(&mut self) -> Result<&Odds, AnalysisError> {
        let odds = match self.odds.take() {
            Some(odds) => odds,
            None => {
                let odds = self.sheet.odds_counting(&mut self.work)?;
                if self.pellets > 1 { volley(odds, self.pellets, &mut self.work)? } else { odds }
            }
        };
        Ok(self.odds.insert(odds))
    }

    /// The exact attacks to kill, if nothing changes from one to the next; `None` if it never kills.
    pub fn attacks_to_kill(&mut self) -> Result<Option<&AttacksToKill>, AnalysisError> {
        let attacks = match self.attacks.take() {
            Some(attacks) => attacks,
            None => {
                let health = self.health.ok_or(AnalysisError::NoHealth)?;
                let attacks = AttacksToKill::new(self.odds()?, health)?;
                self.work += attacks.as_ref().map_or(0, AttacksToKill::work);
                attacks
            }
        };
        Ok(self.attacks.insert(attacks).as_ref())
    }

    /// The step of the grid, if the attacks to kill have been worked out and needed one.
    pub(super) fn grid_step(&self) -> Option<f64> {
        self.attacks.as_ref()?.as_ref()?.grid_step()
    }

    /// Whether the odds change as the target is hurt, through its injuries or `target.health`.
    /// [`simulate_kills`](super::simulate_kills) then follows that, where the exact answer cannot.
    pub fn changes_during_fight(&mut self) -> Result<bool, AnalysisError> {
        let rules = self.rules().clone();
        let reads = rules.attack_reads();
        let mut injuries = rules.definition().injuries.keys().zip(&self.odds()?.injuries);
        let felt = injuries.any(|(name, &chance)| chance > 0.0 && reads.contains(format!("target.{name}").as_str()));
        Ok(felt || reads.contains(TARGET_HEALTH))
    }

    /// The attacks that it has resolved so far, and steps of like cost, to judge how much more can be afforded.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Every name that any of `measures` depends on.
    pub fn names_read(&self, measures: &[Measure]) -> HashSet<&str> {
        let (rules, mut names) = (self.rules(), HashSet::new());
        for &measure in measures {
            match measure {
                Measure::Value(value) => names.extend(rules.value_reads(value)),
                Measure::Statistic(_) => names.extend(rules.attack_reads()),
            }
            if let Some(interval) = self.interval_value.filter(|_| self.interval.is_none() && measure.needs_time()) {
                names.extend(rules.value_reads(interval));
            }
            if measure.is_rolled(rules) {
                // Which attacks hit decides which rolls the mean is taken over.
                names.extend(rules.miss_reads());
            }
        }
        names
    }

    /// Refuses a pin that none of `measures` depends on. `unpinned` is the rules that this was made from.
    pub fn check_pins(&self, unpinned: &RuleSet, measures: &[Measure]) -> Result<(), AnalysisError> {
        let pins = self.rules().inputs().filter(|(_, input)| input.origin == InputOrigin::Pin);
        let pins: Vec<_> = pins.map(|(_, pin)| pin.name.as_str()).collect();
        let read = if pins.is_empty() { HashSet::new() } else { self.names_read(measures) };
        let Some(&pin) = pins.iter().find(|&&pin| !read.contains(pin)) else { return Ok(()) };
        let hider = pins.iter().find(|&&other| read.contains(other) && unpinned.name_reads(other).contains(pin));
        Err(AnalysisError::IgnoredPin { pin: pin.to_owned(), hidden_by: hider.map(|&other| other.to_owned()) })
    }

    /// Resolves the attack for every way that its rolls can fall, and visits those that hit.
    pub(super) fn each_hit(
        &mut self,
        mut visit: impl FnMut(&mut Sheet, f64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.sheet.each_combination(&mut self.work, |sheet, resolution, probability| {
            if resolution.outcome.is_hit() { visit(sheet, probability) } else { Ok(()) }
        })
    }
}
