//! Bodies from the rules, with a hitbox on each limb, posed as they walk, crouch and fall.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_hitroll::{ballistics, prelude::*};
use hitroll::BodyPart;

use super::walk::Walker;

const HEIGHT: f32 = 1.8;
const EYES: f32 = 1.66;
/// The share of its height that a crouching body keeps.
const CROUCHED: f32 = 0.62;

/// All that it takes to pose a body. The hitboxes and the picture both follow from it.
#[derive(Component, Clone, Copy, Default)]
#[require(Transform, Walker)]
pub struct Posture {
    pub feet: Vec3,
    pub yaw: f32,
    /// From 0, upright, to 1.
    pub crouch: f32,
    /// From 0, upright, to 1, flat on its back.
    pub fall: f32,
    /// Radians into the cycle of the legs.
    pub stride: f32,
    /// Radians that a leg swings each way.
    pub swing: f32,
}

impl Posture {
    pub fn new(feet: Vec3, yaw: f32) -> Self {
        Self { feet, yaw, ..default() }
    }

    fn stature(&self) -> f32 {
        1.0.lerp(CROUCHED, self.crouch)
    }

    pub fn height(&self) -> f32 {
        HEIGHT * self.stature()
    }

    pub fn eyes(&self) -> Vec3 {
        self.feet + Vec3::Y * EYES * self.stature()
    }

    pub fn chest(&self) -> Vec3 {
        self.feet + Vec3::Y * 1.25 * self.stature()
    }

    pub fn forward(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Vec3::NEG_Z
    }

    /// Turns to face along `heading`, by at most `radians`.
    pub fn turn_toward(&mut self, heading: Vec2, radians: f32) {
        if heading.length_squared() > 1e-6 {
            self.yaw -= self.forward().xz().angle_to(heading).clamp(-radians, radians);
        }
    }

    pub fn root(&self) -> Transform {
        let fall = self.fall * self.fall;
        Transform {
            translation: self.feet + Vec3::Y * 0.14 * fall,
            rotation: Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(FRAC_PI_2 * fall),
            scale: Vec3::new(1.0, self.stature(), 1.0),
        }
    }

    /// Where a part is, relative to the root.
    pub fn limb(&self, limb: &Limb) -> Transform {
        let mut placed = limb.rest;
        if let Some(hip) = limb.hip {
            placed.rotate_around(hip, Quat::from_rotation_x(self.stride.sin() * self.swing * hip.x.signum()));
        }
        placed
    }

    pub fn blend(&self, next: &Self, fraction: f32) -> Self {
        Self {
            feet: self.feet.lerp(next.feet, fraction),
            yaw: self.yaw.lerp(next.yaw, fraction),
            crouch: self.crouch.lerp(next.crouch, fraction),
            fall: self.fall.lerp(next.fall, fraction),
            stride: self.stride.lerp(next.stride, fraction),
            swing: self.swing.lerp(next.swing, fraction),
        }
    }
}

/// One of the rules' `bodies`. It follows the rules when they change.
#[derive(Component)]
pub struct Physique {
    name: String,
    pub parts: Vec<BodyPart>,
}

impl Physique {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), parts: Vec::new() }
    }
}

#[derive(Component, Clone, Copy)]
pub struct Limb {
    pub rest: Transform,
    /// What it swings from, if it is a leg.
    hip: Option<Vec3>,
}

impl Limb {
    pub fn of(part: &BodyPart) -> (Self, ballistics::Shape) {
        let ballistics::Hitbox { shape, pose, .. } = part.into();
        let hip = (part.zone == "leg").then(|| pose.translation.with_y(shape.bounds(pose).1.y));
        (Self { rest: Transform::from_translation(pose.translation).with_rotation(pose.rotation), hip }, shape)
    }
}

pub fn fit_limbs(mut commands: Commands, mut bodies: Query<(Entity, &mut Physique)>, rulebook: Res<Rulebook>) {
    let Some(rules) = rulebook.default_rules() else { return };
    for (entity, mut physique) in &mut bodies {
        if !(rulebook.is_changed() || physique.is_added()) {
            continue;
        }
        let Some(parts) = rules.body(&physique.name).ok().filter(|parts| *parts != physique.parts) else { continue };
        physique.parts = parts.to_vec();
        commands.entity(entity).despawn_children();
        for part in parts {
            let (limb, shape) = Limb::of(part);
            commands.spawn((Hitbox::new(part.zone.as_str(), shape), limb, limb.rest, ChildOf(entity)));
        }
    }
}

pub fn pose(
    mut bodies: Query<(&mut Posture, &Walker, &mut Transform, &Children, Has<Dead>)>,
    mut limbs: Query<(&Limb, &mut Transform), Without<Posture>>,
    time: Res<Time>,
) {
    let tick = time.delta_secs();
    for (mut posture, walker, mut root, children, dead) in &mut bodies {
        let speed = walker.velocity.xz().length();
        posture.stride += (4.0 + speed * 1.4) * speed.min(1.0) * tick;
        posture.swing = approach(posture.swing, (speed * 0.16).min(0.65), 3.0 * tick);
        posture.fall = approach(posture.fall, f32::from(dead), 2.2 * tick);
        root.set_if_neq(posture.root());
        let mut own = limbs.iter_many_mut(children).matched();
        while let Some((limb, mut transform)) = own.fetch_next() {
            transform.set_if_neq(posture.limb(limb));
        }
    }
}

/// `from`, moved toward `to` by at most `step`.
pub fn approach(from: f32, to: f32, step: f32) -> f32 {
    if (to - from).abs() <= step { to } else { from + step.copysign(to - from) }
}
