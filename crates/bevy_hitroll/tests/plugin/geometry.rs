//! Solids and hitboxes follow their entities.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

/// What a shot down -Z from (x, y, 0) meets, once the last changes have had a tick to finish.
fn probe(game: &mut Game, x: f32, y: f32) -> Vec<BulletImpact> {
    game.tick();
    game.shoot("nitro", Vec3::new(x, y, 0.0), Vec3::new(x, y, -1.0));
    game.settle();
    game.take()
}

fn materials(game: &mut Game) -> Vec<RuleName> {
    probe(game, 0.0, 0.0).into_iter().map(|impact| impact.material).collect()
}

#[test]
fn stone_shields_a_person_in_either_spawn_order_with_its_material_on_a_scene_root() {
    for (tick_hz, person_first) in TICK_RATES.into_iter().flat_map(|hz| [(hz, true), (hz, false)]) {
        let mut game = Game::hunt(tick_hz);
        let person = |game: &mut Game| game.ball(0.2, at(0.0, 0.0, -5.7));
        person_first.then(|| person(&mut game));
        let root = game.spawn((Surface::new("Stone"), at(0.0, 0.0, -2.0)));
        let node = game.spawn((at(0.0, 0.0, -1.05).with_scale(Vec3::splat(2.0)), ChildOf(root)));
        let stone = game.spawn((Solid::new(Cuboid::new(1.0, 1.0, 0.05)), at(0.0, 0.0, -1.0), ChildOf(node)));
        (!person_first).then(|| person(&mut game));
        game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
        game.settle();
        let impact = game.one::<BulletImpact>();
        assert_eq!((impact.entity, impact.material.as_str()), (stone, "stone"));
        assert_near(impact.distance, 5.0, 1e-5);
    }
}

#[test]
fn a_hitbox_spawned_and_shot_in_one_frame_is_where_it_was_put() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        game.run_for(0.2);
        let actor = game.spawn((Health::new(150), at(4.0, 0.0, -3.0)));
        game.spawn((Hitbox::new("head", Sphere::new(0.1)), at(0.0, 1.7, 0.0), ChildOf(actor)));
        game.shoot("long", Vec3::new(0.0, 1.7, 1.0), Vec3::new(0.0, 1.7, 0.0));
        game.shoot("long", Vec3::Z, Vec3::ZERO);
        let aimed = game.shoot("long", Vec3::new(4.0, 1.7, 0.0), Vec3::new(4.0, 1.7, -3.0));
        game.settle();
        assert_eq!(game.one::<AttackResolved>().attacker, aimed);
    }
}

#[test]
fn a_hitbox_follows_an_animated_scaled_bone() {
    let mut game = Game::hunt(64.0);
    let actor = game.spawn((Health::new(5000), at(0.0, 0.0, -10.0).with_scale(Vec3::splat(2.0))));
    let armature = game.spawn((Transform::from_scale(Vec3::splat(0.01)), ChildOf(actor)));
    let shoulder = game.spawn((at(0.0, 50.0, 0.0), ChildOf(armature)));
    let hand = game.spawn((Hitbox::new("arm", Sphere::new(5.0)), at(40.0, 0.0, 0.0), ChildOf(shoulder)));
    assert_near(probe(&mut game, 0.8, 1.0)[0].thickness, 0.2, 1e-4);

    game.get_mut::<Transform>(shoulder).rotate_z(90_f32.to_radians());
    assert!(probe(&mut game, 0.8, 1.0).is_empty());
    assert_eq!(probe(&mut game, 0.0, 1.8)[0].hitbox, Some(hand));

    game.entity(hand).insert(Hitbox::new("head", Sphere::new(10.0)));
    let impact = &probe(&mut game, 0.0, 1.8)[0];
    assert_near(impact.thickness, 0.4, 1e-4);
    assert_eq!(impact.zone, Some("head".into()));

    game.entity(shoulder).despawn();
    assert!(probe(&mut game, 0.0, 1.8).is_empty());
    assert_eq!(game.ballistics().object(actor), None);
}

#[test]
fn solids_come_go_and_move_while_a_bullet_flies() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        let doomed = game.wall("stone", 100.0, 0.1);
        let truck = game.spawn(at(50.0, 0.0, -200.0));
        let door =
            game.spawn((Solid::new(Cuboid::new(2.0, 2.0, 0.02)), Surface::new("wood"), Immobile, ChildOf(truck)));
        game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
        game.tick();
        game.entity(doomed).despawn();
        let added = game.wall("wood", 150.0, 0.02);
        game.get_mut::<Transform>(truck).translation.x = 0.0;
        game.settle();
        assert_eq!(game.struck(), [added, door]);
    }
}

#[test]
fn a_removal_is_seen_after_many_frames_without_a_tick() {
    let mut game = Game::hunt(20.0);
    let wall = game.wall("stone", 5.0, 0.1);
    game.tick();
    game.entity(wall).remove::<Solid>();
    (0..10).for_each(|_| game.frame(std::time::Duration::from_millis(1)));
    assert!(materials(&mut game).is_empty());
}

