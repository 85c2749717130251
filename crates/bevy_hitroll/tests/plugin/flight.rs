//! Who is hit, where and how hard, at every tick rate.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

#[test]
fn a_thin_plank_is_hit_once_and_range_is_exact() {
    for tick_hz in TICK_RATES {
        for (ammo, distance, age) in
            [("long", 6.0, Some(0.0075)), ("shotgun", 44.9, Some(44.9 / 450.0)), ("shotgun", 45.1, None)]
        {
            let mut game = Game::hunt(tick_hz);
            game.wall("wood", distance, 0.02);
            game.shoot(ammo, Vec3::ZERO, Vec3::NEG_Z);
            game.settle();
            match age {
                Some(age) => assert_near(game.one::<BulletImpact>().age, age, 1e-7),
                None => assert!(game.struck().is_empty()),
            }
            assert_eq!(game.one::<BulletEnded>().reason, EndReason::Range);
        }
    }
}

#[test]
fn the_articles_leads_hit_a_small_crossing_target() {
    #[derive(Component)]
    struct Speed(f32);

    let run = |mut movers: Query<(&mut Transform, &Speed)>, time: Res<Time>| {
        movers.iter_mut().for_each(|(mut place, speed)| place.translation.x += speed.0 * time.delta_secs());
    };
    let leads = [(4.5, [0.5625, 0.9, 1.2]), (2.5, [0.3125, 0.5, 0.667])];
    for (tick_hz, (speed, leads)) in TICK_RATES.into_iter().flat_map(|tick_hz| leads.map(|lead| (tick_hz, lead))) {
        let mut game = Game::hunt(tick_hz);
        game.add_systems(FixedUpdate, run);
        let target = game.ball(0.02, at(0.0, 0.0, -100.0));
        game.tick();
        game.entity(target).insert(Speed(speed));
        let mut leading = Vec::new();
        for (ammo, lead) in ["long", "medium", "compact"].into_iter().zip(leads) {
            leading.push(game.shoot(ammo, Vec3::ZERO, Vec3::new(lead, 0.0, -100.0)));
            game.shoot(ammo, Vec3::ZERO, Vec3::NEG_Z);
        }
        game.settle();
        assert_eq!(game.take::<AttackResolved>().iter().map(|result| result.attacker).collect::<Vec<_>>(), leading);
    }
}

#[test]
fn a_muzzle_inside_the_shooters_arm_hits_only_the_enemy() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        let shooter = game.spawn((Health::new(150), at(-0.3, 0.0, 0.0)));
        game.spawn((Hitbox::new("arm", Sphere::new(0.1)), at(0.3, 0.0, 0.0), ChildOf(shooter)));
        game.spawn((
            Solid::new(Cuboid::new(1.0, 1.0, 0.02)),
            Surface::new("metal"),
            at(0.0, 0.0, -0.15),
            ChildOf(shooter),
        ));
        let enemy = game.ball(0.1, at(0.0, 0.0, -0.4));
        game.send(shot(shooter, "long", Vec3::ZERO, Vec3::NEG_Z));
        game.settle();
        assert_eq!(game.struck(), [enemy]);
    }
}

#[test]
fn a_body_takes_one_result_for_its_worst_zone_though_a_tick_ends_inside_it() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        // The first tick ends between the arm and the chest.
        let victim = game.spawn((Health::new(150), at(0.0, 0.0, -800.0 / tick_hz as f32)));
        game.spawn((Hitbox::new("arm", Sphere::new(0.05)), at(0.0, 0.0, 0.1), ChildOf(victim)));
        let chest = game.spawn((Hitbox::new("chest", Sphere::new(0.15)), at(0.0, 0.0, -0.2), ChildOf(victim)));
        game.add_observer(|hit: On<Hit>, mut places: Query<&mut Transform>| {
            places.get_mut(hit.entity).unwrap().translation.z -= 2.0
        });
        game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
        game.settle();
        let result = game.one::<AttackResolved>();
        assert_eq!((result.bullet.unwrap().zone, result.damage), (Some("chest".into()), 100.0));
        assert_eq!(game.one::<BulletImpact>().hitbox, Some(chest));
        assert_eq!(game.get::<Health>(victim).current, 50.0);
    }
}

