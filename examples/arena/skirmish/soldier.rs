//! A soldier, and what one can be told to do.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use serde::Deserialize;

use crate::rolled::board::Tile;

/// The options of the rules' input `aim`.
pub const AIMS: [&str; 6] = ["torso", "head", "eyes", "arms", "groin", "legs"];
pub const TORSO: &str = AIMS[0];

#[derive(Component, Clone, Copy, Debug)]
pub struct Soldier {
    /// The soldier's place in the side's list.
    pub rank: usize,
    pub tile: Tile,
    pub posture: Posture,
    /// Action points used this turn. The rules say how many there are, so an injury or an edit counts at once.
    pub spent: u32,
    pub kits: u32,
    pub duty: Duty,
}

/// What the AI does with a soldier who has no good shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Duty {
    #[default]
    Advance,
    Guard,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posture {
    Standing,
    Crouching,
    Prone,
}

impl Posture {
    /// Its name as a stance, and as a body, in the rules.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Crouching => "crouching",
            Self::Prone => "prone",
        }
    }

    pub fn height(self) -> f32 {
        match self {
            Self::Standing => 1.65,
            Self::Crouching => 1.2,
            Self::Prone => 0.55,
        }
    }

    /// From the feet to the eyes. One who lies behind a crate neither sees nor is seen over it.
    pub fn eyes(self) -> Vec3 {
        Vec3::Y * (self.height() - 0.2)
    }

    /// Action points to change to another.
    pub fn points_to(self, other: Self) -> u32 {
        (self as u32).abs_diff(other as u32)
    }

    pub fn components(self) -> impl Bundle {
        (Stance::new(self.name()), Body::new(self.name()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move(Tile),
    Attack { target: Entity, aim: &'static str },
    Take(Posture),
    Reload,
    FirstAid,
}
