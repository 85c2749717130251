//! The player's point of view: the head's height and bob, the sights' zoom, the kick, and the fall.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::frame_delay;
use crate::{
    bayou::{
        arsenal::Arsenal,
        body::{Posture, approach},
        player::{Intent, Player},
        tape::Tape,
    },
    camera::ArenaCamera,
};

/// Degrees from the top of the window to the bottom.
const WIDE: f32 = 58.0;
const NARROW: f32 = 26.0;
/// Seconds that it takes to bring the sights up.
const RAISE_TIME: f32 = 0.16;

#[derive(Resource, Default)]
pub struct Eye {
    /// From 0, at the hip, to 1, looking down the sights.
    pub sights: f32,
    /// 1 as a shot leaves, and soon 0.
    pub kick: f32,
    /// Where the head is in its sway, each way from -1 to 1.
    pub bob: Vec2,
    /// The height of the feet, which takes a step up smoothly.
    floor: Option<f32>,
}

pub fn lens(degrees: f32) -> Projection {
    // The gun is drawn small and very near, so that it never pokes into a wall.
    Projection::Perspective(PerspectiveProjection { fov: degrees.to_radians(), near: 0.01, far: 2000.0, ..default() })
}

pub fn begin(mut commands: Commands, player: Single<Entity, With<Player>>) {
    commands.entity(*player).insert(HideHitboxes);
    commands.insert_resource(Eye::default());
}

pub fn look(
    mut eye: ResMut<Eye>,
    camera: Single<(&mut Transform, &mut Projection), With<ArenaCamera>>,
    player: Single<(Entity, &Arsenal, &Posture), With<Player>>,
    weapons: Query<&WeaponState>,
    (intent, tape, ballistics): (Res<Intent>, Res<Tape>, Res<Ballistics>),
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut fired: MessageReader<Fired>,
) {
    let (player, arsenal, latest) = *player;
    let (slot, frame) = (arsenal.held(), time.delta_secs());
    let posture = tape.posture(player, ballistics.time() - frame_delay(&fixed)).unwrap_or(*latest);

    let busy = weapons.get(slot.entity).is_ok_and(WeaponState::is_reloading) || arsenal.drawing > 0.0;
    let sighting = intent.aiming && !busy && !slot.model.is_thrown() && posture.fall == 0.0;
    eye.sights = approach(eye.sights, f32::from(sighting), frame / RAISE_TIME);
    eye.kick = if fired.read().filter(|shot| shot.shooter == player).count() > 0 {
        1.0
    } else {
        eye.kick * (-9.0 * frame).exp()
    };
    eye.bob = Vec2::new(posture.stride.sin(), (2.0 * posture.stride).cos()) * posture.swing * (1.0 - eye.sights);
    let floor = eye.floor.map_or(posture.feet.y, |floor| posture.feet.y.lerp(floor, (-22.0 * frame).exp()));
    eye.floor = Some(floor);

    let (mut transform, mut projection) = camera.into_inner();
    let fall = posture.fall * posture.fall;
    let height = (posture.eyes().y - posture.feet.y + eye.bob.y * 0.022).lerp(0.35, fall);
    let kick = eye.kick * if slot.model.is_firearm() { 0.022 } else { 0.004 };
    transform.translation = posture.feet.with_y(floor + height);
    transform.rotation = intent.facing() * Quat::from_rotation_x(kick) * Quat::from_rotation_z(fall * 0.6);
    *projection = lens(WIDE.lerp(NARROW, eye.sights.smoothstep(0.0, 1.0)));
}
