//! Bolts and bombs.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

fn floor(game: &mut Game) -> Entity {
    game.spawn((Solid::new(Cuboid::new(100.0, 1.0, 100.0)), Surface::new("stone"), at(0.0, -2.5, 0.0)))
}

#[test]
fn a_bolt_swings_with_its_door_drops_without_it_and_is_picked_up_once() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        let ground = floor(&mut game);
        let hinge = game.spawn(at(-1.0, 0.0, -5.0));
        let panel = at(1.0, 0.0, 0.0).with_scale(Vec3::new(2.0, 3.0, 0.1));
        game.spawn((Solid::new(Cuboid::from_length(1.0)), Surface::new("wood"), panel, ChildOf(hinge)));
        let archer = game.spawn((Combatant::default(), Weapon::new("crossbow")));
        game.send(Fire::new(archer, Vec3::ZERO, Dir3::NEG_Z).visible());
        game.settle();
        let BulletEnded { bullet, reason, point, .. } = game.one();
        assert_eq!(reason, EndReason::Stuck);

        game.get_mut::<Transform>(hinge).rotate_y(90_f32.to_radians());
        game.run_for(0.1);
        let mut bolts = game.world_mut().query_filtered::<&Transform, With<Projectile>>();
        let bolt = *bolts.single(game.world()).unwrap();
        assert!(bolt.translation.abs_diff_eq(Vec3::new(-0.95, point.y, -6.0), 1e-3), "{bolt:?}");
        assert!(bolt.scale == Vec3::ONE && bolt.forward().abs_diff_eq(Vec3::NEG_X, 0.01), "{bolt:?}");

        game.entity(hinge).despawn();
        game.run_for(1.0);
        let changes: Vec<_> = game.take::<StickyMoved>().iter().map(|moved| moved.change).collect();
        assert_eq!(changes, [StickyChange::Dropped, StickyChange::Landed(ground)]);
        assert_near(bolts.single(game.world()).unwrap().translation.y, -2.0, 1e-3);

        let rival = game.spawn(());
        [archer, rival].into_iter().for_each(|by| game.send(Retrieve { bullet, by }));
        game.tick();
        assert_eq!(game.one::<Retrieved>(), Retrieved { bullet, by: archer, ammo: "bolt".into() });
        assert_eq!(game.one::<Refused>().reason, Refusal::NotRetrievable);
        assert_eq!(bolts.iter(game.world()).count(), 0);
    }
}

#[test]
fn a_bombs_blast_goes_through_the_damage_stage_and_walls_block_it() {
    let mut game = Game::hunt(20.0);
    floor(&mut game);
    let thrower = game.spawn((Combatant::default(), Weapon::new("sticky_bomb")));
    let exposed = game.ball(0.5, at(3.5, -1.5, 0.0));
    game.ball(0.3, at(0.0, -1.5, -3.0));
    game.ball(0.3, at(-9.0, -1.5, 0.0));
    game.spawn((Solid::new(Cuboid::new(4.0, 6.0, 0.2)), Surface::new("brick"), at(0.0, 0.0, -1.5)));
    game.send(Fire::new(thrower, Vec3::ZERO, Dir3::NEG_Y).visible());
    game.run_for(7.9);
    let bomb = *game.world_mut().query::<&Projectile>().single(game.world()).unwrap();
    assert_eq!(bomb.fired_at, game.one::<Fired>().time);
    assert_near(bomb.explodes_at.unwrap() - bomb.fired_at, 8.0, 1e-9);
    assert!(game.take::<Blast>().is_empty());
    game.run_for(0.2);
    assert_eq!(game.one::<Blast>().radius, 6.0);

    let result = game.one::<AttackResolved>();
    assert_eq!((result.attacker, result.target, result.bullet.unwrap().cause), (thrower, exposed, Cause::Blast));
    // 300, falling evenly to nothing at 6 m, at the sphere's nearest point.
    assert_near(result.damage, 300.0 * (1.0 - (3.5_f64.hypot(0.5) - 0.5) / 6.0), 1.0);
}

