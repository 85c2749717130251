//! Follows editors that save by renaming a new file over the old one, which the asset server ignores.

use std::time::Duration;

use bevy::{
    asset::{AssetLoadFailedEvent, AssetPath, AssetServerMode},
    platform::collections::HashSet,
    prelude::*,
    tasks::IoTaskPool,
};

use super::SourceFile;

const INTERVAL: Duration = Duration::from_secs(1);

/// Reads every [`SourceFile`] again from time to time, whoever loaded it.
pub(super) fn recheck_files(
    server: Res<AssetServer>,
    files: Res<Assets<SourceFile>>,
    time: Res<Time<Real>>,
    mut failures: MessageReader<AssetLoadFailedEvent<SourceFile>>,
    mut failed: Local<HashSet<AssetId<SourceFile>>>,
    mut checked_at: Local<Duration>,
) {
    if !server.watching_for_changes() {
        return;
    }
    failed.extend(failures.read().map(|failure| failure.id));
    if time.elapsed().abs_diff(*checked_at) < INTERVAL {
        return;
    }
    *checked_at = time.elapsed();
    failed.retain(|&id| server.load_state(id).is_failed());
    let loaded = files.iter().filter(|(id, _)| !failed.contains(id)).map(|(id, file)| (id, Some(file)));
    for (id, known) in loaded.chain(failed.iter().map(|&id| (id, None))) {
        if let Some(path) = server.get_path(id) {
            IoTaskPool::get().spawn(reload_if_changed(server.clone(), path.into_owned(), known.cloned())).detach();
        }
    }
}

async fn reload_if_changed(server: AssetServer, path: AssetPath<'static>, known: Option<SourceFile>) -> Option<()> {
    let source = server.get_source(path.source()).ok()?;
    let files = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader().ok()?,
    };
    let mut reader = files.read(path.path()).await.ok()?;
    let now = SourceFile::read(&path.to_string(), &mut *reader).await.ok()?;
    (Some(now) != known).then(|| server.reload(&path))
}
