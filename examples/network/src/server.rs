//! The server: it moves the target, admits clients, and flies their shots in the past that they saw.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use bevy_hitroll::hitroll::RuleSet;
use bevy_hitroll::prelude::*;
use lightyear::netcode::Key;
use lightyear::prelude::server::*;
use lightyear::prelude::*;

use crate::protocol::{
    self, ANY_LOOPBACK_PORT, INTERPOLATION_DELAY, Join, Movement, Orders, Reply, RulesHash, Shoot, TICK,
};

pub fn app(rules: RuleSet, key: Key) -> App {
    let mut app = protocol::app(ServerPlugins { tick_duration: TICK }, rules);
    // Both seeds are 0 unless they are set, which any client could guess.
    let random = || RandomState::new().hash_one(0);
    app.insert_resource(HitrollSettings { seed: random(), spread_seed: random(), ..default() })
        .insert_resource(ReplicationMetadata::new(TICK))
        .add_systems(FixedUpdate, strafe)
        .add_systems(Update, (admit, measure_links, fire).chain())
        .add_systems(Startup, move |mut commands: Commands| {
            let netcode = NetcodeServer::new(NetcodeConfig::default().with_key(key));
            let entity = commands.spawn((netcode, ServerUdpIo, LocalAddr(ANY_LOOPBACK_PORT))).id();
            commands.trigger(Start { entity });
            commands.spawn((
                Body::new("hunter"),
                Transform::default(),
                Movement::default(),
                Replicate::to_clients(NetworkTarget::All),
                InterpolationTarget::to_clients(NetworkTarget::All),
            ));
        })
        .add_observer(|link: On<Add<LinkOf>>, mut commands: Commands| {
            commands.entity(link.entity).insert(ReplicationSender);
        });
    app
}

/// From side to side, 30 m down range, at up to 4.5 m/s.
fn strafe(time: Res<Time>, target: Single<(&mut Transform, &mut Movement)>) {
    const SWAY: f32 = 3.0;
    const SPEED: f32 = 4.5;
    let (mut transform, mut movement) = target.into_inner();
    let (sin, cos) = (time.elapsed_secs() * SPEED / SWAY).sin_cos();
    *movement = Movement { position: Vec3::new(SWAY * sin, 0.0, -30.0), velocity: Vec3::X * SPEED * cos };
    transform.translation = movement.position;
}

/// Makes each client's link entity its shooter too, if the two ends have the same rules.
fn admit(
    mut links: Query<
        (Entity, &RemoteId, &mut MessageReceiver<Join>, &mut MessageSender<Reply>),
        Without<RemoteShooter>,
    >,
    ours: Res<RulesHash>,
    settings: Res<HitrollSettings>,
    mut commands: Commands,
) {
    for (entity, peer, mut joins, mut replies) in &mut links {
        let Some(Join { rules_hash }) = joins.receive().last() else { continue };
        if rules_hash != ours.0 {
            replies.send::<Orders>(Reply::OtherRules { server_hash: ours.0 });
            continue;
        }
        let id = peer.to_bits();
        let position = Vec3::X * (id % 16) as f32 / 4.0;
        commands.entity(entity).insert((protocol::shooter(id, position), RemoteShooter::default()));
        replies.send::<Orders>(Reply::Welcome { id, position, spread_seed: settings.spread_seed });
    }
}

/// The allowance rests on what the server measures and knows, never on what a client reports.
fn measure_links(mut shooters: Query<(&PingManager, &mut RemoteShooter)>) {
    for (ping, mut shooter) in &mut shooters {
        if ping.latency_samples_recv() > 0 {
            shooter.measure(ping.rtt().as_secs_f64(), INTERPOLATION_DELAY.as_secs_f64());
        }
    }
}

fn fire(
    mut shooters: Query<(Entity, &mut MessageReceiver<Shoot>), With<RemoteShooter>>,
    timeline: Res<LocalTimeline>,
    mut requests: MessageWriter<Fire>,
) {
    // The bullet leaves at the start of the next tick, which is the end of this one.
    let now = f64::from(timeline.tick().0);
    for (shooter, mut shots) in &mut shooters {
        for shot in shots.receive() {
            let lag = shot.seen.map_or(0.0, |seen| (now - seen).max(0.0) * TICK.as_secs_f64());
            requests.write(Fire::new(shooter, shot.muzzle, shot.direction).lag(lag));
        }
    }
}
