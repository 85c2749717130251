//! A clearing at dusk, between the hero's sheet and the list of monsters.

mod bestiary;
mod chart;
mod hud;
mod monsters;
mod scene;
mod sheet;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::{
    mode::Mode,
    rolled::{Step, underway},
    room,
};

pub fn view(app: &mut App) {
    let show = (scene::dress_hero, scene::show_foe, hud::announce);
    let draw = (sheet::draw, bestiary::draw, chart::draw, hud::draw).chain();
    app.add_systems(OnEnter(Mode::Idle), (scene::build.after(super::level::set_up), hud::begin))
        .add_systems(Update, hud::command.run_if(underway(Mode::Idle)).in_set(Step::Input))
        .add_systems(Update, show.run_if(in_state(Mode::Idle)).in_set(Step::Show))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Mode::Idle)));
}

/// The points that the hero's sheet and the list of monsters leave between them.
fn width_between_cards(context: &egui::Context) -> f32 {
    room::of(context).width() - 660.0
}
