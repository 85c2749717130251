//! Brings files from the asset server to the rulebook.

use bevy::{
    asset::{AssetPath, LoadState},
    ecs::system::SystemParam,
    prelude::*,
};
use hitroll::{Diagnostic, Diagnostics, Source};

use super::{Rulebook, RulesChanged, SourceFile, files::File};

/// Reads files through the asset server, and notices when they change.
#[derive(SystemParam)]
pub(crate) struct Watcher<'w> {
    server: Option<Res<'w, AssetServer>>,
    assets: Option<Res<'w, Assets<SourceFile>>>,
}

impl Watcher<'_> {
    /// Brings the file's saved text up to date, and returns whether it changed.
    pub fn read(&self, path: &str, file: &mut File) -> bool {
        let read = match self.server.as_deref().zip(self.assets.as_deref()) {
            Some((server, assets)) => poll(path, file, server, assets),
            None if file.saved.is_some() => None,
            None => Some(Err(unreadable(
                path,
                "the app has no asset server; add `AssetPlugin`, or use `Rulebook::set_text`",
            ))),
        };
        let Some(read) = read.filter(|read| file.saved.as_ref() != Some(read)) else { return false };
        if file.saved.replace(read).is_some() {
            file.edited = None;
        }
        true
    }

    fn is_watching(&self) -> bool {
        self.assets.is_some() && self.server.as_ref().is_some_and(|server| server.watching_for_changes())
    }
}

pub(crate) fn follow_files(mut rulebook: ResMut<Rulebook>, watcher: Watcher, mut changes: MessageWriter<RulesChanged>) {
    let book = rulebook.bypass_change_detection();
    book.watching = watcher.is_watching();

    let mut changed = Vec::new();
    for (path, file) in book.files.iter_mut().filter(|(_, file)| file.wanted) {
        if watcher.read(path, file) {
            changed.push(path.clone());
        }
    }
    for path in changed {
        // Errors are kept in their entries, and announced below.
        let _ = book.relink(&path);
    }

    if !book.news.is_empty() {
        for news in rulebook.news.drain(..) {
            if let Some(error) = &news.error {
                error!("the rules `{}` did not load; the last good ones, if any, stay in use\n{error}", news.name);
            }
            changes.write(news);
        }
    }
}

/// What the asset server has for the file, once it has an answer.
fn poll(
    path: &str,
    file: &mut File,
    server: &AssetServer,
    assets: &Assets<SourceFile>,
) -> Option<Result<Source, Diagnostics>> {
    let Some(handle) = &file.handle else {
        match AssetPath::try_parse(path) {
            Ok(parsed) if parsed.is_unapproved() => {
                return Some(Err(unreadable(path, "it is outside the assets folder")));
            }
            Ok(parsed) => file.handle = Some(server.load(parsed.into_owned())),
            Err(error) => return Some(Err(unreadable(path, error))),
        }
        return None;
    };
    match server.load_state(handle) {
        LoadState::Failed(error) => Some(Err(unreadable(path, error))),
        _ => assets.get(handle).map(|asset| asset.0.clone()),
    }
}

fn unreadable(path: &str, cause: impl std::fmt::Display) -> Diagnostics {
    Diagnostic::whole_file(path, format!("cannot read the file: {cause}")).into()
}
