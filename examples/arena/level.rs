//! Level files: read with hitroll's `Document`, checked against their mode's rules, and reloaded when saved.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hitroll::{Diagnostics, Document, Problems, RuleSet, Source};
use serde::de::DeserializeOwned;

use crate::mode::Mode;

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
pub struct Levels(pub BTreeMap<Mode, LevelFile>);

#[derive(Default)]
pub struct LevelFile {
    /// The text of the level that is in use.
    good: Option<Source>,
    pub error: Option<Diagnostics>,
}

impl Levels {
    pub fn is_ready(&self, mode: Mode) -> bool {
        self.0.get(&mode).is_some_and(|file| file.good.is_some())
    }
}

pub trait LevelApp {
    /// Adds a mode to the arena, with its level and its rules.
    fn add_level<T: Level>(&mut self) -> &mut Self;
}

impl LevelApp for App {
    fn add_level<T: Level>(&mut self) -> &mut Self {
        let folder = std::path::PathBuf::from(crate::assets().file_path);
        let read = || -> Result<(T, Source), Diagnostics> {
            let rules = RuleSet::load(folder.join(T::MODE.rules()))?;
            let source = Source::read(folder.join(T::MODE.level()))?;
            let level = Document::parse(source.clone())?.read(|level: &T, problems| level.check(&rules, problems))?;
            Ok((level, source))
        };
        let file = match read() {
            Ok((level, source)) => {
                self.insert_resource(level);
                LevelFile { good: Some(source), error: None }
            }
            Err(error) => LevelFile { good: None, error: Some(error) },
        };
        self.world_mut().resource_mut::<Levels>().0.insert(T::MODE, file);
        self
    }
}
