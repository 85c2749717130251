//! Solids and hitboxes from Bevy's meshes.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshPlugin, PrimitiveTopology, skinning::SkinnedMesh},
    prelude::*,
};
use bevy_hitroll::prelude::*;

use crate::{
    levels::{Kit, impacts_from, level_tests, mesh_of, struck_ahead, thickness_ahead},
    support::*,
};

const MESHES: Kit = Kit {
    game,
    shape: |game, entity, mesh| {
        let handle = assets(game).add(mesh);
        game.entity(entity).insert((Mesh3d(handle), SolidMeshes));
    },
};

level_tests!(MESHES);

fn game(tick_hz: f64) -> Game {
    Game::with((AssetPlugin::default(), MeshPlugin, HitrollPlugin::new("hunt")), tick_hz)
}

fn assets(game: &mut Game) -> Mut<'_, Assets<Mesh>> {
    game.world_mut().resource_mut()
}

fn slab(thickness: f32) -> Mesh {
    Cuboid::new(2.0, 2.0, thickness).into()
}

/// A grandchild of a scene root of wood.
fn show(game: &mut Game, mesh: &Handle<Mesh>) -> Entity {
    let root = game.spawn((SolidMeshes, Surface::new("wood"), Transform::default()));
    let node = game.spawn((at(0.0, 0.0, -5.0), ChildOf(root)));
    game.spawn((Mesh3d(mesh.clone()), ChildOf(node)))
}

#[test]
fn only_meshes_below_the_marker_are_solid() {
    let mut game = game(64.0);
    let mesh = assets(&mut game).add(slab(0.1));
    game.spawn((Mesh3d(mesh.clone()), at(0.0, 0.0, -2.0)));
    let wall = show(&mut game, &mesh);
    assert_eq!(struck_ahead(&mut game), [wall]);
    let root = game.world_mut().query_filtered::<Entity, With<SolidMeshes>>().single(game.world()).unwrap();
    game.entity(root).remove::<SolidMeshes>();
    assert_eq!(struck_ahead(&mut game), []);
    game.entity(root).insert(SolidMeshes);
    assert_eq!(struck_ahead(&mut game), [wall]);
    game.entity(wall).remove::<Mesh3d>();
    assert_eq!(struck_ahead(&mut game), []);
    assert_eq!(game.take::<SetupError>(), []);
}

#[test]
fn bevys_own_primitives_are_closed_despite_their_seams() {
    let primitives: [(Mesh, f64); 7] = [
        (Sphere::new(0.2).into(), 0.4),
        (Sphere::new(0.2).mesh().uv(32, 18), 0.4),
        (Cylinder::new(0.2, 1.0).into(), 0.4),
        (Capsule3d::new(0.2, 1.0).into(), 0.4),
        (Cone::new(0.4, 1.0).into(), 0.4),
        (Torus::new(0.3, 0.5).into(), 0.4),
        (slab(0.4).with_duplicated_vertices(), 0.4),
    ];
    let mut game = game(64.0);
    for (index, (mesh, thickness)) in primitives.into_iter().enumerate() {
        let mesh = assets(&mut game).add(mesh);
        let solid = show(&mut game, &mesh);
        let found = thickness_ahead(&mut game);
        assert_eq!(game.take::<SetupError>(), [], "primitive {index}");
        assert_near(found, thickness, 0.005);
        game.entity(solid).despawn();
    }
}

#[test]
fn strips_are_read_with_their_restarts() {
    let mut game = game(64.0);
    let quad = |z| [[-1.0, -1.0, z], [1.0, -1.0, z], [-1.0, 1.0, z], [1.0, 1.0, z]];
    let strips = Mesh::new(PrimitiveTopology::TriangleStrip, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, [quad(0.0), quad(-1.0)].concat())
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]));
    let mesh = assets(&mut game).add(strips);
    let sheets = show(&mut game, &mesh);
    game.entity(sheets).insert(Thickness(0.01));
    let distances: Vec<_> = impacts_from(&mut game, Vec3::X * 0.5).iter().map(|impact| impact.distance).collect();
    assert_eq!(distances, [5.0, 6.0]);
}

