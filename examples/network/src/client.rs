//! A client: a bot that leads the target as it sees it, and flies its own tracers.

use std::net::SocketAddr;
use std::time::Duration;

use bevy::prelude::*;
use bevy_hitroll::hitroll::RuleSet;
use bevy_hitroll::prelude::*;
use lightyear::netcode::Key;
use lightyear::prelude::client::*;
use lightyear::prelude::*;

use crate::protocol::{
    self, ANY_LOOPBACK_PORT, INTERPOLATION_DELAY, Join, Movement, Orders, Reply, RulesHash, Shoot, TICK,
};

const EYE: Vec3 = Vec3::new(0.0, 1.5, 0.0);
const CHEST: Vec3 = Vec3::new(0.0, 1.3, 0.0);
const TRIGGER_INTERVAL: Duration = Duration::from_millis(100);

/// What the bot tells the server about the moment that it saw. A real client always tells the truth.
#[derive(Resource, Clone, Copy, PartialEq)]
pub enum Claim {
    Truth,
    Nothing,
    TwoSecondsAgo,
}

/// The bot shoots while this resource exists.
#[derive(Resource)]
pub struct OpenFire;

/// The server's hash, if it turned this client away for having other rules.
#[derive(Resource)]
pub struct TurnedAway(pub u64);

pub fn app(rules: RuleSet, server_addr: SocketAddr, client_id: u64, private_key: Key) -> Result<App> {
    let mut app = protocol::app(ClientPlugins { tick_duration: TICK }, rules);
    let pull_trigger = shoot.run_if(resource_exists::<OpenFire>);
    app.insert_resource(Claim::Truth)
        .add_systems(Update, (join, hear_reply, trail_the_snapshots, pull_trigger.after(InterpolationSystems::All)));

    // A shipped game has its backend issue a token, so that clients never hold the key.
    let authentication = Authentication::Manual { server_addr, client_id, private_key, protocol_id: 0 };
    let netcode = NetcodeClient::new(authentication, default())?;
    let entity =
        app.world_mut().spawn((netcode, UdpIo::default(), LocalAddr(ANY_LOOPBACK_PORT), ReplicationReceiver)).id();
    app.add_systems(Startup, move |mut commands: Commands| commands.trigger(Connect { entity }));
    Ok(app)
}

fn join(mut server: Single<&mut MessageSender<Join>, Added<Connected>>, ours: Res<RulesHash>) {
    server.send::<Orders>(Join { rules_hash: ours.0 });
}

fn hear_reply(
    mut server: Single<&mut MessageReceiver<Reply>>,
    mut settings: ResMut<HitrollSettings>,
    mut commands: Commands,
) {
    for reply in server.receive() {
        match reply {
            Reply::Welcome { id, position, spread_seed } => {
                settings.spread_seed = spread_seed;
                commands.spawn(protocol::shooter(id, position));
            }
            Reply::OtherRules { server_hash } => commands.insert_resource(TurnedAway(server_hash)),
        }
    }
}

/// lightyear counts its delay from the server's present, so the delay must cover the snapshots'
/// way here. Otherwise the target stands at the last snapshot while the timeline runs on.
fn trail_the_snapshots(link: Single<&Link>, mut config: ResMut<InterpolationConfig>) {
    config.min_delay = link.stats.rtt / 2 + INTERPOLATION_DELAY;
    config.sync.jitter_multiple = 0;
    config.sync.jitter_margin = 0.0;
    config.sync.error_margin = 0.25;
}

fn shoot(
    shooter: Single<(Entity, &Transform, &WeaponState)>,
    target: Single<&Movement, With<Interpolated>>,
    timeline: SyncedInterpolationTimeline,
    claim: Res<Claim>,
    time: Res<Time<Real>>,
    mut next_shot: Local<Duration>,
    mut preview: Preview,
    mut server: Single<&mut MessageSender<Shoot>>,
    mut tracers: MessageWriter<Fire>,
) -> Result {
    let (shooter, place, weapon) = *shooter;
    // Spread follows the count of shots, so the server must get exactly those that are fired here.
    if !weapon.is_ready() || time.elapsed() < *next_shot {
        return Ok(());
    }
    *next_shot = time.elapsed() + TRIGGER_INTERVAL;
    let muzzle = place.translation + EYE;
    let lead = preview.lead(shooter, muzzle, target.position + CHEST, target.velocity)?;
    let Some(direction) = lead.map(|lead| lead.direction) else { return Ok(()) };

    let on_screen = f64::from(timeline.tick().0) + f64::from(timeline.overstep().to_f32());
    let seen = match *claim {
        Claim::Truth => Some(on_screen),
        Claim::Nothing => None,
        Claim::TwoSecondsAgo => Some(on_screen - 2.0 / TICK.as_secs_f64()),
    };
    server.send::<Orders>(Shoot { muzzle, direction, seen });
    tracers.write(Fire::new(shooter, muzzle, direction).cosmetic());
    Ok(())
}
