//! The meshes and the light.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_hitroll::prelude::*;

use crate::{
    fort::{
        level::{Fighter, Fort, Sector},
        round::Siege,
        volley::Field,
    },
    model::{Model, Shape::*},
    rolled::{
        PLAYER,
        board::{Board, Terrain, Tile, neighbours},
        view::{
            figure::{Hat, Person, Pose, SKIN, Tool},
            overhead::Overhead,
            props::{platform, rgb, scatter, shade, strewn},
            puppet::{Puppet, Strike},
            set::{Costume, Set, Sky},
        },
    },
};

/// Of a fighter, in tiles.
pub const HEIGHT: f32 = 1.35;

const SUN: Sky = Sky {
    from: vec3(-7.0, 8.0, 4.0),
    color: rgb(0xffe2b8),
    lux: 3200.0,
    shade: rgb(0xb9c6ee),
    shade_brightness: 330.0,
    backdrop: SAND,
};
const SAND: Color32 = rgb(0xbf9664);
const TIMBER: Color32 = rgb(0x7d5634);
const POLE: f32 = 4.2;

#[derive(Component)]
pub struct Banner;

pub fn build(board: Res<Board<Sector>>, mut set: Set) {
    let size = board.size();
    let mut model = Model::default();
    model.add(Plate, shade(SAND, 0.9), [0.0, -0.02, 0.0], [400.0, 1.0, 400.0]);
    // Boulders beyond the edge of the field.
    for index in 0..150 {
        let random = |salt| scatter([index, 1], salt);
        let at = vec2(random(0) - 0.5, random(1) - 0.5) * (size + 30.0);
        if (at.abs() - size / 2.0).max_element() > 1.8 {
            let bulk = vec3(1.0 + random(2), 0.6 + random(3), 1.0 + random(4)) * (0.4 + 1.3 * random(5));
            model.add(Ball, shade(rgb(0xb07450), 0.85 + 0.25 * random(6)), [at.x, 0.0, at.y], bulk);
        }
    }
    for (tile, sector) in board.tiles() {
        let floor = match sector {
            Sector::Desert | Sector::Rock => SAND,
            Sector::Flag => rgb(0xa8a396),
            _ => rgb(0x9c7c56),
        };
        model.add(Plate, shade(floor, 0.97 + 0.06 * scatter(tile, 0)), board.position(tile).with_y(0.0), Vec3::ONE);
        furnish(&mut model, &board, tile, sector);
    }
    let flags: Vec<_> = board.all(Sector::Flag).map(|tile| board.position(tile)).collect();
    let foot = flags.iter().sum::<Vec3>() / flags.len() as f32;
    model.span(Drum, rgb(0xe8e0cc), foot, foot + Vec3::Y * POLE, 0.1);
    set.open(&SUN, Overhead::new(vec2(size.x + 3.0, size.y * 0.8 + 5.0), vec3(0.0, 0.0, -0.2), 50.0), model);

    let mut banner = Model::default();
    banner.sail(rgb(0x2f74c8), [Vec3::ZERO, vec3(0.0, -1.1, 0.0), vec3(1.8, -0.55, 0.0)]);
    let banner = set.studio.glowing(banner);
    set.spawn((Banner, banner, Transform::from_translation(foot + Vec3::Y * POLE)));
}

