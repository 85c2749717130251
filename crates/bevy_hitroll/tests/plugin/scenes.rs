//! A scene file gives the same impacts through the plugin as through the engine-free runner.

use bevy::prelude::ChildOf;
use bevy_hitroll::{
    hitroll::{RuleSet, Source},
    prelude::*,
    scene::{self, Report, Scene},
};
use serde_json::Value;

use crate::{files::Desk, support::*};

fn range(rules: &str, tick_hz: f64, corner: f64) -> String {
    format!(
        r#"(
        rules: "{rules}",
        tick_hz: {tick_hz},
        solids: [
            (name: "plank", material: "wood", shape: Box(size: (2, 4, 0.02)), at: (0, 0, -6)),
            (name: "slab", material: "wood", shape: Box(size: (2, 4, 0.1)), at: (0, 0, -9), yaw: 60),
            (name: "pond", material: "water", shape: Box(size: (20, 2, 20)), at: (30, -1, 0)),
            (name: "post", material: "brick", shape: Cylinder(radius: 0.5, height: 4), at: (-6, 0, 0)),
        ],
        actors: [
            (
                name: "runner",
                path: [(time: 0, at: (0, 0, -100)), (time: {corner}, at: (2.25, 0, -100)), (time: 1, at: (-8, 0, 2), teleport: true)],
                body: "hunter",
            ),
            (name: "gunner", path: [(time: 0, at: (0, 0, 0))], hitboxes: [(zone: "chest", shape: Sphere(radius: 0.3), at: (0, 1.3, 0))]),
        ],
        shots: [
            (ammo: "long", damage: 100, from: (0, 1.3, 0), toward: (0.5625, 1.3, -100), shooter: "gunner"),
            (ammo: "long", damage: 136, from: (0, 1.7, 0), toward: (0.13, 1.7, -100), time: 0.1033, lag: 0.2),
            (ammo: "long", damage: 136, from: (2.25, 1.3, -90), toward: (2.25, 1.3, -100), time: 1.1, lag: 2),
            (ammo: "compact", damage: 110, from: (22, 1, 0), toward: (25, -0.1, 0), time: 0.3),
            (ammo: "shotgun", damage: 18, from: (0, 1.3, -2), toward: (0, 1.3, 0), pellets: 12, spread: 2),
            (ammo: "sticky_bomb", damage: 300, from: (-4, 1, 0), toward: (-6, 1, 0), time: -7),
        ],
    )"#
    )
}

fn parse(text: &str) -> Scene {
    Scene::parse(Source::new("range.ron", text), RuleSet::open).unwrap()
}

/// The plugin's clock counts whole nanoseconds, and its poses pass through `Transform`.
#[track_caller]
fn assert_alike(found: &Report, expected: &Report) {
    fn alike(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-4,
            (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b)),
            (Value::Object(a), Value::Object(b)) => a.len() == b.len() && a.iter().all(|(key, a)| alike(a, &b[key])),
            _ => a == b,
        }
    }
    let [found, expected] = [found, expected].map(|report| serde_json::to_value(report).unwrap());
    assert!(alike(&found, &expected), "found\n{found}\nexpected\n{expected}");
}

#[test]
fn the_plugins_runner_agrees_with_the_engine_free_one() {
    for tick_hz in TICK_RATES {
        let scene = parse(&range("hunt", tick_hz, 0.4937));
        let report = scene::run(&scene).unwrap();
        assert_alike(&report, &scene.run().unwrap());
        let targets =
            |shot: usize| report.shots[shot].impacts.iter().map(|impact| impact.target.as_str()).collect::<Vec<_>>();
        assert_eq!(targets(0), ["plank", "slab", "runner"]);
        assert_eq!((targets(2), report.shots[2].rewind), (vec!["runner"], 0.25));
        assert_eq!(targets(4), ["gunner"; 12]);
        assert!(!report.shots[5].blast.as_ref().unwrap().hits.is_empty());
    }
}

#[test]
fn a_scene_plays_in_a_running_game_from_an_asset_with_rules_beside_it() {
    let text = range("../rules.ron", 64.0, 0.5);
    let mut desk = Desk::new(&[("rules.ron", br#"(extends: "hunt")"#), ("scenes/range.ron", text.as_bytes())]);
    desk.run_for(0.3);
    let player = desk.spawn(ScenePlayer::load("scenes/range.ron"));
    let report = desk.wait_for(|game| {
        game.run_for(0.5);
        game.get::<ScenePlayer>(player).report().cloned()
    });
    assert_alike(&report, &parse(&range("hunt", 64.0, 0.5)).run().unwrap());
}

#[test]
fn several_scenes_play_at_once_beside_a_games_own_ids() {
    let scene = parse(&range("hunt", 64.0, 0.5));
    let outline = |report: &Report| {
        let impacts = report.shots.iter().flat_map(|shot| &shot.impacts);
        impacts.map(|impact| (impact.target.clone(), impact.damage.round())).collect::<Vec<_>>()
    };
    let mut game = Game::hunt(64.0);
    game.spawn((CombatId(2), Combatant::default()));
    let upstairs = game.spawn(at(0.0, 50.0, 0.0));
    let mut players = vec![game.spawn((ScenePlayer::new(scene.clone()), ChildOf(upstairs)))];
    game.tick();
    players.extend([0.0, -50.0].map(|y| game.spawn((ScenePlayer::new(scene.clone()), at(0.0, y, 0.0)))));
    game.run_for(20.0);

    for player in players {
        assert_eq!(outline(game.get::<ScenePlayer>(player).report().unwrap()), outline(&scene.run().unwrap()));
    }
    let shots: std::collections::HashSet<_> = game.take::<Fired>().iter().map(|fired| fired.id).collect();
    assert_eq!((shots.len(), game.take::<SetupError>()), (3 * scene.shots.len(), vec![]));
}

#[test]
fn a_scene_that_cannot_be_read_says_why() {
    let text = range("hunt", 64.0, 0.5).replace("\"brick\"", "\"brik\"");
    let mut desk = Desk::new(&[("rules.ron", br#"(extends: "hunt")"#), ("range.ron", text.as_bytes())]);
    for (path, cause) in [("range.ron", "did you mean `brick`?"), ("absent.ron", "absent.ron")] {
        desk.spawn(ScenePlayer::load(path));
        assert_says(desk.wait_for(|game| game.take::<SetupError>().pop()).message, cause);
    }
}

#[test]
fn a_long_wait_between_shots_is_skipped() {
    let scene = parse(&range("hunt", 64.0, 0.5).replace("time: 0.3)", "time: 20000.3)"));
    assert_alike(&scene::run(&scene).unwrap(), &scene.run().unwrap());
}
