use glam::Vec3;
use hitroll_ballistics::{Filter, Layers, Motion, ObjectId, Objects, Pose, QueryScratch, Segment, Solid};

use crate::battle::{Battle, Order, RATE};
use crate::support::*;

#[test]
fn the_first_hit_is_the_nearest_that_a_scan_of_every_shape_finds() {
    let (battle, mut simulation) = (Battle::mixed(0), Battle::start(Order::Forward));
    for tick in 1..=30 {
        Battle::demolish(&mut simulation, tick);
        battle.prepare(&mut simulation, tick, Order::Forward);
        simulation.step(tick as f64 / RATE).unwrap();
    }
    let space = simulation.space();
    let mut shapes: Vec<_> = space.solids().map(|solid| (solid.target, solid.shape, solid.pose)).collect();
    for actor in space.actors() {
        shapes.extend(space.hitboxes_at(actor.id, simulation.time()).map(|hitbox| (actor, hitbox.shape, hitbox.pose)));
    }
    let mut random = Random::new(2);
    let segment = |_| {
        let from = random.vector(-30.0, 30.0).with_y(random.between(0.0, 2.0));
        Segment { from, to: (from + random.vector(-20.0, 20.0)).with_y(1.0) }
    };
    let segments: Vec<_> = (0..600).map(segment).collect();
    let mut hits = Vec::new();
    space.first_hits(&segments, &Filter::default(), &mut QueryScratch::default(), &mut hits);

    for (&segment, &hit) in segments.iter().zip(&hits) {
        assert_eq!(space.first_hit(segment, &Filter::default()), hit);
        let entries = shapes.iter().filter_map(|&(target, shape, pose)| {
            Some((shape.spans(pose, segment.from, segment.to).unwrap().first()?.entry, target))
        });
        match entries.min_by(|a, b| a.0.total_cmp(&b.0)) {
            None => assert_eq!(hit, None),
            // From inside, a query meets a mesh only at its triangles.
            Some((0.0, _)) => {}
            Some((entry, target)) => {
                assert_eq!(hit.unwrap().target, target);
                assert_near(hit.unwrap().distance, entry, 1e-4);
            }
        }
    }
    assert!(hits.iter().flatten().count() > 200 && hits.iter().flatten().any(|hit| hit.hitbox.is_some()));
}

#[test]
fn batches_meet_stretched_and_mirrored_boxes_as_single_casts_do() {
    let (mut range, mut random) = (Range::new(64.0), Random::new(5));
    for id in 0..300 {
        let pose = random.pose(20.0).scaled(random.vector(0.5, 3.0) * Vec3::new(-1.0, 1.0, 1.0));
        range.add(id, Solid { pose, ..cuboid("wood", [1.0, 2.0, 0.5], [0.0; 3]) });
    }
    range.run(0.1);
    let space = range.simulation.space();
    let mut segments: Vec<_> =
        (0..1100).map(|_| Segment { from: random.vector(-20.0, 20.0), to: random.vector(-20.0, 20.0) }).collect();
    let inside = space.pose(ObjectId(0)).unwrap().translation;
    segments.extend([inside, Vec3::NAN, Vec3::INFINITY, Vec3::ZERO].map(|to| Segment { from: inside, to }));
    let mut hits = Vec::new();
    space.first_hits(&segments, &Filter::default(), &mut QueryScratch::default(), &mut hits);
    assert!(segments.iter().map(|&segment| space.first_hit(segment, &Filter::default())).eq(hits.iter().copied()));
    let distances: Vec<_> = hits[1100..].iter().map(|hit| hit.map(|hit| hit.distance)).collect();
    assert_eq!(distances, [None, None, None, Some(0.0)]);
    assert!(hits.iter().flatten().count() > 300);
}

#[test]
fn one_of_two_like_actors_moves_a_limb_alone() {
    let mut range = Range::new(64.0);
    for (id, z) in [(1, 0.0), (2, 5.0)] {
        range.add_actor(id, [4.0, 0.0, z], vec![ball("chest", 0.5, [0.0; 3])]);
    }
    range.run_with(0.1, |space, _| space.pose_hitboxes(ObjectId(2), &[Pose::at(Vec3::X)]).unwrap());
    let distance = |z| {
        let segment = Segment { from: Vec3::Z * z, to: Vec3::new(9.0, 0.0, z) };
        range.simulation.space().first_hit(segment, &Filter::default()).unwrap().distance
    };
    assert_eq!([distance(0.0), distance(5.0)], [3.5, 4.5]);
}

#[test]
fn filters_choose_what_is_met() {
    let mut range = Range::new(64.0);
    range.add(1, cuboid("water", [1.0; 3], [2.0, 0.0, 0.0]));
    range.add(2, Solid { layers: Layers(1), ..cuboid("wood", [1.0; 3], [4.0, 0.0, 0.0]) });
    range.add_actor(4, [8.0, 0.0, 0.0], vec![ball("chest", 0.5, [0.0; 3]), ball("arm", 0.1, [1.0, 0.0, 0.0])]);
    range.add_actor(3, [6.0, 0.0, 0.0], vec![ball("head", 0.5, [0.0; 3])]);
    range.simulation.space_mut().refresh();
    let space = range.simulation.space();
    let (line, water) = (Segment { from: Vec3::ZERO, to: Vec3::X * 20.0 }, space.water_labels(&hunt()));
    let first = |filter: Filter| space.first_hit(line, &filter).map(|hit| hit.target.id.0);
    let dry = Filter { see_through: &water, ..Filter::default() };
    assert_eq!(first(Filter::default()), Some(1));
    assert_eq!(first(dry), Some(2));
    assert_eq!(first(Filter { layers: Layers(2), ..dry }), Some(3));
    assert_eq!(first(Filter { layers: Layers(2), objects: Objects::Solids, ..dry }), None);
    assert_eq!(first(Filter { objects: Objects::Actors, ignore: &[ObjectId(3)], ..dry }), Some(4));
    let between: Vec<_> = space.actors_between(line, &dry).iter().map(|actor| actor.id.0).collect();
    assert_eq!(between, [3, 4]);
}

#[test]
fn a_refresh_or_an_empty_step_shows_new_poses_without_disturbing_the_motion_to_them() {
    let mut range = Range::new(20.0);
    range.add_actor(1, [0.0, 0.0, -20.0], vec![ball("chest", 0.1, [0.0; 3])]);
    range.run(1.0);
    let space = range.simulation.space_mut();
    space.set_pose(ObjectId(1), Pose::at(Vec3::new(2.0, 0.0, -20.0)), Motion::Smooth).unwrap();
    space.refresh();
    let sees = |x: f32| {
        space.first_hit(Segment { from: Vec3::X * x, to: Vec3::new(x, 0.0, -30.0) }, &Filter::default()).is_some()
    };
    assert_eq!([0.0, 1.0, 2.0].map(sees), [false, false, true]);
    range.simulation.step(1.0).unwrap();
    range.fire(shot("long", Vec3::X, Vec3::NEG_Z));
    range.run(1.05);
    assert_eq!(range.struck(), [1]);
}

#[test]
fn a_segment_with_no_length_or_no_number_meets_nothing() {
    let mut simulation = Battle::start(Order::Forward);
    simulation.space_mut().refresh();
    let segments = [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY].map(|to| Segment { from: Vec3::ZERO, to });
    let mut hits = Vec::new();
    simulation.space().first_hits(&segments, &Filter::default(), &mut QueryScratch::default(), &mut hits);
    assert_eq!(hits, [None; 3]);
}
