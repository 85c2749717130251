//! Embree 4: the level in a tree of the highest quality, and the actors in one rebuilt each tick.

mod api;
mod device;

use anyhow::Result;
use glam::{Affine3A, Vec3};
use hitroll_ballistics::Pose;

use super::Side;
use crate::pilot::Tick;
use crate::scene::body::{self, Capsule, PART_COUNT};
use crate::scene::{Block, Scene};
pub use api::Api;
use device::{Buffer, Device, Geometry, Tree};

#[derive(Clone, Copy)]
pub enum Bodies {
    /// Every hitbox is a round curve of its own.
    Curves,
    /// Every actor is an instance of one body, which rules out animation.
    Instances,
}

pub struct Embree {
    device: Device,
    level: Tree,
    actors: Tree,
    bodies: Bodies,
    moving: (Geometry, Buffer),
    distances: Vec<f32>,
}

impl Embree {
    pub fn new(api: &'static Api, scene: &Scene, bodies: Bodies) -> Result<Self> {
        let mut device = Device::new(api)?;
        let level = build_level(&mut device, scene)?;
        let actors = device.dynamic_tree();
        let body = body::capsules(Pose::IDENTITY, &body::striding(0.0));
        let count = scene.runners.len();
        let moving = match bodies {
            Bodies::Curves => add_curves(&device, actors, &vec![body; count])?,
            Bodies::Instances => {
                let original = device.static_tree();
                let (curves, _) = add_curves(&device, original, &[body])?;
                device.commit(original, &[curves])?;
                let instances = device.geometry(actors, api::GEOMETRY_INSTANCE_ARRAY)?;
                device.instance(instances, original);
                let transforms = vec![transform(&Pose::IDENTITY); count];
                (instances, device.buffer(instances, api::COLUMN_MAJOR_TRANSFORMS, &transforms)?)
            }
        };
        Ok(Self { device, level, actors, bodies, moving, distances: Vec::new() })
    }
}

impl Side for Embree {
    fn run(&mut self, tick: &Tick) -> Result<()> {
        let (geometry, buffer) = self.moving;
        match self.bodies {
            Bodies::Curves => self.device.write(buffer, control_points(&tick.capsules)),
            Bodies::Instances => self.device.write(buffer, tick.roots.iter().map(transform)),
        }
        self.device.commit(self.actors, &[geometry])?;
        self.distances.clear();
        self.distances.extend(tick.rays.iter().map(|ray| self.device.cast([self.level, self.actors], ray)));
        Ok(())
    }

    fn distances(&self, _tick: &Tick) -> Vec<f32> {
        self.distances.clone()
    }
}

fn build_level(device: &mut Device, scene: &Scene) -> Result<Tree> {
    const FACES: [[u32; 4]; 6] = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let tree = device.static_tree();
    let corners: Vec<_> = scene.walls.iter().flat_map(corners).collect();
    let quads: Vec<_> =
        (0..scene.walls.len() as u32).flat_map(|wall| FACES.map(|face| face.map(|corner| wall * 8 + corner))).collect();
    let walls = device.geometry(tree, api::GEOMETRY_QUAD)?;
    device.buffer(walls, api::POINTS, &corners)?;
    device.buffer(walls, api::QUADS, &quads)?;
    let mut geometries = vec![walls];
    for mesh in &scene.meshes {
        let geometry = device.geometry(tree, api::GEOMETRY_TRIANGLE)?;
        device.buffer(geometry, api::POINTS, &mesh.vertices)?;
        device.buffer(geometry, api::TRIANGLES, &mesh.triangles)?;
        geometries.push(geometry);
    }
    device.commit(tree, &geometries)?;
    Ok(tree)
}

fn corners(block: &Block) -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        let signs = Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }));
        block.centre + block.rotation * (signs * block.size)
    })
}

fn add_curves(device: &Device, tree: Tree, bodies: &[[Capsule; PART_COUNT]]) -> Result<(Geometry, Buffer)> {
    let points: Vec<_> = control_points(bodies).collect();
    let starts: Vec<_> = (0..points.len() as u32).step_by(2).collect();
    let curves = device.geometry(tree, api::GEOMETRY_ROUND_LINEAR_CURVE)?;
    device.buffer(curves, api::CURVE_STARTS, &starts)?;
    Ok((curves, device.buffer(curves, api::POINTS_WITH_RADII, &points)?))
}

fn control_points(bodies: &[[Capsule; PART_COUNT]]) -> impl Iterator<Item = [f32; 4]> {
    bodies.as_flattened().iter().flat_map(|capsule| capsule.ends.map(|end| end.extend(capsule.radius).to_array()))
}

fn transform(pose: &Pose) -> [f32; 12] {
    Affine3A::from_rotation_translation(pose.rotation, pose.translation).to_cols_array()
}
