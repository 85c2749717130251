//! Scene files as entities: the same files that `hitroll shoot` runs.

mod load;
mod play;
mod run;

use bevy::prelude::*;
pub use hitroll_ballistics::scene::{Report, RunError, Scene};

pub use run::run;
pub(crate) use {
    load::load_scenes,
    play::{play_scenes, record_scenes},
};

use crate::{Combatant, rules::File};

/// Plays a scene: spawns its solids and actors as named children, moves the actors along their paths,
/// fires the shots when they are due, and records what they did.
///
/// Any number can play at once, each at its own `Transform`. The children take the scene's own
/// [`CombatId`](crate::CombatId)s, 1, 2 and so on, if those are free. Otherwise they take others, which
/// changes spread and rolls. It follows the app's ticks and seeds, not the file's; [`run`] follows the file's.
#[derive(Component)]
#[require(Combatant, Transform)]
pub struct ScenePlayer(Stage);

enum Stage {
    Loading { path: String, file: Box<File> },
    Loaded(Box<Scene>),
    Playing(Box<play::Playback>),
    Failed,
}

impl ScenePlayer {
    /// Plays a scene that has been read.
    pub fn new(scene: Scene) -> Self {
        Self(Stage::Loaded(Box::new(scene)))
    }

    /// Plays the scene at this asset path. If it cannot be read, there is a [`SetupError`](crate::SetupError).
    pub fn load(path: impl Into<String>) -> Self {
        Self(Stage::Loading { path: path.into(), file: default() })
    }

    /// What the shots did, once they have all ended.
    pub fn report(&self) -> Option<&Report> {
        self.playback()?.report.as_ref()
    }

    fn playback(&self) -> Option<&play::Playback> {
        if let Stage::Playing(playback) = &self.0 { Some(playback) } else { None }
    }
}
