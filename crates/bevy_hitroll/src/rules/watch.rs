//! Brings files from the asset server to the rulebook.

use std::time::Duration;

use bevy::{
    asset::{AssetPath, AssetServerMode, LoadState},
    prelude::*,
    tasks::IoTaskPool,
};
use hitroll::{Diagnostic, Diagnostics, Source};

use super::{Rulebook, RulesChanged, SourceFile, files::File};

/// How often watched files are read again, in case the watcher let a save go by.
const RECHECK: Duration = Duration::from_secs(1);

pub(crate) fn follow_files(
    mut rulebook: ResMut<Rulebook>,
    server: Option<Res<AssetServer>>,
    assets: Option<Res<Assets<SourceFile>>>,
    time: Res<Time<Real>>,
    mut checked_at: Local<Duration>,
    mut changes: MessageWriter<RulesChanged>,
) {
    let book = rulebook.bypass_change_detection();
    let loader = server.as_deref().zip(assets.as_deref());
    book.watching = loader.is_some_and(|(server, _)| server.watching_for_changes());

    let mut changed = Vec::new();
    for (path, file) in book.files.iter_mut().filter(|(_, file)| file.wanted) {
        let read = match loader {
            Some((server, assets)) => poll(path, file, server, assets),
            None if file.saved.is_some() => None,
            None => Some(Err(unreadable(
                path,
                "the app has no asset server; add `AssetPlugin`, or use `Rulebook::set_text`",
            ))),
        };
        if let Some(read) = read.filter(|read| file.saved.as_ref() != Some(read)) {
            if file.saved.replace(read).is_some() {
                file.edited = None;
            }
            changed.push(path.clone());
        }
    }
    for path in changed {
        // Errors are kept in their entries, and announced below.
        let _ = book.relink(&path);
    }

    if let Some((server, _)) = loader.filter(|_| book.watching && time.elapsed().abs_diff(*checked_at) >= RECHECK) {
        *checked_at = time.elapsed();
        for file in book.files.values() {
            recheck(file, server);
        }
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

/// Reloads the file if its text is no longer what was loaded.
///
/// Many editors save by renaming a new file over the old one, and the asset server ignores a rename.
fn recheck(file: &File, server: &AssetServer) {
    let (Some(path), Some(known)) = (file.handle.as_ref().and_then(Handle::path).cloned(), file.saved.clone()) else {
        return;
    };
    let server = server.clone();
    let compare = async move {
        let source = server.get_source(path.source()).ok()?;
        let files = match server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().ok()?,
        };
        let mut reader = files.read(path.path()).await.ok()?;
        let now = SourceFile::read(&path.to_string(), &mut *reader).await.ok()?;
        (now.0 != known).then(|| server.reload(&path))
    };
    IoTaskPool::get().spawn(compare).detach();
}
