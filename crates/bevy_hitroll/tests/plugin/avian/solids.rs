use super::*;
use crate::levels::{Kit, impacts_from, level_tests, struck_ahead};

const COLLIDERS: Kit = Kit {
    game,
    shape: |game, entity, mesh| {
        let vertices = mesh.triangles().unwrap().flat_map(|triangle| triangle.vertices).collect::<Vec<_>>();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        game.entity(entity).insert(Collider::trimesh(vertices, triangles));
    },
};

level_tests!(COLLIDERS);

#[test]
fn a_shot_meets_the_collision_layers_that_it_names() {
    let mut game = game(64.0);
    let (fence, glass) = (wall(&mut game, "wood", 3.0, 0.01), wall(&mut game, "wood", 4.0, 0.01));
    game.entity(glass).insert(CollisionLayers::new(0b100, LayerMask::NONE));
    // A collider's layers are its own, unlike `HitLayers`.
    let latch = game.spawn((slab(1.0, 0.01), ChildOf(glass)));
    let shooter = game.spawn(Combatant::default());
    let struck_on = |game: &mut Game, mask: u32| {
        game.send(shot(shooter, "long", Vec3::ZERO, AHEAD).layers(LayerMask(mask).into()));
        game.settle();
        game.struck()
    };
    assert_eq!(struck_on(&mut game, 0b001), [fence, latch]);
    assert_eq!(struck_on(&mut game, 0b100), [glass]);
    game.entity(fence).insert(CollisionLayers::NONE);
    assert_eq!(struck_on(&mut game, u32::MAX), [glass, latch]);
    game.entity(glass).insert(HitLayers(0b010));
    assert_eq!(struck_on(&mut game, 0b101), []);
}

#[test]
fn a_trigger_is_passed_whatever_it_inherits_and_a_sensor_of_water_slows_bullets() {
    let mut game = game(64.0);
    let level = game.spawn((Surface::new("stone"), Transform::default()));
    game.spawn((Sensor, slab(1.0, 0.5), ChildOf(level)));
    game.spawn((Sensor, slab(2.0, 0.5)));
    let pond = game.spawn((Surface::new("water"), Transform::default(), ChildOf(level)));
    let water = game.spawn((Sensor, slab(3.0, 20.0), ChildOf(pond)));
    game.shoot("compact", Vec3::ZERO, AHEAD);
    game.settle();
    assert_eq!((game.struck(), game.one::<BulletSplash>().water), (vec![], Some(water)));
    // 375 m/s falls to 30 m/s in ln(12.5) / 0.35 metres.
    assert_near(game.one::<BulletEnded>().distance, 3.0 + 7.216, 0.01);
    assert_eq!(game.take::<SetupError>(), []);
}

#[test]
fn a_sensor_becomes_water_when_the_rules_say_so() {
    let mut game = game(64.0);
    let bog = game.spawn((Sensor, Surface::new("bog"), slab(3.0, 1.0)));
    game.tick();
    let mut rulebook = game.world_mut().resource_mut::<Rulebook>();
    rulebook.set_text("bog.ron", r#"(extends: "hunt", materials: {"bog": (water: true)})"#).unwrap();
    rulebook.set_default("bog.ron");
    assert_eq!(struck_ahead(&mut game), []);
    assert_eq!(game.take::<BulletSplash>()[0].water, Some(bog));
}

#[test]
fn each_kind_of_collider_is_as_thick_as_arithmetic_says() {
    let cells = [0, 1, 2].map(|z| IVec3::new(0, 0, z));
    let overlapping = vec![
        (Vec3::ZERO, Quat::IDENTITY, Collider::sphere(0.1)),
        (Vec3::Z * 0.1, Quat::IDENTITY, Collider::sphere(0.1)),
    ];
    let kinds = [
        (Collider::sphere(0.1), Vec3::new(1.0, 2.0, 2.5), Vec3::ZERO, 0.5),
        (Collider::cone(0.2, 1.0), Vec3::ONE, Vec3::ZERO, 0.2),
        (Collider::round_cuboid(0.1, 0.1, 0.1, 0.05), Vec3::splat(3.0), Vec3::ZERO, 0.4),
        (Collider::capsule_endpoints(0.05, Vec3::ZERO, Vec3::Z * 0.2), Vec3::ONE, Vec3::ZERO, 0.3),
        (Collider::voxels(Vec3::splat(0.1), &cells), Vec3::ONE, Vec3::new(0.03, 0.06, 0.0), 0.3),
        (Collider::compound(overlapping), Vec3::ONE, Vec3::ZERO, 0.3),
        (Collider::cuboid(1.0, 1.0, 0.0), Vec3::ONE, Vec3::ZERO, 0.04),
        (Collider::cylinder(1.0, 0.3), Vec3::new(1.0, 1.0, 0.1), Vec3::ZERO, 0.2),
        (Collider::segment(Vec3::NEG_X, Vec3::X), Vec3::ONE, Vec3::ZERO, 0.04),
        (Collider::polyline(vec![Vec3::NEG_X, Vec3::X, Vec3::ONE], None), Vec3::ONE, Vec3::ZERO, 0.04),
    ];
    let mut game = game(64.0);
    for (collider, scale, from, thickness) in kinds {
        let kind = collider.shape().shape_type();
        let solid = game.spawn((collider, Surface::new("wood"), Thickness(0.04), at(0.0, 0.0, -5.0).with_scale(scale)));
        let impacts = impacts_from(&mut game, from);
        assert_eq!(impacts.len(), 1, "{kind:?}");
        assert!((impacts[0].thickness - thickness).abs() < 1e-4, "{kind:?} is {} m thick", impacts[0].thickness);
        game.entity(solid).despawn();
    }
    assert_eq!(game.take::<SetupError>(), []);
}

#[test]
fn a_collider_scaled_by_hand_keeps_that_scale() {
    let mut game = game(64.0);
    game.world_mut().resource_mut::<avian3d::physics_transform::PhysicsTransformConfig>().transform_to_collider_scale =
        false;
    let ball =
        game.spawn((Collider::sphere(0.1), Surface::new("wood"), at(0.0, 0.0, -5.0).with_scale(Vec3::splat(7.0))));
    game.get_mut::<Collider>(ball).set_scale(Vec3::splat(2.0), 10);
    assert_near(impacts_from(&mut game, Vec3::ZERO)[0].thickness, 0.4, 1e-4);
}

#[test]
fn a_moving_body_is_met_where_physics_has_it_within_the_tick() {
    for tick_hz in TICK_RATES {
        let mut game = game(tick_hz);
        let motion = (RigidBody::Kinematic, LinearVelocity(Vec3::X * 4.5), TransformInterpolation);
        let ball = game.spawn((motion, Collider::sphere(0.02), Surface::new("wood"), at(0.0, 0.0, -100.0)));
        game.run_for(0.25);
        let now = game.get::<Position>(ball).0;
        // Long ammo takes 0.125 s over 100 m.
        game.shoot("long", now.with_z(0.0), now);
        let leader = game.shoot("long", now.with_z(0.0), now + Vec3::X * 4.5 * 0.125);
        for _ in 0..100 {
            game.frame(game.tick_length().mul_f32(0.37));
        }
        assert_eq!(game.one::<BulletImpact>().shooter, leader, "at {tick_hz} Hz");
    }
}
