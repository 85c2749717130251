//! A level of triangles: rolling ground in one open mesh, and tree trunks in one of many shells.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{Quat, Vec3};

use super::body::Runner;
use super::{Mesh, Muzzles, Scene, Square, between, scaled};

const SEGMENTS: u32 = 9;
const RINGS: u32 = 4;

/// At full scale, 320,000 triangles of ground and 2,500 trunks of 72.
pub fn build(scale: f32, rng: &mut Rng) -> Scene {
    let cells = scaled(400, scale.sqrt()) as u32;
    let land = Square::around_origin(cells as f32);
    let runners =
        (0..scaled(100, scale)).map(|_| Runner::passing(on_ground(land.point(rng)), 4.0..10.0, rng)).collect();
    Scene {
        walls: land.fence().collect(),
        meshes: vec![ground(cells), trunks(land, rng)],
        runners,
        bullets: scaled(20_000, scale),
        muzzles: Muzzles::Terrain(land),
        ..Scene::empty()
    }
}

pub fn on_ground(point: Vec3) -> Vec3 {
    let hills = 0.9 * (point.x / 23.0).sin() * (point.z / 31.0).cos();
    let bumps = 0.1 * (point.x / 2.0 + point.z / 3.0).sin();
    point.with_y(hills + bumps)
}

fn ground(cells: u32) -> Mesh {
    let stride = cells + 1;
    let across = |index: u32| index as f32 - cells as f32 / 2.0;
    let vertices = (0..stride * stride)
        .map(|index| on_ground(Vec3::new(across(index % stride), 0.0, across(index / stride))))
        .collect();
    let triangles = (0..cells * cells)
        .map(|cell| cell / cells * stride + cell % cells)
        .flat_map(|corner| quad([corner, corner + stride, corner + stride + 1, corner + 1]))
        .collect();
    Mesh { vertices, triangles, thickness: Some(1.0), material: "stone" }
}

/// One trunk to each plot of 8 m, so that no two shells cross.
fn trunks(land: Square, rng: &mut Rng) -> Mesh {
    let mut mesh = Mesh { vertices: Vec::new(), triangles: Vec::new(), thickness: None, material: "wood" };
    let plots = (land.side / 8.0) as u32;
    let across = |index: u32| (index as f32 + 0.5) * 8.0 - land.side / 2.0;
    for plot in 0..plots * plots {
        let centre = Vec3::new(across(plot % plots), 0.0, across(plot / plots));
        let foot = on_ground(Square { centre, side: 5.0 }.point(rng));
        add_trunk(&mut mesh, foot + Vec3::Y * 1.5, rng);
    }
    mesh
}

/// A knobbly, upright ellipsoid, wound to face outward.
fn add_trunk(mesh: &mut Mesh, centre: Vec3, rng: &mut Rng) {
    let half_height = between(rng, 2.0..4.0);
    let girth = between(rng, 0.15..1.2);
    let top = mesh.vertices.len() as u32;
    let bottom = top + 1;
    mesh.vertices.extend([centre + Vec3::Y * half_height, centre - Vec3::Y * half_height]);
    for ring in 1..=RINGS {
        let (width, height) = (PI * ring as f32 / (RINGS + 1) as f32).sin_cos();
        for segment in 0..SEGMENTS {
            let offset = Vec3::new(width * girth * between(rng, 0.85..1.15), height * half_height, 0.0);
            mesh.vertices.push(centre + Quat::from_rotation_y(TAU * segment as f32 / SEGMENTS as f32) * offset);
        }
    }
    let at = |ring: u32, segment: u32| top + 2 + ring * SEGMENTS + segment % SEGMENTS;
    for segment in 0..SEGMENTS {
        let next = segment + 1;
        mesh.triangles.push([top, at(0, segment), at(0, next)]);
        mesh.triangles.push([bottom, at(RINGS - 1, next), at(RINGS - 1, segment)]);
        for ring in 1..RINGS {
            mesh.triangles.extend(quad([at(ring - 1, segment), at(ring, segment), at(ring, next), at(ring - 1, next)]));
        }
    }
}

fn quad([a, b, c, d]: [u32; 4]) -> [[u32; 3]; 2] {
    [[a, b, c], [a, c, d]]
}
