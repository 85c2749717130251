//! Flat fields of scattered walls: the four plain scenes, and the variations on `battle`.

use fastrand::Rng;
use glam::Vec3;

use super::body::Runner;
use super::{Block, Muzzles, Scene, SceneKind, Square, any_yaw, between, scaled, wall_material};

const WORLD_SIDE: f32 = 10_000.0;

pub fn build(kind: SceneKind, scale: f32, rng: &mut Rng) -> Scene {
    let (side, walls, actors, bullets) = match kind {
        SceneKind::Duel => (60.0, 200, 12, 200),
        SceneKind::Match => (400.0, 5_000, 100, 2_000),
        SceneKind::Storm => (800.0, 20_000, 2_000, 100_000),
        SceneKind::OneRoom => (30.0, 28, 1_000, 20_000),
        _ => (400.0, 5_000, 1_000, 20_000),
    };
    let side = side * scale.sqrt();
    let fields = match kind {
        SceneKind::WideWorld => far_apart(side),
        _ => vec![Square::around_origin(side)],
    };
    let mut sites = fields.iter().cycle();
    let mut scene = Scene { bullets: scaled(bullets, scale), ..Scene::empty() };
    for field in sites.by_ref().take(scaled(walls, scale)) {
        scene.walls.push(wall(field.point(rng), rng));
    }
    for field in sites.take(scaled(actors, scale)) {
        scene.runners.push(Runner::passing(field.point(rng), 4.0..10.0, rng));
    }
    let scattered = 0..scene.walls.len();
    scene.walls.extend(fields.iter().flat_map(|field| field.fence()));
    scene.muzzles = Muzzles::Fields(fields);

    match kind {
        SceneKind::Rewind => scene.runners.iter_mut().for_each(|runner| runner.lag = rng.f64() * 0.25),
        SceneKind::OneSpot => scene.muzzles = Muzzles::Spot(Vec3::Y * 1.3),
        SceneKind::HugeGround => scene.walls.push(Square::around_origin(WORLD_SIDE).ground()),
        SceneKind::Demolition => scene.doomed = scattered,
        _ => {}
    }
    scene
}

/// Sixteen fields that together have the area of one of this side.
fn far_apart(side: f32) -> Vec<Square> {
    let across = |index: u8| (f32::from(index) / 3.0 - 0.5) * WORLD_SIDE;
    (0..16)
        .map(|site| Square { centre: Vec3::new(across(site % 4), 0.0, across(site / 4)), side: side / 4.0 })
        .collect()
}

fn wall(foot: Vec3, rng: &mut Rng) -> Block {
    let size = Vec3::new(between(rng, 0.6..4.0), between(rng, 0.8..3.0), between(rng, 0.04..0.4));
    Block { centre: foot + Vec3::Y * size.y / 2.0, rotation: any_yaw(rng), size, material: wall_material(rng) }
}
