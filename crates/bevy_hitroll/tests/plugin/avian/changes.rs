use std::sync::Arc;

use avian3d::parry::shape::SharedShape;

use super::*;
use crate::levels::{impacts_from, mesh_of, struck_ahead, thickness_ahead};

#[test]
fn a_collider_is_followed_as_it_is_replaced_edited_scaled_and_moved() {
    let mut game = game(64.0);
    let wall = wall(&mut game, "wood", 5.0, 0.1);
    assert_near(thickness_ahead(&mut game), 0.1, 1e-4);
    game.entity(wall).insert(Collider::sphere(0.1));
    assert_near(thickness_ahead(&mut game), 0.2, 1e-4);
    game.get_mut::<Collider>(wall).set_shape(SharedShape::round_cuboid(0.1, 0.1, 0.1, 0.05));
    assert_near(thickness_ahead(&mut game), 0.3, 1e-4);
    game.get_mut::<Transform>(wall).scale.z = 2.0;
    game.tick();
    assert_near(thickness_ahead(&mut game), 0.5, 1e-4);
    game.get_mut::<Position>(wall).x = 3.0;
    game.tick();
    assert_eq!(struck_ahead(&mut game), []);
    assert_eq!(impacts_from(&mut game, Vec3::X * 3.0).len(), 1);
}

#[test]
fn voxels_that_are_dug_out_in_place_are_gone() {
    let mut game = game(64.0);
    let cells = [0, 1, 2].map(|z| IVec3::new(0, 0, z));
    let rock = game.spawn((Collider::voxels(Vec3::splat(0.1), &cells), Surface::new("wood"), at(-0.05, -0.04, -5.0)));
    for (cell, left) in cells.into_iter().zip([0.2, 0.1, 0.0]) {
        game.tick();
        game.get_mut::<Collider>(rock).shape_mut().make_mut().as_voxels_mut().unwrap().set_voxel(cell, false);
        assert_near(thickness_ahead(&mut game), left, 1e-4);
    }
    assert_eq!(game.take::<SetupError>(), []);
}

#[test]
fn a_collider_comes_and_goes_even_between_ticks() {
    fn toggle(game: &mut Game, wall: Entity, off: impl Component + Clone) {
        fn remove<C: Component>(game: &mut Game, wall: Entity, _: C) {
            game.entity(wall).remove::<C>();
        }
        game.entity(wall).insert(off.clone());
        assert_eq!(struck_ahead(game), []);
        remove(game, wall, off);
        // Bevy forgets a removal after two frames, and none of these has a tick.
        (0..5).for_each(|_| game.frame(game.tick_length() / 10));
        assert_eq!(struck_ahead(game), [wall]);
    }
    let mut game = game(20.0);
    let wall = wall(&mut game, "stone", 5.0, 0.1);
    game.tick();
    toggle(&mut game, wall, ColliderDisabled);
    toggle(&mut game, wall, Sensor);
    toggle(&mut game, wall, Intangible);
    game.entity(wall).remove::<Collider>();
    assert_eq!(struck_ahead(&mut game), []);
    assert!(!game.entity(wall).contains::<Solid>());
}

#[test]
fn walls_come_and_go_while_a_bullet_flies() {
    for tick_hz in TICK_RATES {
        let mut game = game(tick_hz);
        let doomed = wall(&mut game, "stone", 100.0, 0.1);
        game.shoot("long", Vec3::ZERO, AHEAD);
        game.tick();
        game.entity(doomed).despawn();
        let newcomer = wall(&mut game, "stone", 200.0, 0.1);
        game.settle();
        assert_eq!(game.struck(), [newcomer]);
    }
}

#[test]
fn instances_share_one_mesh_at_any_scale_and_it_is_freed_with_them() {
    let mut game = game(20.0);
    let (vertices, triangles) = avian3d::parry::shape::Cuboid::new(Vec3::ONE).to_trimesh();
    let collider = Collider::trimesh(vertices, triangles);
    let level = game.spawn((Surface::new("wood"), Transform::default()));
    let first = game.spawn((collider.clone(), ChildOf(level)));
    game.tick();
    let second =
        game.spawn((collider, Thickness(0.1), Transform::from_scale(Vec3::new(1.0, 2.0, 3.0)), ChildOf(level)));
    game.tick();
    assert!(Arc::ptr_eq(&mesh_of(&game, first), &mesh_of(&game, second)));

    let mesh = Arc::downgrade(&mesh_of(&game, first));
    game.entity(level).despawn();
    game.run_for(2.0);
    assert_eq!(mesh.strong_count(), 0);
}

#[test]
fn nothing_is_rebuilt_for_bodies_that_only_move_or_stretch() {
    #[derive(Resource, Default)]
    struct Built(u32);
    let mut game = game(64.0);
    game.init_resource::<Built>().add_observer(|_: On<Insert<Solid>>, mut built: ResMut<Built>| built.0 += 1);
    wall(&mut game, "stone", 5.0, 0.1);
    let cone =
        game.spawn((RigidBody::Dynamic, Collider::cone(1.0, 1.0), LinearVelocity(Vec3::X), Surface::new("wood")));
    for _ in 0..20 {
        game.get_mut::<Transform>(cone).scale.y += 0.1;
        game.tick();
    }
    assert_eq!(game.world().resource::<Built>().0, 2);
}
