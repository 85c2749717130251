//! The exact distribution of attacks to kill.
//!
//! Attacks that do no damage only stretch a fight. So the number of damaging hits is worked out
//! first, and the attacks follow from it by the binomial distribution.

mod lattice;
mod spectrum;
mod totals;

pub(super) use self::totals::add_up;
use self::{lattice::Lattice, spectrum::Plan};
use super::{AnalysisError, error::positive, limits};
use crate::Odds;

/// The share of full health that rounding may leave behind, as when ten hits of 0.1 are taken from 1.
const RESIDUE: f64 = 1e-12;
/// A probability too small to change a sum that comes to 1.
const NEGLIGIBLE: f64 = 1e-17;

/// What is left of `health` after `damage`. It is 0 if only a residue of rounding would be left of
/// `full_health`, so that ten hits of 0.1 kill a target of 1 in play as they do in [`AttacksToKill`].
#[inline]
pub fn health_after(health: f64, damage: f64, full_health: f64) -> f64 {
    let left = health - damage;
    if left <= (full_health * RESIDUE).min(damage * 1e-6).max(0.0) { 0.0 } else { left }
}

/// How many attacks a kill takes, when every attack has the same odds. It is exact, up to
/// rounding, unless it has a [`grid_step`](Self::grid_step).
///
/// ```
/// use hitroll::{RuleSet, analysis::AttacksToKill};
///
/// // 47.5% to hit, for 10 to 20.
/// let odds = RuleSet::preset("the_west")?.sheet().odds()?;
/// let attacks = AttacksToKill::new(&odds, 10.0)?.expect("it does damage");
/// assert!((attacks.mean() - 1.0 / 0.475).abs() < 1e-12);
/// assert_eq!(attacks.percentile(50.0), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AttacksToKill {
    /// The probability that an attack does damage.
    hurts: f64,
    hits: Hits,
    mean: f64,
    deviation: f64,
    fewest: u64,
    most_hits: u64,
}

/// Some neighbouring numbers of attacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    /// The first.
    pub from: u64,
    /// The last, which is the first unless the numbers have been grouped.
    pub to: u64,
    /// The percentage of kills that take from `from` to `to` attacks.
    pub chance: f64,
    /// The percentage that take `to` or fewer.
    pub within: f64,
}

/// The chance that the target is still alive, by the number of damaging hits.
#[derive(Clone, Debug, PartialEq)]
struct Hits {
    /// It survives fewer hits than this.
    first: u64,
    /// After `first` hits, one more, and so on. Past the end it is dead.
    alive: Vec<f64>,
    /// The steps that working it out took.
    work: usize,
    /// The step of the grid that the damage had to be moved onto, if any.
    grid: Option<f64>,
}

impl Hits {
    fn dead_after(&self, hits: u64) -> f64 {
        hits.checked_sub(self.first).map_or(0.0, |index| 1.0 - self.alive.get(index as usize).unwrap_or(&0.0))
    }

    fn mean_and_variance(&self) -> (f64, f64) {
        let beyond: f64 = self.alive.iter().sum();
        let square: f64 = self.alive.iter().enumerate().map(|(index, alive)| (2 * index + 1) as f64 * alive).sum();
        (self.first as f64 + beyond, (square - beyond * beyond).max(0.0))
    }
}

impl AttacksToKill {
    /// Works it out, or gives `None` if the attack never does damage.
    pub fn new(odds: &Odds, health: f64) -> Result<Option<Self>, AnalysisError> {
        let lethal = positive("health", health)? * (1.0 - RESIDUE);
        let mut damage: Vec<_> = odds.damage.iter().copied().filter(|&(damage, p)| damage > 0.0 && p > 0.0).collect();
        damage.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (Some(&(least, _)), Some(&(most, _))) = (damage.first(), damage.last()) else { return Ok(None) };
        let hurts: f64 = damage.iter().map(|&(_, probability)| probability).sum();
        damage.retain(|&(damage, _)| damage < lethal);
        damage.iter_mut().for_each(|(_, probability)| *probability /= hurts);

        let hits = hits_to_kill(&damage, lethal)?;
        let hurts = if hurts > 1.0 - 1e-13 { 1.0 } else { hurts };
        let (mean_hits, variance) = hits.mean_and_variance();
        let mean = mean_hits / hurts;
        limits::check(mean, limits::ATTACKS, "the mean number of attacks to kill", "raise the chance to hit")?;
        let deviation = (mean_hits * (1.0 - hurts) + variance).sqrt() / hurts;
        let [fewest, most_hits] = [most, least].map(|damage| (lethal / damage).ceil().max(1.0) as u64);
        Ok(Some(Self { hurts, hits, mean, deviation, fewest, most_hits }))
    }

    /// The mean number of attacks.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Their standard deviation.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    /// The fewest attacks that can kill.
    pub fn fewest(&self) -> u64 {
        self.fewest
    }

    /// The number of damaging hits that is sure to kill.
    pub fn most_hits(&self) -> u64 {
        self.most_hits
    }

