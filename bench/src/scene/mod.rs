//! The seeded scenes, as plain data that every side builds its own world from.

pub mod body;
mod field;
mod terrain;
mod town;

use std::f32::consts::TAU;
use std::ops::Range;

use clap::ValueEnum;
use fastrand::Rng;
use glam::{Quat, Vec3};
use serde::Serialize;

use body::{Limbs, Runner};

pub const TICK_SECONDS: f64 = 1.0 / 64.0;
pub const AMMO: [&str; 5] = ["compact", "medium", "long", "shotgun", "nitro"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum SceneKind {
    /// 60 m, 200 walls, 12 actors, 200 bullets
    Duel,
    /// 400 m, 5,000 walls, 100 actors, 2,000 bullets
    Match,
    /// 400 m, 5,000 walls, 1,000 actors, 20,000 bullets
    Battle,
    /// 800 m, 20,000 walls, 2,000 actors, 100,000 bullets
    Storm,
    /// Multi-storey clusters, animated limbs, steep shots and ponds
    Town,
    /// A level of 500,000 triangles
    Mesh,
    /// Battle, each shooter with their own lag of up to 250 ms
    Rewind,
    /// Battle, with every bullet fired from one spot
    OneSpot,
    /// Battle's actors and bullets in one room of 30 m
    OneRoom,
    /// Battle, on a ground box 10 km wide
    HugeGround,
    /// Battle, split into 16 sites over 10 km
    WideWorld,
    /// Battle, with a wall destroyed on every tick
    Demolition,
}

impl SceneKind {
    /// Whether the scene is there to find a sudden loss of speed, rather than to resemble a game.
    pub fn is_cliff(self) -> bool {
        matches!(self, Self::OneSpot | Self::OneRoom | Self::HugeGround | Self::WideWorld | Self::Demolition)
    }
}

pub struct Scene {
    pub walls: Vec<Block>,
    pub ponds: Vec<Block>,
    pub meshes: Vec<Mesh>,
    pub runners: Vec<Runner>,
    pub limbs: Limbs,
    pub bullets: usize,
    muzzles: Muzzles,
    /// The walls that are destroyed, one a tick, in order.
    doomed: Range<usize>,
}

pub struct Block {
    pub centre: Vec3,
    pub rotation: Quat,
    pub size: Vec3,
    pub material: &'static str,
}

pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Metres, for a surface that encloses nothing.
    pub thickness: Option<f32>,
    pub material: &'static str,
}

enum Muzzles {
    Fields(Vec<Square>),
    Spot(Vec3),
    Town(Vec<Square>),
    Terrain(Square),
}

/// A level, axis-aligned patch of ground.
#[derive(Clone, Copy)]
struct Square {
    centre: Vec3,
    side: f32,
}

impl Scene {
    pub fn new(kind: SceneKind, seed: u64, scale: f32) -> Self {
        let rng = &mut Rng::with_seed(seed);
        match kind {
            SceneKind::Town => town::build(scale, rng),
            SceneKind::Mesh => terrain::build(scale, rng),
            _ => field::build(kind, scale, rng),
        }
    }

    pub fn empty() -> Self {
        Self {
            walls: Vec::new(),
            ponds: Vec::new(),
            meshes: Vec::new(),
            runners: Vec::new(),
            limbs: Limbs::Rigid,
            bullets: 0,
            muzzles: Muzzles::Spot(Vec3::ZERO),
            doomed: 0..0,
        }
    }

    /// The muzzle and unit direction of a new shot.
    pub fn aim(&self, rng: &mut Rng) -> (Vec3, Vec3) {
        let height = Vec3::Y * between(rng, 0.5..2.0);
        let muzzle = match &self.muzzles {
            Muzzles::Fields(fields) => fields[rng.usize(..fields.len())].point(rng) + height,
            Muzzles::Spot(spot) => *spot,
            Muzzles::Terrain(square) => terrain::on_ground(square.point(rng)) + height,
            Muzzles::Town(clusters) => return town::aim(clusters[rng.usize(..clusters.len())], rng),
        };
        (muzzle, nearly_level(rng))
    }

    pub fn wall_destroyed_at(&self, tick: u32) -> Option<usize> {
        self.doomed.clone().nth(tick as usize)
    }
}

impl Square {
    fn around_origin(side: f32) -> Self {
        Self { centre: Vec3::ZERO, side }
    }

    fn point(self, rng: &mut Rng) -> Vec3 {
        self.centre + Vec3::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * self.side
    }

    /// Stone panels along the edges. Without them about half of the bullets would be outside the
    /// scene, where every side has nothing to do.
    fn fence(self) -> impl Iterator<Item = Block> {
        let panels = (self.side / 4.0).ceil();
        let width = self.side / panels;
        (0..4).flat_map(move |edge| {
            let rotation = Quat::from_rotation_y(edge as f32 * TAU / 4.0);
            (0..panels as u32).map(move |panel| {
                let along = (panel as f32 + 0.5) * width - self.side / 2.0;
                Block {
                    centre: self.centre + rotation * Vec3::new(along, 1.5, self.side / 2.0 + 0.2),
                    rotation,
                    size: Vec3::new(width, 3.0, 0.4),
                    material: "stone",
                }
            })
        })
    }

    fn ground(self) -> Block {
        Block {
            centre: self.centre - Vec3::Y,
            rotation: Quat::IDENTITY,
            size: Vec3::new(self.side, 2.0, self.side),
            material: "stone",
        }
    }
}

fn between(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + rng.f32() * (range.end - range.start)
}

fn any_yaw(rng: &mut Rng) -> Quat {
    Quat::from_rotation_y(rng.f32() * TAU)
}

fn nearly_level(rng: &mut Rng) -> Vec3 {
    any_yaw(rng) * Vec3::new(0.0, between(rng, -0.005..0.005), -1.0).normalize()
}

fn wall_material(rng: &mut Rng) -> &'static str {
    match rng.u8(..10) {
        0..5 => "wood",
        5..8 => "brick",
        8 => "metal",
        _ => "stone",
    }
}

pub fn scaled(count: usize, scale: f32) -> usize {
    (count as f32 * scale).round().max(1.0) as usize
}
