//! Results become health, injuries and deaths.

use bevy::prelude::*;
use bevy_hitroll::{hitroll::ScriptedRoller, prelude::*};

use crate::support::*;

const WOUNDING: &str = r#"(
    inputs: {"target.bleeding": Flag(), "target.health": Number(min: 0)},
    values: {"damage": "if target.bleeding then target.health / 2 else 10"},
    injuries: {"bleeding": (when: "true", lasts: 1)},
)"#;

#[test]
fn batching_attacks_changes_nothing() {
    for ticks_between in [0, 1] {
        let mut game = Game::from_text(WOUNDING);
        let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(90)));
        for _ in 0..3 {
            game.send(Attack::new(attacker, target));
            (0..ticks_between).for_each(|_| game.tick());
        }
        game.tick();
        let damages: Vec<_> = game.take::<AttackResolved>().iter().map(|result| result.damage).collect();
        assert_eq!(damages, [10.0, 40.0, 20.0]);
        assert_eq!(game.get::<Health>(target).current, 20.0);
    }
}

#[test]
fn the_dead_neither_attack_nor_are_attacked_later_in_the_tick() {
    let mut game = Game::from_text(SURE_HIT);
    let [first, second] = [(); 2].map(|()| game.spawn(Health::new(10)));
    for attack in [Attack::new(first, second), Attack::new(second, first), Attack::new(first, second)] {
        game.send(attack);
    }
    game.tick();
    assert!(game.one::<AttackResolved>().killed);
    assert_eq!(game.one::<Died>(), Died { entity: second, killer: Some(first) });
    let reasons: Vec<_> = game.take::<Refused>().into_iter().map(|refused| refused.reason).collect();
    assert_eq!(reasons, [Refusal::Dead(second), Refusal::Dead(second)]);
}

#[test]
fn a_critical_to_the_arm_spoils_the_victims_reply_in_the_same_tick() {
    let mut game = Game::new("fallout_tactics");
    let script = ScriptedRoller::new().then("hit", true).then("critical", true).then("damage_roll", 12);
    let (first, second) = (game.spawn((Health::new(99), ScriptedRolls(script))), game.spawn(Health::new(99)));
    game.send(Attack::new(first, second).with("aim", "arms"));
    game.send(Attack::new(second, first).explained());
    game.tick();
    let results = game.take::<AttackResolved>();
    assert_eq!((results[0].damage, results[0].injuries().collect::<Vec<_>>()), (24.0, vec!["left_arm_injured"]));
    let reply = results[1].explanation.as_ref().unwrap().values.iter().flat_map(|value| &value.terms);
    assert_eq!(reply.filter(|term| term.name == "injuries").map(|term| term.value).collect::<Vec<_>>(), [-20.0]);
}

#[test]
fn an_injury_wears_off() {
    let mut game = Game::from_text(WOUNDING);
    let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(90)));
    game.attack(Attack::new(attacker, target)).unwrap();
    game.run_for(0.9);
    assert!(game.get::<Injuries>(target).contains("bleeding"));
    game.run_for(0.2);
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().damage, 10.0);
}

#[test]
fn a_game_can_change_a_result_before_it_is_applied() {
    let mut game = Game::from_text(SURE_HIT);
    let shield = |mut results: MessageMutator<AttackResolved>| results.read().for_each(|result| result.damage -= 7.0);
    game.add_systems(PostUpdate, shield.after(HitrollSystems::Resolve).before(HitrollSystems::Apply));
    let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(10)));
    assert!(!game.attack(Attack::new(attacker, target)).unwrap().killed);
    assert_eq!(game.get::<Health>(target).current, 7.0);
    assert!(game.take::<Died>().is_empty());
}

