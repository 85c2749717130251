//! The level file: a map, its light, and two squads.

use bevy::prelude::*;
use hitroll::{Problem, Problems, RuleSet, path};
use serde::Deserialize;

use super::{
    soldier::{Duty, Posture, Soldier},
    turn::Battle,
};
use crate::{
    check::{check_actor, check_count, check_values},
    level::Level,
    mode::Mode,
    rolled::{
        ENEMY, PLAYER,
        board::{Board, Terrain, Tile, distance},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Open,
    Crate,
    Fire,
    Wall,
    Deck,
    Steps,
}

impl Terrain for Ground {
    const MODE: Mode = Mode::Skirmish;
    const SYMBOLS: &[(char, Self)] = &[
        ('.', Self::Open),
        ('x', Self::Crate),
        ('*', Self::Fire),
        ('#', Self::Wall),
        ('=', Self::Deck),
        ('/', Self::Steps),
    ];

    fn height(self) -> f32 {
        match self {
            Self::Open => 0.0,
            // Just too low to count as cover.
            Self::Steps => 0.45,
            Self::Crate | Self::Fire => 0.75,
            Self::Deck => 1.0,
            Self::Wall => 1.8,
        }
    }
}

impl Ground {
    fn is_walkable(self) -> bool {
        matches!(self, Self::Open | Self::Deck | Self::Steps)
    }
}

impl Board<Ground> {
    pub fn can_step(&self, from: Tile, to: Tile) -> bool {
        self.get(from).zip(self.get(to)).is_some_and(|pair| match pair {
            (Ground::Open, Ground::Deck) | (Ground::Deck, Ground::Open) => false,
            (_, to) => to.is_walkable(),
        })
    }
}

#[derive(Resource, Deserialize)]
pub struct Raid {
    pub name: String,
    pub turns: u32,
    moonlight: f32,
    pub fire_radius: f32,
    pub reload_points: u32,
    pub first_aid: FirstAid,
    map: Vec<String>,
    squad: Vec<Placement>,
    raiders: Vec<Placement>,
}

#[derive(Deserialize)]
pub struct FirstAid {
    pub points: u32,
    pub health: u32,
    kits: u32,
}

#[derive(Deserialize)]
struct Placement {
    name: String,
    actor: String,
    at: Tile,
    #[serde(default)]
    duty: Duty,
}

/// Where the light comes from.
#[derive(Resource)]
pub struct Lighting {
    fires: Vec<Tile>,
    radius: f32,
    moonlight: f32,
}

impl Lighting {
    /// The rules' input `light`, for a target on this tile.
    pub fn at(&self, tile: Tile) -> f32 {
        let glow =
            self.fires.iter().map(|&fire| 1.0 - (distance(fire, tile) / self.radius).powi(2)).fold(0.0, f32::max);
        self.moonlight.lerp(1.0, glow).min(1.0)
    }
}

impl Level for Raid {
    const MODE: Mode = Mode::Skirmish;

    fn check(&self, rules: &RuleSet, problems: &mut Problems) {
        check_values(&["hit_chance", "turn_points", "attack_points", "step_points"], rules, problems);
        problems.within(path!["turns"], self.turns, 1..=999);
        problems.within(path!["moonlight"], self.moonlight, 0.0..=1.0);
        problems.within(path!["fire_radius"], self.fire_radius, 1.0..=64.0);
        let board = Board::<Ground>::read(&self.map, problems);
        let mut taken = Vec::new();
        for (side, placements, most) in [("squad", &self.squad, 6), ("raiders", &self.raiders, 24)] {
            check_count(path![side], placements.len(), "soldiers", 1..=most, problems);
            for (index, placement) in placements.iter().enumerate().take(most) {
                check_actor(path![side, index, "actor"], &placement.actor, rules, problems);
                if !board.get(placement.at).is_some_and(Ground::is_walkable) || taken.contains(&placement.at) {
                    problems.push(Problem::at(path![side, index, "at"], "this tile is blocked, taken or off the map"));
                }
                taken.push(placement.at);
            }
        }
    }
}

pub fn set_up(raid: Res<Raid>, mut commands: Commands) {
    let board = Board::<Ground>::lay(&raid.map, &mut commands);
    for (team, placements, kits) in [(PLAYER, &raid.squad, raid.first_aid.kits), (ENEMY, &raid.raiders, 0)] {
        for (rank, Placement { name, actor, at, duty }) in placements.iter().enumerate() {
            commands.spawn((
                board.recruit(name.clone(), actor, team, *at),
                Posture::Standing.components(),
                Soldier { rank, tile: *at, posture: Posture::Standing, spent: 0, kits, duty: *duty },
            ));
        }
    }
    let fires = board.all(Ground::Fire).collect();
    commands.insert_resource(Lighting { fires, radius: raid.fire_radius, moonlight: raid.moonlight });
    commands.insert_resource(board);
    commands.insert_resource(Battle { turn: 1, side: PLAYER, pause: 0.4 });
}
