//! A file's name and text.

use std::{io::Read, path::Path, sync::Arc};

use super::{Diagnostic, Diagnostics};
use crate::limits;

/// A file's name and text. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

impl Source {
    /// Names some text. Errors show the name, and `extends` is relative to it.
    pub fn new(name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        // `include_str!` and `read_to_string` leave the byte order mark in.
        Self { name: name.as_ref().into(), text: text.strip_prefix('\u{feff}').unwrap_or(text).into() }
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark.
    pub fn from_bytes(name: impl AsRef<str>, bytes: &[u8]) -> Result<Self, Diagnostics> {
        refuse_oversized(name.as_ref(), bytes.len())?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        let unreadable = source.text.char_indices().find(|&(_, c)| c == '\0' || (malformed && c == '\u{fffd}'));
        match unreadable {
            None => Ok(source),
            Some((at, c)) => Err(Diagnostic::new(&source, at..at + c.len_utf8(), "this is not UTF-8 text")
                .with_help("save the file as UTF-8")
                .into()),
        }
    }

    /// Reads a file, without loading more of it than the size limit.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let name = path.as_ref().to_string_lossy();
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::whole_file(&name, format!("cannot read the file: {error}")))?;
        Self::from_bytes(name, &bytes)
    }

    /// The file's path, or a preset's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }
}

pub(super) fn refuse_oversized(name: &str, bytes: usize) -> Result<(), Diagnostics> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let message = format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
    Err(Diagnostic::whole_file(name, message).into())
}
