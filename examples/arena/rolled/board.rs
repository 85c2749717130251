//! A map of one-metre tiles, written as rows of symbols, and walking on it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use hitroll::{Problem, path};

use crate::mode::Mode;

/// A column and a row, from the top left.
pub type Tile = [i32; 2];

/// What [`Board::spread`] charges for a straight step. A diagonal one costs half as much again.
pub const STEP: u32 = 2;

const LONGEST_SIDE: usize = 64;

/// What a tile can be.
pub trait Terrain: Copy + PartialEq + Send + Sync + 'static {
    /// The mode that is played on it.
    const MODE: Mode;
    const SYMBOLS: &[(char, Self)];

    /// Metres from the ground to its top.
    fn height(self) -> f32;
}

/// The map, centred on the origin, with its rows running along X.
#[derive(Resource)]
pub struct Board<T: Terrain> {
    rows: Vec<Vec<T>>,
}

impl<T: Terrain> Board<T> {
    /// Reads a level's `map`. A symbol that it reports is taken as the first terrain.
    pub fn read(map: &[String], problems: &mut hitroll::Problems) -> Self {
        let width = map.first().map_or(0, |row| row.chars().count());
        if ![width, map.len()].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            problems
                .push(Problem::at(path!["map"], format!("a map has 1 to {LONGEST_SIDE} rows and columns")).on_key());
            return Self { rows: Vec::new() };
        }
        let mut read_row = |(index, row): (usize, &String)| {
            let length = row.chars().count();
            if length != width {
                let message = format!("this row has {length} tiles, and the first has {width}");
                problems.push(Problem::at(path!["map", index], message));
            }
            let read_tile = |(at, symbol): (usize, char)| {
                let known = T::SYMBOLS.iter().find(|(known, _)| *known == symbol);
                if known.is_none() {
                    let symbols: Vec<_> = T::SYMBOLS.iter().map(|(symbol, _)| format!("`{symbol}`")).collect();
                    let problem = Problem::at(path!["map", index], format!("`{symbol}` is not a tile"));
                    problems
                        .push(problem.within(at..at + symbol.len_utf8()).help(format!("use {}", symbols.join(" "))));
                }
                known.unwrap_or(&T::SYMBOLS[0]).1
            };
            row.char_indices().take(width).map(read_tile).collect()
        };
        Self { rows: map.iter().enumerate().map(&mut read_row).collect() }
    }

    /// Columns and rows.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.rows.first().map_or(0, Vec::len) as f32, self.rows.len() as f32)
    }

    pub fn get(&self, [column, row]: Tile) -> Option<T> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    pub fn tiles(&self) -> impl Iterator<Item = (Tile, T)> {
        (0..).zip(&self.rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &terrain)| ([x, y], terrain)))
    }

    /// Every tile of one terrain.
    pub fn all(&self, wanted: T) -> impl Iterator<Item = Tile> {
        self.tiles().filter(move |&(_, terrain)| terrain == wanted).map(|(tile, _)| tile)
    }

    /// The middle of the tile's top.
    pub fn position(&self, tile: Tile) -> Vec3 {
        let flat = IVec2::from(tile).as_vec2() + 0.5 - self.size() / 2.0;
        Vec3::new(flat.x, self.get(tile).map_or(0.0, T::height), flat.y)
    }

    /// The first tile that the ray meets.
    pub fn pick(&self, ray: Ray3d) -> Option<Tile> {
        let cast = RayCast3d::from_ray(ray, f32::MAX);
        let met = self.tiles().filter_map(|(tile, _)| {
            let (top, corner) = (self.position(tile), Vec3::new(0.5, 0.0, 0.5));
            let column = Aabb3d { min: (top.with_y(-0.1) - corner).into(), max: (top + corner).into() };
            Some((tile, cast.aabb_intersection_at(&column)?))
        });
        met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(tile, _)| tile)
    }

    /// Reads a `map` that has been checked, and gives the plugin its raised tiles, for cover and lines of sight.
    pub fn lay(map: &[String], commands: &mut Commands) -> Self {
        let board = Self::read(map, &mut default());
        for (tile, terrain) in board.tiles().filter(|(_, terrain)| terrain.height() > 0.0) {
            let height = terrain.height();
            let transform = Transform::from_translation(board.position(tile).with_y(height / 2.0));
            commands.spawn((DespawnOnExit(T::MODE), Solid::new(Cuboid::new(1.0, height, 1.0)), Immobile, transform));
        }
        board
    }

    /// One of the rules' actors, standing on a tile for as long as the match lasts.
    pub fn recruit(&self, name: String, actor: &str, team: Team, tile: Tile) -> impl Bundle + use<T> {
        let place = Transform::from_translation(self.position(tile));
        (DespawnOnExit(T::MODE), Name::new(name), ActorTemplate::new(actor), team, place)
    }

    /// The cheapest way from any of `starts` to every tile. `toll` is what a step costs beyond its length,
    /// or `None` if it is barred. No step cuts a corner.
    pub fn spread(&self, starts: impl IntoIterator<Item = Tile>, toll: impl Fn(Tile, Tile) -> Option<u32>) -> Routes {
        let toll = |from, to| self.get(to).and_then(|_| toll(from, to));
        let mut open: BinaryHeap<_> = starts.into_iter().map(|tile| Reverse((0, tile, None))).collect();
        let mut reached = BTreeMap::new();
        while let Some(Reverse((cost, tile @ [x, y], previous))) = open.pop() {
            if reached.contains_key(&tile) {
                continue;
            }
            reached.insert(tile, (cost, previous));
            for next in neighbours(tile).filter(|next| !reached.contains_key(next)) {
                let Some(extra) = toll(tile, next) else { continue };
                if next[0] == x || next[1] == y {
                    open.push(Reverse((cost + extra + STEP, next, Some(tile))));
                } else if [[x, next[1]], [next[0], y]].into_iter().all(|corner| toll(tile, corner) == Some(0)) {
                    open.push(Reverse((cost + extra + STEP * 3 / 2, next, Some(tile))));
                }
            }
        }
        Routes(reached)
    }
}