#[test]
fn a_game_can_keep_its_own_health() {
    #[derive(Component)]
    struct Hull(f64);

    let mut game = Game::from_text(SURE_HIT);
    game.add_observer(|hit: On<Hit>, mut hulls: Query<&mut Hull>, mut commands: Commands| {
        let mut hull = hulls.get_mut(hit.entity).unwrap();
        hull.0 -= hit.result.damage;
        if hull.0 <= 0.0 {
            commands.entity(hit.entity).insert(Dead);
        }
    });
    let (attacker, ship) = (game.spawn(Combatant::default()), game.spawn((Combatant::default(), Hull(15.0))));
    let answers = [(); 3].map(|()| game.attack(Attack::new(attacker, ship)).map(|result| result.damage));
    assert_eq!(answers, [Ok(10.0), Ok(10.0), Err(Refusal::Dead(ship))]);
    assert_eq!(game.one::<Died>(), Died { entity: ship, killer: Some(attacker) });

    let skiff = game.spawn((Combatant::default(), Hull(5.0)));
    (0..3).for_each(|_| game.send(Attack::new(attacker, skiff)));
    game.tick();
    assert_eq!(game.get::<Hull>(skiff).0, -5.0, "the rest of the volley meets a wreck");
}

#[test]
fn inserting_dead_is_a_death_that_lasts() {
    #[derive(Component)]
    struct Mourned;

    let mut game = Game::from_text(SURE_HIT);
    let (attacker, victim) = (game.spawn(Combatant::default()), game.spawn(Health::new(50)));
    let hostage = game.spawn(Health::new(50));
    game.add_observer(|died: On<Died>, mut commands: Commands| _ = commands.entity(died.entity).insert(Mourned));
    game.add_observer(move |hit: On<Hit>, mut commands: Commands| {
        for entity in [hit.entity, hostage, hit.entity] {
            commands.entity(entity).insert(Dead);
        }
    });
    game.attack(Attack::new(attacker, victim)).unwrap();
    game.run_for(0.1);
    let deaths = [Died { entity: victim, killer: Some(attacker) }, Died { entity: hostage, killer: None }];
    assert_eq!(game.take::<Died>(), deaths);
    for entity in [victim, hostage] {
        assert_eq!(game.get::<Health>(entity).current, 0.0);
        assert!(game.entity(entity).contains::<Dead>() && game.entity(entity).contains::<Mourned>());
    }
}

#[test]
fn a_corpse_that_is_spawned_or_restored_does_not_die_again() {
    let mut game = Game::from_text(SURE_HIT);
    let corpse = game.spawn((Health::new(50), Dead));
    game.tick();
    let save = CombatSave::capture(game.world());
    game.get_mut::<Health>(corpse).heal(50.0);
    game.tick();
    assert!(!game.entity(corpse).contains::<Dead>());
    save.restore(game.world_mut());
    game.tick();
    assert!(game.entity(corpse).contains::<Dead>());
    assert_eq!(game.take::<Died>(), []);
}

#[test]
fn a_template_does_not_revive_a_corpse() {
    let mut game = Game::hunt(64.0);
    let corpse = game.spawn((ActorTemplate::new("hunter"), Dead));
    game.run_for(0.1);
    assert_eq!(*game.get::<Health>(corpse), Health { current: 0.0, max: 150.0 });
    assert!(game.entity(corpse).contains::<Dead>());
}

#[test]
fn health_that_a_restore_overwrites_kills_nobody() {
    let mut game = Game::from_text(SURE_HIT);
    let hero = game.spawn(Health::new(50));
    game.tick();
    let save = CombatSave::capture(game.world());
    game.get_mut::<Health>(hero).current = 0.0;
    save.restore(game.world_mut());
    game.tick();
    assert_eq!((game.get::<Health>(hero).current, game.take::<Died>()), (50.0, vec![]));
}

#[test]
fn death_and_revival_follow_health_that_the_game_sets() {
    let mut game = Game::from_text(SURE_HIT);
    let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(50)));
    game.get_mut::<Health>(target).current = 0.0;
    game.run_for(0.1);
    assert_eq!(game.one::<Died>(), Died { entity: target, killer: None });
    game.get_mut::<Health>(target).heal(500.0);
    game.attack(Attack::new(attacker, target)).unwrap();
    assert_eq!(game.get::<Health>(target).current, 40.0);
    assert!(!game.entity(target).contains::<Dead>());
}

