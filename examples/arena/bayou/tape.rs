//! Where everyone has lately been. The picture is drawn from this: between ticks, late under lag, and again in a replay.

use std::collections::VecDeque;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_hitroll::prelude::*;

use super::body::Posture;

/// The most lag that can be simulated, in seconds.
pub const MOST_LAG: f64 = 0.4;

#[derive(Clone)]
pub struct Frame {
    /// On the clock of [`Ballistics::time`].
    pub time: f64,
    postures: EntityHashMap<Posture>,
}

/// One frame for each tick, oldest first.
#[derive(Resource, Clone, Default)]
pub struct Tape(pub VecDeque<Frame>);

impl Tape {
    /// Beyond either end of the tape, everyone holds still.
    pub fn posture(&self, actor: Entity, time: f64) -> Option<Posture> {
        let index = self.0.partition_point(|frame| frame.time < time).min(self.0.len().checked_sub(1)?);
        let (before, after) = (&self.0[index.saturating_sub(1)], &self.0[index]);
        let to = after.postures.get(&actor)?;
        let fraction = if index == 0 { 1.0 } else { ((time - before.time) / (after.time - before.time)).min(1.0) };
        Some(before.postures.get(&actor).map_or(*to, |from| from.blend(to, fraction as f32)))
    }

    pub fn actors(&self) -> impl Iterator<Item = Entity> {
        self.0.back().into_iter().flat_map(|frame| frame.postures.keys().copied())
    }
}

pub fn begin(mut commands: Commands) {
    commands.insert_resource(Tape::default());
}

pub fn record(mut tape: ResMut<Tape>, actors: Query<(Entity, &Posture)>, ballistics: Res<Ballistics>) {
    let time = ballistics.time();
    tape.0.push_back(Frame { time, postures: actors.iter().map(|(entity, posture)| (entity, *posture)).collect() });
    tape.0.retain(|frame| frame.time > time - MOST_LAG - 0.15);
}
