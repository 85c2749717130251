//! Writes a file in one step, so that a reader or a crash finds all of the old text or all of the new.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

use crate::{Source, error::debug_as_display, limits};

/// Why a file was not saved. It is as it was, and so are the edits.
#[derive(thiserror::Error)]
pub enum SaveError {
    /// Something else has written the file. Load it, [`rebase`](super::Draft::rebase) and save again.
    #[error("`{0}` has changed since it was loaded, so it was not overwritten")]
    Changed(PathBuf),
    /// A new file was asked for, and there is one already.
    #[error("`{0}` already exists, so it was not overwritten")]
    Exists(PathBuf),
    /// The file is marked read-only, as version control may do until it is checked out.
    #[error("`{0}` is read-only")]
    ReadOnly(PathBuf),
    /// The system refused.
    #[error("cannot save `{0}`: {1}")]
    Io(PathBuf, #[source] io::Error),
}

debug_as_display!(SaveError);

pub(super) fn replace(file: &Path, expected: &str, text: &str) -> Result<(), SaveError> {
    let failed = |error| SaveError::Io(file.to_owned(), error);
    // Renaming over a link would replace the link, and not the file behind it.
    let target = fs::canonicalize(file).map_err(failed)?;
    let permissions = fs::metadata(&target).map_err(failed)?.permissions();
    if permissions.readonly() {
        return Err(SaveError::ReadOnly(file.to_owned()));
    }
    let old = read(&target).map_err(failed)?;
    if !Source::from_bytes("", &old).is_ok_and(|source| source.text() == expected) {
        return Err(SaveError::Changed(file.to_owned()));
    }
    let written = write_beside(&target, &encode_like(&old, text)).map_err(failed)?;
    written.as_file().set_permissions(permissions).map_err(failed)?;
    // Flushing takes long enough for an editor to save in the meantime.
    if read(&target).map_err(failed)? != old {
        return Err(SaveError::Changed(file.to_owned()));
    }
    written.persist(&target).map(drop).map_err(|error| failed(error.error))
}

pub(super) fn create(file: &Path, text: &str) -> Result<(), SaveError> {
    let failed = |error| SaveError::Io(file.to_owned(), error);
    fs::create_dir_all(folder(file)).map_err(failed)?;
    let written = write_beside(file, text.as_bytes()).map_err(failed)?;
    written.persist_noclobber(file).map(drop).map_err(|error| match error.error.kind() {
        io::ErrorKind::AlreadyExists => SaveError::Exists(file.to_owned()),
        _ => failed(error.error),
    })
}

fn read(file: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename is atomic only within one file system, so the new text waits in the same folder.
fn write_beside(file: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Made with the usual permissions, where a temporary file's would shut other users out.
    let mut written = tempfile::Builder::new().make_in(folder(file), |path| File::create_new(path))?;
    written.write_all(bytes)?;
    written.as_file().sync_all()?;
    Ok(written)
}

/// `text` with the byte order mark of `old`, and in the encoding that the mark stands for.
fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(old).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    // `encoding_rs` reads UTF-16 but does not write it.
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.as_bytes());
    }
    bytes
}
