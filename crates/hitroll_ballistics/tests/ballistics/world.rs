//! Solids that come, go and move while bullets fly.

use glam::Vec3;
use hitroll_ballistics::{Layers, Motion, ObjectId, Passage, Pose, Shape, Shot, Solid};

use crate::support::*;

#[test]
fn solids_that_are_added_or_removed_in_mid_flight_count() {
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        range.add(1, cuboid("stone", [1.0; 3], [0.0, 0.0, -200.0]));
        range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
        range.run(0.1);
        assert!(range.simulation.space_mut().remove(ObjectId(1)));
        range.add(2, cuboid("stone", [1.0; 3], [0.0, 0.0, -10.0]));
        range.add(3, cuboid("stone", [1.0; 3], [0.0, 0.0, -250.0]));
        range.run(0.5);
        assert_eq!(range.struck(), [3]);
    }
}

#[test]
fn a_new_hitbox_is_hit_where_it_was_put_in_its_first_step() {
    let mut range = Range::new(64.0);
    range.add_actor(1, [3.0, 0.0, -5.0], Vec::new());
    range.run(1.0);
    range.simulation.space_mut().set_hitboxes(ObjectId(1), &[ball("head", 0.1, [0.0, 2.0, 0.0])]).unwrap();
    range.add_actor(2, [3.0, 2.0, -7.0], vec![ball("head", 0.1, [0.0; 3])]);
    range.fire(shot("long", Vec3::new(3.0, 2.0, 0.0), Vec3::NEG_Z));
    range.run(1.0 + 1.0 / 64.0);
    assert_eq!(range.struck(), [1, 2]);
}

#[test]
fn a_vehicle_is_met_where_it_is_within_the_tick_and_is_never_rewound() {
    for (rate, (x, hits)) in TICK_RATES.into_iter().flat_map(|rate| [(rate, (1.65, 1)), (rate, (1.5, 0))]) {
        let mut range = Range::new(rate);
        range.add(1, cuboid("wood", [0.1; 3], [0.0, 0.0, -44.0]));
        range.fire(Shot { lag: 0.2, ..shot("long", Vec3::X * x, Vec3::NEG_Z) });
        range.run_with(0.2, |space, time| {
            space.set_pose(ObjectId(1), Pose::at(Vec3::new(30.0 * time as f32, 0.0, -44.0)), Motion::Smooth).unwrap();
        });
        assert_eq!(range.impacts().len(), hits);
    }
}

#[test]
fn a_swinging_door_is_met_once_at_its_angle_of_the_moment() {
    let leaf = Shape::compound(vec![(Pose::at(Vec3::X), Shape::Box { size: Vec3::new(2.0, 2.0, 0.002) })]).unwrap();
    let rules = hunt_with(r#"ammo: {"long": (speed: 40)}"#);
    for (rate, start) in
        TICK_RATES.into_iter().flat_map(|rate| (0..20).map(move |step| (rate, 4.0 + step as f32 * 0.11)))
    {
        let mut range = Range::new(rate);
        range.add(1, Solid::new("wood", leaf.clone(), Pose::IDENTITY));
        range.simulation.fire(&rules, shot("long", Vec3::new(1.0, 0.0, start), Vec3::NEG_Z), ()).unwrap();
        range.run_with(0.3, |space, time| {
            space
                .set_pose(ObjectId(1), Pose::IDENTITY.turned((-4.0 * time).to_degrees(), 0.0, 0.0), Motion::Smooth)
                .unwrap();
        });
        assert_eq!(range.struck(), [1], "from {start} m at {rate} Hz");
        assert_near(range.log[0].point.z, (4.0 * range.log[0].time).tan(), 4e-3);
    }
}

#[test]
fn a_rescaled_solid_has_its_new_thickness() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("wood", [1.0, 1.0, 0.1], [0.0, 0.0, -5.0]));
    let pose = Pose::at(Vec3::NEG_Z * 5.0).scaled(Vec3::splat(7.0));
    range.run_with(0.1, |space, _| space.set_pose(ObjectId(1), pose, Motion::Teleport).unwrap());
    range.fire(shot("long", Vec3::X * 3.0, Vec3::NEG_Z));
    range.run(0.2);
    assert_near(range.impacts()[0].thickness, 0.7, 1e-6);
    assert_eq!(range.impacts()[0].outcome, Passage::Stopped);
}

#[test]
fn layers_and_owners_let_bullets_through() {
    let mut range = Range::new(64.0);
    range.add(1, Solid { owner: Some(ObjectId(9)), ..cuboid("stone", [1.0; 3], [0.0, 0.0, -2.0]) });
    range.add(2, Solid { layers: Layers(0b01), ..cuboid("stone", [1.0; 3], [0.0, 0.0, -4.0]) });
    range.add(3, Solid { layers: Layers(0b11), tag: 77, ..cuboid("stone", [1.0; 3], [0.0, 0.0, -6.0]) });
    range.fire(Shot { layers: Layers(0b10), shooter: Some(ObjectId(9)), ..shot("long", Vec3::ZERO, Vec3::NEG_Z) });
    range.run(0.1);
    assert_eq!((range.struck(), range.impacts()[0].target.tag), (vec![3], 77));
}

#[test]
fn a_material_that_the_rules_lack_stops_the_bullet_and_says_so() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("WOOD", [1.0, 1.0, 0.01], [0.0, 0.0, -2.0]));
    range.add(2, cuboid("glass", [1.0, 1.0, 0.01], [0.0, 0.0, -4.0]));
    range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
    range.run(0.1);
    let [wood, glass] = range.impacts()[..] else { panic!() };
    assert_eq!((wood.outcome, glass.outcome, glass.material_id), (Passage::Penetrated, Passage::Stopped, None));
    assert_eq!(range.simulation.space().name(glass.material), "glass");
}
