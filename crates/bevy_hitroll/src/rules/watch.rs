//! Brings files from the asset server to the rulebook.

use std::time::Duration;

use bevy::{
    asset::{AssetPath, AssetServerMode, LoadState},
    ecs::system::SystemParam,
    prelude::*,
    tasks::IoTaskPool,
};
use hitroll::{Diagnostic, Diagnostics, Source};

use super::{Rulebook, RulesChanged, SourceFile, files::File};

/// How often watched files are read again, in case the watcher let a save go by.
const RECHECK: Duration = Duration::from_secs(1);

/// Reads files through the asset server, and notices when they change.
#[derive(SystemParam)]
pub(crate) struct Watcher<'w, 's> {
    server: Option<Res<'w, AssetServer>>,
    assets: Option<Res<'w, Assets<SourceFile>>>,
    time: Res<'w, Time<Real>>,
    checked_at: Local<'s, Duration>,
}

impl Watcher<'_, '_> {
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

    /// Has the files read again, if that is due.
    pub fn recheck<'a>(&mut self, files: impl Iterator<Item = &'a File>) {
        let due = self.is_watching() && self.time.elapsed().abs_diff(*self.checked_at) >= RECHECK;
        if let Some(server) = self.server.as_deref().filter(|_| due) {
            *self.checked_at = self.time.elapsed();
            files.for_each(|file| recheck(file, server));
        }
    }

    fn is_watching(&self) -> bool {
        self.assets.is_some() && self.server.as_ref().is_some_and(|server| server.watching_for_changes())
    }
}

pub(crate) fn follow_files(
    mut rulebook: ResMut<Rulebook>,
    mut watcher: Watcher,
    mut changes: MessageWriter<RulesChanged>,
) {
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

    watcher.recheck(book.files.values());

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
