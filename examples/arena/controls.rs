//! The strip along the bottom that says what the keys do.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, FontId, TextFormat, text::LayoutJob},
};

use crate::{
    mode::{BetweenModes, Mode},
    room, theme,
};

/// The points at the bottom of the window that a HUD leaves free.
pub const HEIGHT: f32 = 26.0;

/// Keys and what they do, beside those of the shell.
#[derive(Resource, Default)]
pub struct Controls(Vec<(&'static str, &'static str)>);

impl Controls {
    pub fn show(&mut self, controls: &[(&'static str, &'static str)]) {
        controls.clone_into(&mut self.0);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .add_systems(BetweenModes, |mut controls: ResMut<Controls>| controls.show(&[]))
        .add_systems(EguiPrimaryContextPass, draw.run_if(not(in_state(Mode::Menu))));
}

fn draw(mut contexts: EguiContexts, controls: Res<Controls>) -> Result {
    const SIZE: f32 = 13.0;
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Middle, "controls".into()));
    let layout = |size: f32| {
        let mut job = LayoutJob::default();
        for (key, action) in controls.0.iter().chain(&[("F1", "tune"), ("Esc", "menu")]) {
            job.append(key, size, TextFormat::simple(FontId::proportional(size), theme::GOLD));
            job.append(action, size * 0.35, TextFormat::simple(FontId::proportional(size), theme::PAPER));
        }
        painter.layout_job(job)
    };
    let screen = room::of(context);
    let strip = screen.with_min_y(screen.bottom() - HEIGHT);
    let fitting = (SIZE * (strip.width() - SIZE) / layout(SIZE).size().x).floor().clamp(6.0, SIZE);
    let text = layout(fitting);
    painter.rect_filled(strip, 0, theme::INK.gamma_multiply(0.85));
    painter.galley(strip.center() - text.size() / 2.0, text, theme::PAPER);
    Ok(())
}
