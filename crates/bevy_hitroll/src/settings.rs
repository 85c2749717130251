//! What a game can tune about the plugin while it runs.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Seeds, friendly fire, and how the world's metres become a rolled attack's inputs.
#[derive(Resource, Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource, Default, Debug, Serialize, Deserialize)]
pub struct HitrollSettings {
    /// Addresses every roll. A server keeps it to itself.
    pub seed: u64,
    /// Addresses the spread of pellets. Clients need it to fly the same cosmetic bullets.
    pub spread_seed: u64,
    /// What happens between actors of one [`Team`](crate::Team).
    pub friendly_fire: FriendlyFire,
    /// Metres in one unit of a rolled attack's `distance` and `east_west_offset`.
    pub metres_per_hex: f32,
    /// Metres in one unit of `height_advantage`.
    pub metres_per_level: f32,
    /// How far above two actors' origins the line runs along which `actors_between` are counted.
    pub eye_height: f32,
    /// How far above the target's origin a solid must reach to be cover.
    pub cover_height: f32,
    /// How near to the target a solid must be to be cover.
    pub cover_reach: f32,
    /// Requests of one kind that may wait, for rules to load or for a pause to end. More are refused.
    pub queue_limit: usize,
    /// The most threads of Bevy's compute pool that a tick of flight may use. Results do not depend on it.
    pub flight_threads: usize,
}

impl Default for HitrollSettings {
    fn default() -> Self {
        Self {
            seed: 0,
            spread_seed: 0,
            friendly_fire: FriendlyFire::default(),
            metres_per_hex: 1.0,
            metres_per_level: 1.0,
            eye_height: 1.5,
            cover_height: 0.5,
            cover_reach: 1.5,
            queue_limit: 1 << 18,
            flight_threads: 64,
        }
    }
}

/// What happens between actors of one [`Team`](crate::Team).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Default, Debug)]
pub enum FriendlyFire {
    /// An attack on a teammate is refused. A bullet meets a teammate's body but does no damage.
    #[default]
    Harmless,
    /// Teammates are hurt like anyone else.
    Harmful,
}