#[test]
fn a_blast_hurts_a_combatant_of_several_solids_once_through_the_nearest() {
    let mut game = Game::hunt(20.0);
    floor(&mut game);
    let part = |x: f32, z: f32| (Solid::new(Sphere::new(0.5)), at(x, 0.0, z));
    let parts = children![part(0.0, 4.5), part(3.5, 0.0), part(-5.0, 0.0)];
    let cart = game.spawn((Health::new(1000), Surface::new("wood"), at(0.0, -1.5, 0.0), parts));
    game.shoot("sticky_bomb", Vec3::ZERO, Vec3::NEG_Y);
    game.run_for(8.1);
    // The floor too.
    assert_eq!(game.take::<BlastImpact>().len(), 4);
    let result = game.one::<AttackResolved>();
    assert_eq!(result.target, cart);
    assert_near(result.bullet.unwrap().distance, 3.5_f64.hypot(0.5) - 0.5, 0.02);
}

#[test]
fn a_bomb_does_not_follow_its_host_into_the_next_life() {
    let mut game = Game::hunt(64.0);
    floor(&mut game);
    let hunter = game.ball(0.5, at(0.0, 0.0, -2.0));
    game.entity(hunter).insert(Health::new(150));
    game.shoot("sticky_bomb", Vec3::ZERO, Vec3::NEG_Z);
    game.run_for(0.5);
    game.get_mut::<Health>(hunter).current = 0.0;
    game.run_for(0.5);
    game.entity(hunter).insert((Health::new(150), at(30.0, 0.0, 0.0), Teleported));
    game.run_for(8.0);
    assert_near(game.one::<Blast>().centre.x, 0.0, 0.01);
    assert_eq!(game.get::<Health>(hunter).current, 150.0);
}

#[test]
fn a_grenade_goes_off_under_water() {
    let grenade = r#"(extends: "hunt", ammo: {"grenade": (speed: 70, gravity: 9.81, fuse: 3, blast_radius: 6)})"#;
    let mut game = Game::from_text(grenade);
    game.spawn((Solid::new(Cuboid::from_length(200.0)), Surface::new("water"), at(0.0, -101.0, 0.0)));
    game.shoot("grenade", Vec3::ZERO, Vec3::NEG_Y);
    game.run_for(3.1);
    assert!(game.one::<Blast>().centre.y < -1.0);
}

#[test]
fn a_bomb_that_is_removed_does_not_go_off() {
    let mut game = Game::hunt(20.0);
    floor(&mut game);
    game.shoot("sticky_bomb", Vec3::ZERO, Vec3::NEG_Y);
    game.run_for(1.0);
    let bomb = game.one::<BulletEnded>().bullet;
    assert!(game.world_mut().resource_mut::<Ballistics>().remove_bullet(bomb));
    game.run_for(8.0);
    assert!(game.take::<Blast>().is_empty());
}

#[test]
fn a_shots_log_has_its_blast_and_the_rules_that_it_was_fired_under() {
    let with_radius =
        |metres: u32| format!(r#"(extends: "hunt", ammo: {{"sticky_bomb": (fuse: 1, blast_radius: {metres})}})"#);
    let mut game = Game::from_text(&with_radius(4));
    game.init_resource::<CombatLog>();
    let (ground, victim) = (floor(&mut game), game.ball(0.5, at(2.0, -1.5, 0.0)));
    let thrower = game.shoot("sticky_bomb", Vec3::ZERO, Vec3::NEG_Y);
    game.run_for(0.5);
    game.world_mut().resource_mut::<Rulebook>().set_text("test.ron", with_radius(9)).unwrap();
    game.run_for(0.6);

    let shot = game.world().resource::<CombatLog>().last_shot(thrower).unwrap();
    assert_eq!(shot.fired.rules.ammo(&shot.fired.ammo).unwrap().1.blast_radius, 4.0);
    assert_eq!(shot.blasts.iter().map(|blast| blast.radius).collect::<Vec<_>>(), [4.0]);
    let reached =
        [ground, victim].map(|entity| shot.blast_impacts.iter().filter(|impact| impact.entity == entity).count());
    assert_eq!((reached, shot.results.len(), shot.results[0].target), ([1, 1], 1, victim));
}
