//! The sizes past which an analysis is refused. Each sits well above real use.

use super::AnalysisError;

/// Damaging hits that a kill may take.
pub const HITS: usize = 10_000_000;
/// Attacks that a kill may take on average, misses included.
pub const ATTACKS: usize = 1_000_000_000;
/// Different totals of damage that are kept apart. Attacks to kill use a
/// [grid](super::AttacksToKill::grid_step) beyond it.
pub const TOTALS: usize = 1 << 22;
/// Points in one sweep or assertion.
pub const POINTS: usize = 2_000_000;
/// Attacks resolved, and steps of like cost, in one sweep, duel or stretch of offline time.
pub const WORK: usize = 500_000_000;
/// Attacks after which a fight is a draw.
pub const FIGHT_ATTACKS: usize = 1_000_000;

/// Refuses an `amount` that is past its limit.
pub(super) fn check(amount: f64, limit: usize, what: &'static str, advice: &'static str) -> Result<(), AnalysisError> {
    if amount <= limit as f64 { Ok(()) } else { Err(AnalysisError::TooLarge { what, limit, advice }) }
}

pub(super) fn check_points(points: f64) -> Result<(), AnalysisError> {
    check(points, POINTS, "the number of points to work out", "narrow a range, or take larger steps")
}
