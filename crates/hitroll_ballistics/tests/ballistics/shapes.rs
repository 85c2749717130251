//! Every shape against an oracle that only knows whether a point is inside, and against parry.

use glam::{DVec3, Vec2, Vec3};
use hitroll_ballistics::{Pose, Shape};
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use parry3d::shape::{ConvexPolyhedron, TriMesh};

use crate::support::*;

/// Negative inside, and never more in size than the distance to the surface.
type Field = fn(DVec3) -> f64;

fn box_field(point: DVec3, half: [f64; 3]) -> f64 {
    (point.abs() - DVec3::from(half)).max_element()
}

fn two_boxes(point: DVec3) -> f64 {
    box_field(point + DVec3::X * 0.5, [0.25, 0.5, 0.5]).min(box_field(point - DVec3::X * 0.5, [0.25, 0.5, 0.5]))
}

fn shapes() -> Vec<(Shape, Field)> {
    let octahedron =
        [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z, Vec3::ZERO, Vec3::new(0.5, 0.5, 0.0)];
    let (vertices, triangles) =
        box_mesh(&[([-0.75, -0.5, -0.5], [-0.25, 0.5, 0.5]), ([0.25, -0.5, -0.5], [0.75, 0.5, 0.5])]);
    let bar = (Pose::IDENTITY.turned(90.0, 0.0, 0.0), Shape::Box { size: Vec3::new(0.5, 0.5, 2.0) });
    let knob = (Pose::at(Vec3::X * 0.5).scaled(Vec3::splat(2.0)), Shape::Sphere { radius: 0.25 });
    vec![
        (Shape::Box { size: Vec3::new(2.0, 1.0, 0.5) }, |p| box_field(p, [1.0, 0.5, 0.25])),
        (Shape::Sphere { radius: 0.75 }, |p| p.length() - 0.75),
        (Shape::Capsule { radius: 0.5, length: 1.0 }, |p| p.distance(DVec3::Y * p.y.clamp(-0.5, 0.5)) - 0.5),
        (Shape::Cylinder { radius: 0.5, height: 1.5 }, |p| (p.x.hypot(p.z) - 0.5).max(p.y.abs() - 0.75)),
        (Shape::hull(&octahedron).unwrap(), |p| (p.abs().element_sum() - 1.0) / 3f64.sqrt()),
        (Shape::mesh(&vertices, &triangles, None).unwrap(), two_boxes),
        (Shape::compound(vec![bar, knob]).unwrap(), |p| {
            box_field(p, [1.0, 0.25, 0.25]).min(p.distance(DVec3::X * 0.5) - 0.5)
        }),
    ]
}

/// The spans that begin within `length`, by stepping along the line and bisecting each change. It
/// gives `None` near a tangent, where either answer is right.
fn oracle(depth: impl Fn(f64) -> f64, length: f64, tolerance: f64) -> Option<Vec<(f64, f64)>> {
    const STEP: f64 = 0.004;
    let mut changes = if depth(0.0) < 0.0 { vec![0.0] } else { Vec::new() };
    let (mut t, mut before, mut here) = (0.0, depth(-STEP), depth(0.0));
    while t < length + 8.0 {
        let step = STEP.max(here.abs() / 4.0);
        let next = depth(t + step);
        if (here < 0.0) != (next < 0.0) {
            let (mut low, mut high) = (t, t + step);
            for _ in 0..30 {
                let middle = low.midpoint(high);
                *if (depth(middle) < 0.0) == (here < 0.0) { &mut low } else { &mut high } = middle;
            }
            changes.push(low);
            if low < 2.0 * tolerance || (low - length).abs() < tolerance || (next - here).abs() < 0.02 * step {
                return None;
            }
        } else if here.abs() < 0.003 && (here - before) * (next - here) <= 0.0 {
            return None;
        }
        (t, before, here) = (t + step, here, next);
    }
    Some(changes.chunks(2).map(|span| (span[0], span[1])).filter(|span| span.0 < length).collect())
}

/// Returns how many spans were compared, or `None` for a tangent.
fn compare(shape: &Shape, field: Field, pose: Pose, from: Vec3, to: Vec3, tolerance: f64) -> Option<usize> {
    let spans = shape.spans(pose, from, to).unwrap();
    let (start, length) = (from.as_dvec3(), from.as_dvec3().distance(to.as_dvec3()));
    if length == 0.0 {
        assert_eq!(spans, []);
        return Some(0);
    }
    let (direction, unturn) = ((to.as_dvec3() - start) / length, pose.rotation.as_dquat().normalize().inverse());
    let depth = |point: DVec3| field(unturn * (point - pose.translation.as_dvec3()) / pose.scale.as_dvec3());
    let expected = oracle(|t| depth(start + direction * t), length, tolerance)?;
    assert_eq!(spans.len(), expected.len(), "{shape:?} at {pose:?} from {from} to {to}: {spans:?}, not {expected:?}");
    for (span, &(entry, exit)) in spans.iter().zip(&expected) {
        assert_near(span.entry, entry, tolerance);
        assert_near(span.exit, exit, tolerance);
        if entry > 0.0 {
            let point = start + direction * entry;
            let slope = DVec3::AXES.map(|axis| depth(point + axis * 1e-6) - depth(point - axis * 1e-6));
            assert!(DVec3::from(slope).normalize().dot(span.normal.as_dvec3()) > 0.999, "{span:?} from {from} to {to}");
        }
    }
    Some(spans.len())
}

const PLACES: [(f32, f64); 2] = [(0.0, 1e-4), (10_000.0, 5e-3)];