#[test]
fn a_mesh_is_followed_as_it_loads_changes_and_is_swapped() {
    let mut game = game(20.0);
    let mesh = assets(&mut game).reserve_handle();
    let wall = show(&mut game, &mesh);
    assert_eq!(struck_ahead(&mut game), []);
    assets(&mut game).insert(&mesh, slab(0.1)).unwrap();
    game.tick();
    assert_near(thickness_ahead(&mut game), 0.1, 1e-4);
    assets(&mut game).get_mut(&mesh).unwrap().scale_by(Vec3::splat(2.0));
    game.tick();
    assert_near(thickness_ahead(&mut game), 0.2, 1e-4);
    assets(&mut game).remove(&mesh);
    game.tick();
    game.entity(wall).insert(Surface::new("flesh"));
    assert_near(thickness_ahead(&mut game), 0.2, 1e-4);
    assets(&mut game).insert(&mesh, slab(0.3)).unwrap();
    game.tick();
    assert_near(thickness_ahead(&mut game), 0.3, 1e-4);
    game.get_mut::<Mesh3d>(wall).0 = assets(&mut game).add(slab(0.4));
    assert_near(thickness_ahead(&mut game), 0.4, 1e-4);
    assert_eq!(game.take::<SetupError>(), []);
}

#[test]
fn a_mesh_that_is_only_for_the_renderer_is_read_before_it_goes() {
    let mut game = game(20.0);
    let mut fleeting = slab(0.1);
    fleeting.asset_usage = RenderAssetUsages::RENDER_WORLD;
    let (early, late) = (assets(&mut game).add(fleeting.clone()), assets(&mut game).add(fleeting));
    show(&mut game, &early);
    // A frame with no tick, at whose end the renderer takes the vertices.
    game.frame(game.tick_length() / 10);
    for mesh in [&early, &late] {
        assets(&mut game).get_mut(mesh).unwrap().take_gpu_data().unwrap();
    }
    game.tick();
    assert_near(thickness_ahead(&mut game), 0.1, 1e-4);
    assert_eq!(game.take::<SetupError>(), []);

    show(&mut game, &late);
    game.tick();
    assert_says(game.one::<SetupError>().message, "`RenderAssetUsages::MAIN_WORLD`");
}

#[test]
fn instances_share_one_shape_which_is_freed_with_the_asset() {
    let mut game = game(20.0);
    let mesh = assets(&mut game).add(slab(0.1));
    let first = show(&mut game, &mesh);
    game.tick();
    let shape = Arc::downgrade(&mesh_of(&game, first));
    let second = show(&mut game, &mesh);
    game.entity(second).insert((Thickness(0.5), Transform::from_scale(Vec3::new(-1.0, 2.0, 3.0))));
    game.run_for(0.2);
    assert!([first, second].iter().all(|&entity| Arc::as_ptr(&mesh_of(&game, entity)) == shape.as_ptr()));

    drop(mesh);
    [first, second].into_iter().for_each(|entity| game.entity(entity).despawn());
    game.run_for(0.5);
    assert_eq!(shape.strong_count(), 0);
}

#[test]
fn a_mesh_that_cannot_be_met_is_reported_with_the_cause() {
    let mut game = game(64.0);
    let of = |topology, z: f32| {
        let positions = vec![[0.0, 0.0, z], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        Mesh::new(topology, default()).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    };
    for (mesh, cause) in [
        (of(PrimitiveTopology::LineStrip, 0.0), "it is a `LineStrip`"),
        (of(PrimitiveTopology::TriangleList, f32::NAN), "NaN"),
        (of(PrimitiveTopology::TriangleList, 0.0).with_inserted_indices(Indices::U32(vec![0, 1, 9])), "index"),
        (Mesh::new(PrimitiveTopology::TriangleList, default()), "no positions"),
    ] {
        let mesh = assets(&mut game).add(mesh);
        show(&mut game, &mesh);
        game.run_for(0.1);
        assert_says(game.one::<SetupError>().message, cause);
    }

    let mesh = assets(&mut game).add(slab(0.1));
    let skin = show(&mut game, &mesh);
    game.entity(skin).insert(SkinnedMesh::default());
    game.tick();
    assert_says(game.one::<SetupError>().message, "skinned");
}
