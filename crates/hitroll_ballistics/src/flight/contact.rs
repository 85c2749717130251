//! Finds exactly where a course meets the objects near it, and puts those meetings in order.

use std::ops::ControlFlow;

use super::screen::Candidate;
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
    pub near: Vec<Candidate>,
}

impl Contacts {
    #[inline]
    pub fn gather(&mut self, trip: &Trip, course: &Course, near: &[Candidate]) {
        self.obstacles.clear();
        self.waters.clear();
        self.parts.clear();
        self.crowd.clear();
        for Candidate { found, inside } in near {
            match inside {
                Some(inside) if course.window.reaches(inside) => {
                    self.push(trip, course, found.value, inside, &course.window, (0, 0))
                }
                Some(_) => {}
                None if trip.flight.space.object(found.value).is_actor() => self.crowd.push(*found),
                None => self.add(trip, course, found.value),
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

    /// `window` is the part of the course in which the stretch was found.
    #[inline(always)]
    fn push(&mut self, trip: &Trip, course: &Course, slot: u32, inside: &Inside, window: &Window, parts: (u32, u32)) {
        let object = trip.flight.space.object(slot);
        let meaning = trip.book.meaning(object.material);
        let started_inside = inside.entry < course.window.from - window.tolerance;
        let normal = if started_inside { -course.line.direction } else { inside.normal };
        let inside = Inside { entry: inside.entry.max(window.from), normal, ..*inside };
        let list = if meaning.water { &mut self.waters } else { &mut self.obstacles };
        list.push(Contact { inside, hardness: meaning.hardness, id: object.target.id, slot, parts });
    }

    fn add(&mut self, trip: &Trip, course: &Course, slot: u32) {
        let space = trip.flight.space;
        let object = space.object(slot);
        if !trip.bullet.heeds(object) {
            return;
        }
        let submerged = trip.bullet.medium == Medium::Water && trip.book.meaning(object.material).water;
        let window = if submerged { Window { start: Start::Unknown, ..course.window } } else { course.window };
        let mut insides = std::mem::take(&mut self.insides);
        let base = self.parts.len();

        match object.form {
            Form::Fixed { ref pose, ref shape, .. } => {
                let pose = pose.exact();
                shape.each_inside(
                    &pose.line_to_local(&course.line),
                    &window.scaled(pose.scale),
                    &mut insides,
                    |inside| {
                        let inside = Inside { normal: pose.normal_to_parent(inside.normal), ..inside };
                        self.push(trip, course, slot, &inside, &window, (0, 0));
                    },
                );
            }
            Form::Moving { mover } => space.track(mover).chords(&Course { window, ..*course }, |chord| {
                chord.insides(0.0, &mut insides, &mut self.parts);
                while self.parts.len() > base
                    && let Some(part) = self.parts.pop()
                {
                    self.push(trip, course, slot, &part.inside, &chord.window, (0, 0));
                }
                ControlFlow::Continue(())
            }),
            Form::Actor { .. } if trip.bullet.phase == Phase::Spent => {}
            Form::Actor { .. } if trip.passed.iter().any(|passed| passed.id == object.target.id) => {}
            Form::Actor { mover } => {
                space.track(mover).chords(&course.rewound(trip.bullet.identity.rewind()), |chord| {
                    // A body is resolved whole at its first entry, wherever the step ends.
                    chord.insides(chord.diameter(), &mut insides, &mut self.parts);
                    let first =
                        self.parts[base..].iter().map(|part| part.inside).min_by(|a, b| a.entry.total_cmp(&b.entry));
                    let Some(first) = first.filter(|first| first.entry < chord.window.to) else {
                        self.parts.truncate(base);
                        return ControlFlow::Continue(());
                    };
                    self.push(trip, course, slot, &first, &chord.window, (base as u32, self.parts.len() as u32));
                    ControlFlow::Break(())
                })
            }
            Form::Vacant => {}
        }
        self.insides = insides;
    }
}
