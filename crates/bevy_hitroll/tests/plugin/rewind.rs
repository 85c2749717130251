//! Lag compensation, and a server's checks.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

fn fire_at(game: &mut Game, x: f32, y: f32, lag: f64) -> Entity {
    let shooter = game.spawn(Combatant::default());
    game.send(shot(shooter, "long", Vec3::new(x, y, 0.0), Vec3::new(x, y, -1.0)).lag(lag));
    shooter
}

fn attackers(game: &mut Game) -> Vec<Entity> {
    game.settle();
    game.take::<AttackResolved>().iter().map(|result| result.attacker).collect()
}

#[test]
fn a_lagged_shot_meets_the_old_pose_and_leaves_the_live_one_alone() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        let target = game.spawn((Health::new(1000), at(0.0, 0.0, -5.0)));
        let arm = game.spawn((Hitbox::new("arm", Sphere::new(0.06)), at(0.7, 1.4, 0.0), ChildOf(target)));
        game.run_for(0.5);
        let crouched = at(0.0, 0.6, 0.3);
        game.entity(arm).insert(crouched);
        game.get_mut::<Transform>(target).rotate_y(90_f32.to_radians());
        game.run_for(0.05);

        let old_lagged = fire_at(&mut game, 0.7, 1.4, 0.1);
        fire_at(&mut game, 0.7, 1.4, 0.0);
        fire_at(&mut game, 0.3, 0.6, 0.1);
        let new_prompt = fire_at(&mut game, 0.3, 0.6, 0.0);
        let mut hit = attackers(&mut game);
        hit.sort_by_key(|&shooter| shooter != old_lagged);
        assert_eq!(hit, [old_lagged, new_prompt]);
        assert_eq!(*game.get::<Transform>(arm), crouched);
    }
}

#[test]
fn nothing_is_hit_across_a_teleport_and_the_rewind_is_capped() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        let target = game.ball(10.0, at(0.0, 0.0, -11.0));
        game.run_for(0.5);
        game.entity(target).insert((at(100.0, 0.0, -11.0), Teleported));
        game.run_for(0.1);
        assert!(!game.entity(target).contains::<Teleported>());
        let greedy = fire_at(&mut game, 0.0, 0.0, 2.0);
        for millisecond in 0..250 {
            fire_at(&mut game, 50.0, 0.0, f64::from(millisecond) / 1000.0);
        }
        assert_eq!(attackers(&mut game), [greedy]);
        let fired = &game.take::<Fired>()[0];
        assert_eq!((fired.lag, fired.rewind), (2.0, 0.25));
    }
}

#[test]
fn a_shot_at_a_past_life_does_not_hurt_the_respawned_actor() {
    let mut game = Game::hunt(64.0);
    let target = game.ball(0.5, at(0.0, 0.0, -5.0));
    game.run_for(0.5);
    game.get_mut::<Health>(target).current = 0.0;
    game.tick();
    game.entity(target).insert((Health::new(1000), at(20.0, 0.0, -5.0)));
    game.run_for(0.05);
    fire_at(&mut game, 0.0, 0.0, 0.2);
    let present = fire_at(&mut game, 20.0, 0.0, 0.0);
    assert_eq!(attackers(&mut game), [present]);
}

#[test]
fn a_wall_blocks_a_lagged_shot_where_it_is_now() {
    let mut game = Game::hunt(64.0);
    game.ball(0.5, at(0.0, 0.0, -9.0));
    game.run_for(0.5);
    let wall = game.wall("stone", 5.0, 0.1);
    fire_at(&mut game, 0.0, 0.0, 0.2);
    game.settle();
    assert_eq!(game.struck(), [wall]);
}

fn client(game: &mut Game) -> Fire {
    let shooter = game.spawn((
        RemoteShooter::default(),
        Weapon::new("winfield").with_interval(0.25).with_magazine(999, 1.0),
        at(0.0, 0.0, 0.0),
    ));
    Fire::new(shooter, Vec3::Y, Dir3::X)
}

#[test]
fn a_client_gains_little_by_claiming_lag_or_spiking_its_ping() {
    let mut game = Game::hunt(64.0);
    let fire = client(&mut game).lag(2.0);
    // None until measured; then 40 + 30 + 30 ms; then 50 ms more for each second; then back down at once.
    for (round_trip, expected) in
        [(None, 0.0), (Some(0.04), 0.1), (Some(0.9), 0.15), (Some(0.9), 0.2), (Some(0.01), 0.07)]
    {
        round_trip.into_iter().for_each(|seconds| game.get_mut::<RemoteShooter>(fire.shooter).measure(seconds, 0.03));
        game.run_for(1.0);
        game.send(fire.clone());
        game.tick();
        assert_near(game.one::<Fired>().rewind, expected, 0.002);
    }
}

#[test]
fn a_server_refuses_what_a_client_may_not_choose() {
    let mut game = Game::hunt(64.0);
    let fire = client(&mut game);
    let cheats = [
        (Fire { muzzle: Vec3::X * 30.0, ..fire.clone() }, "30.00 m from its shooter"),
        (Fire { muzzle: Vec3::NAN, ..fire.clone() }, "from its shooter"),
        (fire.clone().with("weapon.damage", 9000), "inputs"),
        (fire.clone().with_ammo("nitro"), "ammo"),
        (fire.clone().with_id(AttackId::default()), "id"),
        (fire.clone().delay(1.0), "delay"),
        (fire.clone().layers(HitLayers(2)), "layers"),
    ];
    for (cheat, cause) in cheats {
        game.send(cheat);
        game.tick();
        assert_says(game.one::<Refused>().reason, cause);
    }
    assert!(game.take::<Fired>().is_empty());
}

#[test]
fn a_client_fires_only_the_weapons_that_it_carries() {
    let mut game = Game::hunt(64.0);
    let (fire, rival) = (client(&mut game), client(&mut game).shooter);
    let hand = game.spawn(ChildOf(fire.shooter));
    let [own, rivals] = [hand, rival].map(|holder| game.spawn((Weapon::new("nitro"), ChildOf(holder))));
    let lying = game.spawn(Weapon::new("nitro"));
    for weapon in [rival, rivals, lying] {
        game.send(fire.clone().using(weapon));
        game.tick();
        assert_eq!(game.one::<Refused>().reason, Refusal::NotCarried(weapon));
    }
    assert_eq!(game.get::<WeaponState>(rivals).rounds(), Some(2));
    for weapon in [own, fire.shooter] {
        game.send(fire.clone().using(weapon));
        game.tick();
        assert_eq!(game.one::<Fired>().weapon, weapon);
    }
}

#[test]
fn bunched_packets_are_forgiven_but_a_faster_rate_is_not() {
    let mut game = Game::hunt(64.0);
    let (honest, cheat) = (client(&mut game), client(&mut game));
    for tick in 0..640 {
        // One shot each 16 ticks, with every other packet 5 ticks late.
        if tick % 32 == 5 || tick % 32 == 16 {
            game.send(honest.clone());
        }
        game.send(cheat.clone());
        game.tick();
    }
    let shots = game.take::<Fired>();
    assert_eq!(shots.iter().filter(|fired| fired.shooter == honest.shooter).count(), 40);
    assert_eq!(shots.iter().filter(|fired| fired.shooter == cheat.shooter).count(), 41);
}
