//! The meshes and the lights.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_hitroll::prelude::*;

use crate::{
    model::{Model, Shape::*},
    rolled::{
        ENEMY, PLAYER,
        board::{Board, Terrain, Tile},
        view::{
            figure::{Hat, Person, Pose, SKIN, Tool},
            overhead::Overhead,
            props::{firelight, flame, platform, rgb, scatter, shade, strewn},
            puppet::{Puppet, Strike},
            set::{Costume, Set, Sky},
        },
    },
    skirmish::{
        level::{Ground, Lighting, Raid},
        soldier::{Posture, Soldier, TORSO},
        tactics::{Tactics, is_ranged},
    },
};

const MOON: Sky = Sky {
    from: vec3(-5.0, 9.0, 4.0),
    color: rgb(0xa9c2f5),
    lux: 1500.0,
    shade: rgb(0x8ea3d8),
    shade_brightness: 260.0,
    backdrop: rgb(0x0d1119),
};
const EARTH: Color32 = rgb(0x8f826c);

#[derive(Component)]
pub struct Flame;

pub fn build(board: Res<Board<Ground>>, raid: Res<Raid>, lighting: Res<Lighting>, mut set: Set) {
    let size = board.size();
    let mut model = Model::default();
    model.add(Block, shade(EARTH, 0.6), [0.0, -0.41, 0.0], [size.x + 0.3, 0.8, size.y + 0.3]);
    for (tile, ground) in board.tiles() {
        // The floor's own colour follows the light that the rules are given.
        let floor = shade(EARTH, (0.62 + 0.45 * lighting.at(tile)) * (0.96 + 0.08 * scatter(tile, 0)));
        model.add(Plate, floor, board.position(tile).with_y(0.0), [0.97, 1.0, 0.97]);
        furnish(&mut model, ground, tile, board.position(tile).with_y(0.0));
    }
    set.open(&MOON, Overhead::new(vec2(size.x + 4.0, size.y * 0.82 + 5.2), vec3(0.0, 0.0, 1.1), 52.0), model);

    let flame = set.studio.glowing(flame());
    for fire in board.all(Ground::Fire).map(|tile| board.position(tile)) {
        set.spawn((Flame, flame.clone(), Transform::from_translation(fire)));
        set.spawn((firelight(260_000.0, raid.fire_radius + 2.0), Transform::from_translation(fire + Vec3::Y * 1.6)));
    }
}

fn furnish(model: &mut Model, ground: Ground, tile: Tile, base: Vec3) {
    let (height, tone) = (ground.height(), 0.9 + 0.2 * scatter(tile, 1));
    let up = |metres: f32| base + Vec3::Y * metres;
    match ground {
        Ground::Open if scatter(tile, 2) < 0.14 => {
            model.add(Ball, shade(EARTH, 0.75 * tone), base + strewn(tile), [0.2, 0.1, 0.16]);
        }
        Ground::Open => {}
        Ground::Crate => {
            let rotation = Quat::from_rotation_y((scatter(tile, 2) - 0.5) * 0.3);
            let part = |y: f32, scale: [f32; 3]| Transform { translation: up(y), rotation, scale: scale.into() };
            model.place(Block, shade(rgb(0xb08850), tone), part(height / 2.0, [0.84, height, 0.84]));
            for scale in [[0.88, height + 0.03, 0.12], [0.12, height + 0.03, 0.88]] {
                model.place(Block, rgb(0x6b4e2c), part(height / 2.0, scale));
            }
        }
        Ground::Fire => {
            model.add(Drum, rgb(0x8a4128), up(height / 2.0), [0.7, height, 0.7]);
            for y in [0.25, 0.55] {
                model.add(Drum, rgb(0x3c2a24), up(y), [0.75, 0.05, 0.75]);
            }
        }
        Ground::Wall => {
            for course in 0..4 {
                let (color, width) =
                    (shade(rgb(0x9c7466), 0.85 + 0.25 * scatter(tile, course)), 1.0 - 0.04 * scatter(tile, 9 + course));
                model.add(Block, color, up((course as f32 + 0.5) * height / 4.0), [width, height / 4.0 - 0.02, width]);
            }
            model.add(Block, shade(rgb(0x74747a), tone), up(height), [1.0, 0.08, 1.0]);
        }
        Ground::Deck | Ground::Steps => platform(model, tile, up(height), rgb(0x48525a), rgb(0x8a9791)),
    }
}

pub fn flicker(mut flames: Query<&mut Transform, With<Flame>>, time: Res<Time>) {
    for mut flame in &mut flames {
        let phase = time.elapsed_secs_wrapped() * 9.0 + flame.translation.x;
        flame.scale.y = 1.0 + 0.14 * phase.sin() + 0.1 * (phase * 2.3).sin();
        flame.rotation = Quat::from_rotation_y(phase / 5.0);
    }
}

/// Gives each soldier a figure, and poses it afresh after each order.
pub fn dress(
    mut soldiers: Query<(Entity, &Team, Ref<Soldier>, Option<&mut Puppet>), With<Health>>,
    mut tactics: Tactics,
    mut set: Set,
) {
    for (entity, &team, soldier, puppet) in &mut soldiers {
        let Some(unit) = tactics.unit(entity).filter(|_| soldier.is_changed() || puppet.is_none()) else { continue };
        let ranged = tactics.forecast(unit, unit, TORSO).ok().is_none_or(|mut forecast| is_ranged(&mut forecast));
        // A slower weapon is a longer one.
        let length = 0.25 * tactics.attack_points(unit, TORSO).unwrap_or(4).min(6) as f32;
        let (tool, strike) = if ranged { (Tool::Gun(length), Strike::Bullet) } else { (Tool::Hammer, Strike::Blow) };
        let (coat, hat) = if team == PLAYER {
            (rgb(0x5aa5dc), Hat::Helmet(rgb(0xa8d4ee)))
        } else {
            (rgb(0xd9503c), Hat::Crest(rgb(0xf2c14e)))
        };
        let person = Person { coat, skin: SKIN, hat, tool, girth: (0.7 + unit.health.max as f32 / 130.0).min(1.5) };
        let pose = match soldier.posture {
            Posture::Standing => Pose::STANDING,
            Posture::Crouching => Pose::KNEELING,
            Posture::Prone => Pose::LYING,
        };
        let (model, height) = (person.model(&pose), soldier.posture.height());
        let facing = if team == ENEMY { Vec3::NEG_X } else { Vec3::X };
        set.dress(entity, puppet, Costume { model, scale: 1.0, height, strike, facing });
    }
}