#[test]
fn each_shape_agrees_with_the_oracle_on_each_kind_of_segment() {
    // Stops short, ends inside, passes, starts inside, starts beyond, and has no length.
    let stretches = [(-3.0, -2.0), (-3.0, 0.05), (-3.0, 3.0), (0.05, 3.0), (2.0, 3.0), (0.05, 0.05), (-0.02, 0.05)];
    let ways = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(0.6, 0.0, 0.8), Vec3::new(0.48, 0.6, -0.64)];
    for ((shape, field), (distance, tolerance)) in shapes().iter().flat_map(|shape| PLACES.map(|place| (shape, place)))
    {
        let pose = Pose::at(Vec3::splat(distance));
        let inside = pose.translation + Vec3::new(0.34375, 0.0625, 0.09375);
        let mut met = 0;
        for (way, (start, end)) in ways.into_iter().flat_map(|way| stretches.map(|stretch| (way, stretch))) {
            let (a, b) = (inside + way * start, inside + way * end);
            met += compare(shape, *field, pose, a, b, tolerance).unwrap_or(0);
            met += compare(shape, *field, pose, b, a, tolerance).unwrap_or(0);
        }
        assert!(met >= 36, "{shape:?} was met only {met} times");

        // A tangent may go either way, but must not give nonsense.
        let top = pose.translation.with_y(shape.bounds(pose).1.y);
        for span in shape.spans(pose, top - Vec3::X * 3.0, top + Vec3::X * 3.0).unwrap() {
            assert!(span.entry > 1.9 && span.exit < 4.1 && span.normal.is_normalized(), "{shape:?}: {span:?}");
        }
    }
}

#[test]
fn each_shape_agrees_with_the_oracle_at_random_poses_and_scales() {
    let mut random = Random::new(14);
    for ((shape, field), (distance, tolerance)) in shapes().iter().flat_map(|shape| PLACES.map(|place| (shape, place)))
    {
        let mut met = 0;
        for trial in 0..150 {
            let mirror = if trial % 4 == 0 { Vec3::new(-1.0, 1.0, 1.0) } else { Vec3::ONE };
            let mut pose =
                random.pose(1.0).scaled(if trial % 2 == 0 { random.vector(0.5, 2.0) * mirror } else { Vec3::ONE });
            pose.translation += distance;
            let (from, to) = (pose.translation + random.vector(-2.0, 2.0), pose.translation + random.vector(-0.8, 0.8));
            met += compare(shape, *field, pose, from, to, tolerance).unwrap_or(0);
        }
        assert!(met >= 25, "{shape:?} was met only {met} times");
    }
}

fn to_parry(point: Vec3) -> Vector {
    Vector::from_array(point.to_array())
}

fn assert_entries_agree(shape: &Shape, peer: &dyn RayCast, random: &mut Random) -> usize {
    let mut met = 0;
    for _ in 0..40 {
        let from = random.vector(-1.0, 1.0).normalize() * 3.0;
        let direction = (random.vector(-1.0, 1.0) - from).normalize();
        let spans = shape.spans(Pose::IDENTITY, from, from + direction * 8.0).unwrap();
        let expected = peer.cast_local_ray(&Ray::new(to_parry(from), to_parry(direction)), 8.0, true);
        assert_eq!(spans.is_empty(), expected.is_none());
        if let Some(expected) = expected {
            assert_near(spans[0].entry, expected.into(), 2e-3);
            met += 1;
        }
    }
    met
}

#[test]
fn random_hulls_agree_with_parry() {
    let (mut random, mut met) = (Random::new(8), 0);
    for count in [4, 5, 9, 30, 200] {
        let points: Vec<_> = (0..count).map(|_| random.vector(-1.0, 1.0)).collect();
        let peer =
            ConvexPolyhedron::from_convex_hull(&points.iter().copied().map(to_parry).collect::<Vec<_>>()).unwrap();
        met += assert_entries_agree(&Shape::hull(&points).unwrap(), &peer, &mut random);
    }
    assert!(met > 60);
}

#[test]
fn a_hull_of_a_grid_of_coplanar_points_is_its_box() {
    let points: Vec<_> = (0..125)
        .map(|index| Vec3::new((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) * 0.4 - 0.8)
        .collect();
    let peer = parry3d::shape::Cuboid::new(Vector::splat(0.8));
    assert!(assert_entries_agree(&Shape::hull(&points).unwrap(), &peer, &mut Random::new(9)) > 20);
}

#[test]
fn height_fields_and_loose_triangles_agree_with_parry() {
    let mut random = Random::new(10);
    let rows: Vec<Vec<f32>> = (0..7).map(|_| (0..11).map(|_| random.between(-0.3, 0.3)).collect()).collect();
    let heights = (0..77).map(|index| rows[index % 7][index / 7]).collect();
    let peer =
        parry3d::shape::HeightField::new(parry3d::utils::Array2::new(7, 11, heights), Vector::new(3.0, 1.0, 2.0));
    assert!(
        assert_entries_agree(&Shape::height_field(&rows, Vec2::new(3.0, 2.0), 0.01).unwrap(), &peer, &mut random) > 15
    );

    let vertices: Vec<_> = (0..90).map(|_| random.vector(-1.0, 1.0)).collect();
    let triangles: Vec<_> = (0..30).map(|index| [index * 3, index * 3 + 1, index * 3 + 2]).collect();
    let peer = TriMesh::new(vertices.iter().copied().map(to_parry).collect(), triangles.clone()).unwrap();
    assert!(assert_entries_agree(&Shape::mesh(&vertices, &triangles, Some(0.01)).unwrap(), &peer, &mut random) > 15);
}
