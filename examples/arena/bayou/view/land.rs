//! The ground and the water.

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    paint::Finishes,
    stage::{Stage, rgb},
    textures::noise,
};
use crate::{
    bayou::{level::BayouLevel, terrain::WATER_LEVEL},
    model::Model,
};

const LUSH: Color = rgb(74, 104, 52);
const DRY: Color = rgb(136, 136, 70);
const TRODDEN: Color = rgb(146, 118, 82);
const MUD: Color = rgb(66, 58, 40);

/// How the ground looks from place to place.
pub struct Soil(Vec<Segment2d>);

impl Soil {
    /// Hunters and dummies have worn paths into it.
    pub fn of(level: &BayouLevel) -> Self {
        let lanes = level.targets.iter().map(|target| Segment2d::new(target.from, target.to.unwrap_or(target.from)));
        Self(level.legs().chain(lanes).collect())
    }

    /// From 0, grass, to 1, bare.
    pub fn wear(&self, at: Vec2) -> f32 {
        let nearest = self.0.iter().map(|path| path.closest_point(at).distance(at)).fold(f32::MAX, f32::min);
        (1.25 - nearest / 2.2).clamp(0.0, 1.0)
    }

    pub fn grass(at: Vec2) -> Color {
        LUSH.mix(&DRY, (noise(at / 13.0) * 0.75 + noise(at / 3.1) * 0.45).smoothstep(0.15, 1.15))
    }

    fn color(&self, at: Vec3) -> Color {
        Self::grass(at.xz()).mix(&TRODDEN, self.wear(at.xz()) * 0.85).mix(&MUD, (at.y / WATER_LEVEL).clamp(0.0, 1.0))
    }
}

pub fn spawn(mut stage: Stage, level: Res<BayouLevel>, finishes: Res<Finishes>) {
    let (grid, soil) = (level.terrain.grid(), Soil::of(&level));
    let colors: Vec<Vec<_>> = grid.iter().map(|row| row.iter().map(|&at| soil.color(at)).collect()).collect();
    let (rows, columns) = (grid.len() - 1, grid[0].len() - 1);
    let (mut ground, mut water) = (Model::default(), Model::default());
    for (x, z) in (0..rows * columns).map(|cell| (cell % columns, cell / columns)) {
        // Cut as a height field's cells are, so that a bullet lands where the ground is drawn.
        let corners = [(x, z), (x, z + 1), (x + 1, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)];
        let flooded = corners.iter().any(|&(x, z)| grid[z][x].y < WATER_LEVEL);
        for (x, z) in corners {
            let across = grid[z][(x + 1).min(columns)] - grid[z][x.saturating_sub(1)];
            let along = grid[(z + 1).min(rows)][x] - grid[z.saturating_sub(1)][x];
            let at = grid[z][x];
            ground.corner(at, along.cross(across).normalize(), colors[z][x]);
            if flooded {
                water.corner(at.with_y(WATER_LEVEL), Vec3::Y, water_color(at));
            }
        }
    }
    // Level ground beyond the bank, for whoever climbs high enough to see over it.
    let (half, top) = (level.terrain.size / 2.0, grid[0][0].y);
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let corner = |out: f32, along: f32| ((side + side.perp() * along) * half * out).extend(top).xzy();
        ground.facet([corner(1.0, -1.0), corner(1.0, 1.0), corner(6.0, 1.0)], LUSH);
        ground.facet([corner(1.0, -1.0), corner(6.0, 1.0), corner(6.0, -1.0)], LUSH);
    }
    stage.show(ground, &finishes.ground).insert(NotShadowCaster);
    stage.show(water, &finishes.water).insert(NotShadowCaster);
}

/// Clear at the edge, and murky further out.
fn water_color(bed: Vec3) -> Color {
    let depth = ((WATER_LEVEL - bed.y) / 0.6).clamp(0.0, 1.0);
    let sheen = depth * (0.3 + 0.7 * noise(bed.xz() / Vec2::new(7.0, 2.5)));
    rgb(40, 66, 54).mix(&rgb(52, 98, 92), sheen).with_alpha(0.62 + 0.26 * depth)
}
