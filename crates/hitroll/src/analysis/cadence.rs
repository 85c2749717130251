//! When each attack happens.

use super::AttacksToKill;

/// The pace of a weapon. The first attack is at time 0, and a reload follows the last round's interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cadence {
    /// Seconds between attacks.
    pub interval: f64,
    /// Attacks between reloads, if it ever reloads.
    pub magazine: Option<u32>,
    /// Seconds that a reload takes.
    pub reload: f64,
}

impl Cadence {
    /// The time of an attack, counted from 1.
    pub fn time_of(self, attack: u64) -> f64 {
        let earlier = attack.saturating_sub(1);
        let reloads = self.rounds().map_or(0, |rounds| earlier / rounds);
        earlier as f64 * self.interval + reloads as f64 * self.reload
    }

    /// Seconds for each attack in a long fight, with its share of the reloads.
    pub fn sustained_interval(self) -> f64 {
        self.interval + self.rounds().map_or(0.0, |rounds| self.reload / rounds as f64)
    }

    /// The mean time of the attack that kills.
    pub fn mean_time_to_kill(self, attacks: &AttacksToKill) -> f64 {
        let reloads = self.rounds().map_or(0.0, |rounds| mean_reloads(attacks, rounds));
        (attacks.mean() - 1.0) * self.interval + reloads * self.reload
    }

    /// Whether a reload follows this many attacks.
    pub(super) fn reloads_after(self, attacks: u64) -> bool {
        self.rounds().is_some_and(|rounds| attacks.is_multiple_of(rounds))
    }

    /// The rounds that this many attacks leave missing from the magazine.
    pub(super) fn rounds_used(self, attacks: u64) -> u64 {
        self.rounds().map_or(0, |rounds| attacks % rounds)
    }

    fn rounds(self) -> Option<u64> {
        self.magazine.filter(|&rounds| rounds > 0).map(u64::from)
    }
}

/// There is a reload for each whole magazine that the target outlives.
fn mean_reloads(attacks: &AttacksToKill, rounds: u64) -> f64 {
    const TAIL: f64 = 1e-9;
    const MOST_SUMMED: u64 = 20_000;
    let [certain, possible] = [TAIL, 100.0 - TAIL].map(|percent| (attacks.percentile(percent) - 1) / rounds);
    if possible - certain > MOST_SUMMED {
        // Spread over so many magazines, the kill is as likely to fall on one round of a magazine as on another.
        return (attacks.mean() - 1.0 - (rounds - 1) as f64 / 2.0) / rounds as f64;
    }
    let outlived = (certain + 1..=possible).map(|magazines| 1.0 - attacks.chance_within(magazines * rounds) / 100.0);
    certain as f64 + outlived.sum::<f64>()
}
