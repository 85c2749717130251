//! A watertight test of a line against triangles.
//!
//! Vertices are projected along the line onto a plane, where a shared vertex lands on the same
//! point for every triangle. Which side of an edge the line passes is then decided exactly, with
//! ties broken as if it were moved by a hair, so a shared edge or corner is crossed exactly once.

use glam::{DVec3, Vec3};

use crate::line::Line;

pub(super) struct Projection {
    origin: DVec3,
    /// The plane's two axes, then the one that gives the line's parameter.
    axes: [DVec3; 3],
}

impl Projection {
    #[inline]
    pub fn along(line: &Line) -> Self {
        let direction = line.direction;
        let main = direction.abs().max_position();
        let depth = DVec3::AXES[main] * direction[main].recip();
        let across = |axis: usize| DVec3::AXES[axis] - depth * direction[axis];
        Self { origin: line.origin, axes: [across((main + 1) % 3), across((main + 2) % 3), depth] }
    }

    #[inline]
    fn project(&self, vertex: Vec3) -> DVec3 {
        let offset = vertex.as_dvec3() - self.origin;
        DVec3::new(offset.dot(self.axes[0]), offset.dot(self.axes[1]), offset.dot(self.axes[2]))
    }

    /// The line's parameter where it crosses the triangle, from either side.
    #[inline]
    pub fn crossing(&self, triangle: &[Vec3; 3]) -> Option<f64> {
        let [a, b, c] = [self.project(triangle[0]), self.project(triangle[1]), self.project(triangle[2])];
        let (u, v, w) = (edge(b, c), edge(c, a), edge(a, b));
        let inside = (u > 0.0) & (v > 0.0) & (w > 0.0) | (u < 0.0) & (v < 0.0) & (w < 0.0);
        inside.then(|| (u * a.z + v * b.z + w * c.z) / (u + v + w))
    }
}

/// Twice the signed area between an edge and the line. Swapping the ends negates it exactly.
#[inline]
fn edge(a: DVec3, b: DVec3) -> f64 {
    let area = a.x * b.y - a.y * b.x;
    if area == 0.0 { break_tie(a, b) } else { area }
}

#[cold]
fn break_tie(a: DVec3, b: DVec3) -> f64 {
    const HAIR: f64 = 1e-100;
    let rounding = libm::fma(a.x, b.y, -(a.x * b.y)) - libm::fma(a.y, b.x, -(a.y * b.x));
    let nudged = [rounding, (a.y - b.y) * HAIR, (b.x - a.x) * HAIR * HAIR];
    nudged.into_iter().find(|&area| area != 0.0).unwrap_or(0.0)
}

/// Points to the side from which the vertices run anticlockwise; twice the area long.
#[inline]
pub(super) fn normal(triangle: &[Vec3; 3]) -> DVec3 {
    let [a, b, c] = [triangle[0].as_dvec3(), triangle[1].as_dvec3(), triangle[2].as_dvec3()];
    (b - a).cross(c - a)
}
