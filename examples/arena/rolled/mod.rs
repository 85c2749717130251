//! What Skirmish, Fort and Idle share: they are played with rolled attacks, to a verdict.

pub mod board;
pub mod tally;
#[cfg(test)]
pub mod testing;
pub mod view;

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::mode::{BetweenModes, Mode};

pub const PLAYER: Team = Team(1);
pub const ENEMY: Team = Team(2);

/// The steps of a frame, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Input,
    Play,
    Show,
}

/// How the match ended, in a sentence. It exists only once the match has.
#[derive(Resource, Clone, Debug, PartialEq)]
pub enum Verdict {
    Won(String),
    Lost(String),
}

/// A run condition: `mode` is being played, and has not been decided.
pub fn underway(mode: Mode) -> impl Fn(Res<State<Mode>>, Option<Res<Verdict>>) -> bool + Clone {
    move |state, verdict| *state == mode && verdict.is_none()
}

/// The logic that the modes share. It needs no window.
pub fn logic(app: &mut App) {
    app.init_resource::<tally::Tallies>()
        .configure_sets(Update, (Step::Input, Step::Play, Step::Show).chain())
        .add_systems(BetweenModes, forget_match)
        .add_systems(Update, board::walk.after(Step::Input).before(Step::Play))
        .add_systems(PostUpdate, tally::count.after(HitrollSystems::Apply));
}

fn forget_match(mut commands: Commands) {
    commands.remove_resource::<Verdict>();
    commands.insert_resource(tally::Tallies::default());
}
