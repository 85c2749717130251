use glam::{Quat, Vec2, Vec3};
use hitroll::RuleSet;
use hitroll_ballistics::{Error, Motion, ObjectId, Pose, Shape, Shot, Simulation};

use crate::support::*;

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "`{message}` does not name `{cause}`");
}

#[test]
fn a_bad_shot_is_refused_by_its_cause() {
    let (good, mut simulation) = (shot("long", Vec3::ZERO, Vec3::X), Simulation::new());
    for (shot, cause) in [
        (Shot { direction: Vec3::NAN, ..good }, "direction"),
        (Shot { direction: Vec3::ZERO, ..good }, "direction"),
        (Shot { muzzle: Vec3::INFINITY, ..good }, "muzzle"),
        (Shot { damage: f64::NAN, ..good }, "damage"),
        (Shot { lag: -0.1, ..good }, "lag"),
        (Shot { time: Some(f64::NAN), ..good }, "time"),
        (Shot { spread: -1.0, ..good }, "spread"),
        (Shot { pellets: 0, ..good }, "pellets"),
        (Shot { pellets: u32::MAX, ..good }, "the limit is"),
    ] {
        assert_names(simulation.fire(&hunt(), shot, ()), cause);
    }
    let fallout = RuleSet::preset("fallout_tactics").unwrap();
    assert_names(
        simulation.fire(&fallout, Shot { ammo: fallout.ammo("jhp").unwrap().0, ..good }, ()),
        "`jhp` has no `speed`",
    );
    assert_names(simulation.fire(&fallout, shot("sticky_bomb", Vec3::ZERO, Vec3::X), ()), "not from the rules");
    assert_names(simulation.step(-1.0), "step");
    assert_names(simulation.step(f64::NAN), "step");
    assert_eq!(simulation.in_flight(), 0);
}

#[test]
fn a_bad_change_to_the_world_is_refused_and_changes_nothing() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("wood", [1.0, 1.0, 0.1], [0.0, 0.0, -2.0]));
    range.add_actor(2, [0.0, 0.0, -4.0], vec![ball("arm", 0.1, [0.0, 5.0, 0.0]), ball("head", 0.1, [0.0; 3])]);
    let space = range.simulation.space_mut();
    let (solid, actor, far) = (ObjectId(1), ObjectId(2), Pose::at(Vec3::X * 9.0));
    assert_names(space.insert_solid(solid, cuboid("wood", [1.0, 0.0, 1.0], [0.0; 3])), "size");
    assert_names(space.set_pose(solid, Pose::at(Vec3::NAN), Motion::Smooth), "position");
    assert_names(space.set_pose(actor, far.scaled(Vec3::X), Motion::Smooth), "scale");
    assert_names(space.set_pose(actor, far.rotated(Quat::NAN), Motion::Smooth), "rotation");
    assert_names(space.set_pose(ObjectId(3), far, Motion::Smooth), "id 3");
    assert_names(space.pose_hitboxes(solid, &[]), "only actors");
    assert_names(space.pose_hitboxes(actor, &[far]), "2 hitboxes");
    assert_names(space.pose_hitboxes(actor, &[Pose::IDENTITY, Pose::at(Vec3::NAN)]), "position");
    assert_names(space.set_hitboxes(actor, &[ball("head", -1.0, [0.0; 3])]), "radius");
    range.run(0.1);
    range.fire(shot("long", Vec3::ZERO, Vec3::NEG_Z));
    range.run(0.2);
    assert_eq!((range.struck(), range.impacts()[1].hitbox), (vec![1, 2], Some(1)));
}

#[test]
fn bad_geometry_is_refused_by_its_cause() {
    let flat = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(0.5, 0.25, 0.25)];
    for points in [&flat[..], &flat[..1], &[], &[Vec3::ONE; 5]] {
        assert_names(Shape::hull(points), "one plane");
    }
    assert_names(Shape::mesh(&flat, &[[0, 1, 4]], Some(0.1)), "index");
    assert_names(Shape::mesh(&[Vec3::NAN; 3], &[[0, 1, 2]], Some(0.1)), "vertex");
    assert_names(Shape::mesh(&flat, &[], Some(0.1)), "triangles");
    assert_names(Shape::mesh(&flat, &[[0, 1, 2]], Some(-0.1)), "thickness");
    assert_names(Shape::height_field(&[vec![0.0; 2], vec![0.0; 3]], Vec2::ONE, 0.1), "row");
    assert_names(Shape::compound(Vec::new()), "parts");
}
