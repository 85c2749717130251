//! Hits to kill for any damage at all, by following each total that it can come to.

use super::{Hits, NEGLIGIBLE, RESIDUE};

/// Totals, rising, with their probabilities.
type Totals = Vec<(f64, f64)>;

/// Gives `None` if it would take more than `budget` totals.
pub(super) fn hits_to_kill(damage: &[(f64, f64)], lethal: f64, budget: usize) -> Option<Hits> {
    let (mut totals, mut alive, mut left) = (vec![(0.0, 1.0)], Vec::new(), budget);
    while !totals.is_empty() {
        totals = add_hit(&totals, damage, lethal, &mut left)?;
        totals.retain(|&(_, probability)| probability > NEGLIGIBLE / 1e3);
        alive.push(totals.iter().map(|&(_, probability)| probability).sum::<f64>().min(1.0));
    }
    Some(Hits { first: 1, alive, work: budget - left, grid: None })
}

/// The distribution of the total of `count` draws of `damage`, unless the budget runs out.
pub(in crate::analysis) fn add_up(damage: &[(f64, f64)], count: u32, budget: &mut usize) -> Option<Totals> {
    (0..count).try_fold(vec![(0.0, 1.0)], |totals, _| add_hit(&totals, damage, f64::INFINITY, budget))
}

/// The totals after one more hit that are still below `lethal`.
fn add_hit(totals: &[(f64, f64)], damage: &[(f64, f64)], lethal: f64, budget: &mut usize) -> Option<Totals> {
    let survived = |total: f64| &damage[..damage.partition_point(|&(damage, _)| total + damage < lethal)];
    *budget = totals.iter().try_fold(*budget, |left, &(total, _)| left.checked_sub(survived(total).len()))?;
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
    Some(next)
}
