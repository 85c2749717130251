//! An actor is one object, however many of its hitboxes a bullet's line crosses.

use super::Leg;
use super::contact::{Contact, Contacts};
use super::impact::POWER_MARGIN;
use super::trip::Trip;
use crate::shape::{Start, Window};
use crate::space::{Course, PartInside};

/// A line's way through a body.
pub(super) struct Wound {
    /// The hitbox that was entered first, and the most damaging one that the bullet reaches.
    pub first: PartInside,
    pub worst: PartInside,
    /// The length inside any hitbox.
    pub thickness: f64,
    pub exit: f64,
}

impl Trip<'_> {
    /// `parts` is not empty.
    pub fn wound(
        &self,
        leg: &Leg,
        course: &Course,
        contact: &Contact,
        parts: &mut [PartInside],
        ahead: &mut Contacts,
    ) -> Wound {
        parts.sort_unstable_by(|a, b| a.inside.entry.total_cmp(&b.inside.entry).then(a.part.cmp(&b.part)));
        let harm = |part: &PartInside| {
            let zone = self.book.meaning(part.name).zone;
            zone.map_or(1.0, |zone| self.book.rules.zone_multiplier(self.round.id, zone))
        };
        let start = contact.inside.entry;
        let mut wound = Wound { first: parts[0], worst: parts[0], thickness: 0.0, exit: start };
        for part in &*parts {
            let entry = part.inside.entry.max(start);
            if harm(part) > harm(&wound.worst) {
                let flesh = wound.thickness - (wound.exit - entry).max(0.0);
                if entry <= start + course.window.tolerance || self.reaches(leg, course, contact, entry, flesh, ahead) {
                    wound.worst = *part;
                }
            }
            wound.thickness += (part.inside.exit - entry.max(wound.exit)).max(0.0);
            wound.exit = wound.exit.max(part.inside.exit);
        }
        wound
    }

    /// Whether the bullet gets from the body's entry to `along`, through `flesh` metres of the body
    /// and through any solids in between, as when an arm sticks out in front of cover.
    fn reaches(
        &self,
        leg: &Leg,
        course: &Course,
        body: &Contact,
        along: f64,
        flesh: f64,
        ahead: &mut Contacts,
    ) -> bool {
        let mut power = f64::from(self.bullet.power) - flesh * body.hardness;
        if power <= POWER_MARGIN || power.is_nan() {
            return false;
        }
        let tolerance = course.window.tolerance;
        let window = Window::new(body.inside.entry, along + tolerance, Start::Followed, tolerance);
        let course = Course { window, times: [leg.time_at(window.from), leg.time_at(window.to)], ..*course };
        let mut near = std::mem::take(&mut ahead.near);
        self.search(&course, &mut near);
        near.retain(|candidate| !self.flight.space.object(candidate.found.value).is_actor());
        ahead.gather(self, &course, &near);
        ahead.near = near;

        let mut objects = u32::from(self.bullet.objects_passed);
        let mut last: Option<Contact> = None;
        while let Some(solid) = ahead.next_before(self, &course, window.to) {
            let distance = f64::from(self.bullet.distance) + solid.inside.entry;
            let paid_for =
                self.passed.iter().any(|passed| passed.id == solid.id && distance < passed.until + tolerance)
                    || last
                        .is_some_and(|last| last.id == solid.id && solid.inside.entry < last.inside.exit + tolerance);
            if !paid_for {
                objects += 1;
                power -= (solid.inside.exit - solid.inside.entry) * solid.hardness;
                if power <= POWER_MARGIN || objects >= self.round.penetrations.into() {
                    return false;
                }
                last = Some(solid);
            }
        }
        true
    }
}