    /// `None` if the figures are exact. Damage that can come to more than [`limits::TOTALS`] different
    /// totals is moved onto a fine grid instead, keeping its mean, and this is the grid's step. The
    /// figures are then good to about five digits.
    pub fn grid_step(&self) -> Option<f64> {
        self.hits.grid
    }

    /// The percentage of kills that take this many attacks or fewer.
    pub fn chance_within(&self, attacks: u64) -> f64 {
        let (n, p) = (attacks as f64, self.hurts);
        let last = self.hits.first + self.hits.alive.len() as u64;
        if p == 1.0 || attacks < self.fewest {
            return 100.0 * self.hits.dead_after(attacks);
        } else if n * p - 10.0 * (n * p).sqrt() > last as f64 {
            return 100.0;
        }
        // Binomial weights, outwards from the likeliest number of hits, where they cannot underflow.
        let likeliest = (((n + 1.0) * p) as u64).min(attacks);
        let ratio = |hits: u64| (attacks - hits) as f64 / (hits + 1) as f64 * (p / (1.0 - p));
        let (mut dead, mut all) = (self.hits.dead_after(likeliest), 1.0);
        let mut add_side = |side: &mut dyn Iterator<Item = (u64, f64)>| {
            let mut weight = 1.0;
            for (hits, factor) in side {
                weight *= factor;
                (dead, all) = (dead + weight * self.hits.dead_after(hits), all + weight);
                if weight < NEGLIGIBLE {
                    break;
                }
            }
        };
        add_side(&mut (likeliest..attacks).map(|hits| (hits + 1, ratio(hits))));
        add_side(&mut (0..likeliest).rev().map(|hits| (hits, 1.0 / ratio(hits))));
        100.0 * dead / all
    }

    /// The fewest attacks within which this percentage of kills are made.
    pub fn percentile(&self, percent: f64) -> u64 {
        // So that a chance of exactly a half is not missed by its last digit.
        const ROUNDING: f64 = 1e-10;
        let enough = |attacks| self.chance_within(attacks) >= percent.min(100.0) - ROUNDING;
        let mut most = (self.mean + self.deviation).ceil() as u64;
        while !enough(most) && most < u64::MAX / 2 && !percent.is_nan() {
            most *= 2;
        }
        first_where(self.fewest, most, enough)
    }

    /// The distribution, without the `tail` percent at either end, in at most `most_bins` bins of equal width.
    pub fn distribution(&self, tail: f64, most_bins: usize) -> Vec<Bin> {
        let (first, last) = (self.percentile(tail), self.percentile(100.0 - tail));
        let width = (last.saturating_sub(first) + 1).div_ceil(most_bins.max(1) as u64);
        let mut before = self.chance_within(first - 1);
        let bin = |from: u64| {
            let within = self.chance_within(from + width - 1).max(before);
            Bin { from, to: from + width - 1, chance: within - std::mem::replace(&mut before, within), within }
        };
        (first..=last).step_by(width as usize).map(bin).collect()
    }

    pub(super) fn work(&self) -> usize {
        self.hits.work
    }
}

/// `damage` leaves out the hits that kill outright, so its probabilities may add up to less than 1.
fn hits_to_kill(damage: &[(f64, f64)], lethal: f64) -> Result<Hits, AnalysisError> {
    if damage.is_empty() {
        return Ok(Hits { first: 1, alive: Vec::new(), work: 1, grid: None });
    }
    let exact = Lattice::fit(damage);
    let plan = exact.as_ref().map(|lattice| Plan::new(lattice, lethal)).transpose()?;
    if let Some(plan) = plan.filter(|plan| plan.reach <= limits::TOTALS as f64) {
        // A few hits can span a wide lattice, and yet come to few different totals.
        const WIDE: f64 = 16_384.0;
        let few = (plan.reach > WIDE).then(|| totals::hits_to_kill(damage, lethal, plan.reach as usize / 4));
        return few.flatten().map_or_else(|| plan.run(), Ok);
    }
    // This refuses a fight that is too long before anything slow is tried.
    let grid = fine_grid(damage, lethal)?;
    if let Some(hits) = totals::hits_to_kill(damage, lethal, limits::TOTALS) {
        return Ok(hits);
    }
    let hits = Plan::new(&grid, lethal)?.run()?;
    Ok(Hits { grid: Some(grid.unit), work: hits.work + limits::TOTALS, ..hits })
}

/// The finest lattice for `damage` that is quick to transform.
fn fine_grid(damage: &[(f64, f64)], lethal: f64) -> Result<Lattice, AnalysisError> {
    const TRIAL: f64 = 4_096.0;
    const REACH: f64 = 1e6;
    let reach = Plan::new(&Lattice::nearest(damage, TRIAL), lethal)?.reach;
    Ok(Lattice::nearest(damage, (TRIAL * REACH / reach.max(TRIAL)).ceil()))
}

/// The least number from `low` to `high` for which `holds` does, or else `high`. Once it holds it goes on holding.
fn first_where(mut low: u64, mut high: u64, holds: impl Fn(u64) -> bool) -> u64 {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    high
}
