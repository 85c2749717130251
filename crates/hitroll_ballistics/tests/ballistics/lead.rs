use glam::Vec3;
use hitroll_ballistics::{Motion, ObjectId, Pose, lead};

use crate::support::*;

const ARTICLE: [(&str, f32, f64); 6] = [
    ("long", 4.5, 0.5625),
    ("medium", 4.5, 0.9),
    ("compact", 4.5, 1.2),
    ("long", 2.5, 0.3125),
    ("medium", 2.5, 0.5),
    ("compact", 2.5, 0.667),
];

#[test]
fn the_articles_leads_hit_a_small_crossing_target_and_no_lead_misses() {
    for (ammo, speed, ahead) in ARTICLE {
        let fields = format!(
            r#"actors: [(name: "runner", path: [(time: 0, at: (0, 0, -100)), (time: 1, at: ({speed}, 0, -100))],
                hitboxes: [(zone: "head", shape: Sphere(radius: 0.02))])],
            shots: [(ammo: "{ammo}", damage: 1, from: (0, 0, 0), toward: ({ahead}, 0, -100)),
                    (ammo: "{ammo}", damage: 1, from: (0, 0, 0), toward: (0, 0, -100))]"#
        );
        for report in reports(&fields) {
            assert_eq!(targets(&report.shots[0]), ["runner"]);
            assert_near(report.shots[0].impacts[0].thickness, 0.04, 1e-4);
            assert!(report.shots[1].impacts.is_empty());
        }
    }
}

#[test]
fn the_solver_gives_the_articles_leads() {
    for (ammo, speed, ahead) in ARTICLE {
        let lead = lead(hunt().ammo(ammo).unwrap().1, Vec3::ZERO, Vec3::NEG_Z * 100.0, Vec3::X * speed).unwrap();
        assert_near(lead.aim.x, ahead, 5e-4);
    }
}

#[test]
fn a_solved_lead_hits_with_any_ammo_and_any_motion() {
    let mut random = Random::new(3);
    for (ammo, reach) in [("compact", 120.0), ("bolt", 60.0), ("knife", 8.0), ("sticky_bomb", 4.0)] {
        for rate in TICK_RATES.repeat(4) {
            let (muzzle, velocity) = (random.vector(-50.0, 50.0), random.vector(-2.0, 2.0));
            let start = muzzle + random.vector(-reach, reach);
            let lead = lead(hunt().ammo(ammo).unwrap().1, muzzle, start, velocity).unwrap();
            let mut range = Range::new(rate);
            range.add_actor(1, start.into(), vec![ball("chest", 0.01, [0.0; 3])]);
            range.fire(shot(ammo, muzzle, lead.direction));
            range.run_with(lead.time + 0.1, |space, time| {
                space.set_pose(ObjectId(1), Pose::at(start + velocity * time as f32), Motion::Smooth).unwrap();
            });
            assert_eq!(range.struck(), [1], "{ammo} at {rate} Hz");
            assert_near(range.log[0].point.distance(lead.meeting), 0.01, 0.005);
        }
    }
}

#[test]
fn there_is_no_lead_for_what_cannot_be_reached() {
    let rules = hunt();
    let (shotgun, knife) = (rules.ammo("shotgun").unwrap().1, rules.ammo("knife").unwrap().1);
    assert_eq!(lead(shotgun, Vec3::ZERO, Vec3::X * 46.0, Vec3::ZERO), None);
    assert_eq!(lead(shotgun, Vec3::ZERO, Vec3::X, Vec3::X * 500.0), None);
    assert_eq!(lead(shotgun, Vec3::ZERO, Vec3::NAN, Vec3::ZERO), None);
    // 20 m/s carries at most 400 / 9.81 = 40.8 m.
    assert_eq!(lead(knife, Vec3::ZERO, Vec3::X * 42.0, Vec3::ZERO), None);
}
