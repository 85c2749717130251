//! Finds exactly where a course meets the objects near it, and puts those meetings in order.

use std::ops::ControlFlow;

use super::trip::Trip;
use super::{Medium, Phase};
use crate::ObjectId;
use crate::shape::{Inside, Start, Window};
use crate::space::{Course, Form, PartInside};
use crate::tree::Found;

/// One span of a solid, or the whole of an actor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The entry is held to the course's start. For an actor the exit is that of the first hitbox.
    pub inside: Inside,
    pub hardness: f64,
    pub id: ObjectId,
    pub slot: u32,
    /// An actor's hitboxes on the line, as a range of [`Contacts::parts`]; empty for a solid.
    pub parts: (u32, u32),
}

impl Contact {
    #[inline]
    fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.inside.entry.total_cmp(&other.inside.entry).then(self.id.cmp(&other.id))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Contacts {
    /// Farthest first.
    obstacles: Vec<Contact>,
    /// Nearest first.
    pub waters: Vec<Contact>,
    pub parts: Vec<PartInside>,
    insides: Vec<Inside>,
    /// Actors that have not been looked at, farthest first. A bullet seldom gets through a crowd.
    crowd: Vec<Found>,
    pub near: Vec<Found>,
}

impl Contacts {
    #[inline]
    pub fn gather(&mut self, trip: &Trip, course: &Course, near: &[Found]) {
        self.obstacles.clear();
        self.waters.clear();
        self.parts.clear();
        self.crowd.clear();
        for &found in near {
            if trip.flight.space.object(found.value).is_actor() {
                self.crowd.push(found);
            } else {
                self.add(trip, course, found.value);
            }
        }
        if self.crowd.len() > 1 {
            self.crowd.sort_unstable_by(|a, b| b.entry.total_cmp(&a.entry));
        }
        if self.waters.len() > 1 {
            self.waters.sort_unstable_by(Contact::order);
        }
    }

    /// Takes the nearest obstacle, if it begins before `limit`. Of those that begin together the
    /// hardest goes first, and then the lowest id.
    #[inline]
    pub fn next_before(&mut self, trip: &Trip, course: &Course, limit: f64) -> Option<Contact> {
        let Window { from, tolerance, .. } = course.window;
        let (mut horizon, mut seen) = (limit, 0);
        loop {
            horizon = self.obstacles[seen..].iter().fold(horizon, |horizon, contact| horizon.min(contact.inside.entry));
            seen = self.obstacles.len();
            match self.crowd.pop_if(|actor| from + f64::from(actor.entry) <= horizon + 2.0 * tolerance) {
                Some(actor) => self.add(trip, course, actor.value),
                None => break,
            }
        }
        if self.obstacles.len() > 1 {
            self.obstacles.sort_unstable_by(|a, b| b.order(a));
        }
        let nearest = self.obstacles.last().map(|contact| contact.inside.entry).filter(|&entry| entry < limit)?;
        let mut best = self.obstacles.len() - 1;
        for index in (0..best).rev() {
            let (contact, other) = (&self.obstacles[index], &self.obstacles[best]);
            if contact.inside.entry > nearest + tolerance {
                break;
            }
            if (contact.hardness, other.id) > (other.hardness, contact.id) {
                best = index;
            }
        }
        if best + 1 == self.obstacles.len() { self.obstacles.pop() } else { Some(self.obstacles.remove(best)) }
    }

    #[inline]
    fn add(&mut self, trip: &Trip, course: &Course, slot: u32) {
        let space = trip.flight.space;
        let object = space.object(slot);
        if !trip.heeds(object) {
            return;
        }
        let (id, meaning) = (object.target.id, trip.book.meaning(object.material));
        let Self { obstacles, waters, parts, insides, .. } = self;
        let list = if meaning.water { waters } else { obstacles };
        let mut push = |inside: &Inside, window: &Window, parts| {
            let started_inside = inside.entry < course.window.from - window.tolerance;
            let normal = if started_inside { -course.line.direction } else { inside.normal };
            let inside = Inside { entry: inside.entry.max(window.from), normal, ..*inside };
            list.push(Contact { inside, hardness: meaning.hardness, id, slot, parts });
        };
        let submerged = meaning.water && trip.bullet.medium == Medium::Water;
        let window = if submerged { Window { start: Start::Unknown, ..course.window } } else { course.window };

        match object.form {
            Form::Fixed { ref pose, ref shape, .. } => {
                let pose = pose.exact();
                shape.each_inside(&pose.line_to_local(&course.line), &window.scaled(pose.scale), insides, |inside| {
                    push(&Inside { normal: pose.normal_to_parent(inside.normal), ..inside }, &window, (0, 0));
                });
            }
            Form::Moving { mover } => space.track(mover).chords(&Course { window, ..*course }, |chord| {
                let base = parts.len();
                chord.insides(0.0, insides, parts);
                parts.drain(base..).for_each(|part| push(&part.inside, &chord.window, (0, 0)));
                ControlFlow::Continue(())
            }),
            Form::Actor { mover } => {
                if trip.bullet.phase == Phase::Spent || trip.passed.iter().any(|passed| passed.id == id) {
                    return;
                }
                space.track(mover).chords(&course.rewound(trip.bullet.identity.rewind()), |chord| {
                    // A body is resolved whole at its first entry, wherever the step ends.
                    let base = parts.len();
                    chord.insides(chord.diameter(), insides, parts);
                    let first = parts[base..].iter().min_by(|a, b| a.inside.entry.total_cmp(&b.inside.entry));
                    match first.filter(|first| first.inside.entry < chord.window.to) {
                        Some(first) => {
                            push(&first.inside, &chord.window, (base as u32, parts.len() as u32));
                            ControlFlow::Break(())
                        }
                        None => {
                            parts.truncate(base);
                            ControlFlow::Continue(())
                        }
                    }
                });
            }
            Form::Vacant => {}
        }
    }
}
