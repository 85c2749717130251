//! One bullet's careful passage through a step, leg by leg.

use glam::DVec3;

use super::contact::{Contact, Contacts};
use super::screen::Candidate;
use super::{Blast, Bullet, Flight, Leg, Medium, Moment, Outcome, Passed, PassedList, Phase, Record, Vacancy};
use crate::book::{Book, Round};
use crate::line::touch_tolerance;
use crate::shape::{Start, Window};
use crate::space::Course;
use crate::tree::Probe;
use crate::{EndReason, EventKind};

/// Water this close together is one body, and no leg in or out of it is shorter. Rounding at a
/// surface then cannot flip a bullet back and forth on the spot.
const WATER_GAP: f64 = 0.01;
/// A solid is remembered for this many metres after its exit, in case it or the path has curved.
const MEMORY: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// The objects near the current leg.
    pub near: Vec<Candidate>,
    pub contacts: Contacts,
    /// For looking ahead from inside a body.
    pub ahead: Contacts,
    pub passed: Vec<Passed>,
}

/// What a bullet does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Onward,
    /// It has started a new leg.
    Turned,
    /// It has left the world.
    Gone,
    Lodged,
}

pub(super) struct Trip<'a> {
    pub flight: &'a Flight<'a>,
    pub book: &'a Book,
    pub round: &'a Round,
    pub bullet: &'a mut Bullet,
    pub passed: &'a mut Vec<Passed>,
    pub outcome: &'a mut Outcome,
    /// The time of its last event. Rounding at a new leg must not date the next one before it.
    latest: f64,
}

/// For a straight bullet, `scratch.near` holds what its first leg comes near.
#[inline]
pub(super) fn fly(flight: &Flight, bullet: &mut Bullet, index: u32, scratch: &mut Scratch, outcome: &mut Outcome) {
    let Scratch { near, contacts, ahead, passed } = scratch;
    passed.clear();
    passed.extend(flight.passed.get(bullet.passed));
    let book = &flight.books[bullet.identity.book];
    let round = book.round(&bullet.identity);
    let fuse = bullet.identity.fired_at + round.fuse;
    let until = flight.to.min(fuse);
    let mut searched = bullet.straight > 0.0;
    let mut trip = Trip { flight, book, round, bullet, passed, outcome, latest: flight.from };
    let mut leg = Leg::of(trip.bullet, round);
    let mut from = leg.along_at(flight.from);

    let (flow, reached) = loop {
        let to = leg.along_at(until);
        let mut flow = Flow::Onward;
        if to > from {
            let course = trip.course(&leg, from, to);
            if !searched {
                trip.search(&course, near);
            }
            contacts.gather(&trip, &course, near);
            flow = trip.cross(&leg, &course, to, contacts, ahead);
        }
        if flow == Flow::Onward && leg.end_time <= until {
            flow = trip.finish(&leg);
        } else if flow == Flow::Onward && fuse <= flight.to {
            let moment = Moment { time: fuse.max(trip.latest), ..trip.moment(&leg, to) };
            let (space, bullet) = (flight.space, &*trip.bullet);
            Blast { space, book, bullet, moment: &moment, normal: DVec3::ZERO }.record(&mut trip.outcome.records);
            if trip.bullet.phase == Phase::Fired {
                trip.record(&moment, EventKind::End(EndReason::Exploded));
            }
            flow = Flow::Gone;
        }
        if flow != Flow::Turned {
            break (flow, f64::from(trip.bullet.distance) + to);
        }
        (leg, from, searched) = (Leg::of(trip.bullet, round), 0.0, false);
    };

    if flow == Flow::Onward {
        passed.retain(|passed| passed.until + MEMORY > reached);
        if passed.is_empty() {
            bullet.passed = PassedList::default();
        } else if !flight.passed.get(bullet.passed).eq(passed.iter().copied()) {
            outcome.passers.push((index, passed.len() as u32));
            outcome.passed.extend_from_slice(passed);
        }
    } else {
        outcome.finished.push(Vacancy::of(bullet, index));
        if flow == Flow::Gone {
            outcome.gone.push((bullet.identity.payload, bullet.identity.book));
        }
    }
}

