//! The hit rate that previews promised, beside the one that the dice gave.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::PLAYER;

/// The previewed percentage chance of this actor's next attack.
#[derive(Component)]
pub struct Promised(pub f64);

/// Totals over some attacks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub attacks: u32,
    pub hits: u32,
    pub dodges: u32,
    expected_hits: f64,
    variance: f64,
}

impl Tally {
    /// The mean previewed chance, in percent.
    pub fn expected(&self) -> Option<f64> {
        self.percent(self.expected_hits)
    }

    /// The percentage that hit.
    pub fn observed(&self) -> Option<f64> {
        self.percent(self.hits.into())
    }

    /// The standard deviation of [`observed`](Self::observed), if the previews are right.
    pub fn deviation(&self) -> Option<f64> {
        self.percent(self.variance.sqrt())
    }

    fn percent(&self, count: f64) -> Option<f64> {
        (self.attacks > 0).then(|| 100.0 * count / f64::from(self.attacks))
    }

    fn add(&mut self, result: &AttackResolved, &Promised(percent): &Promised) {
        let chance = percent / 100.0;
        self.attacks += 1;
        self.hits += u32::from(result.is_hit());
        self.dodges += u32::from(result.miss() == Some("dodge"));
        self.expected_hits += chance;
        self.variance += chance * (1.0 - chance);
    }
}

/// Each side's attacks in this match.
#[derive(Resource, Default)]
pub struct Tallies {
    pub player: Tally,
    pub enemy: Tally,
    /// The player's tally after each attack.
    pub history: Vec<Tally>,
}

pub(super) fn count(
    mut results: MessageReader<AttackResolved>,
    attackers: Query<(&Team, &Promised)>,
    mut tallies: ResMut<Tallies>,
) {
    let Tallies { player, enemy, history } = &mut *tallies;
    for result in results.read() {
        match attackers.get(result.attacker) {
            Ok((&PLAYER, promised)) => {
                player.add(result, promised);
                history.push(*player);
            }
            Ok((_, promised)) => enemy.add(result, promised),
            Err(_) => {}
        }
    }
}
