use hitroll::Rewind;
use serde::{Deserialize, Serialize};

/// How much lag a server believes of one client.
///
/// The allowance is the client's measured delay plus the rules' slack, up to their cap. It falls at
/// once but grows slowly, so a client gains little by holding back its packets just before a shot.
///
/// ```
/// use hitroll_ballistics::LagAllowance;
///
/// let rules = hitroll::RuleSet::preset("hunt")?;
/// let rewind = &rules.definition().rewind;
/// let mut allowance = LagAllowance::default();
/// allowance.measure(rewind, 0.0, 0.04, 0.03);
/// assert!((allowance.grant(2.0) - 0.10).abs() < 1e-9);
///
/// // A second later its ping has jumped to 400 ms.
/// allowance.measure(rewind, 1.0, 0.4, 0.03);
/// assert!((allowance.grant(2.0) - 0.15).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LagAllowance {
    seconds: f64,
    measured_at: Option<f64>,
}

impl LagAllowance {
    /// Takes the server's own measurement at its time `now`; all in seconds. The first is believed
    /// whole. One that is negative or not finite is ignored.
    pub fn measure(&mut self, rules: &Rewind, now: f64, round_trip: f64, interpolation_delay: f64) {
        let delay = round_trip + interpolation_delay;
        if !(round_trip >= 0.0 && interpolation_delay >= 0.0 && delay.is_finite() && now.is_finite()) {
            return;
        }
        let grown = self.measured_at.map_or(rules.cap, |then| self.seconds + rules.growth * (now - then).max(0.0));
        self.seconds = (delay + rules.slack).min(grown).min(rules.cap);
        self.measured_at = Some(self.measured_at.map_or(now, |then| then.max(now)));
    }

    /// The lag to fire with, for a client that claims `claimed` seconds. A claim that is negative
    /// or NaN gets none.
    pub fn grant(&self, claimed: f64) -> f64 {
        claimed.max(0.0).min(self.seconds)
    }

    /// The most that a claim is granted; 0 before the first measurement.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}
