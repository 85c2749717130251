use glam::Vec3;
use hitroll_ballistics::{EndReason, Motion, ObjectId, Pose};

use crate::support::*;

fn person(at: f64, hitboxes: &[(&str, f64, f64)]) -> String {
    let sphere = |&(zone, radius, z): &(&str, f64, f64)| {
        format!("(zone: \"{zone}\", shape: Sphere(radius: {radius}), at: (0, 0, {z}))")
    };
    let hitboxes: Vec<_> = hitboxes.iter().map(sphere).collect();
    format!("(name: \"at {at}\", path: [(time: 0, at: (0, 0, {}))], hitboxes: [{}])", -at, hitboxes.join(", "))
}

#[test]
fn a_muzzle_inside_the_shooters_arm_hits_only_the_enemy() {
    let fields = format!(
        r#"actors: [{}, {}], shots: [(ammo: "long", damage: 100, from: (0, 0, 0), toward: (0, 0, -1), shooter: "at 0")]"#,
        person(0.0, &[("arm", 0.1, 0.0)]),
        person(0.5, &[("chest", 0.2, 0.0)]),
    );
    for report in reports(&fields) {
        assert_eq!(targets(&report.shots[0]), ["at 0.5"]);
        assert_near(report.shots[0].impacts[0].distance, 0.3, 1e-6);
    }
}

#[test]
fn an_arm_then_the_chest_is_one_result_even_across_ticks_and_a_knock_back() {
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        // The first tick ends between the arm and the chest.
        let reach = (800.0 / rate) as f32;
        range.add_actor(
            1,
            [0.0, 0.0, -reach],
            vec![ball("arm", 0.05, [0.0, 0.0, 0.1]), ball("chest", 0.15, [0.0, 0.0, -0.2])],
        );
        range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
        range.run(1.0 / rate);
        let knocked = Pose::at(Vec3::new(0.0, 0.0, -reach - 2.0));
        range.run_with(0.5, |space, _| space.set_pose(ObjectId(1), knocked, Motion::Smooth).unwrap());

        let [impact] = range.impacts()[..] else { panic!("{:?}", range.impacts()) };
        assert_eq!(impact.hit.zone, Some(hunt().zone("chest").unwrap()));
        assert_near(impact.hit.distance, f64::from(reach) - 0.15, 1e-5);
        assert_near(impact.thickness, 0.4, 1e-5);
    }
}

#[test]
fn the_zone_is_the_worst_that_the_power_reaches() {
    let actors = format!("actors: [{}]", person(10.0, &[("arm", 0.06, 0.0), ("head", 0.1, -0.5)]));
    for (ammo, zone, damage) in [("compact", "arm", 61.5), ("medium", "head", 385.0)] {
        for shot in shoot(ammo, &actors) {
            assert_eq!(shot.impacts[0].zone.as_deref(), Some(zone));
            assert_near(shot.impacts[0].damage, damage, 1e-9);
            assert_near(shot.end.distance, 9.94, 1e-5);
        }
    }
}

#[test]
fn cover_between_an_arm_and_the_head_protects_the_head() {
    let actor = person(10.0, &[("arm", 0.05, 0.0), ("head", 0.1, -0.5)]);
    for (material, zone) in [("stone", "arm"), ("wood", "head")] {
        for shot in shoot("long", &format!("actors: [{actor}], solids: [{}]", wall("cover", material, 10.2, 0.05))) {
            assert_eq!(targets(&shot), ["at 10", "cover"]);
            assert_eq!(shot.impacts[0].zone.as_deref(), Some(zone));
        }
    }
}

#[test]
fn overlapping_hitboxes_count_once_toward_thickness() {
    for shot in shoot("long", &format!("actors: [{}]", person(10.0, &[("gut", 0.1, 0.0), ("chest", 0.1, -0.05)]))) {
        assert_near(shot.impacts[0].thickness, 0.25, 1e-6);
    }
}

#[test]
fn stone_shields_a_person_whichever_came_first() {
    for (rate, stone_first) in TICK_RATES.into_iter().flat_map(|rate| [(rate, true), (rate, false)]) {
        let mut range = Range::new(rate);
        for adds_stone in [stone_first, !stone_first] {
            if adds_stone {
                range.add(1, cuboid("stone", [2.0, 2.0, 0.1], [0.0, 0.0, -5.0]));
            } else {
                range.add_actor(2, [0.0, 0.0, -5.5], vec![ball("chest", 0.2, [0.0; 3])]);
            }
        }
        range.fire(shot("nitro", Vec3::ZERO, Vec3::NEG_Z));
        range.run(0.5);
        assert_eq!(range.struck(), [1]);
    }
}

#[test]
fn a_crowd_in_one_spot_is_met_in_order_until_the_bullet_stops() {
    let crowd: Vec<_> =
        (0..60).rev().map(|index| person(5.0 + f64::from(index) / 16.0, &[("chest", 0.02, 0.0)])).collect();
    for shot in shoot("long", &format!("actors: [{}]", crowd.join(", "))) {
        assert_eq!(targets(&shot), ["at 5", "at 5.0625", "at 5.125", "at 5.1875"]);
        assert_eq!(shot.end.reason, EndReason::Stopped);
    }
}

#[test]
fn actors_in_the_very_same_place_are_met_in_order_of_id() {
    let mut range = Range::new(64.0);
    (0..300).rev().for_each(|id| range.add_actor(id, [0.0, 0.0, -5.0], vec![ball("chest", 0.02, [0.0; 3])]));
    range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
    range.run(0.1);
    assert_eq!(range.struck(), [0, 1, 2, 3]);
}

#[test]
fn a_limb_is_met_where_it_is_within_the_tick() {
    for (rate, (aim, hits)) in TICK_RATES.into_iter().flat_map(|rate| [(rate, (0.22, 1)), (rate, (0.1875, 0))]) {
        let mut range = Range::new(rate);
        range.add_actor(1, [0.0, 0.0, -44.0], vec![ball("arm", 0.02, [0.0; 3])]);
        range.fire(shot("long", Vec3::X * aim, Vec3::NEG_Z));
        // At 4 m/s it has gone 0.22 m when the bullet arrives, after 55 ms.
        range.run_with(0.2, |space, time| {
            space.pose_hitboxes(ObjectId(1), &[Pose::at(Vec3::X * 4.0 * time as f32)]).unwrap()
        });
        assert_eq!(range.impacts().len(), hits);
    }
}
