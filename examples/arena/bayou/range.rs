//! The range's dummies, which pace their lanes at a steady speed and get up again when shot.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    SCOPED,
    body::{Physique, Posture},
    level::BayouLevel,
    walk::Walker,
};

/// Seconds that a dummy lies still.
const DOWN_TIME: f32 = 2.5;

#[derive(Component)]
pub struct Dummy {
    /// The end that it is making for, then the other.
    lane: [Vec2; 2],
    speed: f32,
    down: f32,
}

pub fn spawn(mut commands: Commands, level: Res<BayouLevel>) {
    for target in &level.targets {
        let mut posture = Posture::new(level.terrain.on_dry_level(target.from), 0.0);
        posture.turn_toward(target.to.unwrap_or(level.player.at) - target.from, f32::INFINITY);
        let dummy = Dummy { lane: [target.to.unwrap_or(target.from), target.from], speed: target.speed, down: 0.0 };
        let body = (Physique::new(&target.body), posture, posture.root());
        commands.spawn((
            Name::new(target.name.clone()),
            dummy,
            ActorTemplate::new(target.actor.as_str()),
            body,
            SCOPED,
        ));
    }
}

pub fn pace(mut dummies: Query<(&mut Dummy, &mut Posture, &mut Walker, &mut Health)>, time: Res<Time>) {
    const ARRIVED: f32 = 0.4;
    for (mut dummy, mut posture, mut walker, mut health) in &mut dummies {
        // A dummy that is left alone is soon whole again, so that each trial starts alike.
        dummy.down =
            if health.is_changed() || health.current == health.max { 0.0 } else { dummy.down + time.delta_secs() };
        if dummy.down > if health.is_spent() { DOWN_TIME } else { 2.0 * DOWN_TIME } {
            health.current = health.max;
        }
        let leg = dummy.lane[0] - posture.feet.xz();
        if leg.length() < ARRIVED {
            dummy.lane.reverse();
        }
        let walking = posture.fall == 0.0 && leg.length() >= ARRIVED;
        walker.wish = if walking { leg.normalize() * dummy.speed } else { Vec2::ZERO };
        posture.turn_toward(walker.wish, 12.0 * time.delta_secs());
    }
}
