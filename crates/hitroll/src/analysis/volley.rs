//! The odds of a shot of several pellets, from those of one.

use super::{AnalysisError, kill::add_up, limits};
use crate::Odds;

/// It hits if any pellet does, for their total damage. The steps that this takes are added to `work`.
pub(super) fn volley(pellet: Odds, pellets: u32, work: &mut usize) -> Result<Odds, AnalysisError> {
    let missed: f64 = pellet.misses.iter().sum();
    let all_missed = libm::pow(missed, pellets.into());
    let each: Vec<_> = [(0.0, missed)].into_iter().chain(pellet.damage).filter(|&(_, p)| p > 0.0).collect();
    let (what, mut budget) = ("the number of totals that these pellets can come to", limits::TOTALS);
    let too_many = AnalysisError::TooLarge { what, limit: budget, advice: "round the damage, or pin a roll" };
    let mut damage = add_up(&each, pellets, &mut budget).ok_or(too_many)?;
    *work += limits::TOTALS - budget;
    damage.iter_mut().filter(|(total, _)| *total == 0.0).for_each(|(_, probability)| *probability -= all_missed);
    damage.retain(|&(total, probability)| total > 0.0 || probability > all_missed * 1e-12);
    let any = |probability: f64| 1.0 - libm::pow(1.0 - probability, pellets.into());
    Ok(Odds {
        hit: 1.0 - all_missed,
        misses: pellet.misses.iter().map(|&way| if way > 0.0 { all_missed * way / missed } else { 0.0 }).collect(),
        damage,
        injuries: pellet.injuries.into_iter().map(any).collect(),
    })
}
