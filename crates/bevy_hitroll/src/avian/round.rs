//! Cones, and shapes with a rounded border.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::LazyLock,
};

use avian3d::parry::shape as parry;
use bevy::prelude::*;
use hitroll_ballistics::{Error, Pose, Shape};

/// Flat faces around a shape of revolution. They lie within 0.12% of its radius.
pub(super) const SEGMENTS: u32 = 64;
/// Flat faces across each rounded edge of one.
const BORDER_STEPS: u32 = 12;

pub(super) fn capsule_between(a: Vec3, b: Vec3, radius: f32) -> (Pose, Shape) {
    let axis = (b - a).normalize_or(Vec3::Y);
    let rotation = Quat::from_rotation_arc(Vec3::Y, if axis.y < 0.0 { -axis } else { axis });
    (Pose::at(a.midpoint(b)).rotated(rotation), Shape::Capsule { radius, length: a.distance(b) })
}

pub(super) fn cuboid(cuboid: &parry::Cuboid, border: f32) -> Result<Shape, Error> {
    let half = cuboid.half_extents;
    let mut parts = Vec::new();
    for axis in Vec3::AXES {
        let size = (half + axis * border) * 2.0;
        parts.extend((size.min_element() > 0.0).then_some((Pose::IDENTITY, Shape::Box { size })));
        let (along, u, v) = (half * axis, half * axis.yzx(), half * axis.zxy());
        let edges = [u + v, u - v, v - u, -u - v].into_iter().filter(|_| border > 0.0);
        parts.extend(edges.map(|middle| capsule_between(middle - along, middle + along, border)));
    }
    Shape::compound(parts)
}

pub(super) fn triangle(&parry::Triangle { a, b, c }: &parry::Triangle, border: f32) -> Result<Shape, Error> {
    let lift = (b - a).cross(c - a).normalize_or_zero() * border;
    let faces = [a + lift, b + lift, c + lift, a - lift, b - lift, c - lift];
    with_round_edges(&faces, [(a, b), (b, c), (c, a)], border)
}

pub(super) fn hull(hull: &parry::ConvexPolyhedron, border: f32) -> Result<Shape, Error> {
    let point = |index: u32| hull.points()[index as usize];
    let (mut lifted, mut edges) = (Vec::new(), Vec::new());
    for (corners, normal) in faces(hull) {
        lifted.extend(corners.iter().map(|&corner| point(corner) + normal * border));
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.extend(sides.filter(|(from, to)| from < to).map(|(&from, &to)| (point(from), point(to))));
    }
    with_round_edges(&lifted, edges, border)
}

/// The corners and the normal of each face that has an area. An uneven scale skews parry's own normals.
pub(super) fn faces(hull: &parry::ConvexPolyhedron) -> impl Iterator<Item = (&[u32], Vec3)> {
    hull.faces().iter().filter_map(|face| {
        let corners = &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
        let corners = &corners[..face.num_vertices_or_edges as usize];
        let offset = |corner: u32| hull.points()[corner as usize] - hull.points()[corners[0] as usize];
        let area: Vec3 = corners.array_windows().map(|&[a, b]| offset(a).cross(offset(b))).sum();
        Some((corners, area.try_normalize()?))
    })
}

/// A rounded polyhedron is exactly the hull of its lifted faces, with a capsule along each edge.
fn with_round_edges(
    lifted: &[Vec3],
    edges: impl IntoIterator<Item = (Vec3, Vec3)>,
    border: f32,
) -> Result<Shape, Error> {
    let capsules = edges.into_iter().filter(|_| border > 0.0).map(|(a, b)| capsule_between(a, b, border));
    Shape::compound(capsules.chain([(Pose::IDENTITY, Shape::hull(lifted)?)]).collect())
}

pub(super) fn cylinder(
    &parry::Cylinder { radius, half_height }: &parry::Cylinder,
    border: f32,
) -> Result<Shape, Error> {
    revolve(Vec2::new(radius, -half_height), Vec2::new(radius, half_height), border)
}

pub(super) fn cone(&parry::Cone { radius, half_height }: &parry::Cone, border: f32) -> Result<Shape, Error> {
    revolve(Vec2::new(radius, -half_height), Vec2::new(0.0, half_height), border)
}

/// Every cone is one mesh at some scale, so a forest costs little more than its first tree.
pub(super) fn sharp_cone(&parry::Cone { radius, half_height }: &parry::Cone) -> Result<Shape, Error> {
    static UNIT: LazyLock<Result<Shape, Error>> = LazyLock::new(|| cone(&parry::Cone::new(1.0, 1.0), 0.0));
    Shape::compound(vec![(Pose::IDENTITY.scaled(Vec3::new(radius, half_height, radius)), UNIT.clone()?)])
}

/// Turns the side from `bottom` to `top`, each a radius and a height, about Y, and closes both ends.
fn revolve(bottom: Vec2, top: Vec2, border: f32) -> Result<Shape, Error> {
    // These are libm's, so that every platform builds the same shape.
    let heading = |angle: f32| Vec2::new(libm::cosf(angle), libm::sinf(angle));
    let side = libm::atan2f(bottom.x - top.x, top.y - bottom.y);
    let steps = if border > 0.0 { BORDER_STEPS } else { 0 };
    let mut outline = vec![Vec2::new(0.0, bottom.y - border)];
    for (corner, from, to) in [(bottom, -FRAC_PI_2, side), (top, side, FRAC_PI_2)] {
        let angles = (0..=steps).map(|step| from + (to - from) * step as f32 / BORDER_STEPS as f32);
        outline.extend(angles.map(|angle| corner + heading(angle) * border));
    }
    outline.pop_if(|_| top.x == 0.0);
    outline.push(Vec2::new(0.0, top.y + border));

    let around = (0..SEGMENTS).map(|segment| heading(TAU * segment as f32 / SEGMENTS as f32));
    let ring = |point: &Vec2| {
        let Vec2 { x: radius, y } = *point;
        around.clone().map(move |out| Vec3::new(out.x * radius, y, out.y * radius))
    };
    let vertices: Vec<_> = outline.iter().flat_map(ring).collect();
    let quad = |here: u32| {
        let next = here - here % SEGMENTS + (here + 1) % SEGMENTS;
        [[here, here + SEGMENTS, next], [next, here + SEGMENTS, next + SEGMENTS]]
    };
    let triangles: Vec<_> = (0..vertices.len() as u32 - SEGMENTS).flat_map(quad).collect();
    Shape::mesh(&vertices, &triangles, None)
}
