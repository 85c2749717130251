//! Idle: a hero fights unattended, under `melvor`. The player picks the style, the levels, the gear and the foe.

mod fight;
mod hero;
mod level;
mod prospect;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;

pub use self::view::view;
use crate::{
    level::LevelApp,
    mode::Mode,
    rolled::{Step, underway},
};

pub fn logic(app: &mut App) {
    let play = (fight::obey, fight::reward, fight::live, hero::outfit, prospect::foresee, fight::engage).chain();
    app.add_level::<level::Quest>()
        .add_message::<fight::Order>()
        .add_message::<fight::News>()
        .add_systems(OnEnter(Mode::Idle), level::set_up)
        .add_systems(Update, play.run_if(underway(Mode::Idle)).in_set(Step::Play));
}
