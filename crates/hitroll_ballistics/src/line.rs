use glam::{BVec3, DVec3};

/// A contact shorter than this, in metres, has no length.
pub(crate) const NO_LENGTH: f64 = 1e-6;

/// The points `origin + direction * t`. In world space the direction is of unit length, so `t` is
/// in metres; it stays in world metres when the line is carried into a shape's own space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Line {
    /// The line from one point toward another, and their distance, unless they coincide.
    #[inline(always)]
    pub fn between(from: DVec3, to: DVec3) -> Option<(Self, f64)> {
        Some(Self::toward(from, to)).filter(|&(_, length)| length > 0.0 && length.is_finite())
    }

    /// As [`Line::between`], but with no branch: points that coincide give a direction of NaN.
    #[inline(always)]
    pub fn toward(from: DVec3, to: DVec3) -> (Self, f64) {
        let length = length(from - to);
        (Self { origin: from, direction: (to - from) * length.recip() }, length)
    }

    /// The line that is at `first` when `t` is `from` and at `second` when `t` is `to`.
    #[inline]
    pub fn through(first: DVec3, from: f64, second: DVec3, to: f64) -> Self {
        let direction = (second - first) * (to - from).recip();
        Self { origin: first - direction * from, direction }
    }

    #[inline(always)]
    pub fn at(&self, t: f64) -> DVec3 {
        self.origin + self.direction * t
    }

    /// Whether the line comes within `radius` of the origin.
    #[inline]
    pub fn passes_within(&self, radius: f64) -> bool {
        self.origin.cross(self.direction).length_squared() <= radius * radius * self.direction.length_squared()
    }
}

/// The same figure as glam's, whose square root another crate's features can turn into a call. A call
/// keeps a loop from running in SIMD lanes.
#[inline(always)]
fn length(vector: DVec3) -> f64 {
    vector.length_squared().sqrt()
}

/// The vector at unit length, or `fallback` if it has no direction.
#[inline(always)]
pub(crate) fn unit_or(vector: DVec3, fallback: DVec3) -> DVec3 {
    let scale = length(vector).recip();
    DVec3::select(BVec3::splat(scale.is_finite() & (scale > 0.0)), vector * scale, fallback)
}

/// How far apart two surfaces near `point` may be and still touch: positions are `f32`, so faces
/// that were meant to coincide differ by their rounding.
#[inline]
pub(crate) fn touch_tolerance(point: DVec3) -> f64 {
    2e-5 + 2e-7 * point.abs().max_element()
}
