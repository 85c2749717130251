use hitroll_ballistics::EndReason;

use crate::support::*;

#[test]
fn a_thin_plank_is_hit_once_at_its_time_of_flight() {
    for shot in shoot("long", &format!("solids: [{}]", wall("plank", "wood", 6.0, 0.02))) {
        assert_eq!(targets(&shot), ["plank"]);
        assert_near(shot.impacts[0].time, 0.0075, 1e-8);
        assert_near(shot.impacts[0].thickness, 0.02, 1e-8);
        assert_eq!((shot.end.reason, shot.end.distance, shot.end.time), (EndReason::Range, 300.0, 0.375));
    }
}

#[test]
fn nothing_beyond_the_range_is_hit() {
    for (distance, hits) in [(44.9, 1), (45.1, 0)] {
        for shot in shoot("shotgun", &format!("solids: [{}]", wall("plank", "wood", distance, 0.02))) {
            assert_eq!(shot.impacts.len(), hits);
        }
    }
}

#[test]
fn a_face_is_hit_once_wherever_the_tick_ends() {
    // Long ammo covers 40, 12.5 and 6.25 m in a tick, so every rate ends one at 200 m.
    for distance in [199.98, 199.99, 199.99999, 200.0, 200.00001] {
        for shot in shoot("long", &format!("solids: [{}]", wall("plank", "wood", distance, 0.02))) {
            assert_eq!(targets(&shot), ["plank"]);
            assert_near(shot.impacts[0].thickness, 0.02, 1e-7);
        }
    }
}

#[test]
fn thickness_is_measured_along_the_path() {
    for (yaw, thickness) in [(0, 0.1), (60, 0.2)] {
        let slab = format!(
            r#"solids: [(name: "slab", material: "wood", shape: Box(size: (2, 2, 0.1)), at: (0, 0, -5), yaw: {yaw})]"#
        );
        for shot in shoot("long", &slab) {
            assert_near(shot.impacts[0].thickness, thickness, 1e-6);
            assert!(shot.impacts[0].penetrated);
        }
    }
}

#[test]
fn wood_that_touches_stone_stops_the_bullet_at_the_stone() {
    for shot in
        shoot("long", &format!("solids: [{}, {}]", wall("rock", "stone", 5.1, 1.0), wall("slab", "wood", 5.0, 0.1)))
    {
        assert_eq!(targets(&shot), ["slab", "rock"]);
        assert_eq!(shot.end.reason, EndReason::Stopped);
        assert_near(shot.end.distance, 5.1, 1e-5);
    }
}

#[test]
fn damage_steps_down_with_each_plank_and_the_fourth_stops_it() {
    let planks: Vec<_> = (1..=5).map(|n| wall(&n.to_string(), "wood", n.into(), 0.02)).collect();
    for shot in shoot("long", &format!("solids: [{}]", planks.join(", "))) {
        assert_eq!(targets(&shot), ["1", "2", "3", "4"]);
        for (impact, damage) in shot.impacts.iter().zip([100.0, 100.0, 90.0, 49.0]) {
            assert_near(impact.damage, damage, 1e-9);
            assert_eq!(impact.penetrated, impact.target != "4");
        }
    }
}

#[test]
fn a_cost_equal_to_the_power_stops_the_bullet_even_far_away() {
    for (thickness, penetrated) in [(0.006, false), (0.00599, true)] {
        for shot in shoot("long", &format!("solids: [{}]", wall("sheet", "metal", 250.0, thickness))) {
            assert_eq!(shot.impacts[0].penetrated, penetrated);
        }
    }
}

#[test]
fn overlapping_solids_are_each_paid_for_in_full() {
    for shot in shoot("long", &format!("solids: [{}, {}]", wall("a", "wood", 5.0, 0.4), wall("b", "wood", 5.05, 0.3))) {
        assert_eq!(targets(&shot), ["a", "b"]);
        assert_near(shot.end.distance, 5.05, 1e-5);
    }
}

#[test]
fn entries_at_one_distance_go_hardest_first_and_then_by_name() {
    let mut walls = [wall("b", "wood", 77.7, 0.03), wall("z", "brick", 77.7, 0.01), wall("a", "wood", 77.7, 0.07)];
    for _ in 0..3 {
        walls.rotate_left(1);
        for shot in shoot("long", &format!("solids: [{}]", walls.join(", "))) {
            assert_eq!(targets(&shot), ["z", "a", "b"]);
        }
    }
}

#[test]
fn a_muzzle_inside_a_wall_hits_it_at_once_and_one_resting_on_it_does_not() {
    for shot in shoot(
        "long",
        &format!("solids: [{}, {}]", wall("around", "wood", -0.3, 0.4), wall("behind", "stone", -0.7, 0.7)),
    ) {
        assert_eq!(targets(&shot), ["around"]);
        assert_eq!(shot.impacts[0].distance, 0.0);
        assert_near(shot.impacts[0].thickness, 0.1, 1e-6);
    }
}

#[test]
fn a_grazing_shot_glances_off_and_a_steep_one_does_not() {
    let rules = hunt_with(r#"materials: {"stone": (ricochet: (angle: 15, speed_kept: 0.5))}"#);
    let fields = format!(
        r#"solids: [(name: "floor", material: "stone", shape: Box(size: (50, 1, 50)), at: (0, -1.5, 0)), {}],
        shots: [(ammo: "long", damage: 100, from: (0, 0, 0), toward: (0, -1, -10)),
                (ammo: "long", damage: 100, from: (0, 0, 0), toward: (0, -1, -3))]"#,
        wall("plank", "wood", 20.0, 0.02),
    );
    for report in reports_under(&rules, &fields) {
        let [grazing, steep] = &report.shots[..] else { panic!() };
        assert_eq!(targets(grazing), ["floor", "plank"]);
        assert!(grazing.impacts[0].ricocheted);
        let leg = 101f64.sqrt();
        assert_near(grazing.impacts[1].point[1], 0.0, 1e-3);
        assert_near(grazing.impacts[1].time, leg / 800.0 + leg / 400.0, 1e-6);
        assert_near(grazing.impacts[1].damage, 50.0, 1e-3);
        assert_eq!((targets(steep), steep.end.reason), (vec!["floor"], EndReason::Stopped));
    }
    assert!(reports(&fields).iter().all(|report| report.shots[0].end.reason == EndReason::Stopped));
}
