//! Skirmish: a squad raids a camp at night, by turns, under `fallout_tactics`.

mod ai;
mod level;
mod soldier;
mod tactics;
#[cfg(test)]
mod tests;
mod turn;
mod view;

use bevy::prelude::*;

pub use self::view::view;
use crate::{
    level::LevelApp,
    mode::Mode,
    rolled::{ENEMY, Step, underway},
};

pub fn logic(app: &mut App) {
    let play = (turn::judge, ai::command(ENEMY), turn::obey).chain();
    app.add_level::<level::Raid>()
        .add_message::<turn::Order>()
        .add_message::<turn::Reply>()
        .add_systems(OnEnter(Mode::Skirmish), level::set_up)
        .add_systems(Update, play.distributive_run_if(underway(Mode::Skirmish)).in_set(Step::Play));
}