#[test]
fn thickness_is_measured_along_the_path_and_stone_stops_the_bullet() {
    for (tick_hz, (yaw, thickness)) in TICK_RATES.into_iter().flat_map(|hz| [(hz, (0.0, 0.1)), (hz, (60.0, 0.2))]) {
        let mut game = Game::hunt(tick_hz);
        let slab = game.wall("wood", 5.0, 0.1);
        game.get_mut::<Transform>(slab).rotate_y(f32::to_radians(yaw));
        let (wood, stone) = (game.wall("wood", 9.0, 0.1), game.wall("stone", 9.1, 0.1));
        game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
        game.settle();
        let impacts = game.take::<BulletImpact>();
        assert_near(impacts[0].thickness, thickness, 1e-4);
        let passages: Vec<_> = impacts.iter().map(|impact| (impact.entity, impact.passage)).collect();
        assert_eq!(passages, [(slab, Passage::Penetrated), (wood, Passage::Penetrated), (stone, Passage::Stopped)]);
        assert_near(game.one::<BulletEnded>().distance, 9.1, 1e-4);
    }
}

#[test]
fn long_ammo_does_the_articles_damage_to_four_planks() {
    let mut game = Game::hunt(64.0);
    for distance in [2.0, 4.0, 6.0, 8.0, 10.0] {
        let plank = game.wall("wood", distance, 0.02);
        game.entity(plank).insert(Health::new(500));
    }
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();
    assert_eq!(
        game.take::<AttackResolved>().iter().map(|result| result.damage).collect::<Vec<_>>(),
        [100.0, 100.0, 90.0, 49.0]
    );
}

#[test]
fn a_bullet_is_spent_in_deep_water() {
    for (tick_hz, dry) in TICK_RATES.into_iter().flat_map(|hz| [(hz, 3.0), (hz, -1.0)]) {
        let mut game = Game::hunt(tick_hz);
        game.wall("water", dry, 50.0);
        game.shoot("compact", Vec3::ZERO, Vec3::NEG_Z);
        game.settle();
        let end = game.one::<BulletEnded>();
        // ln(375 / 30) / 0.35
        assert_near(end.distance - f64::from(dry.max(0.0)), 7.216, 0.01);
        assert!(end.reason == EndReason::Spent && (-0.1..0.0).contains(&end.point.y), "{end:?}");
        assert!(game.struck().is_empty());
        assert!(dry < 0.0 || game.one::<BulletSplash>().point.z == -dry);
    }
}

#[test]
fn a_cosmetic_copy_flies_the_same_pellets_and_does_no_damage() {
    let [mut server, mut client] = [(); 2].map(|()| Game::hunt(64.0));
    client.settings().seed = 99;
    let fire = |game: &mut Game| {
        game.settings().spread_seed = 5;
        game.ball(2.0, at(0.0, 0.0, -10.0));
        Fire::new(game.spawn((Combatant::default(), Weapon::new("shotgun"))), Vec3::ZERO, Dir3::NEG_Z)
    };
    let real = fire(&mut server);
    server.entity(real.shooter).insert(CombatId(42));
    server.send(real);
    server.settle();
    let copy = fire(&mut client).cosmetic().with_id(server.one::<Fired>().id);
    client.send(copy.clone());
    client.settle();

    let points = |game: &mut Game| game.take::<BulletImpact>().iter().map(|impact| impact.point).collect::<Vec<_>>();
    let real = points(&mut server);
    assert_eq!((real.len(), points(&mut client)), (12, real));
    assert_eq!((server.take::<AttackResolved>().len(), client.take::<AttackResolved>().len()), (12, 0));
    assert_eq!(client.get::<WeaponState>(copy.shooter).rounds(), Some(2));
}

#[test]
fn only_a_visible_shot_has_an_entity_and_it_goes_with_the_bullet() {
    let mut game = Game::hunt(64.0);
    game.wall("stone", 20.0, 1.0);
    let shooter = game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.send(shot(shooter, "long", Vec3::ZERO, Vec3::NEG_Z).visible());
    let mut tracers = game.world_mut().query_filtered::<(&Transform, &AmmoType), With<Projectile>>();
    for expected in [&[-12.5][..], &[-20.0], &[]] {
        game.tick();
        assert!(tracers.iter(game.world()).all(|(_, ammo)| ammo.0 == "long"));
        assert_eq!(tracers.iter(game.world()).map(|(place, _)| place.translation.z).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn clearing_bullets_ends_each_one() {
    let mut game = Game::hunt(64.0);
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.tick();
    game.world_mut().resource_mut::<Ballistics>().clear_bullets();
    game.tick();
    assert_eq!((game.one::<BulletEnded>().reason, game.ballistics().in_flight()), (EndReason::Removed, 0));
}
