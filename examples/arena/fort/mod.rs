//! Fort: a garrison holds its walls against waves of bandits, by rounds, under `the_west`.

mod level;
mod march;
mod round;
#[cfg(test)]
mod tests;
mod view;
mod volley;

use bevy::prelude::*;

pub use self::view::view;
use crate::{
    level::LevelApp,
    mode::Mode,
    rolled::{Step, underway},
};

pub fn logic(app: &mut App) {
    let play = (round::obey, volley::fire, march::advance, round::conclude).chain();
    app.add_level::<level::Fort>()
        .add_message::<round::Order>()
        .add_systems(OnEnter(Mode::Fort), level::set_up)
        .add_systems(Update, play.run_if(underway(Mode::Fort)).in_set(Step::Play));
}
