use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::Game;
use crate::bayou::{
    body::Posture,
    player::Order,
    recording::{LastShot, Recording},
    story::{BeatKind, Story},
    tape::Tape,
};

fn story(game: &Game, shot: &Recording) -> Story {
    Story::of(shot, &|entity| game.get::<Name>(entity).to_string()).unwrap()
}

fn chest(game: &mut Game, name: &str) -> Vec3 {
    let dummy = game.named(name);
    game.get::<Posture>(dummy).chest()
}

#[test]
fn a_far_runner_is_missed_without_lead_and_hit_with_it() {
    let mut game = Game::new();
    let runner = game.named("Runner at 100 m");
    game.wait(0.6);
    let aim = game.get::<Posture>(runner).chest();
    let miss = game.shoot(aim);
    assert_eq!(miss.damage(), 0.0);
    let beats = story(&game, &miss).beats;
    let near = beats.iter().find(|beat| beat.kind == BeatKind::NearMiss).unwrap();
    // 4.5 m/s for 100 / 375 s.
    assert!(near.detail.contains(" 1.2") && near.detail.contains("behind"), "{}", near.detail);

    game.wait(0.5);
    let aim = game.lead(runner, game.get::<Posture>(runner).chest());
    assert_eq!(game.shoot(aim).log.results[0].target, runner);
}

#[test]
fn under_lag_a_shot_at_what_was_seen_hits_only_if_it_is_rewound() {
    for (claimed, hits) in [(0.2, 1), (0.0, 0)] {
        let mut game = Game::new();
        let runner = game.named("Runner at 50 m");
        game.wait(1.5);
        let then = game.world().resource::<Ballistics>().time() - 0.2;
        let seen = game.world().resource::<Tape>().posture(runner, then).unwrap();
        let aim = game.lead(runner, seen.chest());
        game.intent().lag = claimed;
        assert_eq!(game.shoot(aim).log.results.len(), hits, "claiming {claimed} s");
    }
}

#[test]
fn the_replay_tells_what_a_bullet_went_through_and_what_stopped_it() {
    let mut game = Game::new();
    let aim = chest(&mut game, "Dummy behind brick");
    let stopped = game.shoot(aim);
    let beats = story(&game, &stopped).beats;
    assert_eq!((beats.len(), beats[0].title.as_str()), (1, "Brick wall"));
    assert!(beats[0].detail.starts_with("Stopped in 12 cm of brick"), "{}", beats[0].detail);

    game.select("mosin");
    let aim = chest(&mut game, "Dummy behind planks");
    let through = game.shoot(aim);
    let beats = story(&game, &through).beats;
    let titles: Vec<_> = beats.iter().take(3).map(|beat| beat.title.as_str()).collect();
    assert_eq!(titles, ["Plank wall", "Plank wall", "Dummy behind planks: chest"]);
    assert!((beats[2].results[0].damage - 136.0 * 0.9).abs() < 1e-9);
}

#[test]
fn the_last_rounds_fill_only_part_of_the_magazine() {
    let mut game = Game::new();
    game.select("nitro");
    let player = game.player();
    let mut arsenal = game.world().get_mut::<crate::bayou::arsenal::Arsenal>(player).unwrap();
    let held = arsenal.selected;
    arsenal.slots[held].rounds = 3;
    for _ in 0..40 {
        game.order(Order::Fire);
        game.wait(0.2);
    }
    assert_eq!((game.rounds(), game.world().resource::<CombatCounts>().shots), (0, 3));
}

#[test]
fn a_bolt_and_a_knife_stick_and_are_picked_up_once() {
    for (weapon, carried) in [("crossbow", 4), ("knife", 3)] {
        let mut game = Game::new();
        game.select(weapon);
        let shot = game.shoot(Vec3::new(-19.0, 0.0, 51.0));
        let end = shot.log.ends[0];
        assert_eq!(end.reason, EndReason::Stuck);
        game.order(Order::PickUp);
        game.wait(0.1);
        assert_eq!(game.rounds(), carried - 1, "it is out of reach");

        game.stand_at(end.point.x, end.point.z + 1.0);
        game.order(Order::PickUp);
        game.order(Order::PickUp);
        game.wait(0.1);
        assert_eq!(game.rounds(), carried);
    }
}

#[test]
fn a_sticky_bomb_goes_off_after_its_fuse_and_kills_its_host() {
    let mut game = Game::new();
    game.select("sticky_bomb");
    game.stand_at(-24.4, 37.0);
    let (dummy, aim) = (game.named("Dummy behind planks"), chest(&mut game, "Dummy behind planks"));
    let aim = game.lead(dummy, aim);
    assert_eq!(game.shoot(aim).log.impacts[0].entity, dummy);
    assert!(game.until(9.0, |world| world.resource::<LastShot>().0.as_ref().is_some_and(|shot| shot.blast.is_some())));
    let blast = story(&game, game.last_shot().unwrap()).beats.pop().unwrap();
    assert!((blast.age - 8.0).abs() < 0.02, "{}", blast.age);
    assert!(blast.results.iter().any(|result| result.target == dummy && result.killed));
}
