//! Words and numbers that rise from a point in the world and fade.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Color32},
};

use crate::{
    camera::{ArenaCamera, to_screen},
    mode::BetweenModes,
    theme,
};

const SECONDS: f32 = 1.4;
/// Points that a text rises in its life.
const RISE: f32 = 46.0;

#[derive(Message, Clone)]
pub struct FloatingText {
    at: Vec3,
    text: String,
    color: Color32,
    size: f32,
}

impl FloatingText {
    pub fn new(at: Vec3, text: impl Into<String>, color: Color32) -> Self {
        Self { at, text: text.into(), color, size: 18.0 }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

/// Each text with its age.
#[derive(Resource, Default)]
struct Afloat(Vec<(FloatingText, f32)>);

pub fn plugin(app: &mut App) {
    app.add_message::<FloatingText>()
        .init_resource::<Afloat>()
        .add_systems(BetweenModes, |mut afloat: ResMut<Afloat>| afloat.0.clear())
        .add_systems(Last, age)
        .add_systems(EguiPrimaryContextPass, draw);
}

fn age(mut afloat: ResMut<Afloat>, mut new: MessageReader<FloatingText>, time: Res<Time<Real>>) {
    afloat.0.retain_mut(|(_, age)| {
        // One slow frame must not use up a text before it is seen.
        *age += time.delta_secs().min(0.25);
        *age < SECONDS
    });
    afloat.0.extend(new.read().map(|text| (text.clone(), 0.0)));
}

fn draw(
    mut contexts: EguiContexts,
    afloat: Res<Afloat>,
    camera: Single<(&Camera, &Transform), With<ArenaCamera>>,
) -> Result {
    let painter = contexts.ctx_mut()?.layer_painter(egui::LayerId::background());
    let (camera, eye) = (camera.0, GlobalTransform::from(*camera.1));
    for (text, age) in &afloat.0 {
        let Some(at) = to_screen(camera, &eye, text.at) else { continue };
        let left = 1.0 - age / SECONDS;
        let at = at - egui::vec2(0.0, RISE * (1.0 - left * left));
        let color = text.color.gamma_multiply((left * 3.0).min(1.0));
        theme::outlined(&painter, at, egui::Align2::CENTER_BOTTOM, &text.text, text.size, color);
    }
    Ok(())
}