fn furnish(model: &mut Model, board: &Board<Sector>, tile: Tile, sector: Sector) {
    let (base, height) = (board.position(tile).with_y(0.0), sector.height());
    let up = |metres: f32| base + Vec3::Y * metres;
    let offset = strewn(tile);
    match sector {
        Sector::Desert if scatter(tile, 2) < 0.06 => {
            _ = model.add(Cone, rgb(0x8c8a48), up(0.1) + offset, [0.3, 0.24, 0.3])
        }
        Sector::Desert if scatter(tile, 2) < 0.13 => {
            _ = model.add(Ball, shade(SAND, 0.8), base + offset, [0.22, 0.12, 0.18])
        }
        Sector::Desert | Sector::Yard | Sector::Flag => {}
        Sector::Rock if scatter(tile, 2) < 0.5 => {
            let green = rgb(0x5d8a4a);
            model.span(Drum, green, base, up(1.6), 0.3);
            for (side, y) in [(-0.38, 0.6), (0.38, 0.85)] {
                model.span(Drum, green, up(y), up(y) + Vec3::X * side, 0.18);
                model.span(Drum, green, up(y - 0.08) + Vec3::X * side, up(y + 0.5) + Vec3::X * side, 0.19);
            }
        }
        Sector::Rock => {
            _ = model.add(Ball, rgb(0xa5684a), up(0.15), [1.05, 0.95, 0.9]).add(
                Ball,
                rgb(0x94593e),
                base + offset,
                [0.7, 0.6, 0.7],
            )
        }
        Sector::Cot => {
            model.add(Block, rgb(0xeee7d5), up(0.01), [0.8, 0.02, 0.92]);
            model.add(Block, rgb(0xc83c30), up(0.015), [0.5, 0.02, 0.15]).add(
                Block,
                rgb(0xc83c30),
                up(0.015),
                [0.15, 0.02, 0.5],
            );
        }
        Sector::Wall | Sector::Tower => {
            let planks = if sector == Sector::Tower { rgb(0xcdb68c) } else { rgb(0x9c8a70) };
            platform(model, tile, up(height), shade(TIMBER, 0.75), planks);
            // Sharpened logs line every side that faces the desert.
            for outside in neighbours(tile).take(4).filter(|&next| !board.get(next).is_some_and(Sector::is_fort)) {
                let out = (board.position(outside) - base).with_y(0.0);
                for log in 0..4 {
                    let foot = base + out * 0.52 + out.cross(Vec3::Y) * (log as f32 - 1.5) / 4.0;
                    let top = foot + Vec3::Y * (height + 0.08 + 0.14 * scatter(outside, log));
                    let color = shade(TIMBER, 0.9 + 0.35 * scatter(tile, log));
                    model.span(Block, color, foot, top, 0.23).span(
                        Cone,
                        shade(color, 1.3),
                        top,
                        top + Vec3::Y * 0.25,
                        0.28,
                    );
                }
            }
        }
    }
}

pub fn dress(newcomers: Query<(), (With<Fighter>, Without<Puppet>)>, mut field: Field, mut set: Set) {
    if newcomers.is_empty() {
        return;
    }
    for unit in field.units().into_iter().filter(|unit| newcomers.contains(unit.entity)) {
        // A look for each kind of actor, read from its figures: the tough are broad, and the far-shooting carry long guns.
        let on_ground = field.board.all(Sector::Flag).next().map_or(unit, |tile| unit.moved(tile));
        let (reach, swift) = (field.figure(on_ground, "reach"), field.figure(unit, "advance") > 2.0);
        let (coat, hat) = match (unit.team, reach > 8.0, swift) {
            (PLAYER, true, _) => (rgb(0x2f62b4), rgb(0xf0ead8)),
            (PLAYER, false, _) => (rgb(0x2f62b4), rgb(0x4f8fe0)),
            (_, _, true) => (rgb(0x8f2420), rgb(0x24201f)),
            _ => (rgb(0xb8362a), rgb(0xc2482f)),
        };
        let girth = (0.85 + unit.health.max as f32 / 2000.0).min(1.5);
        let person = Person { coat, skin: SKIN, hat: Hat::Brim(hat), tool: Tool::Gun((reach / 7.0).min(1.4)), girth };
        let outward = field.board.position(unit.fighter.tile).with_y(0.0).normalize_or(Vec3::Z);
        let facing = if unit.team == PLAYER { outward } else { -outward };
        let model = person.model(&Pose::STANDING);
        set.dress(
            unit.entity,
            None,
            Costume { model, scale: HEIGHT / 1.65, height: HEIGHT, strike: Strike::Bullet, facing },
        );
    }
}

/// The fallen fade, so that the living can be told from them at a glance.
pub fn bury(mut fallen: Query<&mut Transform, (With<Fighter>, With<Dead>)>, time: Res<Time>) {
    for mut body in fallen.iter_mut().filter(|body| body.scale.x > 0.01) {
        let pace = if body.scale.x > 0.9 { 0.04 } else { 1.2 };
        body.scale = Vec3::splat((body.scale.x - pace * time.delta_secs()).max(0.001));
    }
}

pub fn lower_flag(
    mut banner: Single<&mut Transform, With<Banner>>,
    siege: Res<Siege>,
    fort: Res<Fort>,
    time: Res<Time>,
) {
    let height = POLE.lerp(1.2, (siege.hauled as f32 / fort.flag_notches as f32).min(1.0));
    banner.translation.y.smooth_nudge(&height, 3.0, time.delta_secs());
    banner.rotation = Quat::from_rotation_y(0.25 * (time.elapsed_secs_wrapped() * 2.0).sin());
}
