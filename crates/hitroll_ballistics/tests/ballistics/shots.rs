use glam::Vec3;
use hitroll::AttackId;
use hitroll_ballistics::{EndReason, EventKind, ObjectId, Shot, ShotRole, Simulation, Tracking};

use crate::support::*;

fn pattern(seed: u64, count: u64) -> Vec<Vec3> {
    let mut simulation = Simulation::new();
    let id = AttackId { attacker: 1, count };
    let shot = Shot { id, pellets: 1000, spread: 2.0, spread_seed: seed, ..shot("shotgun", Vec3::ZERO, Vec3::ONE) };
    simulation.fire(&hunt(), shot, ()).unwrap();
    simulation.bullets().map(|bullet| bullet.velocity.normalize()).collect()
}

#[test]
fn pellets_fill_their_cone_evenly_in_a_pattern_that_the_seed_and_the_shot_decide() {
    let angles: Vec<_> = pattern(1, 0).iter().map(|way| way.angle_between(Vec3::ONE).to_degrees()).collect();
    assert!(angles.iter().all(|&angle| angle < 2.01));
    // A cone of half the angle has a quarter of the area; 250 has a standard deviation of 14.
    assert_near(angles.iter().filter(|&&angle| angle < 1.0).count() as f64, 250.0, 50.0);
    assert!(pattern(1, 0).iter().sum::<Vec3>().angle_between(Vec3::ONE).to_degrees() < 0.15);
    assert!(pattern(1, 0) == pattern(1, 0) && pattern(1, 0) != pattern(2, 0) && pattern(1, 0) != pattern(1, 1));
}

#[test]
fn a_shot_between_ticks_starts_at_its_own_time() {
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        range.add(1, cuboid("stone", [2.0; 3], [0.0, 0.0, -9.0]));
        range.fire(Shot { time: Some(0.123), ..shot("long", Vec3::ZERO, Vec3::NEG_Z) });
        range.run(0.3);
        assert_near(range.log[0].time, 0.133, 1e-9);
    }
}

#[test]
fn a_bullet_keeps_its_rules_and_its_payload_through_any_number_of_reloads() {
    let mut simulation = Simulation::new();
    simulation.space_mut().insert_solid(ObjectId(1), cuboid("wood", [1.0, 1.0, 0.1], [0.0, 0.0, -290.0])).unwrap();
    simulation.fire(&hunt(), shot("long", Vec3::ZERO, Vec3::NEG_Z), "first".to_owned()).unwrap();
    let mut ends = Vec::new();
    for tick in 1..=14 {
        let rules = hunt_with(&format!(r#"materials: {{"wood": (hardness: {tick}0)}}"#));
        simulation.fire(&rules, shot("long", Vec3::NEG_Z * 280.0, Vec3::NEG_Z), "later".to_owned()).unwrap();
        simulation.step(f64::from(tick) / 32.0).unwrap();
        for event in simulation.events() {
            if let EventKind::End(reason) = *event.kind {
                ends.push((event.payload.clone(), reason, event.rules.hash() == hunt().hash()));
            }
        }
    }
    ends.sort_by(|a, b| a.0.cmp(&b.0));
    assert_eq!(ends[0], ("first".to_owned(), EndReason::Range, true));
    assert_eq!(ends[1..], vec![("later".to_owned(), EndReason::Stopped, false); 14]);
}

#[test]
fn a_cosmetic_bullet_makes_the_same_events_but_no_hit() {
    let outcome = |role| {
        let mut range = Range::new(64.0);
        range.add(1, cuboid("stone", [2.0; 3], [0.0, 0.0, -9.0]));
        range.fire(Shot { role, ..shot("long", Vec3::ZERO, Vec3::NEG_Z) });
        range.run(1.0 / 64.0);
        (range.simulation.events().filter_map(|event| event.hit()).count(), range.log)
    };
    let (live, cosmetic) = (outcome(ShotRole::Live), outcome(ShotRole::Cosmetic));
    assert_eq!((live.0, cosmetic.0), (1, 0));
    assert_eq!(live.1, cosmetic.1);
}

#[test]
fn an_impact_gives_its_exit_normal_and_push() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("wood", [2.0, 2.0, 0.15], [0.0, 0.0, -4.0]));
    range.add(2, cuboid("stone", [2.0; 3], [0.0, 0.0, -9.0]));
    range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
    range.run(0.1);
    let [wood, stone] = range.impacts()[..] else { panic!() };
    let momentum = hunt().ammo("long").unwrap().1.mass * 800.0;
    assert_eq!((wood.normal, stone.hit.objects_passed), (Vec3::Z, 1));
    assert_near(wood.exit.z, -4.075, 1e-6);
    assert_near(-wood.impulse.z, momentum * 0.15 / 0.6, 1e-4);
    assert_near(-stone.impulse.z, momentum, 1e-4);
}

#[test]
fn a_tracked_bullet_can_be_followed_and_a_removed_one_still_ends() {
    let mut range = Range::new(64.0);
    range.fire(Shot { id: AttackId { attacker: 2, count: 0 }, ..shot("long", Vec3::ZERO, Vec3::Y) });
    range.fire(Shot { tracking: Tracking::Tracked, ..shot("long", Vec3::ZERO, Vec3::X) });
    range.run(0.125);
    let [tracer] = &range.simulation.tracked_bullets().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((tracer.position, tracer.velocity), (Vec3::X * 100.0, Vec3::X * 800.0));
    assert!((tracer.rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-6));

    let id = tracer.id;
    assert!(range.simulation.remove_bullet(id) && !range.simulation.remove_bullet(id));
    range.run(1.0);
    let ends: Vec<_> = range.log.iter().map(|logged| (logged.kind, logged.point)).collect();
    assert_eq!(
        ends,
        [(EventKind::End(EndReason::Removed), Vec3::X * 100.0), (EventKind::End(EndReason::Range), Vec3::Y * 300.0)]
    );
}
