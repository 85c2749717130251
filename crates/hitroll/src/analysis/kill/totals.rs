//! Hits to kill for any damage at all, by following each total that it can come to.

use super::{Hits, NEGLIGIBLE, RESIDUE, check_hits};
use crate::analysis::{AnalysisError, limits};

/// Totals, rising, with their probabilities.
type Totals = Vec<(f64, f64)>;

pub(super) fn hits_to_kill(damage: &[(f64, f64)], lethal: f64) -> Result<Hits, AnalysisError> {
    let (mut totals, mut hits) = (vec![(0.0, 1.0)], Hits { first: 1, alive: Vec::new(), work: 0 });
    while !totals.is_empty() {
        totals = add_hit(&totals, damage, lethal, &mut hits.work)?;
        hits.alive.push(totals.iter().map(|&(_, probability)| probability).sum::<f64>().min(1.0));
        check_hits(hits.alive.len() as f64)?;
    }
    Ok(hits)
}

/// The distribution of the total of `count` draws of `damage`.
pub(in crate::analysis) fn add_up(
    damage: &[(f64, f64)],
    count: u32,
    work: &mut usize,
) -> Result<Totals, AnalysisError> {
    let mut own = 0;
    let totals = (0..count).try_fold(vec![(0.0, 1.0)], |totals, _| add_hit(&totals, damage, f64::INFINITY, &mut own));
    *work += own;
    totals
}

/// The totals after one more hit that are still below `lethal`.
fn add_hit(
    totals: &[(f64, f64)],
    damage: &[(f64, f64)],
    lethal: f64,
    work: &mut usize,
) -> Result<Totals, AnalysisError> {
    let survived = |total: f64| &damage[..damage.partition_point(|&(damage, _)| total + damage < lethal)];
    *work = totals.iter().fold(*work, |work, &(total, _)| work.saturating_add(survived(total).len()));
    let advice = "round the damage, to whole numbers or to tenths, or lower the health";
    limits::check(*work as f64, limits::TOTALS, "the number of totals that this damage can come to", advice)?;

    let mut next = Vec::new();
    for &(total, reached) in totals {
        next.extend(survived(total).iter().map(|&(damage, probability)| (total + damage, reached * probability)));
    }
    next.sort_by(|a, b| a.0.total_cmp(&b.0));
    // The same hits in another order give the same total, but for its last digits.
    next.dedup_by(|later, kept| {
        let same = later.0 - kept.0 <= kept.0 * RESIDUE / 100.0;
        kept.1 += if same { later.1 } else { 0.0 };
        same
    });
    // The extremes of a volley stay, however unlikely: they are its least and its most.
    next.retain(|&(_, probability)| probability > NEGLIGIBLE / 1e3 || lethal.is_infinite());
    Ok(next)
}
