//! A low sun and a hazy evening sky.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    prelude::*,
};

use super::{
    paint::Finishes,
    stage::{Stage, rgb},
    textures::noise,
};
use crate::{bayou::SCOPED, camera::Quality, model::Model};

/// Toward the sun: over the player's left shoulder, so that targets are lit and shadows are long.
const SUN: Vec3 = Vec3::new(-0.82, 0.42, 0.39);
pub const HAZE: Color = rgb(232, 214, 170);
const ZENITH: Color = rgb(86, 142, 170);
const CLOUD: Color = rgb(255, 226, 188);
const DOME: f32 = 800.0;

pub fn spawn(mut stage: Stage, finishes: Res<Finishes>, quality: Res<Quality>) {
    // The shader takes only its direction and its shadows.
    let sun = DirectionalLight { shadow_maps_enabled: quality.shadows(), ..default() };
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        maximum_distance: 130.0,
        first_cascade_far_bound: 26.0,
        ..default()
    };
    stage.commands.spawn((sun, cascades.build(), Transform::default().looking_to(-SUN, Vec3::Y), SCOPED));
    stage.show(dome(), &finishes.glowing).insert(NotShadowCaster);
}

fn dome() -> Model {
    const AROUND: u32 = 56;
    const UP: u32 = 22;
    let mut model = Model::default();
    for (column, row) in (0..AROUND * UP).map(|cell| (cell % AROUND, cell / AROUND)) {
        for (right, up) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
            // The rows crowd toward the horizon, where the colour changes fastest.
            let rise = ((row + up) as f32 / UP as f32).powi(2) * (FRAC_PI_2 + 0.02) - 0.02;
            let flat = Vec2::from_angle((column + right) as f32 / AROUND as f32 * TAU) * rise.cos();
            let toward = Vec3::new(flat.x, rise.sin(), flat.y);
            model.corner(toward * DOME, -toward, color(toward));
        }
    }
    model
}

fn color(toward: Vec3) -> Color {
    let height = toward.y.max(0.0);
    let clear = HAZE.mix(&ZENITH, height.powf(0.7).smoothstep(0.0, 0.59));
    let cloud = (noise(toward.xz() / (height + 0.15) * 1.4 + 40.0) - 0.5).max(0.0) * (height * 8.0).min(1.0);
    let glow = toward.dot(SUN).max(0.0).powi(12);
    clear.mix(&CLOUD, (cloud * 1.3).min(1.0)).mix(&rgb(255, 244, 206), glow)
}
