//! Shows what is wrong with the files, in every mode, for as long as it is wrong.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText},
};
use bevy_hitroll::prelude::*;

use crate::{level::Levels, mode::Mode, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw);
}

fn draw(mut contexts: EguiContexts, levels: Res<Levels>, rulebook: Res<Rulebook>, panel: Res<TuningPanel>) -> Result {
    // An open panel shows the errors of rules itself.
    let in_panel =
        |mode: &Mode| panel.open && rulebook.entry(&mode.rules()).is_some_and(|entry| entry.error().is_some());
    let errors: Vec<_> =
        levels.modes().filter(|mode| !in_panel(mode)).filter_map(|mode| levels.error(mode, &rulebook)).collect();
    if errors.is_empty() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let room = context.content_rect().size();
    let area = egui::Area::new("file errors".into()).anchor(egui::Align2::CENTER_TOP, [0.0, 12.0]);
    area.default_size(room * 0.7).order(egui::Order::Foreground).show(context, |ui| {
        theme::card().fill(theme::INK).stroke((1.5, theme::BLOOD)).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.colored_label(theme::BLOOD, "A file has errors. Its last good version, if it had one, is still in use.");
            egui::ScrollArea::both().max_width(room.x * 0.7).max_height(room.y * 0.3).show(ui, |ui| {
                for error in errors {
                    ui.label(RichText::new(error.to_string()).monospace());
                }
            });
        });
    });
    Ok(())
}
