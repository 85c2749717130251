//! The weapon in the player's hands. Each is modelled with its line of sight along -Z from the eye.

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    eye::Eye,
    munitions,
    paint::Finishes,
    stage::{Stage, rgb},
};
use crate::{
    bayou::{
        arsenal::{Arsenal, DRAW_TIME},
        body::approach,
        level::WeaponModel,
    },
    camera::ArenaCamera,
    model::{
        Model,
        Shape::{Block, Globe},
    },
};

/// It looks the same from the eye at any scale, and at this one it stays inside the player's own room.
const SCALE: f32 = 0.24;
/// Its width and height with the sights up.
const SLIMMED: f32 = 0.68;
/// Where it is held, from the eye, when the sights are down.
const HIP: Vec3 = Vec3::new(0.19, -0.14, -0.07);
pub const STEEL: Color = rgb(50, 54, 60);
const BRASS: Color = rgb(128, 104, 58);
const GLOVE: Color = rgb(92, 70, 52);
pub const SLEEVE: Color = rgb(62, 72, 58);
/// Each slot has its own wood, so that two rifles can be told apart.
const WOODS: [Color; 3] = [rgb(100, 60, 36), rgb(74, 46, 30), rgb(124, 86, 50)];

#[derive(Component)]
pub struct Gun {
    slot: usize,
    /// From 0, ready, to 1, down for reloading.
    lowered: f32,
}

#[derive(Component)]
pub struct Flash;

/// Where the muzzle appears to be, from the eye, in true metres.
pub fn muzzle(eye: &Eye) -> Vec3 {
    HIP * (1.0 - eye.sights) + Vec3::new(0.0, -0.03, -1.08)
}

pub fn spawn(
    mut stage: Stage,
    finishes: Res<Finishes>,
    arsenal: Single<&Arsenal>,
    camera: Single<Entity, With<ArenaCamera>>,
) {
    for (slot, carried) in arsenal.slots.iter().enumerate() {
        let gun = (Gun { slot, lowered: 0.0 }, Visibility::Hidden, NotShadowCaster, ChildOf(*camera));
        let gun = stage.show(build(carried.model, WOODS[slot % WOODS.len()]), &finishes.polished).insert(gun).id();
        if carried.model.is_firearm() {
            let mut flash = Model::default();
            for spread in [[0.0, 0.0], [0.07, 0.03], [-0.07, 0.03], [0.04, -0.06], [-0.04, -0.06]] {
                flash.rod([0.0, -0.03, -1.07], [spread[0], spread[1] - 0.03, -1.3], [0.018, 0.001], rgb(255, 222, 140));
            }
            stage.show(flash, &finishes.glowing).insert((Flash, NotShadowCaster, ChildOf(gun)));
        }
    }
}

pub fn hold(
    mut guns: Query<(&mut Gun, &mut Transform, &mut Visibility)>,
    mut flashes: Query<&mut Visibility, (With<Flash>, Without<Gun>)>,
    player: Single<(&Arsenal, Has<Dead>)>,
    weapons: Query<&WeaponState>,
    (eye, time): (Res<Eye>, Res<Time>),
) {
    let (arsenal, dead) = *player;
    let shown = |is_shown| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    for (mut gun, mut transform, mut visibility) in &mut guns {
        let slot = &arsenal.slots[gun.slot];
        let Ok(state) = weapons.get(slot.entity) else { continue };
        let empty_handed = slot.model.is_thrown() && (slot.rounds == 0 || state.wait() > f64::from(DRAW_TIME));
        visibility.set_if_neq(shown(gun.slot == arsenal.selected && !dead && !empty_handed));
        let down = (state.is_reloading() && eye.kick < 0.1) || empty_handed;
        gun.lowered = approach(gun.lowered, f32::from(down), 5.0 * time.delta_secs());

        let lowered = gun.lowered.max(arsenal.drawing / DRAW_TIME).smoothstep(0.0, 1.0);
        let hip = 1.0 - eye.sights.smoothstep(0.0, 1.0);
        let fumble = lowered * (time.elapsed_secs() * 9.0).sin() * 0.015;
        let offset = HIP * hip + (eye.bob * 0.012).extend(eye.kick * 0.06) + Vec3::NEG_Y * 0.05 * lowered;
        let tilt = eye.kick * 0.035 - lowered * 0.16 + fumble;
        let rotation = Quat::from_euler(EulerRot::YXZ, 0.03 * hip + lowered * 0.3, tilt, lowered * 0.5);
        // The zoom is for the target. Left alone, it would fill the window with gun.
        let scale = Vec2::splat(SLIMMED.lerp(1.0, hip)).extend(1.0) * SCALE;
        *transform = Transform { translation: offset * SCALE, rotation, scale };
    }
    for mut visibility in &mut flashes {
        visibility.set_if_neq(shown(eye.kick > 0.65));
    }
}

