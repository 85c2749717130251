//! What the server and its clients have in common.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_hitroll::hitroll::RuleSet;
use bevy_hitroll::prelude::*;
use lightyear::prelude::*;
use serde::{Deserialize, Serialize};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 64);
/// How long a client holds a snapshot before showing it, to ride out jitter and a lost packet.
pub const INTERPOLATION_DELAY: Duration = Duration::from_millis(47);
pub const ANY_LOOPBACK_PORT: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0));

/// The target's movement, which clients see interpolated.
#[derive(Component, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub position: Vec3,
    pub velocity: Vec3,
}

#[derive(Serialize, Deserialize)]
pub struct Join {
    pub rules_hash: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The seed of the rolls stays on the server, so that no client can foresee them.
    Welcome {
        id: u64,
        position: Vec3,
        spread_seed: u64,
    },
    OtherRules {
        server_hash: u64,
    },
}

/// A shot carries none of its weapon's figures: the server knows what the shooter holds.
#[derive(Serialize, Deserialize)]
pub struct Shoot {
    pub muzzle: Vec3,
    pub direction: Vec3,
    /// The server's tick, with its fraction, that was on screen. `None` asks for no rewind.
    pub seen: Option<f64>,
}

pub struct Orders;

#[derive(Resource)]
pub struct RulesHash(pub u64);

/// An app with lightyear's client or server plugins, hitroll and the protocol.
pub fn app(lightyear: impl PluginGroup, rules: RuleSet) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, lightyear, HitrollPlugin::default()))
        .insert_resource(RulesHash(rules.hash()));
    let mut rulebook = app.world_mut().resource_mut::<Rulebook>();
    rulebook.insert("range", rules);
    rulebook.set_default("range");

    // A shot resent after a round trip would be too old to rewind to, so it is repeated until it
    // is acknowledged.
    let repeat = ReliableSettings { rtt_resend_factor: 0.0, rtt_resend_min_delay: Duration::from_millis(5) };
    app.add_channel::<Orders>(ChannelSettings { mode: ChannelMode::OrderedReliable(repeat), ..default() })
        .add_direction(NetworkDirection::Bidirectional);
    app.register_message::<Join>().add_direction(NetworkDirection::ClientToServer);
    app.register_message::<Reply>().add_direction(NetworkDirection::ServerToClient);
    app.register_message::<Shoot>().add_direction(NetworkDirection::ClientToServer);
    app.component::<Movement>().replicate();
    app.interpolate_with::<Movement>(InterpolationFns::interpolate(|from, to, fraction| Movement {
        position: from.position.lerp(to.position, fraction),
        velocity: from.velocity.lerp(to.velocity, fraction),
    }));
    app
}

/// The same id and weapon on both ends give the same spread.
pub fn shooter(id: u64, position: Vec3) -> impl Bundle {
    (Combatant::default(), CombatId(id), Weapon::new("carbine"), Transform::from_translation(position))
}
