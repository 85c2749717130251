//! The fort in the afternoon sun, and the player's hand on the garrison.

mod hud;
mod input;
mod overlay;
mod scene;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::level;
use crate::{
    mode::Mode,
    rolled::{Step, underway},
};

pub fn view(app: &mut App) {
    let show = (scene::dress, scene::bury, scene::lower_flag, overlay::mark_cover);
    app.add_systems(OnEnter(Mode::Fort), (scene::build.after(level::set_up), input::begin))
        .add_systems(Update, input::command.run_if(underway(Mode::Fort)).in_set(Step::Input))
        .add_systems(Update, show.run_if(in_state(Mode::Fort)).in_set(Step::Show))
        .add_systems(
            EguiPrimaryContextPass,
            (overlay::draw, hud::draw, hud::tooltip).chain().run_if(underway(Mode::Fort)),
        );
}
