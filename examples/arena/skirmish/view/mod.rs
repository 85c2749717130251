//! The depot by firelight, and the player's hand on the squad.

mod hud;
mod input;
mod overlay;
mod scene;
mod tooltip;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::level;
use crate::{
    mode::Mode,
    rolled::{Step, underway},
};

pub fn view(app: &mut App) {
    let (shown, playing) = (in_state(Mode::Skirmish), underway(Mode::Skirmish));
    let show = (scene::dress, scene::flicker, overlay::mark_moves, hud::report);
    app.add_systems(OnEnter(Mode::Skirmish), (scene::build.after(level::set_up), input::begin))
        .add_systems(Update, (input::point, input::command).chain().run_if(playing.clone()).in_set(Step::Input))
        .add_systems(Update, show.run_if(shown).in_set(Step::Show))
        .add_systems(EguiPrimaryContextPass, (overlay::draw, hud::draw, tooltip::draw).chain().run_if(playing));
}