pub fn neighbours([x, y]: Tile) -> impl Iterator<Item = Tile> {
    [[0, -1], [1, 0], [0, 1], [-1, 0], [1, -1], [1, 1], [-1, 1], [-1, -1]]
        .into_iter()
        .map(move |[dx, dy]| [x + dx, y + dy])
}

/// Tiles between two, as the crow flies.
pub fn distance(from: Tile, to: Tile) -> f32 {
    IVec2::from(from).as_vec2().distance(IVec2::from(to).as_vec2())
}

/// Each tile that can be reached, with its cost and the tile before it.
#[derive(Default)]
pub struct Routes(BTreeMap<Tile, (u32, Option<Tile>)>);

impl Routes {
    pub fn cost(&self, tile: Tile) -> Option<u32> {
        self.0.get(&tile).map(|&(cost, _)| cost)
    }

    pub fn costs(&self) -> impl Iterator<Item = (Tile, u32)> {
        self.0.iter().map(|(&tile, &(cost, _))| (tile, cost))
    }

    /// The tiles from a start to `goal`, both included.
    pub fn path(&self, goal: Tile) -> Vec<Tile> {
        let mut path: Vec<_> = std::iter::successors(Some(goal), |tile| self.0.get(tile)?.1).collect();
        path.reverse();
        path
    }
}

/// Carries an actor through some points, and then removes itself.
#[derive(Component)]
pub struct Walk {
    pub points: VecDeque<Vec3>,
    /// Metres a second.
    pub speed: f32,
}

pub(super) fn walk(mut walkers: Query<(Entity, &mut Transform, &mut Walk)>, time: Res<Time>, mut commands: Commands) {
    for (entity, mut transform, mut walk) in &mut walkers {
        let mut stride = walk.speed * time.delta_secs();
        while let Some(&next) = walk.points.front() {
            let gap = transform.translation.distance(next);
            if gap > stride {
                transform.translation = transform.translation.move_towards(next, stride);
                break;
            }
            transform.translation = next;
            stride -= gap;
            walk.points.pop_front();
        }
        if walk.points.is_empty() {
            commands.entity(entity).remove::<Walk>();
        }
    }
}
