//! A parsed file that can be read into a type, and can show where any part of that type came from.

use serde::de::DeserializeOwned;

use super::{
    Diagnostics, Fault, Path, Problem, Problems, Source, de,
    parse::parse,
    problem::Mark,
    source::refuse_oversized,
    tree::{Item, Node, Span},
};
use crate::name::fold;

/// A parsed RON file. Any serde type read from it gets the errors that rule files get.
///
/// ```
/// use hitroll::{Document, Problems, Source, path};
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Level {
///     width: f32,
/// }
///
/// let document = Document::parse(Source::new("level.ron", "(widht: -4)"))?;
/// let check = |level: &Level, problems: &mut Problems| problems.within(path!["width"], level.width, 1.0..=64.0);
/// let errors = document.read(check).unwrap_err();
/// assert_eq!(errors[0].help.as_deref(), Some("did you mean `width`?"));
/// assert_eq!(errors[1].message, "`width` must be from 1 to 64, not -4");
/// assert_eq!((errors[1].line, errors[1].column), (1, 9));
/// # Ok::<(), hitroll::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    /// A rule file is followed by the files that it extends, and `root` is all of them merged.
    pub(crate) sources: Vec<Source>,
    pub(crate) root: Node,
    /// Errors that did not stop parsing. They come out with those of reading.
    pub(crate) faults: Vec<Fault>,
}

impl Document {
    /// Parses a file. Errors that leave its structure clear are kept for [`read`](Self::read) to report.
    pub fn parse(source: Source) -> Result<Self, Diagnostics> {
        let (mut sources, mut faults) = (Vec::new(), Vec::new());
        let root = Self::parse_next(source, &mut sources, &mut faults)?;
        Ok(Self { sources, root, faults })
    }

    /// A document with nothing in it.
    pub(crate) fn blank(sources: Vec<Source>) -> Self {
        let root = Node { span: Span::new(0, 0..0), item: Item::Struct { tag: None, fields: Box::default() } };
        Self { sources, root, faults: Vec::new() }
    }

    /// Parses one more of a document's files.
    pub(crate) fn parse_next(
        source: Source,
        sources: &mut Vec<Source>,
        faults: &mut Vec<Fault>,
    ) -> Result<Node, Diagnostics> {
        refuse_oversized(source.name(), source.text().len())?;
        let root = parse(source.text(), sources.len(), faults);
        sources.push(source);
        root.ok_or_else(|| Fault::report(faults.clone(), sources))
    }

    /// Reads the file as a `T`, runs `check` on as much of it as could be read, and reports every
    /// error of both together.
    pub fn read<T: DeserializeOwned>(&self, check: impl FnOnce(&T, &mut Problems)) -> Result<T, Diagnostics> {
        let checked = self.clone().read_into(|value, problems| {
            check(&value, problems);
            value
        });
        checked.map(|(value, _)| value)
    }

    /// Reads a `T` and builds something from it.
    pub(crate) fn read_into<T: DeserializeOwned, U>(
        mut self,
        build: impl FnOnce(T, &mut Problems) -> U,
    ) -> Result<(U, Self), Diagnostics> {
        let mut problems = Problems::default();
        let built = de::read(&mut self.root, &mut self.faults).map(|value| build(value, &mut problems));
        match built {
            Some(built) if self.faults.is_empty() && problems.is_empty() => Ok((built, self)),
            _ => Err(self.diagnose(problems)),
        }
    }

    /// Gives each problem its file, line and column.
    pub fn diagnose(&self, problems: Problems) -> Diagnostics {
        let mut unread = Vec::new();
        self.root.invalid_keys(&mut unread);
        let located = problems.0.into_iter().filter_map(|problem| {
            let echo = problem.missing.as_ref().is_some_and(|name| unread.contains(&&*fold(name)));
            let span = self.mark(&problem).filter(|_| !echo)?;
            Some(Fault { span, severity: problem.severity, message: problem.message, help: problem.help })
        });
        Fault::report(self.faults.iter().cloned().chain(located).collect(), &self.sources)
    }

    /// The item at `path` and its key, or the deepest item on the way there.
    pub(crate) fn nearest(&self, path: &Path) -> (&Node, Span) {
        let mut found = (&self.root, self.root.span);
        for step in &path.0 {
            match found.0.step(step) {
                Some(next) => found = next,
                None => break,
            }
        }
        found
    }

    /// Where to show a problem, unless it only follows from a part that could not be read.
    fn mark(&self, problem: &Problem) -> Option<Span> {
        let (node, key) = self.nearest(&problem.path);
        if node.is_invalid() || node.children().any(Node::is_invalid) {
            return None;
        }
        Some(match (&problem.mark, &node.item) {
            (Mark::Key, _) => key,
            (Mark::Within(bytes), Item::Text(text)) => {
                let written = self.sources[node.span.file].text().get(node.span.bytes()).unwrap_or_default();
                // With escapes in it, the text is not as it was written, and all of it is marked.
                let quote = written.find('"').map_or(0, |at| at + 1);
                let start = node.span.start + quote;
                let exact = Span::new(node.span.file, start + bytes.start..start + bytes.end);
                if written[quote..].starts_with(text.as_str()) { exact } else { node.span }
            }
            _ => node.span,
        })
    }
}
