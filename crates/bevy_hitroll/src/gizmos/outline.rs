//! Wire frames of shapes. Bevy's own take no scale, which a hitbox on a bone often has.

use std::f32::consts::TAU;

use bevy::{math::Affine3A, prelude::*};
use hitroll_ballistics::Shape;

use super::{CombatGizmoGroup, affine};

/// Lines in a whole circle.
const SEGMENTS: u8 = 16;
/// A level's mesh past this many triangles is drawn thinned out.
const MOST_TRIANGLES: usize = 20_000;

pub(super) fn outline(gizmos: &mut Gizmos<CombatGizmoGroup>, shape: &Shape, place: Affine3A, color: Srgba) {
    let mut closed = |points: &mut dyn Iterator<Item = Vec3>| {
        gizmos.lineloop(points.map(|point| place.transform_point3(point)), color);
    };
    let mut triangles = |triangles: &mut dyn ExactSizeIterator<Item = [Vec3; 3]>| {
        let stride = triangles.len() / MOST_TRIANGLES + 1;
        triangles.step_by(stride).for_each(|triangle| closed(&mut triangle.into_iter()));
    };
    match *shape {
        Shape::Hull(ref hull) => triangles(&mut hull.triangles().iter().copied()),
        Shape::Mesh { ref mesh, .. } => triangles(&mut mesh.triangles()),
        Shape::Box { size } => gizmos.cube(place * Affine3A::from_scale(size), color),
        Shape::Sphere { radius } => {
            for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Z, Vec3::Y), (Vec3::X, Vec3::Z)] {
                closed(&mut arc(a * radius, b * radius, SEGMENTS - 1));
            }
        }
        Shape::Capsule { radius, length } => {
            let end = Vec3::Y * length / 2.0;
            for side in [Vec3::X, Vec3::Z] {
                let cap = || arc(side * radius, Vec3::Y * radius, SEGMENTS / 2).map(|point| point + end);
                closed(&mut cap().chain(cap().map(|point| -point)));
            }
            [end, -end].into_iter().for_each(|end| closed(&mut ring(radius, end)));
        }
        Shape::Cylinder { radius, height } => {
            let end = Vec3::Y * height / 2.0;
            for side in [Vec3::X * radius, Vec3::Z * radius] {
                closed(&mut [side + end, side - end, -side - end, -side + end].into_iter());
            }
            [end, -end].into_iter().for_each(|end| closed(&mut ring(radius, end)));
        }
        Shape::Compound(ref compound) => {
            compound.parts().iter().for_each(|(pose, part)| outline(gizmos, part, place * affine(*pose), color));
        }
    }
}

/// From `start`, by way of `quarter`, for this many lines.
fn arc(start: Vec3, quarter: Vec3, lines: u8) -> impl Iterator<Item = Vec3> {
    (0..=lines).map(move |step| {
        let (sine, cosine) = ops::sin_cos(TAU * f32::from(step) / f32::from(SEGMENTS));
        start * cosine + quarter * sine
    })
}

fn ring(radius: f32, centre: Vec3) -> impl Iterator<Item = Vec3> {
    arc(Vec3::X * radius, Vec3::Z * radius, SEGMENTS - 1).map(move |point| point + centre)
}
