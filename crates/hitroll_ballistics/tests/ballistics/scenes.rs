use hitroll_ballistics::scene::{RunError, Scene};
use serde_json::json;

use crate::support::*;

#[test]
fn the_report_is_the_documented_json() {
    let fields = format!(
        r#"solids: [{}], shots: [(ammo: "Long", damage: 100, from: (0, 0, 0), toward: (0, 0, -9))]"#,
        wall("Plank", "WOOD", 6.0, 0.5)
    );
    let report = serde_json::to_value(&reports(&fields)[1]).unwrap();
    let expected = json!({"shots": [{
        "ammo": "long", "rewind": 0.0,
        "impacts": [{
            "target": "Plank", "zone": null, "material": "wood", "distance": 6.0, "time": 0.0075, "point": [0.0, 0.0, -6.0],
            "thickness": 0.5, "damage": 100.0, "penetrated": true, "ricocheted": false, "pellet": 0,
        }],
        "end": {"reason": "range", "distance": 300.0, "time": 0.375, "point": [0.0, 0.0, -300.0]},
    }]});
    assert_eq!(report, expected);
}

#[test]
fn every_fault_in_a_scene_is_shown_at_its_line_in_one_pass() {
    let fields = r#"
        solids: [(name: "a", material: "wod", shape: Sphere(radius: 1)),
            (name: "A", material: "wood", shape: Sphere(radius: 1)),
            (name: "b", material: "wood", shape: Box(size: (1, 0, 1)))],
        actors: [(name: "runner", path: [(time: 2, at: (0, 0, 0)), (time: 1, at: (0, 0, 0))],
            hitboxes: [(zone: "haed", shape: Sphere(radius: 1))])],
        shots: [(ammo: "long", damage: 1, from: (1, 1, 1), toward: (1, 1, 1)),
            (ammo: "long", damage: 1, from: (0, 0, 0), toward: (1, 1, 1), lag: -1),
            (ammo: "lnog", damage: 1, from: (0, 0, 0), toward: (1, 1, 1)),
            (ammo: "long", damage: 1, from: (0, 0, 0), toward: (1, 1, 1), shooter: "runer"),
            (ammo: "long", damage: 1, from: (0, 0, 0), toward: (1, 1, 1), tiem: 3)]"#;
    let errors = scene(&hunt(), fields).unwrap_err();
    let expected = [
        "`wood`",
        "repeated",
        "size",
        "out of order",
        "`head`",
        "no direction",
        "negative",
        "`long`",
        "`runner`",
        "`time`",
    ];
    assert_eq!(errors.len(), expected.len(), "{errors}");
    for ((error, text), line) in errors.iter().zip(expected).zip(2..) {
        assert!(error.line == line && error.to_string().contains(text), "{error}");
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs files")]
fn rules_are_a_preset_or_a_file_beside_the_scene() {
    let folder = tempfile::tempdir().unwrap();
    let load = |rules: &str| {
        let path = folder.path().join("scene.ron");
        std::fs::write(
            &path,
            format!(r#"(rules: "{rules}", shots: [(ammo: "long", damage: 1, from: (0, 0, 0), toward: (1, 0, 0))])"#),
        )
        .unwrap();
        Scene::load(path)
    };
    std::fs::write(folder.path().join("short.ron"), r#"(extends: "hunt", ammo: {"long": (range: 80)})"#).unwrap();
    assert_eq!(load("short.ron").unwrap().run().unwrap().shots[0].end.distance, 80.0);
    assert_eq!(load("hunt").unwrap().run().unwrap().shots[0].end.distance, 300.0);
    for (rules, text) in [("hnut", "`hunt`"), ("missing.ron", "missing.ron")] {
        let errors = load(rules).unwrap_err();
        assert!(errors[0].file.ends_with("scene.ron") && errors.to_string().contains(text), "{errors}");
    }
}

#[test]
fn shots_may_be_in_any_order_and_hours_apart_and_paths_keep_their_corners() {
    // The corner at 3600.013 s falls on no tick, and the second shot arrives exactly then.
    let fields = r#"
        actors: [(name: "dodger", hitboxes: [(zone: "head", shape: Sphere(radius: 0.01))],
            path: [(time: 3599.913, at: (0, 0, -8)), (time: 3600.013, at: (1, 0, -8)), (time: 3600.113, at: (0, 0, -8))])],
        shots: [(ammo: "long", damage: 1, from: (0, 0, 0), toward: (0, 0, -1), time: 90000),
            (ammo: "long", damage: 1, from: (1, 0, 0), toward: (1, 0, -1), time: 3600.003),
            (ammo: "long", damage: 1, from: (0, 0, 0), toward: (0, 0, -1), lag: 0.2)]"#;
    for report in reports(fields) {
        assert!(report.shots.iter().all(|shot| targets(shot) == ["dodger"]), "{report:?}");
    }
}

#[test]
fn a_scene_that_would_take_for_ever_is_refused() {
    let rules = hunt_with(r#"ammo: {"long": (speed: 0.01, spent_below: 0, range: 100000)}"#);
    let scene = scene(&rules, r#"shots: [(ammo: "long", damage: 1, from: (0, 0, 0), toward: (1, 0, 0))]"#).unwrap();
    assert!(matches!(scene.run(), Err(RunError::TooLong)));
}
