use glam::Vec3;
use hitroll_ballistics::{EndReason, EventKind, Pose, Shape, Solid};

use crate::support::*;

#[test]
fn a_bullet_is_spent_slightly_low_after_seven_metres() {
    let (swum, drag) = ((375.0f64 / 30.0).ln() / 0.35, 0.35f64);
    // The slope grows by g / v^2 a metre, with v = 375 exp(-drag s); integrate that twice.
    let drop = 9.81 / 375f64.powi(2) * (((2.0 * drag * swum).exp() - 1.0) / (4.0 * drag * drag) - swum / (2.0 * drag));
    for shore in [10.0f64, -1.0] {
        for shot in shoot("compact", &format!("solids: [{}]", wall("pond", "water", shore, 30.0))) {
            assert!(shot.impacts.is_empty());
            assert_eq!(shot.end.reason, EndReason::Spent);
            assert_near(shot.end.distance, shore.max(0.0) + swum, 1e-3);
            assert_near(shot.end.time, shore.max(0.0) / 375.0 + (1.0 / 30.0 - 1.0 / 375.0) / drag, 1e-5);
            assert_near(shot.end.point[1], -drop, 2e-4);
        }
    }
}

#[test]
fn water_is_the_union_of_its_volumes_and_a_bullet_leaves_it_slower() {
    let ponds = [wall("a", "water", 5.0, 1.0), wall("b", "water", 5.5, 1.0), wall("c", "water", 6.5, 0.5)].join(", ");
    for shot in shoot("long", &format!("solids: [{ponds}, {}]", wall("plank", "wood", 20.0, 0.02))) {
        let slowed = (-0.7f64).exp();
        assert_eq!(targets(&shot), ["plank"]);
        assert_near(shot.impacts[0].damage, 100.0 * slowed, 1e-3);
        assert_near(shot.impacts[0].time, (5.0 + (1.0 / slowed - 1.0) / 0.35 + 13.0 / slowed) / 800.0, 1e-6);
        assert_eq!(shot.end.reason, EndReason::Range);
        assert_near(shot.end.distance, 300.0, 1e-4);
    }
}

#[test]
fn a_submerged_wall_is_hit_once_at_the_speed_that_is_left() {
    for shot in
        shoot("nitro", &format!("solids: [{}, {}]", wall("pond", "water", 1.0, 30.0), wall("log", "wood", 5.0, 1.0)))
    {
        assert_eq!(targets(&shot), ["log"]);
        assert_near(shot.impacts[0].damage, 100.0 * (-1.4f64).exp(), 1e-3);
        assert_near(shot.impacts[0].thickness, 1.0, 1e-3);
    }
}

#[test]
fn splashes_mark_the_way_into_and_out_of_a_mesh_of_water() {
    let (vertices, triangles) = box_mesh(&[([-1.0, -1.0, -9.0], [1.0, 1.0, -3.0])]);
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        range.add(1, Solid::new("water", Shape::mesh(&vertices, &triangles, None).unwrap(), Pose::IDENTITY));
        range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
        range.run(0.2);
        let [entered, left] = range.log[..] else { panic!("{:?}", range.log) };
        assert!(matches!(entered.kind, EventKind::EnteredWater { normal: Vec3::Z, speed: 800.0, .. }));
        let EventKind::LeftWater { speed } = left.kind else { panic!("{left:?}") };
        assert_near(left.point.z, -9.0, 1e-4);
        assert_near(speed, 800.0 * (-2.1f64).exp(), 0.01);
    }
}

#[test]
fn a_knife_sinks_to_the_bottom_and_sticks() {
    let solids = r#"solids: [(name: "pond", material: "water", shape: Box(size: (99, 6, 99)), at: (0, -1, 0)),
        (name: "bed", material: "stone", shape: Box(size: (99, 1, 99)), at: (0, -4.5, 0))]"#;
    for shot in shoot("knife", solids) {
        assert_eq!((targets(&shot), shot.end.reason), (vec!["bed"], EndReason::Stuck));
    }
}
