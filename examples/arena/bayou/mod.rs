//! Bayou: a first-person hunt with the `hunt` rules.
//!
//! The plugin flies every bullet and works out its damage. The game moves bodies, writes `Fire`,
//! and reads what came of it.

mod arsenal;
mod body;
mod check;
mod dice;
mod hunt;
mod hunters;
mod level;
mod pieces;
mod player;
mod range;
mod recording;
mod story;
mod tape;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod walk;

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

pub use self::view::plugin as view;
use crate::{level::LevelApp, mode::Mode};

/// Marks what goes when the match does.
const SCOPED: DespawnOnExit<Mode> = DespawnOnExit(Mode::Bayou);

/// Builds the match. The view dresses it afterwards.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Setup;

/// Reads what the bullets did in this tick.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Aftermath;

pub fn logic(app: &mut App) {
    let setup = (pieces::spawn, player::spawn, range::spawn, hunt::begin, tape::begin, recording::begin);
    let decide = (player::steer, arsenal::obey, arsenal::restock, hunters::think, range::pace, hunt::send_waves);
    let act = (walk::walk, body::fit_limbs, body::pose, player::heal);
    let aftermath = (arsenal::count_rounds, hunters::hear, hunt::keep_score, tape::record, recording::record);
    app.add_level::<level::BayouLevel>()
        .add_message::<player::Order>()
        .add_message::<hunt::News>()
        .configure_sets(FixedLast, Aftermath.after(HitrollSystems::Apply).run_if(in_state(Mode::Bayou)))
        .add_systems(OnEnter(Mode::Bayou), setup.chain().in_set(Setup))
        .add_systems(FixedUpdate, (decide.chain(), act.chain()).chain().run_if(in_state(Mode::Bayou)))
        .add_systems(FixedLast, aftermath.chain().in_set(Aftermath));
}
