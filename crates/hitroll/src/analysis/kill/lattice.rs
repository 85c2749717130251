//! Damage as a base and a whole number of equal steps, which nearly all rules give.

use crate::analysis::limits;

/// Each damage is `base + unit * steps`.
#[derive(Debug)]
pub(super) struct Lattice {
    pub base: f64,
    pub unit: f64,
    /// Numbers of steps with their probabilities. The last is the most.
    pub steps: Vec<(u64, f64)>,
}

impl Lattice {
    /// `damage` is rising, and not empty.
    pub fn fit(damage: &[(f64, f64)]) -> Option<Self> {
        const ROUNDING: f64 = 5e-14;
        let (base, most) = (damage.first()?.0, damage.last()?.0);
        let span = if most - base > ROUNDING * most { most - base } else { f64::INFINITY };
        let tolerance = ROUNDING * most / span;
        let mut divisions = 1.0;
        for &(damage, _) in damage {
            divisions *= denominator((damage - base) / span * divisions, tolerance * divisions)?;
            if divisions > limits::TOTALS as f64 {
                return None;
            }
        }
        let steps = damage.iter().map(|&(damage, p)| (((damage - base) / span * divisions).round() as u64, p));
        Some(Self { base, unit: if span.is_finite() { span / divisions } else { base }, steps: steps.collect() })
    }

    /// `damage` on a lattice of so many divisions. Each is shared between its two neighbours, so that
    /// the mean stays. It is rising, and has a least and a most that differ.
    pub fn nearest(damage: &[(f64, f64)], divisions: f64) -> Self {
        let base = damage[0].0;
        let unit = (damage[damage.len() - 1].0 - base) / divisions;
        let shared = damage.iter().flat_map(|&(damage, probability)| {
            let steps = (damage - base) / unit;
            [(steps as u64, probability * (1.0 - steps.fract())), (steps as u64 + 1, probability * steps.fract())]
        });
        Self { base, unit, steps: shared.collect() }
    }
}

/// The denominator of the simplest fraction within `tolerance` of `x`, by continued fractions.
fn denominator(x: f64, tolerance: f64) -> Option<f64> {
    let (mut before, mut denominator, mut rest) = (0.0, 1.0, x);
    while (x * denominator - (x * denominator).round()).abs() > tolerance * denominator {
        rest = 1.0 / rest.fract();
        (before, denominator) = (denominator, rest.floor() * denominator + before);
        if denominator > limits::TOTALS as f64 {
            return None;
        }
    }
    Some(denominator)
}
