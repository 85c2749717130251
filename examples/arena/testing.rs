//! Runs a mode with no window, from the real files.

use std::time::{Duration, Instant};

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};

use crate::{
    level::Levels,
    mode::{self, Mode, Play},
};

/// Each update is one fixed tick.
const TICK: Duration = Duration::from_micros(15_625);

/// An app that has just entered `mode`.
pub fn start(mode: Mode, logic: fn(&mut App)) -> App {
    start_from(AssetPlugin { watch_for_changes_override: Some(false), ..crate::assets() }, mode, logic)
}

/// The same, from other files.
pub fn start_from(assets: AssetPlugin, mode: Mode, logic: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, assets, mode::plugin, logic));
    app.finish();
    app.cleanup();
    // Time stands still while the files load, so that every run plays alike.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.world_mut().write_message(Play(mode));
    let began = Instant::now();
    while *app.world().resource::<State<Mode>>() != mode {
        app.update();
        if let Some(error) = app.world().resource::<Levels>().error(mode, app.world().resource()) {
            panic!("{error}");
        }
        assert!(began.elapsed() < Duration::from_secs(60), "the files of {mode:?} never loaded");
    }
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    app
}

/// Plays until `done`, and says whether that came within `seconds` of game time.
pub fn run_until(app: &mut App, seconds: f32, mut done: impl FnMut(&mut World) -> bool) -> bool {
    (0..(seconds / TICK.as_secs_f32()).ceil() as u32).any(|_| {
        app.update();
        done(app.world_mut())
    })
}
