use glam::{Vec2, Vec3};
use hitroll_ballistics::{Error, Pose, Shape, Solid};

use crate::support::*;

type Corners = ([f32; 3], [f32; 3]);

fn slab(near: f32, far: f32) -> Corners {
    ([-1.0, -1.0, -far], [1.0, 1.0, -near])
}

fn flipped(triangles: &mut [[u32; 3]]) {
    triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1));
}

/// The distance and thickness of each impact of a shot along -Z, at each tick rate.
#[track_caller]
fn assert_impacts(shape: &Shape, pose: Pose, expected: &[(f64, f64)]) {
    for rate in TICK_RATES {
        let mut range = Range::new(rate);
        range.add(1, Solid::new("wood", shape.clone(), pose));
        range
            .simulation
            .fire(&hunt_with(r#"ammo: {"long": (power: 999)}"#), shot("long", Vec3::ZERO, Vec3::NEG_Z), ())
            .unwrap();
        range.run(0.4);
        assert_eq!(range.impacts().len(), expected.len(), "{:?}", range.impacts());
        for (impact, &(distance, thickness)) in range.impacts().iter().zip(expected) {
            assert_near(impact.hit.distance, distance, 1e-4);
            assert_near(impact.thickness, thickness, 1e-4);
        }
    }
}

#[test]
fn a_seam_of_rounding_leaves_a_shell_closed() {
    let (mut vertices, mut triangles) = box_mesh(&[slab(5.0, 5.1)]);
    let corner = std::mem::replace(&mut triangles[0][0], vertices.len() as u32);
    vertices.push(vertices[corner as usize].map(f32::next_up));
    assert_impacts(&Shape::mesh(&vertices, &triangles, None).unwrap(), Pose::IDENTITY, &[(5.0, 0.1)]);
    *vertices.last_mut().unwrap() += 0.001;
    assert!(matches!(Shape::mesh(&vertices, &triangles, None), Err(Error::OpenMesh)));
}

#[test]
fn two_walls_in_one_mesh_are_measured_apart_however_they_are_wound() {
    let (vertices, triangles) = box_mesh(&[slab(5.0, 5.1), slab(9.1, 9.2)]);
    for wrong in [0..0, 0..12, 12..24, 0..24] {
        let mut triangles = triangles.clone();
        flipped(&mut triangles[wrong]);
        let shape = Shape::mesh(&vertices, &triangles, None).unwrap();
        assert_impacts(&shape, Pose::IDENTITY, &[(5.0, 0.1), (9.1, 0.1)]);
        assert_impacts(&shape, Pose::IDENTITY.scaled(Vec3::new(-1.0, 1.0, 2.0)), &[(10.0, 0.2), (18.2, 0.2)]);
    }
}

#[test]
fn shells_that_touch_or_overlap_are_one_span_of_any_length() {
    let (vertices, triangles) = box_mesh(&[slab(5.0, 6.0), slab(6.0, 30.0), slab(20.0, 90.0), slab(95.0, 96.0)]);
    assert_impacts(&Shape::mesh(&vertices, &triangles, None).unwrap(), Pose::IDENTITY, &[(5.0, 85.0), (95.0, 1.0)]);
}

#[test]
fn a_muzzle_deep_in_a_mesh_hits_it_at_once_but_one_in_a_cavity_does_not() {
    let (vertices, mut triangles) = box_mesh(&[([-70.0; 3], [70.0; 3]), ([-60.0; 3], [60.0; 3])]);
    assert_impacts(&Shape::mesh(&vertices, &triangles, None).unwrap(), Pose::IDENTITY, &[(0.0, 70.0)]);
    flipped(&mut triangles[12..]);
    assert_impacts(&Shape::mesh(&vertices, &triangles, None).unwrap(), Pose::IDENTITY, &[(60.0, 10.0)]);
}

#[test]
fn an_open_mesh_needs_a_thickness_and_uses_it_from_either_side_at_any_scale() {
    let vertices = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Vec3::new(x, y, 0.0));
    let (single, double) = ([[0, 1, 2], [0, 2, 3]], [[0, 1, 2], [0, 2, 3], [1, 0, 2], [2, 0, 3]]);
    for triangles in [&single[..], &double] {
        assert_eq!(Shape::mesh(&vertices, triangles, None), Err(Error::OpenMesh));
        let sheet = Shape::mesh(&vertices, triangles, Some(0.03)).unwrap();
        for (yaw, thickness) in [(0.0, 0.03), (180.0, 0.03), (60.0, 0.06)] {
            let pose = Pose::at(Vec3::NEG_Z * 12.49).turned(yaw, 0.0, 0.0).scaled(Vec3::new(2.0, 3.0, 7.0));
            assert_impacts(&sheet, pose, &[(12.49, thickness)]);
        }
    }
}

#[test]
fn a_sheet_on_a_walls_edge_leaves_the_wall_closed() {
    let (mut vertices, mut triangles) = box_mesh(&[slab(5.0, 5.5)]);
    vertices.push(Vec3::new(0.0, 4.0, -5.0));
    triangles.push([6, 7, 8]);
    assert_impacts(&Shape::mesh(&vertices, &triangles, Some(0.01)).unwrap(), Pose::IDENTITY, &[(5.0, 0.5)]);
}

#[test]
fn no_path_leaks_through_a_shared_edge_or_corner() {
    let mut random = Random::new(5);
    let rows: Vec<Vec<f32>> = (0..9).map(|_| (0..9).map(|_| random.below(3) as f32 / 8.0).collect()).collect();
    let terrain = Shape::height_field(&rows, Vec2::splat(8.0), 1e-4).unwrap();
    let (vertices, triangles) = box_mesh(&[([-1.0; 3], [1.0; 3])]);
    let cube = Shape::mesh(&vertices, &triangles, None).unwrap();
    for _ in 0..1500 {
        let (row, column) = (1 + random.below(6), 1 + random.below(6));
        let vertex = |row: usize, column: usize| Vec3::new(column as f32 - 4.0, rows[row][column], row as f32 - 4.0);
        let other =
            [vertex(row, column), vertex(row + 1, column), vertex(row, column + 1), vertex(row + 1, column - 1)];
        let seam = vertex(row, column).midpoint(other[random.below(4)]);
        let above = Vec3::new(random.below(5) as f32 - 2.0, 8.0, random.below(5) as f32 - 2.0);
        let spans = terrain.spans(Pose::IDENTITY, seam + above, seam - above).unwrap();
        assert_eq!(spans.len(), 1, "through {seam} from {above}");

        // Through the middle, toward a corner, an edge or a face's diagonal.
        let pose = random.pose(3.0);
        let way = vertices[random.below(8)].lerp(vertices[random.below(4)], 0.25);
        let offset = pose.rotation * way.normalize() * 5.0;
        let spans = cube.spans(pose, pose.translation + offset, pose.translation - offset).unwrap();
        assert_eq!(spans.len(), 1);
        assert_near(spans[0].exit - spans[0].entry, (2.0 * way.length() / way.abs().max_element()).into(), 1e-4);
    }
}

#[test]
fn a_compound_is_one_object_where_its_parts_join() {
    let part = |z: f32, depth: f32| (Pose::at(Vec3::NEG_Z * z), Shape::Box { size: Vec3::new(1.0, 1.0, depth) });
    let shape = Shape::compound(vec![part(40.0, 20.0), part(20.0, 20.0), part(55.0, 20.0), part(80.0, 1.0)]).unwrap();
    assert_impacts(&shape, Pose::IDENTITY, &[(10.0, 55.0), (79.5, 1.0)]);
}
