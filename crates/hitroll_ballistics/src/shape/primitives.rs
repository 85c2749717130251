//! Where a line is inside each simple shape. Directions may be of any length.

use glam::{DVec3, Vec3};

use super::Inside;
use crate::line::Line;

/// The stretch has no length if the line misses. There is no branch here, so it can run in SIMD lanes.
#[inline(always)]
pub(crate) fn cuboid(line: &Line, size: Vec3) -> Inside {
    let half = size.as_dvec3() / 2.0;
    let (x, y, z) = (
        slab(line.origin.x, line.direction.x, half.x),
        slab(line.origin.y, line.direction.y, half.y),
        slab(line.origin.z, line.direction.z, half.z),
    );
    let entries = DVec3::new(x.0, y.0, z.0);
    let (entry, exit) = (entries.max_element(), DVec3::new(x.1, y.1, z.1).min_element());
    let faces = entries.cmpeq(DVec3::splat(entry));
    let normal = DVec3::select(faces, line.direction.map(|along| 1f64.copysign(-along)), DVec3::ZERO);
    Inside { entry, exit, normal }
}

/// When a coordinate is within `half` of zero. A line that lies in a face counts as inside, so
/// that none slips between two boxes that touch.
#[inline(always)]
fn slab(origin: f64, direction: f64, half: f64) -> (f64, f64) {
    const HAIR: f64 = 1e-20;
    // A huge slope stands in for an infinite one, which could give NaN.
    let slope = (direction.abs() + 1e-60).recip();
    let ahead = -origin * 1f64.copysign(direction);
    ((ahead - half - HAIR) * slope, (ahead + half + HAIR) * slope)
}

/// When `origin + direction * t` is within `radius` of zero. Measuring from the nearest point
/// keeps the precision that the textbook quadratic loses far away.
#[inline(always)]
fn within(origin: DVec3, direction: DVec3, radius: f64) -> Option<(f64, f64)> {
    let squared = direction.length_squared();
    if squared < 1e-60 {
        return (origin.length_squared() < radius * radius).then_some((-1e40, 1e40));
    }
    let inverse = squared.recip();
    let middle = -origin.dot(direction) * inverse;
    let depth = radius * radius - (origin + direction * middle).length_squared();
    (depth > 0.0).then(|| {
        let reach = (depth * inverse).sqrt();
        (middle - reach, middle + reach)
    })
}

#[inline]
fn level(vector: DVec3) -> DVec3 {
    vector.with_y(0.0)
}

#[inline]
pub(super) fn sphere(line: &Line, radius: f64) -> Option<Inside> {
    let (entry, exit) = within(line.origin, line.direction, radius)?;
    Some(Inside { entry, exit, normal: line.at(entry) })
}

#[inline]
pub(super) fn capsule(line: &Line, radius: f64, half: f64) -> Option<Inside> {
    let (mut entry, mut exit) = within(level(line.origin), level(line.direction), radius)?;
    // Where the line crosses the endless tube beyond an end, it meets that end's cap or nothing.
    let cap = |height: f64| within(line.origin - DVec3::Y * half.copysign(height), line.direction, radius);
    let (entry_height, exit_height) = (line.at(entry).y, line.at(exit).y);
    if entry_height.abs() > half {
        entry = cap(entry_height)?.0;
    }
    if exit_height.abs() > half {
        exit = cap(exit_height)?.1;
    }
    let point = line.at(entry);
    Some(Inside { entry, exit, normal: point - DVec3::Y * point.y.clamp(-half, half) })
}

pub(super) fn cylinder(line: &Line, radius: f64, half: f64) -> Option<Inside> {
    let tube = within(level(line.origin), level(line.direction), radius)?;
    let ends = slab(line.origin.y, line.direction.y, half);
    let (entry, exit) = (tube.0.max(ends.0), tube.1.min(ends.1));
    let normal = if tube.0 > ends.0 { level(line.at(entry)) } else { DVec3::Y * -line.direction.y };
    (entry < exit).then_some(Inside { entry, exit, normal })
}
