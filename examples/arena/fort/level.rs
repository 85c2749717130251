//! The level file: a map, a garrison, and the waves that come for it.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use hitroll::{Names, Problem, Problems, RuleSet, path};
use serde::Deserialize;

use super::round::Siege;
use crate::{
    check::{check_actor, check_count, check_values},
    level::Level,
    mode::Mode,
    rolled::{
        ENEMY, PLAYER,
        board::{Board, Terrain, Tile, distance},
    },
    theme,
};

const MOST_A_SIDE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sector {
    Desert,
    Rock,
    Yard,
    Cot,
    Flag,
    Wall,
    Tower,
}

impl Terrain for Sector {
    const MODE: Mode = Mode::Fort;
    const SYMBOLS: &[(char, Self)] = &[
        ('.', Self::Desert),
        ('o', Self::Rock),
        (',', Self::Yard),
        ('+', Self::Cot),
        ('F', Self::Flag),
        ('#', Self::Wall),
        ('T', Self::Tower),
    ];

    fn height(self) -> f32 {
        match self {
            Self::Desert | Self::Yard | Self::Cot | Self::Flag => 0.0,
            Self::Rock => 0.6,
            Self::Wall => 1.3,
            Self::Tower => 2.2,
        }
    }
}

impl Sector {
    pub fn is_fort(self) -> bool {
        !matches!(self, Self::Desert | Self::Rock)
    }
}

impl Board<Sector> {
    /// The tiles that are not `taken`, on the same side of the walls as `at`, nearest first.
    /// Those of its own kind count as nearer, so that a party sent to a wall lines it.
    pub fn free_near(&self, at: Tile, taken: &[Tile]) -> Vec<Tile> {
        let Some(wanted) = self.get(at) else { return Vec::new() };
        let usable = |sector: Sector| sector != Sector::Rock && sector.is_fort() == wanted.is_fort();
        let mut free: Vec<_> = self.tiles().filter(|(tile, sector)| usable(*sector) && !taken.contains(tile)).collect();
        let remoteness = |&(tile, sector): &(Tile, Sector)| {
            let detour = match (sector == wanted, (sector.height() > 0.0) == (wanted.height() > 0.0)) {
                (true, _) => 0.0,
                (false, true) => 0.6,
                (false, false) => 12.0,
            };
            distance(at, tile) + detour
        };
        free.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        free.into_iter().map(|(tile, _)| tile).collect()
    }
}

#[derive(Resource, Deserialize)]
pub struct Fort {
    pub name: String,
    pub flag_notches: u32,
    wall_bonus: u32,
    tower_bonus: u32,
    pub cot_healing: u32,
    map: Vec<String>,
    garrison: Vec<Party>,
    pub waves: Vec<Party>,
}

#[derive(Deserialize)]
pub struct Party {
    /// The round in which a wave arrives.
    #[serde(default)]
    pub round: u32,
    pub at: Tile,
    pub troops: Names<u32>,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Fighter {
    /// Fighters shoot in this order.
    pub number: usize,
    pub tile: Tile,
    /// Where the round found it. A defender who is anywhere else has no time to shoot.
    pub post: Tile,
}

impl Party {
    pub fn size(&self) -> u64 {
        self.troops.values().copied().map(u64::from).sum()
    }

    /// Spawns as many as there is room for, and adds their tiles to `taken`.
    pub fn muster(
        &self,
        team: Team,
        board: &Board<Sector>,
        taken: &mut Vec<Tile>,
        siege: &mut Siege,
        commands: &mut Commands,
    ) {
        let actors = self.troops.iter().flat_map(|(actor, &count)| (0..count).map(move |_| actor));
        for (actor, tile) in actors.zip(board.free_near(self.at, taken)) {
            siege.mustered += 1;
            taken.push(tile);
            commands.spawn((
                board.recruit(format!("{} {}", theme::pretty(actor), siege.mustered), actor, team, tile),
                Fighter { number: siege.mustered, tile, post: tile },
            ));
        }
    }
}

impl Fort {
    pub fn bonus(&self, sector: Option<Sector>) -> u32 {
        match sector {
            Some(Sector::Wall) => self.wall_bonus,
            Some(Sector::Tower) => self.tower_bonus,
            _ => 0,
        }
    }

    /// The waves that have yet to arrive in `round`.
    pub fn waves_after(&self, round: u32) -> impl Iterator<Item = &Party> {
        self.waves.iter().filter(move |wave| wave.round > round)
    }
}

impl Level for Fort {
    const MODE: Mode = Mode::Fort;

    fn check(&self, rules: &RuleSet, problems: &mut Problems) {
        check_values(&["hit_chance", "reach", "advance"], rules, problems);
        problems.within(path!["flag_notches"], self.flag_notches, 1..=999);
        let board = Board::<Sector>::read(&self.map, problems);
        if board.all(Sector::Flag).next().is_none() {
            problems.push(Problem::at(path!["map"], "the map has no flag").on_key().help("add an `F`"));
        }
        for (side, parties, team) in [("garrison", &self.garrison, PLAYER), ("waves", &self.waves, ENEMY)] {
            let belongs = |sector: Sector| if team == PLAYER { sector.is_fort() } else { sector == Sector::Desert };
            let most = MOST_A_SIDE.min(board.tiles().filter(|&(_, sector)| belongs(sector)).count());
            let fighters = parties.iter().map(Party::size).sum::<u64>().try_into().unwrap_or(usize::MAX);
            check_count(path![side], fighters, "fighters", 1..=most, problems);
            for (index, party) in parties.iter().enumerate() {
                let path = path![side, index];
                if !board.get(party.at).is_some_and(belongs) {
                    let place = if team == PLAYER { "fort" } else { "desert" };
                    problems.push(Problem::at(path.join("at"), format!("this is not a tile of the {place}")));
                }
                if team == ENEMY {
                    problems.within(path.join("round"), party.round, 1..=999);
                }
                for actor in party.troops.keys() {
                    check_actor(path.join("troops").join(actor), actor, rules, problems);
                }
            }
        }
    }
}

pub fn set_up(fort: Res<Fort>, mut commands: Commands) {
    let board = Board::<Sector>::lay(&fort.map, &mut commands);
    let (mut siege, mut taken) = (Siege::default(), Vec::new());
    for party in &fort.garrison {
        party.muster(PLAYER, &board, &mut taken, &mut siege, &mut commands);
    }
    siege.begin_round(&fort, &board, &mut taken, &mut commands);
    commands.insert_resource(siege);
    commands.insert_resource(board);
}
