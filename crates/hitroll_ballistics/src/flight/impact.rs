//! What one contact does to a bullet: it goes through, glances off, sticks or stops.

use glam::DVec3;

use super::contact::{Contact, Contacts};
use super::trip::{Flow, Trip};
use super::{Leg, Lodged, Moment, Passed, Phase, Record};
use crate::space::{Course, PartInside};
use crate::{Cause, EndReason, EventKind, Hit, Impact, Passage};

/// A cost this close to the remaining power stops the bullet, so that rounding never decides.
pub(crate) const POWER_MARGIN: f64 = 1e-4;
/// A bullet caught between two surfaces stops after this many.
const MAX_RICOCHETS: u8 = 16;

impl Trip<'_> {
    /// Resolves a contact, which the bullet reaches `along` its leg.
    #[inline]
    pub fn meet(
        &mut self,
        leg: &Leg,
        course: &Course,
        contact: &Contact,
        along: f64,
        parts: &mut [PartInside],
        ahead: &mut Contacts,
    ) -> Flow {
        let object = self.flight.space.object(contact.slot);
        let moment = self.moment(leg, along);
        let direction = leg.line.direction;
        let normal = contact.inside.normal.normalize_or(-direction);
        if self.bullet.phase == Phase::Spent {
            self.record(&moment, EventKind::Landed { host: object.target });
            return self.lodge(&moment, contact, None, direction, normal);
        }

        let parts = &mut parts[contact.parts.0 as usize..contact.parts.1 as usize];
        let wound = (!parts.is_empty()).then(|| self.wound(leg, course, contact, parts, ahead));
        let (thickness, exit) = match &wound {
            Some(wound) => (wound.thickness, wound.exit),
            None => (contact.inside.exit - contact.inside.entry, contact.inside.exit),
        };
        let (round, meaning) = (self.round, self.book.meaning(object.material));
        let (cost, power) = (thickness * contact.hardness, f64::from(self.bullet.power));
        let (velocity, speed) = if self.bullet.straight > 0.0 {
            (direction * f64::from(self.bullet.speed), self.bullet.speed)
        } else {
            let velocity = leg.velocity_at(along);
            (velocity, velocity.length() as f32)
        };

        let glance = meaning.ricochet.filter(|glance| {
            let may_glance = wound.is_none() && !round.lodges && self.bullet.ricochets < MAX_RICOCHETS;
            may_glance && -direction.dot(normal) < glance.sine
        });
        let (outcome, lost_velocity) = if let Some(glance) = glance {
            (Passage::Ricocheted, velocity - velocity.reflect(normal) * glance.speed_kept)
        } else if cost < power - POWER_MARGIN && self.bullet.objects_passed < round.penetrations {
            // It keeps its speed, yet a target should feel it: by the share of its power spent.
            (Passage::Penetrated, velocity * (cost / power))
        } else {
            (if round.lodges { Passage::Stuck } else { Passage::Stopped }, velocity)
        };

        let worst = wound.as_ref().map(|wound| &wound.worst);
        let impact = Impact {
            target: object.target,
            hitbox: worst.map(|part| part.part),
            material: object.material,
            material_id: meaning.material,
            zone: worst.map(|part| part.name),
            exit: leg.line.at(exit).as_vec3(),
            normal: normal.as_vec3(),
            direction: direction.as_vec3(),
            thickness,
            speed,
            impulse: lost_velocity.as_vec3() * round.mass,
            outcome,
            hit: Hit {
                ammo: round.id,
                zone: worst.and_then(|part| self.book.meaning(part.name).zone),
                base_damage: self.bullet.damage,
                distance: moment.distance,
                objects_passed: self.bullet.objects_passed.into(),
                speed_fraction: (speed / round.speed).min(1.0).into(),
                cause: Cause::Impact,
            },
        };
        self.push(Record {
            ordinal: u16::from(self.bullet.objects_passed) + u16::from(self.bullet.ricochets),
            then: match outcome {
                Passage::Stopped => Some(EndReason::Stopped),
                Passage::Stuck => Some(EndReason::Stuck),
                _ => None,
            },
            ..Record::new(&self.bullet.identity, &moment, EventKind::Impact(impact))
        });

        match outcome {
            Passage::Penetrated => {
                self.bullet.power = (power - cost) as f32;
                self.bullet.objects_passed += 1;
                let until = if wound.is_some() { f64::MAX } else { f64::from(self.bullet.distance) + exit };
                self.passed.push(Passed { id: contact.id, until });
                Flow::Onward
            }
            Passage::Ricocheted => self.glance(&moment, velocity - lost_velocity, normal * course.window.tolerance),
            Passage::Stuck => self.lodge(&moment, contact, wound.map(|wound| wound.first.part), direction, normal),
            Passage::Stopped => Flow::Gone,
        }
    }

    /// The new leg starts clear of the surface, which rounding could otherwise put it behind.
    #[cold]
    fn glance(&mut self, moment: &Moment, velocity: DVec3, clearance: DVec3) -> Flow {
        if velocity.length() <= self.round.spent_below.max(1e-3) {
            self.record(moment, EventKind::End(EndReason::Spent));
            return Flow::Gone;
        }
        self.bullet.ricochets += 1;
        self.turn(&Moment { point: moment.point + clearance * 2.0, ..*moment }, velocity)
    }

    #[cold]
    fn lodge(
        &mut self,
        moment: &Moment,
        contact: &Contact,
        hitbox: Option<u16>,
        direction: DVec3,
        normal: DVec3,
    ) -> Flow {
        let (space, host) = (self.flight.space, self.flight.space.object(contact.slot));
        let seen_at = moment.time - hitbox.map_or(0.0, |_| self.bullet.identity.rewind());
        let part = hitbox.unwrap_or(0);
        self.bullet.turn(self.round, moment.point, direction, moment.time, moment.distance);
        let placement = space.placement(host, part.into(), seen_at);
        self.outcome.lodged.push(Lodged::new(self.bullet, space, host, part, placement.as_ref(), moment.point, normal));
        Flow::Lodged
    }
}
