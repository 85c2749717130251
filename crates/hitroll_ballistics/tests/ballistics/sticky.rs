use glam::Vec3;
use hitroll_ballistics::{BulletState, EndReason, EventKind, Motion, ObjectId, Pose, Shape, Shot, Solid};

use crate::support::*;

#[test]
fn a_bolt_follows_a_parabola_and_sticks() {
    for shot in shoot("bolt", &format!("solids: [{}]", wall("barn", "wood", 50.0, 0.2))) {
        assert_eq!(shot.end.reason, EndReason::Stuck);
        assert_near(shot.end.time, 0.5, 1e-5);
        assert_near(shot.end.point[1], -9.81 * 0.25 / 2.0, 2e-4);
    }
}

#[test]
fn a_bolt_follows_a_scaled_door_unstretched_then_drops_and_is_picked_up_once() {
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        let door = Pose::at(Vec3::NEG_Z * 5.0).scaled(Vec3::new(2.0, 3.0, 0.1));
        range.add(1, Solid::new("wood", Shape::Box { size: Vec3::ONE }, door));
        range.add(2, cuboid("stone", [40.0, 1.0, 40.0], [0.0, -2.5, 0.0]));
        range.fire(shot("bolt", Vec3::X * 0.5, Vec3::NEG_Z));
        range.run(0.25);
        range.run_with(0.5, |space, time| {
            space.set_pose(ObjectId(1), door.turned(360.0 * (time - 0.25), 0.0, 0.0), Motion::Smooth).unwrap()
        });

        let bolt = range.simulation.bullets().next().unwrap();
        let (id, drop) = (bolt.id, 9.81 * 0.0495 * 0.0495 / 2.0);
        assert!(matches!(bolt.state, BulletState::Stuck { host } if host.id == ObjectId(1)));
        assert!(bolt.position.abs_diff_eq(Vec3::new(0.05, -drop, -5.5), 1e-3), "{}", bolt.position);
        assert!((bolt.rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_X, 0.01));

        range.simulation.space_mut().remove(ObjectId(1));
        range.run(1.5);
        let kinds: Vec<_> = range.log.iter().map(|logged| logged.kind).collect();
        assert!(matches!(
            kinds[..],
            [EventKind::Impact(_), EventKind::End(EndReason::Stuck), EventKind::Dropped, EventKind::Landed { .. }]
        ));
        assert!(range.log[3].point.abs_diff_eq(Vec3::new(0.05, -2.0, -5.5), 1e-3));
        assert_near(range.log[3].time, 0.5 + (2.0 * (2.0 - f64::from(drop)) / 9.81).sqrt(), 1e-3);
        assert!(range.simulation.retrieve(id).is_some() && range.simulation.retrieve(id).is_none());
        assert_eq!(range.simulation.bullets().count(), 0);
    }
}

#[test]
fn a_knife_that_hits_a_rewound_limb_ends_up_in_the_live_one_and_is_lost_if_it_falls_for_ever() {
    let mut range = Range::new(64.0);
    let run = |space: &mut hitroll_ballistics::Space, time: f64| {
        space.set_pose(ObjectId(1), Pose::at(Vec3::new(4.0 * time as f32, 0.0, -0.6)), Motion::Smooth).unwrap();
    };
    range.add_actor(1, [0.0, 0.0, -0.6], vec![ball("head", 0.1, [0.0, 1.0, 0.0]), ball("arm", 0.2, [0.0; 3])]);
    range.run_with(1.0, run);
    range.fire(Shot { lag: 0.2, ..shot("knife", Vec3::X * 3.28, Vec3::NEG_Z) });
    range.run_with(2.0, run);
    assert!(range.simulation.bullets().next().unwrap().position.abs_diff_eq(Vec3::new(8.0, 0.0, -0.4), 0.01));

    range.simulation.space_mut().remove(ObjectId(1));
    range.run(20.0);
    assert_eq!(range.log.last().unwrap().kind, EventKind::Lost);
    assert_eq!(range.log.iter().filter(|logged| matches!(logged.kind, EventKind::End(_))).count(), 1);
}

#[test]
fn a_bolt_that_has_been_stuck_for_a_week_still_falls() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("wood", [1.0; 3], [0.0, 0.0, -1.0]));
    range.add(2, cuboid("stone", [9.0, 1.0, 9.0], [0.0, -5.405, 0.0]));
    range.fire(shot("bolt", Vec3::ZERO, Vec3::NEG_Z));
    let (week, simulation) = (604_800.0, &mut range.simulation);
    simulation.step(week).unwrap();
    simulation.space_mut().remove(ObjectId(1));
    simulation.step(week + 2.0).unwrap();
    let landing = simulation.event(1).unwrap();
    assert!(matches!(landing.kind, EventKind::Landed { .. }));
    assert_near(landing.time, week + 1.0, 1e-3);
}

#[test]
fn a_bomb_goes_off_at_its_fuse_and_walls_block_the_blast() {
    let person = |name: &str, x: f64, z: f64| {
        format!(
            r#"(name: "{name}", path: [(time: 0, at: ({x}, 0, {z}))], hitboxes: [(zone: "head", shape: Sphere(radius: 0.5))])"#
        )
    };
    let people = [person("near", 2.0, -0.5), person("far", 6.6, -0.5), person("hidden", 0.0, -3.0)].join(", ");
    for shot in shoot("sticky_bomb", &format!("solids: [{}], actors: [{people}]", wall("wall", "brick", 1.0, 0.2))) {
        assert_eq!(shot.end.reason, EndReason::Stuck);
        let blast = shot.blast.unwrap();
        assert_eq!(blast.time, 8.0);
        assert_eq!(blast.hits.iter().map(|hit| hit.target.as_str()).collect::<Vec<_>>(), ["near", "wall"]);
        assert_near(blast.hits[0].distance, 4.25f64.sqrt() - 0.5, 1e-3);
        assert!(blast.hits[0].damage > 0.0 && blast.hits[0].damage < blast.hits[1].damage);
    }
}

#[test]
fn a_fuse_can_run_out_in_the_air() {
    let rules = hunt_with(r#"ammo: {"sticky_bomb": (fuse: 0.33)}"#);
    for report in
        reports_under(&rules, r#"shots: [(ammo: "sticky_bomb", damage: 1, from: (0, 0, 0), toward: (1, 0, 0))]"#)
    {
        let shot = &report.shots[0];
        assert_eq!((shot.end.reason, shot.end.time), (EndReason::Exploded, 0.33));
        assert_near(shot.blast.as_ref().unwrap().point[0], 15.0 * 0.33, 1e-4);
    }
}
