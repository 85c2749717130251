use glam::{BVec3, DVec3, Vec3};

use crate::line::{Line, NO_LENGTH};

/// One stretch of a segment inside a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Metres from the segment's start to the entry; 0 if it starts inside.
    pub entry: f64,
    /// Metres from the segment's start to the exit.
    pub exit: f64,
    /// The outward normal at the entry; back along the segment if it starts inside.
    pub normal: Vec3,
}

/// One stretch of a whole line inside a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inside {
    pub entry: f64,
    pub exit: f64,
    /// The outward normal at the entry, of any length.
    pub normal: DVec3,
}

impl Inside {
    /// False for a graze, and for a line that stands still in the shape's space.
    #[inline(always)]
    pub fn has_length(&self) -> bool {
        (self.exit - self.entry > NO_LENGTH) & (self.exit < 1e30)
    }

    /// Whether any of it lies from 0 to `limit`.
    #[inline(always)]
    pub fn is_met(&self, limit: f64) -> bool {
        (self.exit > 0.0) & (self.entry <= limit)
    }

    /// Its first point from 0 on.
    #[inline(always)]
    pub fn surface(&self) -> Surface {
        let normal = DVec3::select(BVec3::splat(self.entry < 0.0), DVec3::ZERO, self.normal);
        Surface { distance: self.entry.max(0.0), normal }
    }
}

/// The first point of a shape on a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub distance: f64,
    /// Of any length, and zero if the line starts inside.
    pub normal: DVec3,
}

/// What is known of a window's first point. Finding out costs a mesh a second search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// It may be deep inside a closed mesh, with no surface ahead in the window.
    Unknown,
    /// The path has been followed up to here.
    Followed,
}

/// The part of a line that is of interest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub from: f64,
    pub to: f64,
    pub start: Start,
    /// Surfaces this close together touch.
    pub tolerance: f64,
    /// World metres in one unit of the shape's space.
    pub scale: DVec3,
}

impl Window {
    #[inline]
    pub fn new(from: f64, to: f64, start: Start, tolerance: f64) -> Self {
        Self { from, to, start, tolerance, scale: DVec3::ONE }
    }

    #[inline]
    pub fn scaled(&self, scale: DVec3) -> Self {
        Self { scale: self.scale * scale, ..*self }
    }

    /// Whether a stretch has any length in the window. One that ends where the window starts, as
    /// for a muzzle that rests on a wall and points away, has none.
    #[inline]
    pub fn reaches(&self, inside: &Inside) -> bool {
        inside.entry < self.to && (inside.entry >= self.from || inside.exit > self.from + self.tolerance)
    }

    /// The unit normal to report for an entry.
    #[inline]
    pub fn entry_normal(&self, entry: f64, normal: DVec3, line: &Line) -> Vec3 {
        let started_inside = entry < self.from - self.tolerance;
        if started_inside { -line.direction } else { normal.normalize_or(-line.direction) }.as_vec3()
    }
}

/// Appends the union of what `gather` finds between the window's start and a given end.
///
/// A stretch that begins in the window must be measured whole, so the end moves out until no such
/// stretch runs past it, or until `limit`, where the line leaves the shape's bounds.
pub(super) fn unite(
    window: &Window,
    limit: f64,
    found: &mut Vec<Inside>,
    mut gather: impl FnMut(f64, &mut Vec<Inside>),
) {
    let base = found.len();
    let mut margin = 0.5;
    loop {
        let end = (window.to + margin).min(limit);
        gather(end, found);
        merge(found, base, window.tolerance);
        let unfinished =
            found[base..].iter().any(|inside| inside.entry < window.to && inside.exit + window.tolerance >= end);
        if !unfinished || end >= limit {
            return;
        }
        found.truncate(base);
        margin *= 8.0;
    }
}

/// Sorts the stretches from `base` on, and joins those that touch.
fn merge(found: &mut Vec<Inside>, base: usize, tolerance: f64) {
    if found.len() - base < 2 {
        return;
    }
    found[base..].sort_unstable_by(|a, b| {
        a.entry.total_cmp(&b.entry).then_with(|| normal_order(a.normal).cmp(&normal_order(b.normal)))
    });
    let mut last = base;
    for index in base + 1..found.len() {
        if found[index].entry <= found[last].exit + tolerance {
            found[last].exit = found[last].exit.max(found[index].exit);
        } else {
            last += 1;
            found[last] = found[index];
        }
    }
    found.truncate(last + 1);
}

/// Picks between normals at one point without regard to the order in which they were found.
fn normal_order(normal: DVec3) -> [u64; 3] {
    normal.to_array().map(f64::to_bits)
}
