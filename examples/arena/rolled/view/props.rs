//! Colours and pieces of scenery that more than one scene has.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    model::{Model, Shape::*},
    rolled::board::Tile,
    theme,
};

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// From 0 to 1, and always the same for the same numbers, so that scenery looks alike in every run.
pub fn scatter([x, y]: [i32; 2], salt: i32) -> f32 {
    let mut bits = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663) ^ salt.wrapping_mul(83_492_791)) as u32;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Darker below 1, and lighter above.
pub fn shade(color: Color32, factor: f32) -> Color32 {
    let [red, green, blue] = [color.r(), color.g(), color.b()].map(|channel| (f32::from(channel) * factor) as u8);
    Color32::from_rgb(red, green, blue)
}

/// Where on its tile a pebble or a weed lies.
pub fn strewn(tile: Tile) -> Vec3 {
    vec3(scatter(tile, 3) - 0.5, 0.0, scatter(tile, 4) - 0.5) * 0.7
}

/// A tile's floor of planks, with its surface at `top`, on a solid base.
pub fn platform(model: &mut Model, tile: Tile, top: Vec3, base: Color32, planks: Color32) {
    model.add(Block, base, top.with_y(top.y / 2.0 - 0.04), [0.95, top.y - 0.08, 0.95]);
    for plank in -1..=1 {
        let color = shade(planks, 0.88 + 0.2 * scatter(tile, plank));
        model.add(Block, color, top + vec3(0.0, -0.04, plank as f32 / 3.0), [0.99, 0.08, 0.31]);
    }
}

pub fn flame() -> Model {
    let mut flame = Model::default();
    flame.add(Cone, rgb(0xff7a1f), [0.0, 0.28, 0.0], [0.52, 0.56, 0.52]);
    flame.add(Cone, rgb(0xffe08a), [0.0, 0.42, 0.05], [0.3, 0.7, 0.3]);
    flame
}

pub fn firelight(lumens: f32, range: f32) -> PointLight {
    PointLight { color: theme::color(rgb(0xffa552)), intensity: lumens, range, ..default() }
}
