//! Telling a real difference from one in the last digits.

/// `after - before`, or 0 if they differ only in their last digits.
pub(super) fn without_noise(after: f64, before: f64) -> f64 {
    if (after - before).abs() <= 1e-10 * before.abs().max(1e-3) { 0.0 } else { after - before }
}

/// Whether two times differ only by the rounding of adding up intervals.
pub(super) fn same_time(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}
