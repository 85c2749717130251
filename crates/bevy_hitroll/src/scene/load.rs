//! Reads a scene, and the rules that it names, through the asset server.

use bevy::{asset::AssetPath, prelude::*};
use hitroll::{Diagnostics, Source};

use super::{Scene, ScenePlayer, Stage};
use crate::{
    Problems, Rulebook,
    rules::{Watcher, names_a_preset},
};

pub(crate) fn load_scenes(
    mut players: Query<(Entity, &mut ScenePlayer)>,
    watcher: Watcher,
    mut rulebook: ResMut<Rulebook>,
    mut problems: Problems,
) {
    for (entity, mut player) in &mut players {
        let Stage::Loading { path, file } = &mut player.bypass_change_detection().0 else { continue };
        watcher.read(path, file);
        let read = match file.saved.clone() {
            Some(Ok(source)) => parse(source, path, &mut rulebook),
            Some(Err(errors)) => Some(Err(errors)),
            None => None,
        };
        match read {
            Some(Ok(scene)) => *player = ScenePlayer::new(scene),
            Some(Err(errors)) => {
                problems.report(entity, format!("the scene `{path}` did not load\n{errors}"));
                player.0 = Stage::Failed;
            }
            None => {}
        }
    }
}

/// `None` while its rules are loading.
fn parse(source: Source, path: &str, rulebook: &mut Rulebook) -> Option<Result<Scene, Diagnostics>> {
    let mut waiting = false;
    let scene = Scene::parse(source, |rules| {
        let file = AssetPath::try_parse(path).ok().filter(|_| !names_a_preset(rules));
        let beside = file.and_then(|file| file.resolve_embed_str(rules).ok());
        let name = beside.map_or_else(|| rules.to_owned(), |path| path.to_string());
        rulebook.load(&name);
        let entry = rulebook.entry(&name).filter(|entry| !entry.is_loading());
        waiting = entry.is_none();
        entry
            .and_then(|entry| entry.rules().cloned())
            .ok_or_else(|| entry.and_then(|entry| entry.error().cloned()).unwrap_or_default())
    });
    (!waiting).then_some(scene)
}
