//! The ground: flat, but for its ponds, its hills and a bank all round.

use bevy::prelude::*;
use serde::Deserialize;

/// The height of every pond's surface.
pub const WATER_LEVEL: f32 = -0.14;
/// Metres at the edge of the map that rise into a bank, where nobody walks.
pub const BANK: f32 = 9.0;
/// The side of a cell of the height field, at most.
const CELL: f32 = 2.0;

#[derive(Deserialize)]
pub struct Terrain {
    pub size: Vec2,
    pub material: String,
    pub water: String,
    #[serde(default)]
    pub mounds: Vec<Mound>,
}

/// A hill, or with a height below 0, a pond.
#[derive(Deserialize)]
pub struct Mound {
    pub at: Vec2,
    pub radii: Vec2,
    pub height: f32,
}

impl Terrain {
    pub fn height(&self, at: Vec2) -> f32 {
        let (mut hill, mut pond) = (0.0_f32, 0.0_f32);
        for mound in &self.mounds {
            let inward = 1.0 - ((at - mound.at) / mound.radii).length();
            if inward > 0.0 {
                hill = hill.max(mound.height * inward.smoothstep(0.0, 1.0));
                pond = pond.min(mound.height * inward.smoothstep(0.0, 0.5));
            }
        }
        let from_edge = (self.size / 2.0 - at.abs()).min_element();
        hill + pond + 3.0 * (1.0 - from_edge.smoothstep(0.0, BANK))
    }

    pub fn on_ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.height(at), at.y)
    }

    /// The same, but over a pond, level with its banks: where a building stands, and whoever starts on one.
    pub fn on_dry_level(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.height(at).max(0.0), at.y)
    }

    /// The corners of the height field, in rows from -Z to +Z.
    pub fn grid(&self) -> Vec<Vec<Vec3>> {
        let cells = (self.size / CELL).ceil();
        let corner = |x: u32, z: u32| self.on_ground((Vec2::new(x as f32, z as f32) / cells - 0.5) * self.size);
        (0..=cells.y as u32).map(|z| (0..=cells.x as u32).map(|x| corner(x, z)).collect()).collect()
    }

    pub fn ponds(&self) -> impl Iterator<Item = &Mound> {
        self.mounds.iter().filter(|mound| mound.height < WATER_LEVEL)
    }
}
