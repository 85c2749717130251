//! Reads a scene, and the rules that it names, through the asset server.

use bevy::{
    asset::{AssetPath, LoadState},
    prelude::*,
};
use hitroll::{Diagnostics, Source};

use super::{Scene, ScenePlayer, Stage};
use crate::{Problems, Rulebook, SourceFile};

pub(crate) fn load_scenes(
    mut players: Query<(Entity, &mut ScenePlayer)>,
    server: Option<Res<AssetServer>>,
    files: Option<Res<Assets<SourceFile>>>,
    mut rulebook: ResMut<Rulebook>,
    mut problems: Problems,
) {
    for (entity, mut player) in &mut players {
        let Stage::Loading { path, file } = &mut player.bypass_change_detection().0 else { continue };
        let read = match (server.as_deref().zip(files.as_deref()), AssetPath::try_parse(path)) {
            (None, _) => Some(Err("the app has no asset server; add `AssetPlugin`".to_owned())),
            (_, Err(error)) => Some(Err(error.to_string())),
            (_, Ok(parsed)) if parsed.is_unapproved() => Some(Err("it is outside the assets folder".to_owned())),
            (Some((server, files)), Ok(parsed)) => {
                let file = file.get_or_insert_with(|| server.load(parsed.clone_owned()));
                match (server.load_state(&*file), files.get(&*file).map(SourceFile::source)) {
                    (LoadState::Failed(error), _) => Some(Err(error.to_string())),
                    (_, Some(Ok(source))) => {
                        parse(source, &parsed, &mut rulebook).map(|scene| scene.map_err(|errors| format!("\n{errors}")))
                    }
                    (_, Some(Err(errors))) => Some(Err(format!("\n{errors}"))),
                    (_, None) => None,
                }
            }
        };
        match read {
            Some(Ok(scene)) => *player = ScenePlayer::new(scene),
            Some(Err(cause)) => {
                problems.report(entity, format!("the scene `{path}` did not load: {cause}"));
                player.0 = Stage::Failed;
            }
            None => {}
        }
    }
}

/// `None` while its rules are loading.
fn parse(source: &Source, path: &AssetPath, rulebook: &mut Rulebook) -> Option<Result<Scene, Diagnostics>> {
    let mut waiting = false;
    let scene = Scene::parse(source.clone(), |rules| {
        let beside = path.resolve_embed_str(rules).ok().filter(|_| !crate::rules::names_a_preset(rules));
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
