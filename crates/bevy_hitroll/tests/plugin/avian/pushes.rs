use super::*;
use crate::levels::{impacts_from, struck_ahead};

/// Of long ammo: 14 g at 800 m/s.
const MOMENTUM: f64 = 11.2;

/// A one-metre cube of 10 kg.
fn block(game: &mut Game, material: &str, place: Transform) -> Entity {
    game.spawn((
        RigidBody::Dynamic,
        Collider::cuboid(1.0, 1.0, 1.0),
        ColliderDensity(10.0),
        Surface::new(material),
        place,
    ))
}

fn velocity(game: &Game, body: Entity) -> Vec3 {
    game.get::<LinearVelocity>(body).0
}

#[test]
fn a_stopped_bullet_wakes_a_body_and_gives_it_its_momentum() {
    for tick_hz in TICK_RATES {
        let mut game = game(tick_hz);
        let block = block(&mut game, "stone", at(0.0, 0.0, -5.0));
        game.run_for(1.0);
        assert!(game.entity(block).contains::<Sleeping>());
        impacts_from(&mut game, Vec3::X * 0.25);
        assert_near(-velocity(&game, block).z, MOMENTUM / 10.0, 1e-4);
        // A cube's moment of inertia is a sixth of its mass times its side squared.
        assert_near(game.get::<AngularVelocity>(block).y, MOMENTUM * 0.25 / (10.0 / 6.0), 1e-3);
        game.run_for(1.0);
        assert!(game.get::<Transform>(block).translation.z < -6.0, "at {tick_hz} Hz");
    }
}

#[test]
fn a_hit_on_a_limb_pushes_that_limbs_own_body() {
    let mut game = game(64.0);
    let ragdoll = game.spawn((Health::new(1000), RigidBody::Kinematic, at(0.0, 0.0, -5.0)));
    let bone = game.spawn((
        RigidBody::Dynamic,
        Mass(2.0),
        NoAutoMass,
        Zone::new("arm"),
        Transform::default(),
        ChildOf(ragdoll),
    ));
    game.spawn((Collider::sphere(0.15), ChildOf(bone)));
    game.tick();
    struck_ahead(&mut game);
    // 0.3 m of flesh takes half of the bullet's power.
    assert_near(-velocity(&game, bone).z, MOMENTUM / 2.0 / 2.0, 1e-3);
    assert_eq!(velocity(&game, ragdoll), Vec3::ZERO);
}

#[test]
fn only_live_bullets_push_and_only_dynamic_bodies() {
    let mut game = game(64.0);
    let block = block(&mut game, "stone", at(0.0, 0.0, -5.0));
    let shooter = game.spawn(Combatant::default());
    game.send(shot(shooter, "long", Vec3::ZERO, AHEAD).cosmetic());
    game.settle();
    assert_eq!(game.struck(), [block]);
    game.entity(block).insert(RigidBodyDisabled);
    assert_eq!(struck_ahead(&mut game), [block]);
    game.entity(block).insert(RigidBody::Kinematic).remove::<RigidBodyDisabled>();
    assert_eq!(struck_ahead(&mut game), [block]);
    assert_eq!(velocity(&game, block), Vec3::ZERO);
}

#[test]
fn pushes_are_scaled_and_capped() {
    for (bullet_scale, speed) in [(0.0, 0.0), (3.0, 3.36), (1000.0, 20.0), (f32::NAN, 0.0)] {
        let mut game = game(64.0);
        game.insert_resource(Pushes { bullet_scale, ..default() });
        let block = block(&mut game, "stone", at(0.0, 0.0, -5.0));
        struck_ahead(&mut game);
        assert_near(-velocity(&game, block).z, speed, 1e-3);
    }
}

/// A bomb of 60 N s is on its way to a wall 5 m ahead, and will go off within two seconds.
fn bombed() -> Game {
    let mut game = game(20.0);
    game.insert_resource(Pushes { blast_impulse: 60.0, ..default() });
    let mut rulebook = game.world_mut().resource_mut::<Rulebook>();
    rulebook.set_text("bomb.ron", r#"(extends: "hunt", ammo: {"sticky_bomb": (gravity: 0, fuse: 1.5)})"#).unwrap();
    rulebook.set_default("bomb.ron");
    wall(&mut game, "stone", 5.0, 0.2);
    game.shoot("sticky_bomb", AHEAD * 4.0, AHEAD * 5.0);
    game
}

#[test]
fn a_blast_pushes_each_body_once_by_its_distance_unless_it_is_behind_cover() {
    let mut game = bombed();
    let (near, sheltered) =
        (block(&mut game, "wood", at(0.0, 0.0, -2.5)), block(&mut game, "wood", at(0.0, 0.0, -7.0)));
    let far = game.spawn((RigidBody::Dynamic, Mass(10.0), NoAutoMass, Surface::new("wood"), at(4.5, 0.0, -4.9)));
    for y in [0.0, 0.7, -0.7] {
        game.spawn((Collider::cuboid(1.0, 0.5, 1.0), at(0.0, y, 0.0), ChildOf(far)));
    }
    game.run_for(2.0);
    // The nearest faces are 2 m and 4 m from the bomb, whose radius is 6 m.
    assert!(velocity(&game, near).abs_diff_eq(Vec3::Z * 4.0, 0.02), "{}", velocity(&game, near));
    assert!(velocity(&game, far).abs_diff_eq(Vec3::X * 2.0, 0.02), "{}", velocity(&game, far));
    assert_eq!(velocity(&game, sheltered), Vec3::ZERO);
}

#[test]
fn a_blast_throws_a_whole_ragdoll() {
    let mut game = bombed();
    let ragdoll = game.spawn((Health::new(1000), at(0.0, 0.0, -1.8)));
    let limbs = [(0.0, 7.5), (1.0, 2.5)].map(|(y, mass)| {
        let body = (RigidBody::Dynamic, Collider::sphere(0.2), Mass(mass));
        game.spawn((body, Zone::new("arm"), at(0.0, y, 0.0), ChildOf(ragdoll)))
    });
    game.run_for(2.0);
    // At half the radius, 30 N s moves 10 kg.
    for limb in limbs {
        assert!(velocity(&game, limb).abs_diff_eq(Vec3::Z * 3.0, 0.02), "{}", velocity(&game, limb));
    }
}
