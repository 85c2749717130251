use glam::Vec3;
use hitroll_ballistics::{Hitbox, LagAllowance, Motion, ObjectId, Pose, Shape, Shot};

use crate::support::*;

#[test]
fn a_lagged_shot_meets_the_old_pose_and_shape_and_leaves_the_live_ones_alone() {
    let body = |arm: [f32; 3], length: f32| {
        vec![
            ball("arm", 0.05, arm),
            Hitbox::new("chest", Shape::Capsule { radius: 0.2, length }, Pose::at(Vec3::Y * length)),
        ]
    };
    let turned = Pose::at(Vec3::NEG_Z * 5.0).turned(90.0, 0.0, 0.0);
    let aims = [(0.7, 1.4), (0.0, 1.6)];
    for (rate, (lag, hits)) in TICK_RATES.into_iter().flat_map(|rate| [(rate, (0.1, 2)), (rate, (0.0, 0))]) {
        let mut range = Range::new(rate);
        range.add_actor(1, [0.0, 0.0, -5.0], body([0.7, 1.4, 0.0], 1.0));
        range.run(1.0);
        let space = range.simulation.space_mut();
        space.set_hitboxes(ObjectId(1), &body([0.2, 0.5, 0.0], 0.4)).unwrap();
        space.set_pose(ObjectId(1), turned, Motion::Smooth).unwrap();
        range.run(1.05);
        let now = range.simulation.time();
        let arm = range.simulation.space().hitboxes_at(ObjectId(1), now - 0.1).next().unwrap();
        assert_eq!(arm.pose.translation, Vec3::new(0.7, 1.4, -5.0));

        for (x, y) in aims {
            range.fire(Shot { lag, ..shot("long", Vec3::new(x, y, 0.0), Vec3::NEG_Z) });
        }
        range.run(1.5);
        assert_eq!(range.impacts().len(), hits);
        assert_eq!(range.simulation.space().pose(ObjectId(1)), Some(turned));
    }
}

#[test]
fn nothing_is_ever_hit_between_the_ends_of_a_teleport_and_lag_is_capped() {
    let mut shots = Vec::new();
    for step in 0..60 {
        for x in [0, 50, 100] {
            let time = 1.0 + f64::from(step) * 0.005;
            shots.push(format!(
                r#"(ammo: "long", damage: 1, from: ({x}, 0, 0), toward: ({x}, 0, -1), time: {time}, lag: 2)"#
            ));
        }
    }
    let fields = format!(
        r#"actors: [(name: "ghost", path: [(time: 0, at: (0, 0, -9)), (time: 1.013, at: (100, 0, -9), teleport: true)],
            hitboxes: [(zone: "chest", shape: Box(size: (30, 1, 0.4)))])], shots: [{}]"#,
        shots.join(", ")
    );
    for report in reports(&fields) {
        for (step, shots) in report.shots.chunks(3).enumerate() {
            let seen = 1.0 + step as f64 * 0.005 + 8.8 / 800.0 - 0.25;
            let hits: Vec<_> = shots.iter().map(|shot| shot.impacts.len()).collect();
            assert_eq!(hits, if seen < 1.013 { [1, 0, 0] } else { [0, 0, 1] }, "shot {step}");
            assert_eq!(shots[0].rewind, 0.25);
        }
    }
}

#[test]
fn the_rewind_is_fractional_and_lasts_the_whole_flight_and_walls_still_block() {
    // Seen 137 ms late, and 0.4 s of flight away, it is met at its place of 1.003 - 0.137 + 0.4 s.
    let x = 4.5 * (1.003 - 0.137 + 0.4);
    let fields = |solids: &str| {
        format!(
            r#"solids: [{solids}], actors: [(name: "runner", path: [(time: 0, at: (0, 0, -150)), (time: 2, at: (9, 0, -150))],
                hitboxes: [(zone: "head", shape: Sphere(radius: 0.005))])],
            shots: [(ammo: "compact", damage: 1, from: ({x}, 0, 0), toward: ({x}, 0, -1), time: 1.003, lag: 0.137)]"#
        )
    };
    for report in reports(&fields("")) {
        assert_eq!((targets(&report.shots[0]), report.shots[0].rewind), (vec!["runner"], 0.137));
    }
    for report in reports(&fields(r#"(name: "rock", material: "stone", shape: Sphere(radius: 9), at: (5, 0, -50))"#)) {
        assert_eq!(targets(&report.shots[0]), ["rock"]);
    }
}

#[test]
fn a_respawned_actor_cannot_be_shot_in_the_past() {
    for (wait, hits) in [(0.0, 0), (0.25, 1)] {
        let mut range = Range::new(64.0);
        range.add_actor(1, [0.0, 0.0, -5.0], vec![ball("chest", 0.2, [0.0; 3])]);
        range.run(1.0);
        range.add_actor(1, [0.0, 0.0, -6.0], vec![ball("chest", 0.2, [0.0; 3])]);
        range.run(1.0 + wait);
        range.fire(Shot { lag: 0.2, ..shot("long", Vec3::ZERO, Vec3::NEG_Z) });
        range.run(2.0);
        assert_eq!(range.impacts().len(), hits);
    }
}

#[test]
fn an_allowance_grows_slowly_falls_at_once_and_stays_under_the_cap() {
    let rules = hunt().definition().rewind;
    let mut allowance = LagAllowance::default();
    assert_eq!(allowance.grant(0.1), 0.0);
    for (now, round_trip, expected) in [
        (0.0, 0.02, 0.1),
        (0.2, 2.0, 0.11),
        (0.1, 2.0, 0.11),
        (9.0, 2.0, 0.25),
        (9.1, f64::NAN, 0.25),
        (9.2, 0.0, 0.08),
    ] {
        allowance.measure(&rules, now, round_trip, 0.05);
        assert_near(allowance.grant(2.0), expected, 1e-12);
    }
    assert_eq!([0.03, -1.0, f64::NAN].map(|claim| allowance.grant(claim)), [0.03, 0.0, 0.0]);
}
