//! parry's `Bvh`, which is what Rapier queries, without Rapier's collider sets and dynamic dispatch.

use anyhow::Result;
use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{self, RayCast};
use parry3d::shape::{self, Cuboid, TriMesh};

use super::Side;
use crate::pilot::{Ray, Tick};
use crate::scene::body::Capsule;
use crate::scene::{Block, Mesh, Scene};

/// parry has its own version of glam.
fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn parry_ray(ray: &Ray) -> query::Ray {
    query::Ray::new(vector(ray.origin), vector(ray.direction))
}

fn parry_capsule(capsule: &Capsule) -> shape::Capsule {
    shape::Capsule::new(vector(capsule.ends[0]), vector(capsule.ends[1]), capsule.radius)
}

fn cast_at_capsules(capsules: &[Capsule], ray: &query::Ray, reach: f32) -> Option<f32> {
    capsules.iter().filter_map(|capsule| parry_capsule(capsule).cast_local_ray(ray, reach, true)).reduce(f32::min)
}

pub fn cast_at_body(capsules: &[Capsule], ray: &Ray) -> f32 {
    cast_at_capsules(capsules, &parry_ray(ray), ray.length).unwrap_or(f32::INFINITY)
}

/// What never moves, in a tree that is built once.
pub struct Level {
    blocks: Vec<(Pose, Cuboid)>,
    tree: Bvh,
    meshes: Vec<TriMesh>,
}

impl Level {
    pub fn new(blocks: &[Block], meshes: &[Mesh]) -> Result<Self> {
        let blocks: Vec<_> = blocks
            .iter()
            .map(|block| {
                let pose = Pose::from_parts(vector(block.centre), Rotation::from_array(block.rotation.to_array()));
                (pose, Cuboid::new(vector(block.size / 2.0)))
            })
            .collect();
        let bounds: Vec<_> = blocks.iter().map(|(pose, cuboid)| cuboid.aabb(pose)).collect();
        let meshes = meshes
            .iter()
            .map(|mesh| TriMesh::new(mesh.vertices.iter().copied().map(vector).collect(), mesh.triangles.clone()))
            .collect::<Result<_, _>>()?;
        Ok(Self { blocks, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), meshes })
    }

    pub fn follow(&mut self, tick: &Tick) {
        if let Some(wall) = tick.destroyed_wall {
            self.tree.remove(wall as u32);
        }
    }

    pub fn cast(&self, ray: &Ray) -> f32 {
        let line = parry_ray(ray);
        let block_hit = self.tree.cast_ray(&line, ray.length, |leaf, reach| {
            let (pose, cuboid) = &self.blocks[leaf as usize];
            cuboid.cast_ray(pose, &line, reach, true)
        });
        self.meshes.iter().fold(block_hit.map_or(f32::INFINITY, |(_, distance)| distance), |nearest, mesh| {
            mesh.cast_local_ray(&line, nearest.min(ray.length), true).unwrap_or(nearest)
        })
    }
}

/// The level's tree, and one of the actors that is refitted on every tick.
pub struct Parry {
    level: Level,
    capsules_per_leaf: usize,
    actors: Option<Bvh>,
    workspace: BvhWorkspace,
    distances: Vec<f32>,
}

impl Parry {
    pub fn new(scene: &Scene, capsules_per_leaf: usize) -> Result<Self> {
        Ok(Self {
            level: Level::new(&scene.walls, &scene.meshes)?,
            capsules_per_leaf,
            actors: None,
            workspace: BvhWorkspace::default(),
            distances: Vec::new(),
        })
    }
}

impl Side for Parry {
    fn run(&mut self, tick: &Tick) -> Result<()> {
        self.level.follow(tick);
        let (capsules, per_leaf) = (tick.capsules.as_flattened(), self.capsules_per_leaf);
        let bounds = capsules.chunks_exact(per_leaf).map(|leaf| {
            leaf.iter().fold(Aabb::new_invalid(), |bounds, capsule| bounds.merged(&parry_capsule(capsule).local_aabb()))
        });
        let actors =
            self.actors.get_or_insert_with(|| Bvh::from_iter(BvhBuildStrategy::Binned, bounds.clone().enumerate()));
        for (leaf, bounds) in bounds.enumerate() {
            actors.insert_or_update_partially(bounds, leaf as u32, 0.0);
        }
        actors.refit(&mut self.workspace);
        actors.optimize_incremental(&mut self.workspace);

        self.distances.clear();
        self.distances.extend(tick.rays.iter().map(|ray| {
            let wall = self.level.cast(ray);
            let line = parry_ray(ray);
            let actor = actors.cast_ray(&line, wall.min(ray.length), |leaf, reach| {
                cast_at_capsules(&capsules[leaf as usize * per_leaf..][..per_leaf], &line, reach)
            });
            actor.map_or(wall, |(_, distance)| distance)
        }));
        Ok(())
    }

    fn distances(&self, _tick: &Tick) -> Vec<f32> {
        self.distances.clone()
    }
}
