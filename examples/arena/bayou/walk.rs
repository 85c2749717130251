//! Moves everyone who has legs, and keeps them on the ground and out of the walls.

use bevy::prelude::*;
use bevy_hitroll::{
    ballistics::{Filter, Objects, Pose, Shape},
    prelude::*,
};

use super::{
    body::Posture,
    level::BayouLevel,
    terrain::{BANK, WATER_LEVEL},
};

/// How close a body's middle comes to a wall.
const RADIUS: f32 = 0.3;
/// The highest ledge that a walker steps on to.
const STEP: f32 = 0.45;
const GRAVITY: f32 = 14.0;
/// Metres a second, each second.
const ACCELERATION: f32 = 32.0;
/// The share of its speed that a walker keeps in water to the waist.
const WADING: f32 = 0.55;

#[derive(Component, Default)]
pub struct Walker {
    /// The velocity that it wants, over the map.
    pub wish: Vec2,
    pub velocity: Vec3,
    pub grounded: bool,
}

#[derive(Resource)]
pub struct Obstacles(pub Vec<Obstacle>);

/// A solid as walkers meet it: a cylinder, or else its own bounding box.
pub struct Obstacle {
    centre: Vec3,
    rotation: Quat,
    half_size: Vec3,
    round: bool,
    footprint: Rect,
}

impl Obstacle {
    pub fn new(shape: &Shape, Transform { translation, rotation, scale }: Transform) -> Self {
        let (least, most) = shape.bounds(Pose::IDENTITY.scaled(scale));
        let (west, east) = shape.bounds(Pose { translation, rotation, scale });
        Self {
            centre: translation + rotation * least.midpoint(most),
            rotation,
            half_size: (most - least) / 2.0,
            round: matches!(shape, Shape::Cylinder { .. }),
            footprint: Rect::from_corners(west.xz(), east.xz()),
        }
    }

    pub fn is_near(&self, at: Vec2, margin: f32) -> bool {
        let Rect { min, max } = self.footprint;
        at.x > min.x - margin && at.x < max.x + margin && at.y > min.y - margin && at.y < max.y + margin
    }

    fn closest_point(&self, point: Vec3) -> Vec3 {
        let local = self.rotation.inverse() * (point - self.centre);
        let mut closest = local.clamp(-self.half_size, self.half_size);
        if self.round {
            closest = local.with_y(0.0).clamp_length_max(self.half_size.x).with_y(closest.y);
        }
        self.centre + self.rotation * closest
    }

    /// Moves a body sideways until it is clear. The body is a stack of balls that starts above a step.
    fn push_out(&self, feet: &mut Vec3, height: f32) {
        for level in [0.0, 0.5, 1.0] {
            let ball = *feet + Vec3::Y * (STEP + RADIUS).lerp(height - RADIUS, level);
            let gap = ball - self.closest_point(ball);
            if gap.length() < RADIUS {
                let needed = (RADIUS * RADIUS - gap.y * gap.y).sqrt() - gap.xz().length();
                // Straight under a ceiling there is no way out sideways.
                if gap.xz().length() > 0.01 {
                    *feet += gap.with_y(0.0).normalize() * needed;
                }
            }
        }
    }
}

pub fn walk(
    mut walkers: Query<(Entity, &mut Walker, &mut Posture, Has<Dead>)>,
    (level, obstacles, ballistics): (Res<BayouLevel>, Res<Obstacles>, Res<Ballistics>),
    time: Res<Time>,
) {
    let tick = time.delta_secs();
    let floors = Filter { objects: Objects::Solids, see_through: ballistics.water(), ..default() };
    let limit = level.terrain.size / 2.0 - BANK / 2.0;
    let living: Vec<_> = walkers.iter().filter(|walker| !walker.3).map(|walker| (walker.0, walker.2.feet)).collect();
    for (entity, mut walker, mut posture, dead) in &mut walkers {
        let from = posture.feet;
        let wish = if dead { Vec2::ZERO } else { walker.wish };
        if walker.grounded && wish == Vec2::ZERO && walker.velocity == Vec3::ZERO {
            continue;
        }
        let wading = 1.0.lerp(WADING, (WATER_LEVEL - from.y).clamp(0.0, 1.0));
        let pace = walker.velocity.xz().move_towards(wish * wading, ACCELERATION * tick);
        let mut climb = walker.velocity.y - GRAVITY * tick;
        let mut feet = from + Vec3::new(pace.x, climb, pace.y) * tick;

        for &(_, other) in living.iter().filter(|(other, at)| *other != entity && (at.y - from.y).abs() < 1.5) {
            let gap = (feet - other).with_y(0.0);
            feet += gap.normalize_or_zero() * (2.0 * RADIUS - gap.length()).clamp(0.0, RADIUS / 3.0);
        }
        for obstacle in obstacles.0.iter().filter(|obstacle| obstacle.is_near(from.xz(), 2.0 * RADIUS)) {
            obstacle.push_out(&mut feet, posture.height());
        }
        (feet.x, feet.z) = feet.xz().clamp(-limit, limit).into();

        let head = feet + Vec3::Y * posture.height();
        if climb > 0.0 && ballistics.cast(head - Vec3::Y * RADIUS, head, &floors).is_some() {
            (feet.y, climb) = (from.y, 0.0);
        }
        // A walker keeps to a floor that falls away by less than a step.
        let reach = if walker.grounded && climb <= 0.0 { STEP } else { 0.0 };
        let floor = ballistics.cast(feet.with_y(from.y + STEP), feet - Vec3::Y * reach, &floors);
        walker.grounded = floor.is_some() && climb <= 0.0;
        if let Some(floor) = floor {
            (feet.y, climb) = (floor.point.y, climb.max(0.0));
        }
        walker.velocity = ((feet - from) / tick).with_y(0.0).clamp_length_max(pace.length()).with_y(climb);
        posture.feet = feet;
    }
}
