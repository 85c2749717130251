//! Every request gets one answer, whenever it is made.

use std::time::Duration;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_hitroll::prelude::*;

use crate::support::*;

fn tags(game: &mut Game) -> Vec<u64> {
    game.take::<AttackResolved>().iter().map(|result| result.tag).collect()
}

#[test]
fn requests_resolve_once_and_in_order_however_the_ticks_fall() {
    for schedule in [PostUpdate.intern(), FixedUpdate.intern(), FixedLast.intern()] {
        let mut game = Game::with(HitrollPlugin::new("fallout_tactics").attacks_in(schedule), 64.0);
        let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
        for tag in 0..5 {
            game.send(Attack::new(attacker, target).tagged(tag));
            game.frame(Duration::from_millis(1));
        }
        game.frame(game.tick_length() * 3);
        game.run_for(0.1);
        assert_eq!(tags(&mut game), [0, 1, 2, 3, 4]);
    }
}

#[test]
fn attacks_resolve_while_time_is_paused_and_shots_wait() {
    let mut game = Game::hunt(64.0);
    game.pause();
    let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    game.send(shot(attacker, "long", Vec3::ZERO, Vec3::X));
    assert!(game.attack(Attack::new(attacker, target)).is_ok());
    game.run_for(0.2);
    assert!(game.take::<Fired>().is_empty());
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.settle();
    game.one::<Fired>();
}

#[test]
fn a_request_waits_for_a_schedule_that_runs_on_demand() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct EndOfTurn;

    let mut game = Game::with(HitrollPlugin::new("the_west").attacks_in(EndOfTurn), 64.0);
    let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    game.send(Attack::new(attacker, target).tagged(7));
    game.run_for(0.5);
    assert!(tags(&mut game).is_empty());
    game.world_mut().run_schedule(EndOfTurn);
    game.tick();
    assert_eq!(tags(&mut game), [7]);
}

#[test]
fn a_long_pause_does_not_pile_messages_up() {
    let mut game = Game::hunt(64.0);
    game.settings().queue_limit = 20;
    game.pause();
    let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    for _ in 0..200 {
        game.send(Attack::new(attacker, target));
        game.send(shot(attacker, "long", Vec3::ZERO, Vec3::X));
        game.tick();
    }
    game.tick();
    assert_eq!(game.take::<AttackResolved>().len(), 200);
    let refusals = game.take::<Refused>();
    assert_eq!(refusals.len(), 180);
    assert!(refusals.iter().all(|refused| refused.reason == Refusal::QueueFull { limit: 20 }));
    assert!(game.world().resource::<Messages<AttackResolved>>().len() < 50);
    assert!(game.world().resource::<Messages<Fire>>().len() < 50);
}

#[test]
fn a_bad_request_names_its_cause_and_spares_the_others() {
    let mut game = Game::hunt(64.0);
    let [shooter, gone] = [(); 2].map(|()| game.spawn(Combatant::default()));
    let bystander = game.spawn(());
    game.entity(gone).despawn();
    let good = shot(shooter, "long", Vec3::ZERO, Vec3::X);
    let bad = [
        (Fire { direction: Vec3::NAN, ..good.clone() }, "direction"),
        (Fire { direction: Vec3::ZERO, ..good.clone() }, "direction"),
        (Fire { muzzle: Vec3::INFINITY, ..good.clone() }, "muzzle"),
        (good.clone().with_ammo("lung"), "did you mean `long`?"),
        (Fire { ammo: None, ..good.clone() }, "no ammo"),
        (good.clone().lag(-1.0), "lag"),
        (good.clone().delay(f64::NAN), "delay"),
        (good.clone().with("weapon.damage", f64::NAN), "weapon.damage"),
        (good.clone().using(bystander), "no `Weapon`"),
        (Fire { shooter: gone, ..good.clone() }, "despawned"),
        (Fire { shooter: bystander, ..good.clone() }, "not a combatant"),
    ];
    for (fire, _) in &bad {
        game.send(fire.clone());
        game.send(good.clone());
    }
    game.send(Attack::new(shooter, gone));
    game.tick();

    let refusals = game.take::<Refused>();
    assert_eq!(refusals.len(), bad.len() + 1);
    for (refused, (_, cause)) in refusals.iter().zip(&bad) {
        assert_says(&refused.reason, cause);
    }
    assert_eq!(
        refusals[bad.len()],
        Refused { request: Attack::new(shooter, gone).into(), reason: Refusal::Gone(gone) }
    );
    // A refusal does not use up an attack's id, so it changes no later roll.
    let counts: Vec<_> = game.take::<Fired>().iter().map(|fired| fired.id.count).collect();
    assert_eq!(counts, (0..bad.len() as u64).collect::<Vec<_>>());
}

#[test]
fn missing_rules_are_a_refusal_that_says_what_to_do() {
    let cases = [
        (HitrollPlugin::default(), "HitrollPlugin::new"),
        (HitrollPlugin::new("melvr"), "did you mean `melvor`?"),
        (HitrollPlugin::new("rules/a.ron"), "AssetPlugin"),
    ];
    for (plugin, advice) in cases {
        let mut game = Game::with(plugin, 64.0);
        let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
        assert_says(game.attack(Attack::new(attacker, target)).unwrap_err(), advice);
    }
}

#[test]
fn no_two_systems_have_an_ambiguous_order() {
    use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};

    #[derive(Component)]
    struct Luck;

    impl StatSource for Luck {
        fn stats(&self, _: &mut Stats) {}
    }

    let plugin = HitrollPlugin::new("hunt");
    for plugin in
        [plugin.clone(), plugin.clone().attacks_in(FixedLast), plugin.attacks_in(FixedUpdate).flight_in(Update)]
    {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugin, HitrollDiagnosticsPlugin)).add_stat_source::<Luck>();
        let mut schedules = app.world_mut().remove_resource::<Schedules>().unwrap();
        app.init_resource::<Schedules>();
        for (label, schedule) in schedules.iter_mut() {
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
            if let Err(error) = schedule.initialize(app.world_mut()) {
                panic!("{label:?}: {}", error.to_string(schedule.graph(), app.world()));
            }
        }
    }
}

#[test]
fn diagnostics_count_bullets_attacks_refusals_and_capped_rewinds() {
    use HitrollDiagnosticsPlugin as Paths;
    let mut game = Game::with((HitrollPlugin::new("hunt"), HitrollDiagnosticsPlugin), 64.0);
    let [shooter, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    for lag in [0.0, 0.1, 2.0, -1.0] {
        game.send(shot(shooter, "long", Vec3::ZERO, Vec3::X).lag(lag));
    }
    (0..2).for_each(|_| game.send(Attack::new(shooter, target)));
    game.tick();
    let store = game.world().resource::<bevy::diagnostic::DiagnosticsStore>();
    let values = [Paths::BULLETS, Paths::ATTACKS, Paths::REFUSALS, Paths::CAPPED_REWINDS]
        .map(|path| store.get(&path).unwrap().value());
    assert_eq!(values, [3.0, 2.0, 1.0, 1.0].map(Some));
}
