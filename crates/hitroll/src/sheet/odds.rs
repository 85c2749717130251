//! Exact odds, from resolving the attack once for every way that its rolls can fall.

use std::collections::HashMap;

use super::Sheet;
use crate::{Distribution, Draw, Error, Outcome, Roller, limits};

/// Everything that one attack can do, and how likely each is. Probabilities are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The probability of a hit.
    pub hit: f64,
    /// The probability of each way to miss, by [`MissId::index`](crate::MissId::index).
    pub misses: Vec<f64>,
    /// Each damage that a hit can do, rising, with its probability. These add up to `hit`.
    pub damage: Vec<(f64, f64)>,
    /// The probability of each injury, by [`InjuryId::index`](crate::InjuryId::index).
    pub injuries: Vec<f64>,
}

impl Odds {
    /// The mean damage of an attack, misses included.
    pub fn mean_damage(&self) -> f64 {
        self.damage.iter().fold(0.0, |mean, (damage, probability)| mean + damage * probability)
    }

    /// The least and the most that a hit does, if the attack can hit.
    pub fn damage_range(&self) -> Option<(f64, f64)> {
        Some((self.damage.first()?.0, self.damage.last()?.0))
    }
}

impl Sheet {
    /// The exact odds of the attack, with no sampling. It forgets the rolls of the last resolution.
    ///
    /// ```
    /// let odds = hitroll::RuleSet::preset("the_west")?.sheet().odds()?;
    /// assert!((odds.hit - 0.5 * 0.95).abs() < 1e-12);
    /// assert_eq!(odds.damage_range(), Some((10.0, 20.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn odds(&mut self) -> Result<Odds, Error> {
        self.odds_counting(&mut 0)
    }

    /// As [`odds`](Self::odds), adding the number of attacks that it resolves to `resolved`.
    pub(crate) fn odds_counting(&mut self, resolved: &mut usize) -> Result<Odds, Error> {
        let compiled = self.rules.compiled();
        let (misses, injuries) = (vec![0.0; compiled.misses.len()], vec![0.0; compiled.injuries.len()]);
        let mut odds = Odds { hit: 0.0, misses, damage: Vec::new(), injuries };
        let mut by_damage = HashMap::new();
        self.each_combination(resolved, |_, resolution, probability| {
            match resolution.outcome {
                Outcome::Miss(miss) => odds.misses[miss.index()] += probability,
                Outcome::Hit => {
                    *by_damage.entry(resolution.damage.to_bits()).or_insert(0.0) += probability;
                    resolution.injuries.iter().for_each(|injury| odds.injuries[injury.index()] += probability);
                }
            }
            Ok(())
        })?;
        odds.damage.extend(by_damage.into_iter().map(|(bits, probability)| (f64::from_bits(bits), probability)));
        odds.damage.sort_by(|a, b| a.0.total_cmp(&b.0));
        odds.hit = odds.damage.iter().fold(0.0, |hit, (_, probability)| hit + probability).min(1.0);
        Ok(odds)
    }

    /// Visits each way that the attack can go, with its rolls on the sheet, and then forgets them.
    pub(crate) fn each_combination(
        &mut self,
        resolved: &mut usize,
        mut visit: impl FnMut(&mut Self, crate::Resolution, f64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut odometer = Odometer::default();
        let mut enumerate = || {
            for _ in 0..limits::COMBINATIONS {
                *resolved += 1;
                let resolution = self.resolve(&mut odometer)?;
                visit(self, resolution, odometer.probability())?;
                if !odometer.advance() {
                    return Ok(());
                }
            }
            Err(too_many())
        };
        let enumerated = enumerate();
        self.state.rolled = 0;
        enumerated
    }
}

fn too_many() -> Error {
    Error::TooLarge { what: "the number of ways that this attack's rolls can fall".into(), limit: limits::COMBINATIONS }
}

/// A roller that counts through every combination. Which roll comes next may depend on those before it.
#[derive(Default)]
struct Odometer {
    wheels: Vec<Wheel>,
    /// How many wheels hold a result from the last combination that this one shares.
    kept: usize,
    /// How many rolls this combination has made so far.
    used: usize,
}

#[derive(Default)]
struct Wheel {
    results: Vec<(f64, f64)>,
    position: usize,
    /// The dice that `results` are for, which are worth not working out again.
    dice: Option<Distribution<'static>>,
}

impl Odometer {
    fn probability(&self) -> f64 {
        self.wheels[..self.used].iter().map(|wheel| wheel.results[wheel.position].1).product()
    }

    /// Turns the last wheel that has results left, and says whether there was one.
    fn advance(&mut self) -> bool {
        let used = std::mem::take(&mut self.used);
        let turning = self.wheels[..used].iter().rposition(|wheel| wheel.position + 1 < wheel.results.len());
        let Some(index) = turning else { return false };
        self.wheels[index].position += 1;
        self.kept = index + 1;
        true
    }
}

impl Roller for Odometer {
    fn roll(&mut self, draw: &Draw<'_>) -> Result<f64, Error> {
        let index = self.used;
        self.used += 1;
        if index >= self.kept {
            self.wheels.resize_with(self.wheels.len().max(self.used), Wheel::default);
            let wheel = &mut self.wheels[index];
            let dice = match draw.distribution() {
                Distribution::Dice { count, sides, advantage } => Some(Distribution::Dice { count, sides, advantage }),
                _ => None,
            };
            if dice.is_none() || dice != wheel.dice {
                draw.distribution().results(&mut wheel.results)?;
            }
            (wheel.position, wheel.dice) = (0, dice);
            // Refuse now what would take the whole budget to find out.
            let wheels = self.wheels[..self.used].iter();
            if wheels.fold(1usize, |all, wheel| all.saturating_mul(wheel.results.len())) > 4 * limits::COMBINATIONS {
                return Err(too_many());
            }
        }
        let wheel = &self.wheels[index];
        Ok(wheel.results[wheel.position].0)
    }
}
