//! Everything in Bayou that is seen or touched.

mod effects;
mod eye;
mod figures;
mod guns;
mod hud;
pub(super) mod input;
mod land;
mod markers;
mod munitions;
mod options;
mod paint;
mod plants;
mod replay;
mod replay_card;
mod scenery;
mod signals;
mod sky;
mod stage;
mod textures;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_hitroll::prelude::*;

use self::{options::Options, replay::Replay};
use super::{Aftermath, Setup, recording::LastShot};
use crate::mode::Mode;

/// The moment at which everyone but the player is drawn, on the clock of [`Ballistics::time`].
#[derive(Resource, Default)]
struct ShownTime(f64);

pub fn plugin(app: &mut App) {
    let playing = || in_state(Mode::Bayou);
    let live = || not(resource_exists::<Replay>);
    let build = (sky::spawn, land::spawn, plants::spawn, scenery::spawn, eye::begin, guns::spawn, signals::begin);
    let follow = (
        replay::toggle,
        replay::advance.run_if(resource_exists::<Replay>),
        choose_time,
        (eye::look, guns::hold).chain().run_if(live()),
        (figures::dress, figures::pose).chain(),
        (munitions::dress, munitions::place).chain(),
        (signals::gather, effects::react, effects::drift, munitions::draw_tracers.run_if(live())),
        (
            scenery::x_ray,
            replay::draw_path.run_if(resource_exists::<Replay>),
            input::show_controls,
            options::show_rewind,
        ),
    );
    let hud = (markers::draw, signals::draw, hud::draw, options::draw).chain().run_if(live());
    app.add_plugins((input::plugin, effects::plugin, replay::plugin, MaterialPlugin::<paint::Paint>::default()))
        .init_resource::<ShownTime>()
        .init_resource::<munitions::Tracers>()
        .add_systems(OnEnter(Mode::Bayou), (paint::mix.run_if(run_once), build).chain().after(Setup))
        .add_systems(OnExit(Mode::Bayou), options::hide_rewind)
        .add_systems(FixedLast, munitions::trace.in_set(Aftermath))
        .add_systems(Update, follow.chain().run_if(playing()))
        .add_systems(
            EguiPrimaryContextPass,
            (hud, replay_card::draw.run_if(resource_exists::<Replay>)).run_if(playing()),
        );
}

/// Seconds by which the picture trails the last tick, so that it can blend between two.
fn frame_delay(time: &Time<Fixed>) -> f64 {
    time.timestep().saturating_sub(time.overstep()).as_secs_f64()
}

fn choose_time(
    mut shown: ResMut<ShownTime>,
    (ballistics, options, time): (Res<Ballistics>, Res<Options>, Res<Time<Fixed>>),
    (replay, last): (Option<Res<Replay>>, Res<LastShot>),
) {
    shown.0 = match (replay, &last.0) {
        (Some(replay), Some(shot)) => shot.actors_time(replay.age()),
        _ => ballistics.time() - frame_delay(&time) - options.lag,
    };
}
