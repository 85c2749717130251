//! Text files as assets.

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
};
use hitroll::{Diagnostics, Source, limits};

use super::recheck::recheck_files;

/// A decoded text file: rules, a scene, or a level of the game's own.
///
/// It loads whatever it holds. Bevy registers an asset's dependencies only once it has loaded, and
/// recurses without end on a cycle of them, so files are parsed and linked afterwards, by a system.
///
/// Where the asset server watches for changes, it also follows an editor that saves by renaming.
#[derive(Asset, TypePath, Clone, Debug, PartialEq)]
pub struct SourceFile(pub(super) Result<Source, Diagnostics>);

impl SourceFile {
    /// The text, or why the bytes are not text.
    pub fn source(&self) -> Result<&Source, &Diagnostics> {
        self.0.as_ref()
    }

    pub(super) async fn read(name: &str, reader: &mut dyn Reader) -> std::io::Result<Self> {
        let mut bytes = Vec::new();
        AsyncReadExt::read_to_end(&mut reader.take(limits::FILE_BYTES as u64 + 1), &mut bytes).await?;
        Ok(Self(Source::from_bytes(name, &bytes)))
    }
}

#[derive(TypePath)]
struct SourceFileLoader;

impl AssetLoader for SourceFileLoader {
    type Asset = SourceFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<SourceFile> {
        SourceFile::read(&context.path().to_string(), reader).await
    }

    // A typed load finds the loader by its asset, whatever the extension; plain `ron` is left to the game.
    fn extensions(&self) -> &[&str] {
        &["rules.ron"]
    }
}

/// Does nothing where there is no asset server, as under `MinimalPlugins`, or on a second call.
pub(crate) fn register_loader(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<SourceFile>>() {
        app.init_asset::<SourceFile>().register_asset_loader(SourceFileLoader).add_systems(Last, recheck_files);
    }
}
