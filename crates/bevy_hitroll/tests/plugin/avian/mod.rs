//! Avian's colliders and bodies, in an app that runs Avian too.

mod casts;
mod changes;
mod characters;
mod faults;
mod pushes;
mod solids;

use avian3d::prelude::*;
use bevy::{mesh::MeshPlugin, prelude::*};
use bevy_hitroll::prelude::*;

use crate::support::*;

const AHEAD: Vec3 = Vec3::NEG_Z;

/// The `hunt` preset and physics, with no gravity.
fn game(tick_hz: f64) -> Game {
    let physics = |app: &mut App| {
        app.add_plugins((TransformPlugin, AssetPlugin::default(), MeshPlugin, PhysicsPlugins::default()))
            .insert_resource(Gravity::ZERO);
    };
    Game::with((physics, HitrollPlugin::new("hunt")), tick_hz)
}

/// Two metres square, with its near face `distance` down -Z.
fn slab(distance: f32, thickness: f32) -> impl Bundle {
    (Collider::cuboid(2.0, 2.0, thickness), at(0.0, 0.0, -distance - thickness / 2.0))
}

fn wall(game: &mut Game, material: &str, distance: f32, thickness: f32) -> Entity {
    game.spawn((RigidBody::Static, slab(distance, thickness), Surface::new(material)))
}
