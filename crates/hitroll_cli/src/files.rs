//! Writes output files whole or not at all, and never over an input.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use hitroll::RuleSet;

use crate::error::{Error, Result};

/// Where one output goes. Make it before the work, so that a bad path is refused at once.
pub struct Destination {
    typed: PathBuf,
    /// With links followed; `None` for standard output.
    real: Option<PathBuf>,
}

impl Destination {
    pub fn new(path: &Path, inputs: &[&RuleSet]) -> Result<Self> {
        let refuse =
            |reason: &dyn std::fmt::Display| Error::refused(format!("cannot write {}: {reason}", path.display()));
        if path == Path::new("-") {
            return Ok(Self { typed: path.to_owned(), real: None });
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(|error| refuse(&format_args!("its folder: {error}")))?;
        let real = path.canonicalize().unwrap_or_else(|_| folder.join(path.file_name().unwrap_or_default()));
        let mut sources = inputs.iter().flat_map(|rules| rules.sources());
        if sources.any(|source| fs::canonicalize(source.name()).is_ok_and(|input| input == real)) {
            Err(refuse(&"it is one of the files being read"))
        } else if real.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            Err(refuse(&"a name that ends in .ron is a rule file's"))
        } else if real.is_dir() {
            Err(refuse(&"it is a folder"))
        } else {
            Ok(Self { typed: path.to_owned(), real: Some(real) })
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.real.is_none()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.real == other.real
    }

    pub fn write(&self, stdout: &mut dyn Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        let Some(path) = &self.real else { return Ok(content(stdout)?) };
        replace(path, content)
            .map_err(|error| Error::refused(format!("cannot write {}: {error}", self.typed.display())))?;
        crate::error::tell(&format_args!("wrote {}", self.typed.display()));
        Ok(())
    }
}

fn replace(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &fs::File| {
        let mut writer = BufWriter::new(file);
        content(&mut writer).and_then(|()| writer.flush())
    };
    let old = fs::metadata(path).ok();
    match &old {
        // A device or a pipe must be written to, not replaced.
        Some(old) if !old.is_file() => return fill(&fs::File::create(path)?),
        Some(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    // Created as any new file is, since a temporary file's own permissions would hide it from the team.
    let draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    fill(draft.as_file())?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