impl Trip<'_> {
    /// Runs a little past `to`, so that surfaces which touch are met in one step.
    #[inline]
    fn course(&self, leg: &Leg, from: f64, to: f64) -> Course {
        let tolerance = touch_tolerance(leg.line.origin) + 2e-7 * to;
        let at_muzzle = from == 0.0 && self.bullet.distance == 0.0;
        let start = if at_muzzle { Start::Unknown } else { Start::Followed };
        let window = Window::new(from, to + tolerance, start, tolerance);
        Course { line: leg.line, window, times: [leg.time_at(from), leg.time_at(window.to)] }
    }

    pub fn search(&self, course: &Course, near: &mut Vec<Candidate>) {
        near.clear();
        let probe = Probe::along(&course.line, course.window.from, course.window.to);
        for tree in self.flight.space.trees() {
            tree.each_on(&probe, |found| near.push(found.into()));
        }
    }

    /// Meets each contact that begins before `to`, in order, up to any change of medium.
    #[inline]
    fn cross(&mut self, leg: &Leg, course: &Course, to: f64, contacts: &mut Contacts, ahead: &mut Contacts) -> Flow {
        let tolerance = course.window.tolerance;
        let shore = self.shore(course, &contacts.waters).filter(|shore| shore.0 < to);
        let limit = shore.map_or(to, |shore| to.min(shore.0 + tolerance));
        let mut reached = course.window.from;
        while let Some(contact) = contacts.next_before(self, course, limit) {
            if !self.has_passed(&contact, tolerance) {
                // A tie may put a later entry first, but a bullet never goes back.
                reached = reached.max(contact.inside.entry);
                let flow = self.meet(leg, course, &contact, reached, &mut contacts.parts, ahead);
                if flow != Flow::Onward {
                    return flow;
                }
            }
        }
        let Some((along, water)) = shore else { return Flow::Onward };
        let along = along.max(reached);
        let (moment, velocity) = (self.moment(leg, along), leg.velocity_at(along));
        let speed = velocity.length() as f32;
        self.bullet.medium = if water.is_some() { Medium::Water } else { Medium::Air };
        match water {
            Some(_) if moment.distance == 0.0 => {}
            Some(water) => {
                let normal = course.window.entry_normal(along, water.inside.normal, &course.line);
                let water = self.flight.space.object(water.slot).target;
                self.record(&moment, EventKind::EnteredWater { water, normal, speed });
            }
            None => self.record(&moment, EventKind::LeftWater { speed }),
        }
        self.turn(&moment, velocity)
    }

    /// Where the bullet next enters water, and which, or where it leaves the last of it.
    #[inline]
    fn shore(&self, course: &Course, waters: &[Contact]) -> Option<(f64, Option<Contact>)> {
        if self.bullet.medium == Medium::Air {
            let first = waters.iter().find(|water| water.inside.exit > WATER_GAP)?;
            return Some((first.inside.entry, Some(*first)));
        }
        let mut wet = course.window.from.max(WATER_GAP);
        for water in waters {
            if water.inside.entry <= wet + WATER_GAP {
                wet = wet.max(water.inside.exit);
            }
        }
        Some((wet, None))
    }

    /// Whether the contact continues one that has been met. If so, that one is lengthened.
    #[inline]
    fn has_passed(&mut self, contact: &Contact, tolerance: f64) -> bool {
        let base = f64::from(self.bullet.distance);
        let continued =
            |passed: &&mut Passed| passed.id == contact.id && base + contact.inside.entry < passed.until + tolerance;
        let Some(passed) = self.passed.iter_mut().find(continued) else { return false };
        passed.until = passed.until.max(base + contact.inside.exit);
        true
    }

    fn finish(&mut self, leg: &Leg) -> Flow {
        let moment = Moment { time: leg.end_time, ..self.moment(leg, leg.length) };
        // After a day and a half in flight its clock is too coarse to go on.
        let stalled = (moment.time - self.bullet.identity.fired_at) as f32 <= self.bullet.age;
        let Some(reason) = leg.ending.or(stalled.then_some(EndReason::Spent)) else {
            return self.turn(&moment, leg.end_velocity());
        };
        let kind = if self.bullet.phase == Phase::Fired { EventKind::End(reason) } else { EventKind::Lost };
        self.record(&moment, kind);
        Flow::Gone
    }

    pub fn turn(&mut self, moment: &Moment, velocity: DVec3) -> Flow {
        self.bullet.turn(self.round, moment.point, velocity, moment.time, moment.distance);
        Flow::Turned
    }

    #[inline]
    pub fn moment(&self, leg: &Leg, along: f64) -> Moment {
        let distance = f64::from(self.bullet.distance) + along;
        Moment { time: leg.time_at(along), distance, point: leg.line.at(along) }
    }

    #[inline]
    pub fn record(&mut self, moment: &Moment, kind: EventKind) {
        self.push(Record::new(&self.bullet.identity, moment, kind));
    }

    #[inline(always)]
    pub fn push(&mut self, mut record: Record) {
        self.latest = self.latest.max(record.time);
        record.time = self.latest;
        self.outcome.records.push(record);
    }
}
