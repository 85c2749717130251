//! Clusters of multi-storey houses on open ground: uneven, tall, and shot through at every angle.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};

use super::body::{Limbs, Runner};
use super::{Block, Muzzles, Scene, Square, any_yaw, between, nearly_level, scaled, wall_material};

const STOREY: f32 = 3.0;
const HOUSE_SIDE: f32 = 9.0;
const PLOT_SIDE: f32 = 16.0;
const PLOTS_ACROSS: usize = 8;
const CLUSTER_SIDE: f32 = PLOT_SIDE * PLOTS_ACROSS as f32;

pub fn build(scale: f32, rng: &mut Rng) -> Scene {
    let land = Square::around_origin(1_000.0 * scale.sqrt());
    let walls = scaled(20_000, scale);
    let mut scene = Scene { limbs: Limbs::Animated, bullets: scaled(20_000, scale), ..Scene::empty() };
    scene.walls.push(Square { side: land.side + 2.0 * CLUSTER_SIDE, ..land }.ground());

    let mut clusters = Vec::new();
    let mut floors = Vec::new();
    while scene.walls.len() < walls {
        let cluster = Square { centre: land.point(rng), side: CLUSTER_SIDE };
        for plot in 0..PLOTS_ACROSS.pow(2) {
            let across = |index: usize| (index as f32 + 0.5) * PLOT_SIDE - CLUSTER_SIDE / 2.0;
            let centre = cluster.centre + Vec3::new(across(plot % PLOTS_ACROSS), 0.0, across(plot / PLOTS_ACROSS));
            let rotation = any_yaw(rng);
            if rng.u8(..16) == 0 {
                let size = Vec3::new(14.0, 2.0, 14.0);
                scene.ponds.push(Block { centre, rotation, size, material: "water" });
                continue;
            }
            for storey in 0..rng.u8(2..=5) {
                let floor = centre + Vec3::Y * STOREY * f32::from(storey);
                add_storey(&mut scene.walls, floor, rotation, rng);
                floors.push(floor);
            }
        }
        clusters.push(cluster);
    }
    scene.walls.truncate(walls);
    scene.runners = (0..scaled(500, scale))
        .map(|_| Runner::circling(floors[rng.usize(..floors.len())], between(rng, 2.5..4.0), rng))
        .collect();
    scene.muzzles = Muzzles::Town(clusters);
    scene
}

/// Three panels a side, the middle one under a window, and a ceiling.
fn add_storey(walls: &mut Vec<Block>, floor: Vec3, house: Quat, rng: &mut Rng) {
    let material = wall_material(rng);
    let thickness = between(rng, 0.04..0.4);
    let width = HOUSE_SIDE / 3.0;
    for side in 0..4 {
        let rotation = house * Quat::from_rotation_y(side as f32 * TAU / 4.0);
        for (along, height) in [(-width, STOREY), (0.0, 1.0), (width, STOREY)] {
            walls.push(Block {
                centre: floor + rotation * Vec3::new(along, height / 2.0, HOUSE_SIDE / 2.0),
                rotation,
                size: Vec3::new(width, height, thickness),
                material,
            });
        }
    }
    walls.push(Block {
        centre: floor + Vec3::Y * (STOREY - 0.04),
        rotation: house,
        size: Vec3::new(HOUSE_SIDE, 0.08, HOUSE_SIDE),
        material: "wood",
    });
}

/// From the lower storeys of a cluster's middle. Every other shot is steep, and few of those climb:
/// a bullet in the open sky costs nothing and lives long, so it would crowd out the others.
pub fn aim(cluster: Square, rng: &mut Rng) -> (Vec3, Vec3) {
    let height = STOREY * f32::from(rng.u8(..3)) + between(rng, 0.5..2.0);
    let direction = if rng.bool() {
        nearly_level(rng)
    } else {
        any_yaw(rng) * Quat::from_rotation_x(between(rng, -70.0..10.0).to_radians()) * Vec3::NEG_Z
    };
    (Square { side: cluster.side * 0.6, ..cluster }.point(rng) + Vec3::Y * height, direction)
}
