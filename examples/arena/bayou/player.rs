//! The player's body, and the orders that keys, a mouse or a test give it.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    SCOPED,
    arsenal::Arsenal,
    body::{Physique, Posture, approach},
    level::BayouLevel,
    terrain::WATER_LEVEL,
    walk::Walker,
};

const JUMP: f32 = 4.6;
/// The share of walking speed that is left with the sights up.
const AIMING_PACE: f32 = 0.65;

#[derive(Component, Default)]
pub struct Player {
    /// Seconds since the last wound.
    rested: f32,
    health: f64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Gait {
    Crouch,
    #[default]
    Walk,
    Run,
}

/// What the player is holding down, and where they are looking.
#[derive(Resource, Default)]
pub struct Intent {
    /// X is to the right and Y ahead.
    pub step: Vec2,
    pub gait: Gait,
    pub yaw: f32,
    pub pitch: f32,
    pub aiming: bool,
    /// The seconds of lag that a shot claims: how old the picture was that the player aimed at.
    pub lag: f64,
    /// The mouse is on a panel, so the hunters leave the player be.
    pub truce: bool,
}

impl Intent {
    pub fn facing(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }
}

/// Something that the player does once.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Fire,
    Reload,
    Select(usize),
    PickUp,
    Jump,
}

pub fn spawn(mut commands: Commands, level: Res<BayouLevel>, mut orders: ResMut<Messages<Order>>) {
    let spec = &level.player;
    let posture = Posture::new(level.terrain.on_dry_level(spec.at), spec.yaw.to_radians());
    let arsenal = Arsenal::issue(&mut commands, &spec.loadout);
    let body = (Physique::new(&spec.body), posture, posture.root());
    commands.spawn((
        Name::new("You"),
        Player::default(),
        ActorTemplate::new(spec.actor.as_str()),
        body,
        arsenal,
        SCOPED,
    ));
    commands.insert_resource(Intent { yaw: posture.yaw, ..default() });
    orders.clear();
}

pub fn steer(
    player: Single<(&mut Walker, &mut Posture), (With<Player>, Without<Dead>)>,
    (intent, level, time): (Res<Intent>, Res<BayouLevel>, Res<Time>),
    mut orders: MessageReader<Order>,
) {
    let (mut walker, mut posture) = player.into_inner();
    let speeds = &level.speeds;
    let speed = match intent.gait {
        Gait::Crouch => speeds.crouch,
        _ if intent.aiming => speeds.walk * AIMING_PACE,
        Gait::Walk => speeds.walk,
        Gait::Run => speeds.run,
    };
    posture.yaw = intent.yaw;
    let ahead = posture.forward().xz();
    walker.wish = (ahead * intent.step.y + ahead.perp() * intent.step.x).clamp_length_max(1.0) * speed * speeds.player;
    let crouching = intent.gait == Gait::Crouch && posture.feet.y > WATER_LEVEL - 0.8;
    posture.crouch = approach(posture.crouch, f32::from(crouching), 6.0 * time.delta_secs());
    if orders.read().filter(|order| **order == Order::Jump).count() > 0 && walker.grounded {
        walker.velocity.y = JUMP;
    }
}

pub fn heal(player: Single<(&mut Player, &mut Health), Without<Dead>>, level: Res<BayouLevel>, time: Res<Time>) {
    let (mut player, mut health) = player.into_inner();
    player.rested = if health.current < player.health { 0.0 } else { player.rested + time.delta_secs() };
    if player.rested > level.player.healing_delay && health.current < health.max {
        health.heal(level.player.healing * time.delta_secs_f64());
    }
    player.health = health.current;
}
