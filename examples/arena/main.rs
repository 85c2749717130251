//! The arena: four small games, one for each of hitroll's presets, played from the files in `assets/arena`.
//!
//! Each mode is a `logic` plugin, which needs no window, and a `view` plugin.

mod bayou;
mod camera;
mod check;
mod controls;
mod errors;
mod floating;
mod fort;
mod idle;
mod input;
mod level;
mod menu;
mod mode;
mod model;
mod rolled;
mod room;
mod screenshot;
mod skirmish;
#[cfg(test)]
mod testing;
mod theme;

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPlugin};
use bevy_hitroll::prelude::*;
use clap::Parser;

use crate::{
    camera::Quality,
    mode::{Mode, Play},
};

/// Four small games, one for each of hitroll's presets.
#[derive(Parser)]
struct Options {
    /// Start this mode instead of the menu.
    #[arg(long)]
    mode: Option<Mode>,
    /// Shadows and smooth edges. The default is high, or low where there is no GPU.
    #[arg(long)]
    quality: Option<Quality>,
    /// Decides every roll, so that the same moves play out alike. Without it, each launch differs.
    #[arg(long)]
    seed: Option<u64>,
    /// Save a PNG once the scene has been drawn, and exit. Fails if nothing was drawn.
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

fn main() -> AppExit {
    let options = Options::parse();
    let first = options.mode.unwrap_or_default();
    let window = Window { title: "hitroll arena".into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(assets()).set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .add_plugins((EguiPlugin::default(), mode::plugin, camera::plugin(options.quality)))
        .add_plugins((theme::plugin, input::plugin, menu::plugin, controls::plugin, floating::plugin, errors::plugin))
        .insert_resource(CombatGizmos::NONE)
        .add_plugins((TuningPanelPlugin::default(), room::plugin, CombatGizmosPlugin))
        .add_plugins((bayou::logic, bayou::view))
        .add_plugins((rolled::logic, rolled::view::view))
        .add_plugins((skirmish::logic, skirmish::view, fort::logic, fort::view, idle::logic, idle::view));
    if let Some(file) = options.screenshot {
        app.add_plugins(screenshot::plugin(file, first));
    }
    let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    info!("to play with these rolls again, pass --seed {seed}");
    app.world_mut().resource_mut::<HitrollSettings>().seed = seed;
    app.world_mut().write_message(Play(first));
    app.run()
}

/// Bevy looks beside the program, or where Cargo says. Run directly from `target`, neither is right.
fn assets() -> AssetPlugin {
    let usual = bevy::asset::io::file::FileAssetReader::get_base_path().join("assets");
    let folder = if usual.is_dir() { usual } else { Path::new(env!("CARGO_MANIFEST_DIR")).join("assets") };
    AssetPlugin { file_path: folder.to_string_lossy().into_owned(), ..default() }
}
