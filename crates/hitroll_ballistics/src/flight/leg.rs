//! A projectile's path is a chain of straight legs that owe nothing to the tick rate.
//!
//! A bullet in air has one leg. A curved path gets a new leg at fixed intervals from where the
//! curve began, and each leg ends on the exact curve.

use glam::DVec3;

use super::bullet::{Bullet, Medium, Phase};
use crate::EndReason;
use crate::book::Round;
use crate::line::Line;

/// Seconds. Under Earth's gravity a leg is then within 0.08 mm of its arc.
const CURVED_LEG: f64 = 1.0 / 128.0;
/// What pulls a dropped projectile whose ammo has no gravity of its own, in m/s².
const FALLING_GRAVITY: f64 = 9.81;
/// Drag alone never brings anything to rest, so this many m/s always count as spent.
const STANDSTILL: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub line: Line,
    pub length: f64,
    pub end_time: f64,
    /// Why the flight is over at the leg's end, if it is.
    pub ending: Option<EndReason>,
    start_time: f64,
    /// Metres a second along the line at its start, and the share of that lost in each metre.
    pace: f64,
    drag: f64,
    /// At the start, and after `full_length`, which an ending may cut short.
    velocities: [DVec3; 2],
    full_length: f64,
    /// Whether gravity turns it without changing its speed.
    only_bends: bool,
}

impl Leg {
    #[inline(always)]
    pub fn of(bullet: &Bullet, round: &Round) -> Self {
        let line = Line { origin: bullet.origin.as_dvec3(), direction: bullet.direction.as_dvec3() };
        let speed = f64::from(bullet.speed);
        let length = (round.range - f64::from(bullet.distance)).max(0.0);
        let straight = Self {
            line,
            length,
            start_time: bullet.leg_start(),
            end_time: bullet.leg_start() + length / speed,
            ending: Some(EndReason::Range),
            pace: speed,
            drag: 0.0,
            velocities: [line.direction * speed; 2],
            full_length: length,
            only_bends: true,
        };
        if bullet.medium == Medium::Air && bullet.phase == Phase::Fired && round.gravity == 0.0 {
            straight
        } else {
            straight.curved(bullet, round)
        }
    }

    fn curved(self, bullet: &Bullet, round: &Round) -> Self {
        let (speed, direction, velocity) = (self.pace, self.line.direction, self.velocities[0]);
        let (drag, gravity) = match (bullet.medium, bullet.phase) {
            (Medium::Air, Phase::Spent) if round.gravity <= 0.0 => (0.0, FALLING_GRAVITY),
            (Medium::Air, _) => (0.0, round.gravity),
            (Medium::Water, _) => (round.water_drag, round.water_gravity),
        };
        let pull = DVec3::NEG_Y * gravity;
        let only_bends = bullet.phase == Phase::Fired && round.gravity == 0.0;

        // With speed falling as exp(-drag * metres), it is divided by `1 + slowing` in one leg.
        let slowing = drag * speed * CURVED_LEG;
        let coasted = if slowing > 0.0 { libm::log1p(slowing) / drag } else { speed * CURVED_LEG };
        let (offset, end_velocity) = if only_bends {
            // The path turns by gravity / speed² in each metre; these are its two integrals.
            let across = pull - direction * pull.dot(direction);
            let turn = CURVED_LEG / speed * (1.0 + slowing / 2.0);
            let drop = if slowing > 1e-4 {
                (turn - coasted / (speed * speed)) / (2.0 * drag)
            } else {
                CURVED_LEG * CURVED_LEG / 2.0
            };
            let heading = (direction + across * turn).normalize();
            (direction * coasted + across * drop, heading * (speed / (1.0 + slowing)))
        } else {
            let fall = pull * CURVED_LEG;
            (direction * coasted + fall * (CURVED_LEG / 2.0), velocity / (1.0 + slowing) + fall)
        };

        // The next leg starts at an `f32` point, and a gap before it could hide a surface.
        let end = (self.line.origin + offset).as_vec3().as_dvec3();
        let (line, full_length) = Line::between(self.line.origin, end).unwrap_or((self.line, 0.0));
        let drag = if only_bends { drag } else { 0.0 };
        let stretched = if drag > 0.0 { libm::expm1(drag * full_length) / drag } else { full_length };
        let mut leg = Self {
            line,
            length: full_length,
            end_time: self.start_time + CURVED_LEG,
            ending: None,
            pace: stretched / CURVED_LEG,
            drag,
            velocities: [velocity, end_velocity],
            full_length,
            only_bends,
            ..self
        };
        leg.end_by(self.length, EndReason::Range);
        if bullet.medium == Medium::Water {
            let keeps_sinking = !only_bends && gravity != 0.0;
            let floor = if keeps_sinking { 0.0 } else { STANDSTILL };
            let floor = if bullet.phase == Phase::Fired { round.spent_below.max(floor) } else { floor };
            if end_velocity.length() < floor {
                let left = if speed > floor { libm::log(speed / floor) / round.water_drag } else { 0.0 };
                leg.end_by(left.min(full_length), EndReason::Spent);
            }
        }
        leg
    }

    fn end_by(&mut self, length: f64, reason: EndReason) {
        if length <= self.length {
            (self.length, self.end_time, self.ending) = (length, self.time_at(length), Some(reason));
        }
    }

    #[inline]
    pub fn time_at(&self, along: f64) -> f64 {
        let stretched = if self.drag > 0.0 { libm::expm1(self.drag * along) / self.drag } else { along };
        if along > 0.0 { self.start_time + stretched / self.pace } else { self.start_time }
    }

    /// Metres along the leg at `time`, held to its ends.
    #[inline]
    pub fn along_at(&self, time: f64) -> f64 {
        if time >= self.end_time {
            return self.length;
        }
        let stretched = (time - self.start_time).max(0.0) * self.pace;
        let along = if self.drag > 0.0 { libm::log1p(self.drag * stretched) / self.drag } else { stretched };
        along.min(self.length)
    }

    #[inline]
    pub fn velocity_at(&self, along: f64) -> DVec3 {
        let [start, end] = self.velocities;
        if start == end || along >= self.full_length {
            return end;
        }
        let fraction = along / self.full_length;
        if self.only_bends {
            let speed = start.length() * libm::exp(-self.drag * along);
            start.normalize().lerp(end.normalize(), fraction).normalize() * speed
        } else {
            start.lerp(end, fraction)
        }
    }

    /// The velocity with which the next leg starts.
    pub fn end_velocity(&self) -> DVec3 {
        self.velocities[1]
    }
}
