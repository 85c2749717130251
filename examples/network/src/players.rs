//! The clients of the trial, and the network that each one suffers.

use std::time::Duration;

use bevy::prelude::*;
use lightyear::prelude::*;

use crate::client::Claim;
use crate::protocol::INTERPOLATION_DELAY;

/// Each way.
const JITTER: Duration = Duration::from_millis(8);
const LOSS: f32 = 0.03;
const SPIKE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq)]
pub enum Quirk {
    None,
    /// Holds back the packets that reach it, for one second in every five.
    SpikesPing,
    /// Has edited its weapon.
    OtherRules,
}

pub struct Player {
    pub name: &'static str,
    /// Round trip plus interpolation delay. No lag can be less than that delay.
    pub total_lag: Duration,
    pub claim: Claim,
    pub quirk: Quirk,
}

const fn player(name: &'static str, total_lag: u64, claim: Claim, quirk: Quirk) -> Player {
    Player { name, total_lag: Duration::from_millis(total_lag), claim, quirk }
}

/// A client's id is its index here.
pub const PLAYERS: [Player; 10] = [
    player("0 ms", 0, Claim::Truth, Quirk::None),
    player("0 ms, no compensation", 0, Claim::Nothing, Quirk::None),
    player("80 ms", 80, Claim::Truth, Quirk::None),
    player("80 ms, no compensation", 80, Claim::Nothing, Quirk::None),
    player("200 ms", 200, Claim::Truth, Quirk::None),
    player("200 ms, no compensation", 200, Claim::Nothing, Quirk::None),
    player("247 ms (a ping of 200)", 247, Claim::Truth, Quirk::None),
    player("80 ms, claims 2 s", 80, Claim::TwoSecondsAgo, Quirk::None),
    player("80 ms, claims 2 s, spikes", 80, Claim::TwoSecondsAgo, Quirk::SpikesPing),
    player("80 ms, edited rules", 80, Claim::Truth, Quirk::OtherRules),
];

impl Player {
    fn conditioner(&self, extra: Duration) -> RecvLinkConditioner {
        let one_way = self.total_lag.saturating_sub(INTERPOLATION_DELAY) / 2;
        RecvLinkConditioner::new(
            LinkConditionerConfig::default()
                .with_incoming_latency(one_way + extra)
                .with_incoming_jitter(JITTER)
                .with_fixed_loss(LOSS),
        )
    }

    /// Conditions what reaches this player's client.
    pub fn condition_client(&'static self, client: &mut App) {
        let condition =
            move |mut link: Single<&mut Link>, time: Res<Time<Real>>, mut applied: Local<Option<Duration>>| {
                let spiking = self.quirk == Quirk::SpikesPing && time.elapsed().as_secs() % 5 == 4;
                let extra = if spiking { SPIKE } else { Duration::ZERO };
                if applied.replace(extra) != Some(extra) {
                    let mut conditioner = self.conditioner(extra);
                    if let Some(old) = link.recv.conditioner.take() {
                        conditioner.time_queue = old.time_queue;
                    }
                    link.recv.conditioner = Some(conditioner);
                }
            };
        client.add_systems(First, condition);
    }
}

/// Conditions what reaches the server from each client.
pub fn condition_server(server: &mut App) {
    server.add_systems(Update, |mut links: Query<(&RemoteId, &mut Link), Added<Connected>>| {
        for (peer, mut link) in &mut links {
            link.recv.conditioner =
                PLAYERS.get(peer.to_bits() as usize).map(|player| player.conditioner(Duration::ZERO));
        }
    });
}
