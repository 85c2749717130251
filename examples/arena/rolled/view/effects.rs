//! A hit draws blood, a miss kicks up dust beside its target, and a dodge flies true through where the target stood.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_hitroll::prelude::*;

use super::{
    props::{rgb, scatter},
    puppet::{Puppet, Strike},
    studio::Studio,
};
use crate::{
    floating::FloatingText,
    mode::Mode,
    model::{Model, Shape},
    rolled::PLAYER,
    theme,
};

const DUST: Color32 = rgb(0xcbbfa8);
const GORE: Color32 = rgb(0xc01810);

/// Drifts and dwindles, and is then despawned.
#[derive(Component)]
pub struct Spark {
    velocity: Vec3,
    /// Which of its axes dwindle.
    shrink: Vec3,
    seconds: f32,
    age: f32,
}

pub(super) fn show_attacks(
    mut results: MessageReader<AttackResolved>,
    mut actors: Query<(&mut Puppet, &Transform, &Team)>,
    mode: Res<State<Mode>>,
    mut texts: MessageWriter<FloatingText>,
    mut studio: Studio,
    mut commands: Commands,
) {
    for result in results.read() {
        let Ok([(mut attacker, origin, _), (mut target, place, &team)]) =
            actors.get_many_mut([result.attacker, result.target])
        else {
            continue;
        };
        let random = |salt| scatter([result.id.attacker as i32, result.id.count as i32], salt) - 0.5;
        let ahead = (place.translation - origin.translation).with_y(0.0).normalize_or(Vec3::X);
        let aside = ahead.cross(Vec3::Y) * random(0).signum();
        let (muzzle, chest) = (origin.translation + attacker.chest() + ahead * 0.7, place.translation + target.chest());
        attacker.facing = ahead;
        attacker.shove =
            ahead * if attacker.strike == Strike::Blow { 0.45 * muzzle.distance(chest) + 0.3 } else { -0.14 };

        let (end, color) = match result.miss() {
            None => {
                target.shove = ahead * 0.3;
                (chest, GORE)
            }
            Some("dodge") => {
                target.shove = aside * 0.85;
                (chest + ahead * 1.8, theme::WATER)
            }
            Some(_) => (place.translation + aside * (0.8 + random(1) * 0.5) + ahead * 0.9, DUST),
        };
        let mut spawn = |look, transform, velocity, shrink, seconds| {
            commands.spawn((DespawnOnExit(**mode), look, transform, Spark { velocity, shrink, seconds, age: 0.0 }));
        };
        let trail = match attacker.strike {
            Strike::Blow => None,
            Strike::Bullet if result.is_hit() => Some((rgb(0xffd36b), 0.08)),
            Strike::Bullet => Some((color, 0.04)),
            Strike::Arrow => Some((theme::PAPER, 0.04)),
            Strike::Spell(color) => Some((color, 0.22)),
        };
        if let Some((color, width)) = trail {
            let mut streak = Model::of(Shape::Block, color, [width, width, muzzle.distance(end)]);
            streak.add(Shape::Ball, color, Vec3::Z * muzzle.distance(end) / 2.0, Vec3::splat(0.2 + width));
            let along = Transform::from_translation(muzzle.midpoint(end)).looking_at(end, Vec3::Y);
            spawn(studio.glowing(streak), along, Vec3::ZERO, Vec3::new(1.0, 1.0, 0.0), 0.55);
        }
        if result.miss() != Some("dodge") && (result.is_hit() || trail.is_some()) {
            let speck = studio.glowing(Model::of(Shape::Ball, color, Vec3::splat(0.17)));
            for salt in 1..7 {
                let velocity = 2.4 * Vec3::new(random(3 * salt), random(3 * salt + 1) + 0.5, random(3 * salt + 2));
                spawn(speck.clone(), Transform::from_translation(end), velocity, Vec3::ONE, 0.6);
            }
        }

        let above = place.translation + Vec3::Y * (target.height + 0.2) + aside * 0.5 * random(2).abs();
        texts.write(match result.miss() {
            Some(miss) => FloatingText::new(above, miss, color).sized(15.0),
            None => {
                let color = if team == PLAYER { theme::BLOOD } else { theme::GOLD };
                FloatingText::new(above, format!("-{:.0}", result.damage), color).sized(20.0)
            }
        });
        for injury in result.injuries() {
            texts.write(FloatingText::new(above + Vec3::Y * 0.9, theme::pretty(injury), theme::PAPER));
        }
    }
}

pub(super) fn fly(
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    // A slow frame must not swallow a tracer whole.
    let delta = time.delta_secs().min(0.15);
    for (entity, mut spark, mut transform) in &mut sparks {
        if spark.age >= spark.seconds {
            commands.entity(entity).despawn();
            continue;
        }
        transform.translation += spark.velocity * delta;
        transform.scale = Vec3::ONE - spark.shrink * spark.age / spark.seconds;
        spark.age += delta;
    }
}
