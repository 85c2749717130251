//! Errors and warnings as people read them: file, line, column, the source line and a suggestion.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::Source;

/// Whether a diagnostic stops a file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be used, or fails its own checks.
    Error,
    /// The file works, but perhaps not as its author meant.
    Warning,
}

/// One thing that is wrong in a file. `Display` shows it under its source line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// The file's name.
    pub file: String,
    /// Counted from 1; 0 when the fault is the whole file's.
    pub line: usize,
    /// In characters, counted from 1; 0 when the fault is the whole file's.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    source_line: String,
    marked: Range<usize>,
}

impl Diagnostic {
    pub(crate) fn new(source: &Source, bytes: Range<usize>, message: impl Into<String>) -> Self {
        // A file on one line would otherwise be copied whole into every error.
        const CONTEXT: usize = 400;
        let text = source.text();
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let shown_end = text.floor_char_boundary(line_end.min(start + CONTEXT));
        let end = text.floor_char_boundary(bytes.end.clamp(start, shown_end));
        let shown = start - line_start <= 10 * CONTEXT;
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            source_line: if shown { text[line_start..shown_end].to_owned() } else { String::new() },
            marked: start - line_start..end - line_start,
            ..Self::whole_file(source.name(), message)
        }
    }

    /// An error that has no line, such as a file that cannot be opened.
    pub fn whole_file(file: &str, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_owned(),
            line: 0,
            column: 0,
            message: message.into(),
            help: None,
            source_line: String::new(),
            marked: 0..0,
        }
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(&self.message);
        let origin = Origin::path(&self.file);
        let mut group = if self.line == 0 {
            title.element(origin)
        } else if self.source_line.is_empty() {
            title.element(origin.line(self.line).char_column(self.column))
        } else {
            let snippet = Snippet::source(&self.source_line).path(&self.file).line_start(self.line);
            title.element(snippet.annotation(AnnotationKind::Primary.span(self.marked.clone())))
        };
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Everything that one pass found wrong, in file order.
#[derive(Clone, PartialEq, Eq, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        if self.len() >= crate::limits::ERRORS {
            write!(f, "\n\nstopped at {} reports; there may be more", self.len())?;
        }
        Ok(())
    }
}

/// `unwrap` and a `main` that returns the error print `Debug`, so it reads like `Display`.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