#[test]
fn the_nearest_surface_wins_through_changes_of_surface_and_parent() {
    let mut game = Game::hunt(64.0);
    let [shack, fort] = ["wood", "brick"].map(|material| game.spawn((Surface::new(material), at(0.0, 0.0, -5.0))));
    let room = game.spawn((Transform::IDENTITY, ChildOf(shack)));
    let wall = game.spawn((Solid::new(Cuboid::new(1.0, 1.0, 0.01)), ChildOf(room)));
    assert_eq!(materials(&mut game), ["wood"]);
    game.entity(room).insert(ChildOf(fort));
    assert_eq!(materials(&mut game), ["brick"]);
    game.entity(wall).insert(Surface::new("metal"));
    game.entity(fort).insert(Surface::new("stone"));
    assert_eq!(materials(&mut game), ["metal"]);
    game.entity(wall).remove::<Surface>();
    assert_eq!(materials(&mut game), ["stone"]);
    game.entity(fort).insert(HitLayers::NONE);
    assert!(materials(&mut game).is_empty());
}

#[test]
fn a_hit_on_a_solid_damages_the_combatant_whose_surface_it_has() {
    let mut game = Game::hunt(64.0);
    let slat = || Solid::new(Cuboid::new(1.0, 1.0, 0.01));
    let gate = game.spawn((Health::new(500), Surface::new("wood"), at(0.0, 0.0, -5.0)));
    game.spawn((slat(), ChildOf(gate)));
    let knight = game.ball(0.1, at(0.0, 0.0, -8.0));
    game.spawn((slat(), Surface::new("stone"), at(0.0, 0.0, 0.5), ChildOf(knight)));
    assert_eq!(materials(&mut game), ["wood", "stone"]);
    assert_eq!(game.one::<AttackResolved>().target, gate);
}

#[test]
fn one_entity_can_be_a_solid_and_then_an_actor_too() {
    let mut game = Game::hunt(64.0);
    let turret = game.wall("wood", 5.0, 0.01);
    assert_eq!(materials(&mut game), ["wood"]);
    game.entity(turret).insert(Hitboxes::default().with("head", Sphere::new(0.1), at(0.0, 0.0, -1.0)));
    assert_eq!(materials(&mut game), ["wood", "flesh"]);
    game.entity(turret).insert(CombatId(7));
    assert_eq!(materials(&mut game), ["wood", "flesh"]);
    game.entity(turret).remove::<Hitboxes>();
    assert_eq!(materials(&mut game), ["wood"]);
}

#[test]
fn a_template_gives_a_body() {
    let mut game = Game::hunt(64.0);
    let hunter = game.spawn((ActorTemplate::new("hunter"), at(0.0, 0.0, -9.0)));
    assert_eq!(probe(&mut game, 0.0, 1.69)[0].zone, Some("head".into()));
    assert_eq!(game.one::<Died>().entity, hunter);
}

#[test]
fn what_bullets_cannot_make_sense_of_is_reported() {
    let cuboid = Cuboid::new(1.0, 1.0, 0.01);
    let cases: [(&dyn Fn(&mut EntityWorldMut), &str); 5] = [
        (&|entity| _ = entity.insert(Solid::new(cuboid)), "add a `Surface`"),
        (&|entity| _ = entity.insert((Solid::new(cuboid), Surface::new("wod"))), "did you mean `wood`?"),
        (&|entity| _ = entity.insert((Solid::new(Sphere::new(-1.0)), Surface::new("wood"))), "radius"),
        (&|entity| _ = entity.insert((Hitbox::new("haed", cuboid), Health::new(10))), "did you mean `head`?"),
        (&|entity| _ = entity.insert(Body::new("huntr")), "did you mean `hunter`?"),
    ];
    for (make, cause) in cases {
        let mut game = Game::hunt(64.0);
        let entity = game.spawn((Name::new("Suspect"), at(0.0, 0.0, -5.0)));
        make(&mut game.entity(entity));
        (0..2).for_each(|_| _ = probe(&mut game, 0.0, 0.0));
        let error = game.one::<SetupError>();
        assert_eq!(error.entity, entity);
        assert_says(&error.message, "`Suspect`: ");
        assert_says(error.message, cause);
        assert!(game.take::<AttackResolved>().is_empty());
    }
}

#[test]
fn a_solid_that_grows_from_nothing_is_met_once_it_has_a_size() {
    let mut game = Game::hunt(64.0);
    let wall = game.wall("wood", 5.0, 0.1);
    game.get_mut::<Transform>(wall).scale = Vec3::ZERO;
    assert!(materials(&mut game).is_empty());
    game.get_mut::<Transform>(wall).scale = Vec3::ONE;
    assert_eq!(materials(&mut game), ["wood"]);
}

#[test]
fn a_line_of_sight_passes_water_and_people_but_not_walls() {
    let mut game = Game::hunt(64.0);
    game.wall("water", 2.0, 1.0);
    game.ball(0.3, at(0.0, 0.0, -5.0));
    game.wall("wood", 8.0, 0.1);
    game.tick();
    assert!(game.ballistics().line_of_sight(Vec3::ZERO, Vec3::NEG_Z * 7.0));
    assert!(!game.ballistics().line_of_sight(Vec3::ZERO, Vec3::NEG_Z * 9.0));
}
