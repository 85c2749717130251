//! The text of each file that some rule set is made of.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hitroll::{Diagnostics, Source};

use super::SourceFile;

/// By path, as `extends` spells it once joined and normalised.
pub(super) type Files = BTreeMap<String, File>;

#[derive(Default)]
pub(crate) struct File {
    /// What the asset server last read. `None` until it has answered.
    pub saved: Option<Result<Source, Diagnostics>>,
    /// Text that stands in for the saved text.
    pub edited: Option<Source>,
    /// Whether some rule set needs the saved text, which one made from a string does not.
    pub wanted: bool,
    pub handle: Option<Handle<SourceFile>>,
}

impl File {
    /// The text in use, or `None` while it is on its way.
    pub fn text(&mut self) -> Option<Result<Source, Diagnostics>> {
        self.wanted |= self.edited.is_none();
        self.edited.clone().map(Ok).or_else(|| self.saved.clone())
    }
}
