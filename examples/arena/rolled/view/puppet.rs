//! Moves an actor's mesh about its place: it turns, bobs, lunges, flinches, dodges and falls.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_hitroll::prelude::*;

use crate::rolled::board::Walk;

/// On an actor. Its mesh is on a child, so that none of this moves what the rules measure.
#[derive(Component)]
pub struct Puppet {
    pub body: Entity,
    pub facing: Vec3,
    /// Metres from the feet to the top of the head.
    pub height: f32,
    pub strike: Strike,
    /// How far it has been knocked from its place. It springs back.
    pub shove: Vec3,
    fallen: f32,
}

/// What an attack sends.
#[derive(Clone, Copy, PartialEq)]
pub enum Strike {
    Blow,
    Bullet,
    Arrow,
    Spell(Color32),
}

impl Puppet {
    pub(super) fn new(body: Entity, facing: Vec3, height: f32, strike: Strike) -> Self {
        Self { body, facing, height, strike, shove: Vec3::ZERO, fallen: 0.0 }
    }

    pub fn chest(&self) -> Vec3 {
        Vec3::Y * self.height * 0.68
    }
}

pub(super) fn animate(
    mut puppets: Query<(&mut Puppet, &Transform, Option<&Walk>, Has<Dead>)>,
    mut bodies: Query<&mut Transform, Without<Puppet>>,
    time: Res<Time>,
) {
    let (delta, now) = (time.delta_secs(), time.elapsed_secs_wrapped());
    for (mut puppet, place, walk, dead) in &mut puppets {
        let Ok(mut body) = bodies.get_mut(puppet.body) else { continue };
        let ahead = walk.and_then(|walk| (walk.points.front()? - place.translation).with_y(0.0).try_normalize());
        puppet.facing = ahead.unwrap_or(puppet.facing);
        puppet.fallen = if dead { (puppet.fallen + 3.5 * delta).min(1.0) } else { 0.0 };
        let upright = Transform::default().looking_to(puppet.facing.with_y(0.0), Vec3::Y).rotation;
        let bob = if walk.is_some() { 0.09 * (now * 14.0).sin().abs() } else { 0.0 };
        body.rotation.smooth_nudge(&(upright * Quat::from_rotation_z(puppet.fallen * FRAC_PI_2)), 16.0, delta);
        body.translation.smooth_nudge(&(puppet.shove + Vec3::Y * (bob + 0.14 * puppet.fallen)), 30.0, delta);
        puppet.shove.smooth_nudge(&Vec3::ZERO, 4.0, delta);
    }
}
