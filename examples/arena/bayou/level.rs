//! What `bayou_level.ron` holds. The file itself explains each field.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_hitroll::ballistics::scene::SolidSpec;
use serde::Deserialize;

use super::terrain::Terrain;

#[derive(Resource, Deserialize)]
pub struct BayouLevel {
    pub player: PlayerSpec,
    pub speeds: Speeds,
    pub hunters: BTreeMap<String, Temper>,
    pub bonuses: Bonuses,
    pub routes: BTreeMap<String, Vec<Vec2>>,
    pub waves: Vec<Vec<Arrival>>,
    #[serde(default)]
    pub supplies: Vec<Vec2>,
    #[serde(default)]
    pub targets: Vec<TargetSpec>,
    #[serde(default)]
    pub signs: Vec<Sign>,
    pub terrain: Terrain,
    pub woods: Woods,
    #[serde(default)]
    pub looks: BTreeMap<String, Look>,
    #[serde(default)]
    pub buildings: BTreeMap<String, Building>,
    #[serde(default)]
    pub places: Vec<Place>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(from = "(u8, u8, u8)")]
pub struct Rgb(pub Color);

impl From<(u8, u8, u8)> for Rgb {
    fn from((red, green, blue): (u8, u8, u8)) -> Self {
        Self(Color::srgb_u8(red, green, blue))
    }
}

#[derive(Deserialize)]
pub struct PlayerSpec {
    pub actor: String,
    pub body: String,
    pub at: Vec2,
    pub yaw: f32,
    pub healing: f64,
    pub healing_delay: f32,
    pub loadout: Vec<Carried>,
}

#[derive(Deserialize)]
pub struct Carried {
    pub weapon: String,
    pub rounds: u32,
    pub model: WeaponModel,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum WeaponModel {
    Rifle,
    DoubleBarrel,
    Crossbow,
    Knife,
    Bomb,
}

impl WeaponModel {
    pub fn is_firearm(self) -> bool {
        matches!(self, Self::Rifle | Self::DoubleBarrel)
    }

    pub fn is_thrown(self) -> bool {
        matches!(self, Self::Knife | Self::Bomb)
    }
}

/// Metres a second.
#[derive(Deserialize)]
pub struct Speeds {
    pub crouch: f32,
    pub walk: f32,
    pub run: f32,
    /// How many times faster than a hunter the player is.
    pub player: f32,
}

/// How one kind of hunter looks and fights.
#[derive(Clone, Deserialize)]
pub struct Temper {
    pub body: String,
    pub coat: Rgb,
    pub bounty: u32,
    pub sight: f32,
    pub hearing: f32,
    pub reach: f32,
    pub aim_time: f32,
    pub aim_error: f32,
}

#[derive(Deserialize)]
pub struct Bonuses {
    pub headshot: u32,
    pub through_cover: u32,
    pub per_metre: f64,
}

#[derive(Deserialize)]
pub struct Arrival {
    pub actor: String,
    pub route: String,
    #[serde(default)]
    pub height: f32,
}

#[derive(Deserialize)]
pub struct TargetSpec {
    pub name: String,
    pub actor: String,
    pub body: String,
    pub from: Vec2,
    #[serde(default)]
    pub to: Option<Vec2>,
    #[serde(default)]
    pub speed: f32,
}

#[derive(Deserialize)]
pub struct Sign {
    pub text: String,
    pub at: Vec3,
    pub seen_from: f32,
}

#[derive(Deserialize)]
pub struct Woods {
    pub seed: u64,
    pub trees: u32,
    pub material: String,
    #[serde(default)]
    pub clearings: Vec<Clearing>,
}

#[derive(Deserialize)]
pub struct Clearing {
    pub from: Vec2,
    pub to: Vec2,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Look {
    pub pattern: Pattern,
    pub color: Rgb,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Pattern {
    Planks,
    Corrugated,
    Bricks,
    Stones,
    Rough,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Building {
    pub walls: Vec<Wall>,
    pub solids: Vec<SolidSpec>,
    pub lamps: Vec<Vec3>,
}

#[derive(Deserialize)]
pub struct Wall {
    pub material: String,
    pub from: Vec2,
    pub to: Vec2,
    #[serde(default)]
    pub base: f32,
    pub height: f32,
    pub thickness: f32,
    #[serde(default)]
    pub openings: Vec<Opening>,
}

/// Metres from the wall's start, width, bottom and top.
pub type Opening = (f32, f32, f32, f32);

#[derive(Deserialize)]
pub struct Place {
    pub building: String,
    pub at: Vec2,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default)]
    pub paint: Option<Rgb>,
}

impl Place {
    pub fn transform(&self, terrain: &Terrain) -> Transform {
        Transform::from_translation(terrain.on_dry_level(self.at))
            .with_rotation(Quat::from_rotation_y(self.yaw.to_radians()))
    }
}

impl BayouLevel {
    /// Every stretch of every route.
    pub fn legs(&self) -> impl Iterator<Item = Segment2d> {
        let ends = self.routes.values().flat_map(|route| route.iter().zip(route.iter().cycle().skip(1)));
        ends.map(|(&from, &to)| Segment2d::new(from, to))
    }

    /// A material that the level gives no look is plain grey.
    pub fn look(&self, material: &str) -> Look {
        let listed = self.looks.iter().find(|(name, _)| name.eq_ignore_ascii_case(material));
        listed.map_or(Look { pattern: Pattern::Rough, color: (130, 122, 108).into() }, |(_, look)| *look)
    }
}
