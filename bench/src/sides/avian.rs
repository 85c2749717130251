//! Avian's `SpatialQuery`. Only the casts are timed: its trees come free with the physics step.

use std::time::Duration;

use anyhow::{Result, anyhow};
use avian3d::collider_tree::{ColliderTreeOptimization, TreeOptimizationMode};
use avian3d::physics_transform::PhysicsTransformConfig;
use avian3d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use super::Side;
use crate::pilot::{Ray, Tick};
use crate::scene::body::PARTS;
use crate::scene::{Scene, TICK_SECONDS};

pub const WALLS: LayerMask = LayerMask(1);
pub const HITBOXES: LayerMask = LayerMask(2);

/// A headless app in which every update after the first is one fixed tick.
pub fn ticking_app() -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(Time::<Fixed>::from_seconds(TICK_SECONDS))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(TICK_SECONDS)));
    app
}

/// A scene as colliders, with trees that are rebuilt in full on every tick, for the fastest casts.
pub struct Colliders {
    pub app: App,
    pub hitboxes: Vec<Entity>,
}

impl Colliders {
    pub fn new(scene: &Scene, plugins: impl FnOnce(&mut App)) -> Self {
        let mut app = ticking_app();
        // Nothing here collides, so the search for pairs would only lengthen the run.
        app.add_plugins((TransformPlugin, PhysicsPlugins::default().build().disable::<BvhBroadPhasePlugin>()))
            .insert_resource(PhysicsTransformConfig {
                propagate_before_physics: false,
                transform_to_position: false,
                position_to_transform: false,
                transform_to_collider_scale: false,
            })
            .insert_resource(ColliderTreeOptimization {
                optimization_mode: TreeOptimizationMode::FullRebuild,
                optimize_in_place: true,
                use_compute_task: false,
            });
        plugins(&mut app);
        app.finish();

        let world = app.world_mut();
        let fixed = (RigidBody::Static, CollisionLayers::new(WALLS, LayerMask::NONE));
        for wall in &scene.walls {
            let collider = Collider::cuboid(wall.size.x, wall.size.y, wall.size.z);
            world.spawn((fixed, collider, Position(wall.centre), Rotation(wall.rotation)));
        }
        for mesh in &scene.meshes {
            world.spawn((fixed, Collider::trimesh(mesh.vertices.clone(), mesh.triangles.clone())));
        }
        // Clones of a collider share its shape, which keeps the casts in the cache.
        let shapes = PARTS.each_ref().map(|part| Collider::capsule(part.radius, part.length));
        let layers = CollisionLayers::new(HITBOXES, LayerMask::NONE);
        let mut hitboxes = Vec::new();
        for runner in &scene.runners {
            let position = Position(runner.root(0.0).translation);
            for shape in &shapes {
                hitboxes.push(world.spawn((shape.clone(), layers, position, Rotation::IDENTITY)).id());
            }
        }
        app.update();
        Self { app, hitboxes }
    }

    pub fn step(&mut self, tick: &Tick) {
        let poses = tick.roots.iter().zip(&tick.parts).flat_map(|(root, parts)| parts.iter().map(|part| *root * *part));
        for (&hitbox, pose) in self.hitboxes.iter().zip(poses) {
            self.app.world_mut().entity_mut(hitbox).insert((Position(pose.translation), Rotation(pose.rotation)));
        }
        self.app.update();
    }
}

pub fn cast(query: &SpatialQuery, ray: &Ray, filter: &SpatialQueryFilter) -> f32 {
    query
        .cast_ray(ray.origin, Dir3::new_unchecked(ray.direction), ray.length, true, filter)
        .map_or(f32::INFINITY, |hit| hit.distance)
}

pub struct Avian {
    colliders: Colliders,
    query: SystemState<SpatialQuery<'static, 'static>>,
    distances: Vec<f32>,
}

impl Avian {
    pub fn new(scene: &Scene) -> Self {
        let mut colliders = Colliders::new(scene, |_| {});
        Self { query: SystemState::new(colliders.app.world_mut()), colliders, distances: Vec::new() }
    }
}

impl Side for Avian {
    fn prepare(&mut self, tick: &Tick) -> Result<()> {
        self.colliders.step(tick);
        Ok(())
    }

    fn run(&mut self, tick: &Tick) -> Result<()> {
        let query = self.query.get(self.colliders.app.world()).map_err(|error| anyhow!("{error}"))?;
        let filter = SpatialQueryFilter::default();
        self.distances.clear();
        self.distances.extend(tick.rays.iter().map(|ray| cast(&query, ray, &filter)));
        Ok(())
    }

    fn distances(&self, _tick: &Tick) -> Vec<f32> {
        self.distances.clone()
    }
}
