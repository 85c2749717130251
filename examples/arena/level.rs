//! Level files: read with hitroll's `Document`, checked against their mode's rules, and reloaded when saved.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_hitroll::prelude::Rulebook;
use hitroll::{Diagnostics, Document, Problems, RuleSet, Source};
use serde::de::DeserializeOwned;

use crate::mode::{Mode, Play};

/// Levels are read again this often. The asset server would miss an editor that saves by renaming.
const POLL: Duration = Duration::from_millis(500);

/// What a mode reads from its level file. The resource is always the last good version.
pub trait Level: Resource + DeserializeOwned {
    const MODE: Mode;

    /// Reports whatever the mode could not play, such as a name that the rules lack.
    fn check(&self, rules: &RuleSet, problems: &mut Problems);
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelSystems;

/// How each mode's level file stands.
#[derive(Resource)]
pub struct Levels {
    folder: PathBuf,
    files: BTreeMap<Mode, LevelFile>,
}

#[derive(Default)]
struct LevelFile {
    /// The text of the level that is in use.
    good: Option<Source>,
    /// Whether that level can be played under the rules as they are.
    ready: bool,
    /// The text last read, and the hash of the rules that it was checked against.
    seen: Option<(Result<Source, Diagnostics>, u64)>,
    next_poll: Duration,
    error: Option<Diagnostics>,
}

impl Levels {
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), files: BTreeMap::new() }
    }

    pub fn is_ready(&self, mode: Mode) -> bool {
        self.files.get(&mode).is_some_and(|file| file.ready)
    }

    /// What is wrong with a mode's rules, or else with its level.
    pub fn error<'a>(&'a self, mode: Mode, rulebook: &'a Rulebook) -> Option<&'a Diagnostics> {
        rulebook.entry(&mode.rules())?.error().or_else(|| self.files.get(&mode)?.error.as_ref())
    }

    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        self.files.keys().copied()
    }
}

pub trait LevelApp {
    /// Adds a mode to the arena, with its level and its rules.
    fn add_level<T: Level>(&mut self) -> &mut Self;
}

impl LevelApp for App {
    fn add_level<T: Level>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Rulebook>().load(&T::MODE.rules());
        self.add_systems(PreUpdate, follow::<T>.in_set(LevelSystems))
    }
}

fn follow<T: Level>(
    mut commands: Commands,
    mut levels: ResMut<Levels>,
    (rulebook, mode, time): (Res<Rulebook>, Res<State<Mode>>, Res<Time<Real>>),
    mut play: MessageWriter<Play>,
) {
    let Levels { folder, files } = &mut *levels;
    let file = files.entry(T::MODE).or_default();
    let Some(rules) = rulebook.get(&T::MODE.rules()).filter(|_| time.elapsed() >= file.next_poll) else { return };
    file.next_poll = time.elapsed() + POLL;
    let name = T::MODE.level();
    let text = Source::read(folder.join(&name)).map(|source| Source::new(&name, source.text()));
    let seen = Some((text.clone(), rules.hash()));
    if file.seen == seen {
        return;
    }
    file.seen = seen;
    let read = |source: Source| Document::parse(source)?.read(|level: &T, problems| level.check(rules, problems));
    match text.clone().and_then(read) {
        Ok(level) => {
            (file.ready, file.error) = (true, None);
            if file.good.as_ref() != text.as_ref().ok() {
                file.good = text.ok();
                commands.insert_resource(level);
                play.write_batch((**mode == T::MODE).then_some(Play(T::MODE)));
            }
        }
        Err(error) => {
            error!("the level did not load; the last good one, if any, stays in use\n{error}");
            file.ready = file.good.clone().is_some_and(|good| read(good).is_ok());
            file.error = Some(error);
        }
    }
}