#[test]
fn friendly_fire_is_a_setting_for_rolls_and_bullets() {
    for (setting, hurt) in [(FriendlyFire::Harmless, 0), (FriendlyFire::Harmful, 2)] {
        let mut game = Game::hunt(64.0);
        game.settings().friendly_fire = setting;
        let (shooter, friend) = (game.spawn((Team(1), at(0.0, 0.0, 0.0))), game.ball(0.2, at(0.0, 0.0, -5.0)));
        game.entity(friend).insert(Team(1));
        game.send(Attack::new(shooter, friend));
        game.send(shot(shooter, "long", Vec3::ZERO, Vec3::NEG_Z));
        game.settle();
        assert_eq!(game.struck(), [friend]);
        assert_eq!(game.take::<AttackResolved>().len(), hurt);
        assert_eq!(game.take::<Refused>().iter().any(|refused| refused.reason == Refusal::FriendlyFire), hurt == 0);
    }
}

#[test]
fn lethal_pellets_in_one_tick_make_one_death_though_an_observer_despawns_the_victim() {
    for tick_hz in TICK_RATES {
        let mut game = Game::hunt(tick_hz);
        game.add_observer(|died: On<Died>, mut commands: Commands| commands.entity(died.entity).despawn());
        let shooter = game.spawn((Combatant::default(), Weapon::new("shotgun").with_pellets(8, 2.0)));
        let victim = game.ball(0.3, at(0.0, 0.0, -2.0));
        game.entity(victim).insert(Health::new(10));
        game.send(Fire::new(shooter, Vec3::ZERO, Dir3::NEG_Z));
        game.settle();
        assert_eq!(game.struck(), [victim; 8]);
        assert!(game.one::<AttackResolved>().killed);
        assert_eq!(game.one::<Died>(), Died { entity: victim, killer: Some(shooter) });
        assert!(game.world().get_entity(victim).is_err());
    }
}

#[test]
fn a_bullet_outlives_its_shooter_and_its_rules() {
    let rules = |bonus: u32| {
        format!(
            r#"(extends: "hunt", inputs: {{"attacker.might": Number(default: 1)}}, terms: {{"damage": {{"might": "attacker.might + {bonus}"}}}})"#
        )
    };
    let mut game = Game::from_text(&rules(0));
    let (shooter, target) = (game.spawn(Stats::new("might", 3)), game.ball(0.2, at(0.0, 0.0, -30.0)));
    game.send(shot(shooter, "long", Vec3::ZERO, Vec3::NEG_Z));
    game.tick();
    game.entity(shooter).despawn();
    game.world_mut().resource_mut::<Rulebook>().set_text("test.ron", rules(5)).unwrap();
    game.settle();
    let result = game.one::<AttackResolved>();
    assert_eq!((result.attacker, result.target, result.damage), (shooter, target, 300.0));
}

#[test]
fn rounding_leaves_no_sliver_of_health() {
    let mut game = Game::from_text(r#"(values: {"damage": 0.1})"#);
    let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(1)));
    let kills: Vec<_> = (0..10).map(|_| game.attack(Attack::new(attacker, target)).unwrap().killed).collect();
    assert_eq!(kills.iter().position(|&killed| killed), Some(9));
}

#[test]
fn offline_progress_has_the_rolls_of_live_play() {
    use bevy_hitroll::hitroll::analysis::{Matchup, Offline, OfflineState, Setup};
    const HEALTH: f64 = 1e6;
    let mut game = Game::new("melvor");
    game.settings().seed = 42;
    let (attacker, target) = (game.spawn(Skill::new("strength", 40)), game.spawn(Health::new(HEALTH)));
    let live: Vec<_> = (0..100).map(|_| game.attack(Attack::new(attacker, target)).unwrap()).collect();

    let setup = Setup::default().with("attacker.strength", 40).with_health(HEALTH);
    let mut away =
        Offline::new(Matchup::new(&live[0].rules, &setup).unwrap(), &OfflineState::new(42, live[0].id)).unwrap();
    let progress = away.advance(100.0 * 2.4).unwrap();
    assert_eq!((progress.attacks, progress.hits), (100, live.iter().filter(|result| result.is_hit()).count() as u64));
    assert_eq!(away.state().target_health, Some(game.get::<Health>(target).current));
}

#[test]
fn healing_every_injury_ends_their_effect() {
    let mut game = Game::from_text(WOUNDING);
    let (attacker, target) = (game.spawn(Combatant::default()), game.spawn(Health::new(90)));
    game.attack(Attack::new(attacker, target)).unwrap();
    game.get_mut::<Injuries>(target).heal_all();
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().damage, 10.0);
}
