//! What is seen of projectiles: a tracer for each, and a model for those that stick.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    ShownTime,
    eye::Eye,
    frame_delay,
    guns::{self, STEEL},
    paint::Finishes,
    replay::Replay,
    stage::{Stage, rgb},
};
use crate::{
    bayou::{
        arsenal::Arsenal,
        level::WeaponModel,
        player::{Intent, Player},
        tape::Tape,
    },
    model::{Model, Shape::Block},
};

/// Seconds for which a stretch of tracer shows. It does not fade, since a faint line would cut a dark one in the water.
const LINGER: f32 = 0.14;

#[derive(Resource, Default)]
pub struct Tracers {
    /// Where each flying projectile was last seen.
    heads: HashMap<BulletId, Vec3>,
    streaks: Vec<Streak>,
}

struct Streak {
    ends: [Vec3; 2],
    color: Color,
    age: f32,
}

/// The model of a projectile, which is its parent.
#[derive(Component)]
pub struct Munition;

/// With its point at the origin, flying toward -Z.
pub fn build(kind: WeaponModel) -> Model {
    let mut model = Model::default();
    match kind {
        WeaponModel::Knife => {
            let point = Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_Z);
            let flat = Transform::from_xyz(0.0, 0.0, 0.06).with_rotation(point).with_scale(Vec3::new(1.0, 1.0, 0.15));
            model.mesh(
                ConicalFrustum { radius_top: 0.002, radius_bottom: 0.028, height: 0.22 },
                flat,
                rgb(132, 142, 154),
            );
            model.add(Block, STEEL, [0.0, 0.0, 0.17], [0.08, 0.018, 0.014]);
            model.rod([0.0, 0.0, 0.17], [0.0, 0.0, 0.3], [0.015, 0.018], rgb(150, 48, 36));
        }
        WeaponModel::Bomb => {
            for offset in [Vec3::new(0.026, 0.0, 0.0), Vec3::new(-0.026, 0.0, 0.0), Vec3::new(0.0, 0.042, 0.0)] {
                model.rod(offset, offset + Vec3::Z * 0.26, [0.026; 2], rgb(146, 48, 36));
            }
            model.rod([0.0, 0.014, 0.08], [0.0, 0.014, 0.12], [0.062; 2], STEEL);
            model.rod([0.0, 0.014, 0.0], [0.0, 0.03, -0.07], [0.005, 0.003], rgb(220, 208, 176));
        }
        _ => {
            model.rod([0.0, 0.0, -0.06], [0.0, 0.0, 0.44], [0.009; 2], rgb(216, 186, 128));
            model.add(Block, rgb(226, 66, 46), [0.0, 0.0, 0.38], [0.07, 0.004, 0.11]);
            model.add(Block, rgb(240, 232, 210), [0.0, 0.0, 0.38], [0.004, 0.07, 0.11]);
        }
    }
    model
}

/// Sticky ammo looks like the weapon that the player has for it, or else like a bolt.
pub fn dress(
    mut stage: Stage,
    projectiles: Query<(Entity, &AmmoType), Added<Projectile>>,
    (finishes, rulebook): (Res<Finishes>, Res<Rulebook>),
    arsenal: Single<&Arsenal>,
) {
    let Some(rules) = rulebook.default_rules() else { return };
    for (entity, ammo) in projectiles.iter().filter(|(_, ammo)| rules.ammo(ammo).is_ok_and(|(_, ammo)| ammo.sticky)) {
        let slot = arsenal.slots.iter().find(|slot| slot.ammo(rules) == Some(ammo));
        stage.commands.entity(entity).insert(Visibility::default());
        let model = build(slot.map_or(WeaponModel::Crossbow, |slot| slot.model));
        stage.show(model, &finishes.polished).insert((Munition, ChildOf(entity)));
    }
}

/// The plugin puts a projectile where it is. Its model goes where the picture has got to.
pub fn place(
    mut models: Query<(&ChildOf, &mut Transform, &mut Visibility), With<Munition>>,
    projectiles: Query<(&Projectile, &Transform), Without<Munition>>,
    (tape, shown, ballistics, time): (Res<Tape>, Res<ShownTime>, Res<Ballistics>, Res<Time<Fixed>>),
    replay: Option<Res<Replay>>,
) {
    for (parent, mut transform, mut visibility) in &mut models {
        let Ok((projectile, actual)) = projectiles.get(parent.parent()) else { continue };
        let shift = match projectile.state {
            BulletState::Stuck { host } => {
                let root = |time| Some(tape.posture(Ballistics::entity(host), time)?.root().to_matrix());
                root(shown.0).zip(root(ballistics.time())).map_or(Mat4::IDENTITY, |(then, now)| then * now.inverse())
            }
            _ => Mat4::from_translation(-projectile.velocity * frame_delay(&time) as f32),
        };
        *transform = Transform::from_matrix(actual.to_matrix().inverse() * shift * actual.to_matrix());
        visibility.set_if_neq(if replay.is_some() { Visibility::Hidden } else { Visibility::Inherited });
    }
}

pub fn trace(
    mut tracers: ResMut<Tracers>,
    projectiles: Query<(&Projectile, &Transform)>,
    player: Single<Entity, With<Player>>,
    (eye, intent): (Res<Eye>, Res<Intent>),
    mut fired: MessageReader<Fired>,
) {
    // The player's bullets leave from the eye, but seem to leave the gun.
    let seeming =
        |shot: &Fired| shot.muzzle + intent.facing() * guns::muzzle(&eye) * f32::from(shot.shooter == *player);
    let muzzles: HashMap<_, _> = fired.read().map(|shot| (shot.id, seeming(shot))).collect();
    let before = std::mem::take(&mut tracers.heads);
    for (projectile, transform) in &projectiles {
        if let Some(&from) = before.get(&projectile.id).or_else(|| muzzles.get(&projectile.id.attack())) {
            let color = if projectile.shooter == *player { rgb(255, 240, 190) } else { rgb(255, 120, 70) };
            tracers.streaks.push(Streak { ends: [from, transform.translation], color, age: 0.0 });
            if projectile.state == BulletState::Flying {
                tracers.heads.insert(projectile.id, transform.translation);
            }
        }
    }
}

pub fn draw_tracers(mut tracers: ResMut<Tracers>, mut gizmos: Gizmos, time: Res<Time>) {
    tracers.streaks.retain_mut(|streak| {
        gizmos.line(streak.ends[0], streak.ends[1], streak.color);
        streak.age += time.delta_secs();
        streak.age < LINGER
    });
}