fn build(kind: WeaponModel, wood: Color) -> Model {
    let mut model = Model::default();
    match kind {
        WeaponModel::Rifle => {
            model.rod([0.0, -0.03, -0.4], [0.0, -0.03, -1.06], [0.012, 0.0095], STEEL);
            model.rod([0.0, -0.05, -0.8], [0.0, -0.05, -1.02], [0.008, 0.008], STEEL);
            model.rod([0.0, -0.046, -0.83], [0.0, -0.046, -0.85], [0.024, 0.024], BRASS);
            stock(&mut model, wood, BRASS);
            sights(&mut model);
        }
        WeaponModel::DoubleBarrel => {
            for x in [-0.0125, 0.0125] {
                model.rod([x, -0.032, -0.4], [x, -0.032, -1.06], [0.0145, 0.0125], STEEL);
            }
            stock(&mut model, wood, rgb(104, 106, 108));
            sights(&mut model);
        }
        WeaponModel::Crossbow => {
            for x in [-1.0, 1.0] {
                model.rod([0.0, -0.05, -0.92], [x * 0.17, -0.05, -0.88], [0.013, 0.01], STEEL);
                model.rod([x * 0.17, -0.05, -0.88], [x * 0.3, -0.045, -0.77], [0.01, 0.005], STEEL);
                model.rod([x * 0.3, -0.045, -0.77], [0.0, -0.028, -0.5], [0.0016, 0.0016], rgb(220, 208, 176));
            }
            model.rod([0.0, -0.024, -0.5], [0.0, -0.024, -1.04], [0.005, 0.005], rgb(206, 176, 120));
            stock(&mut model, wood, STEEL);
            sights(&mut model);
        }
        WeaponModel::Knife | WeaponModel::Bomb => {
            let (hand, tilt) = (Vec3::new(0.04, -0.06, -0.48), Quat::from_euler(EulerRot::YXZ, 0.4, 1.0, 0.5));
            let held = Transform::from_translation(hand + tilt * Vec3::NEG_Z * 0.17).with_rotation(tilt);
            model.attach(munitions::build(kind), held.with_scale(Vec3::splat(0.75)));
            arm(&mut model, hand, Vec3::new(0.14, -0.26, -0.2));
        }
    }
    model
}

fn stock(model: &mut Model, wood: Color, receiver: Color) {
    model.add(Block, receiver, [0.0, -0.064, -0.36], [0.026, 0.04, 0.13]);
    model.rod([0.0, -0.047, -0.29], [0.0, -0.042, -0.43], [0.015, 0.018], receiver);
    model.rod([0.0, -0.036, -0.34], [0.0, -0.031, -0.42], [0.008, 0.011], STEEL);

    model.rod([0.0, -0.052, -0.42], [0.0, -0.047, -0.88], [0.025, 0.02], wood);
    model.rod([0.0, -0.064, -0.3], [0.0, -0.14, 0.0], [0.02, 0.036], wood);
    arm(model, Vec3::new(-0.008, -0.076, -0.66), Vec3::new(-0.2, -0.3, -0.3));
}

fn arm(model: &mut Model, hand: Vec3, elbow: Vec3) {
    model.add(Globe, GLOVE, hand, [0.072, 0.068, 0.11]);
    model.rod(hand, hand.lerp(elbow, 0.2), [0.026, 0.028], GLOVE).rod(
        hand.lerp(elbow, 0.17),
        elbow,
        [0.036, 0.055],
        SLEEVE,
    );
}

/// A notch, and a post whose tip is where the bullet goes.
fn sights(model: &mut Model) {
    model.add(Block, STEEL, [0.0, -0.0145, -0.58], [0.02, 0.016, 0.006]);
    for x in [-0.0075, 0.0075] {
        model.add(Block, STEEL, [x, -0.004, -0.58], [0.005, 0.006, 0.006]);
    }
    model.add(Block, STEEL, [0.0, -0.013, -1.03], [0.0036, 0.02, 0.012]);
    model.add(Block, rgb(255, 226, 150), [0.0, -0.0015, -1.03], [0.0036, 0.003, 0.012]);
}
