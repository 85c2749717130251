use glam::DVec3;
use serde::Deserialize;

use crate::{Motion, Pose};

/// Where a scene's actor is at each time: straight lines between keys, and still outside them.
#[derive(Clone, Debug)]
pub struct Path {
    /// In strict order of time.
    keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Key {
    pub time: f64,
    pub at: [f64; 3],
    #[serde(default)]
    yaw: f64,
    #[serde(default)]
    pub teleport: bool,
}

impl Path {
    /// Only a teleport may share its time with the key before.
    pub(super) fn new(keys: &[Key]) -> Self {
        let mut keys = keys.to_vec();
        for index in (1..keys.len()).rev() {
            if keys[index - 1].time >= keys[index].time {
                keys[index - 1].time = keys[index].time - 1e-9;
            }
        }
        Self { keys }
    }

    /// The pose at `time`. A path with no keys stays at the origin.
    pub fn pose(&self, time: f64) -> Pose {
        let next = self.next_after(time);
        let Some(key) = self.keys.get(next.saturating_sub(1)) else { return Pose::IDENTITY };
        let (mut at, mut yaw) = (DVec3::from(key.at), key.yaw);
        if let Some(goal) = self.keys.get(next).filter(|goal| next > 0 && !goal.teleport) {
            let fraction = (time - key.time) / (goal.time - key.time);
            at += (DVec3::from(goal.at) - at) * fraction;
            yaw += (goal.yaw - yaw) * fraction;
        }
        Pose::at(at.as_vec3()).turned(yaw, 0.0, 0.0)
    }

    /// How the actor gets from its pose at one time to that at a later one.
    pub fn motion(&self, from: f64, to: f64) -> Motion {
        let mut reached = self.keys[self.next_after(from)..].iter().take_while(|key| key.time <= to);
        if reached.any(|key| key.teleport) { Motion::Teleport } else { Motion::Smooth }
    }

    pub(super) fn key_times(&self) -> impl Iterator<Item = f64> {
        self.keys.iter().map(|key| key.time)
    }

    fn next_after(&self, time: f64) -> usize {
        self.keys.partition_point(|key| key.time <= time)
    }
}
