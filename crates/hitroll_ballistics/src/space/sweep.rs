//! Where a bullet is inside an object that moves while it passes.
//!
//! The bullet's path is carried into the space of each part. Under translation it stays straight
//! there, and the answer is exact. Under rotation it curves, so it is cut into chords whose ends
//! lie on the true path: they join up from step to step, and nothing slips through.

use std::ops::ControlFlow;

use super::frame::each_near;
use super::track::{Stretch, Track};
use crate::line::Line;
use crate::shape::{Inside, Window};

/// How far a chord may stray from the curve, in metres.
const CHORD_ERROR: f64 = 5e-4;
const MAX_CHORDS: f64 = 16.0;
/// A shorter chord's direction would be mostly rounding.
const MIN_CHORD: f64 = 1e-4;

/// A bullet's passage along a line: it is at the window's ends at the two times.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Course {
    pub line: Line,
    pub window: Window,
    pub times: [f64; 2],
}

impl Course {
    #[inline]
    pub fn rewound(&self, seconds: f64) -> Self {
        Self { times: self.times.map(|time| time - seconds), ..*self }
    }

    #[inline]
    fn time_at(&self, along: f64) -> f64 {
        let ([start, end], Window { from, to, .. }) = (self.times, self.window);
        start + (end - start) * ((along - from) / (to - from))
    }

    #[inline]
    fn along_at(&self, time: f64) -> f64 {
        let ([start, end], Window { from, to, .. }) = (self.times, self.window);
        if time >= end {
            to
        } else if time <= start {
            from
        } else {
            from + (to - from) * ((time - start) / (end - start))
        }
    }
}

/// A stretch of the line inside one part, with its normal in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartInside {
    pub inside: Inside,
    pub part: u16,
    pub name: crate::Label,
}

/// A piece of a course that is straight in the space of every part.
pub(crate) struct Chord<'a> {
    stretch: &'a Stretch<'a>,
    course: &'a Course,
    pub window: Window,
}

impl Chord<'_> {
    /// Appends what the chord meets if it is carried on for `beyond` metres past its end.
    pub fn insides(&self, beyond: f64, scratch: &mut Vec<Inside>, found: &mut Vec<PartInside>) {
        let (stretch, line) = (self.stretch, &self.course.line);
        let (from, to) = (self.window.from, self.window.to.max(self.window.from + MIN_CHORD));
        let fractions = [stretch.fraction(self.course.time_at(from)), stretch.fraction(self.course.time_at(to))];
        let roots = [stretch.root(fractions[0]), stretch.root(fractions[1])];
        let ends = [roots[0].point_to_local(line.at(from)), roots[1].point_to_local(line.at(to))];
        let window = Window { to: self.window.to + beyond, ..self.window };

        let [parts, next] = stretch.parts;
        let next = &next[..parts.len()];
        let rigid = std::ptr::eq(parts, next);
        let whole = Line::through(ends[0], from, ends[1], to);
        let near = |index: usize| {
            let (part, next) = (&parts[index], &next[index]);
            let start = part.pose.translation.as_dvec3();
            if rigid {
                return Line { origin: whole.origin - start, ..whole }.passes_within(part.reach(&part.pose).into());
            }
            let shift = next.pose.translation.as_dvec3() - start;
            let origin = ends[0] - (start + shift * fractions[0]);
            let direction = ends[1] - (start + shift * fractions[1]) - origin;
            Line { origin, direction }.passes_within(part.reach(&part.pose).max(part.reach(&next.pose)).into())
        };
        each_near(parts.len(), near, |index| {
            let (part, pose) = (&parts[index], stretch.part(index, fractions[0]));
            let local = if rigid {
                pose.line_to_local(&whole)
            } else {
                Line::through(
                    pose.point_to_local(ends[0]),
                    from,
                    stretch.part(index, fractions[1]).point_to_local(ends[1]),
                    to,
                )
            };
            part.shape.each_inside(&local, &window.scaled(roots[0].scale * pose.scale), scratch, |inside| {
                let normal = roots[0].normal_to_parent(pose.normal_to_parent(inside.normal));
                found.push(PartInside { inside: Inside { normal, ..inside }, part: index as u16, name: part.name });
            });
        });
    }

    /// No straight path through the object is longer.
    pub fn diameter(&self) -> f64 {
        (self.stretch.bounds.max - self.stretch.bounds.min).as_dvec3().length()
    }
}

impl Track {
    /// Visits, in order, the chords of `course` that come near the object.
    pub fn chords(&self, course: &Course, mut visit: impl FnMut(&Chord) -> ControlFlow<()>) {
        let mut time = course.times[0].max(self.born);
        while time <= course.times[1] {
            let stretch = self.stretch(time);
            let start = if time == course.times[0] { course.window.from } else { course.along_at(time) };
            if let Some((from, to)) = stretch.bounds.clip(&course.line, start, course.along_at(stretch.end))
                && from < to
            {
                let elapsed = stretch.fraction(course.time_at(to)) - stretch.fraction(course.time_at(from));
                let sag = (to - from) * distortion(&stretch) * elapsed / 4.0;
                let count =
                    if sag > CHORD_ERROR { (sag / CHORD_ERROR).sqrt().min(MAX_CHORDS - 1.0) as u32 + 1 } else { 1 };
                let mut window = Window { from, to: from, ..course.window };
                for left in (0..count).rev() {
                    (window.from, window.to) = (window.to, to - (to - from) * f64::from(left) / f64::from(count));
                    if visit(&Chord { stretch: &stretch, course, window }).is_break() {
                        return;
                    }
                }
            }
            if stretch.end >= course.times[1] {
                return;
            }
            time = stretch.end;
        }
    }
}

/// The most that any part turns or stretches.
fn distortion(stretch: &Stretch) -> f64 {
    let root = stretch.poses[0].distortion(stretch.poses[1]);
    let [before, after] = stretch.parts;
    if std::ptr::eq(before, after) {
        return root;
    }
    root + before.iter().zip(after).map(|(a, b)| a.pose.distortion(&b.pose)).fold(0.0, f64::max)
}
