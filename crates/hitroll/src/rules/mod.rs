//! A checked, compiled rule set, and the ways to get one.

mod examples;
mod hash;
mod ids;
mod input;
mod link;
mod lookup;
mod merge;
mod pin;
mod preset;
mod reads;
mod retune;
mod template;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub(crate) use self::{
    hash::DESCRIPTIVE,
    input::is_whole,
    template::{SKILL, check_setting},
};
pub use self::{
    ids::{AmmoId, InjuryId, InputId, MaterialId, MissId, ValueId, ZoneId},
    input::{Allowed, Binding, InputInfo, InputOrigin},
    link::FORMAT_VERSION,
    lookup::ValueInfo,
    template::{Role, Stat},
};
use crate::{
    Diagnostics, Document, Problems, Sheet, Source,
    compile::{Compiled, compile},
    definition::Definition,
    name::StableHash,
};

/// The name of the value that says what a hit does.
pub const DAMAGE: &str = "damage";
/// The last option of the input `zone`, for walls and blasts.
pub const NO_ZONE: &str = "none";

/// The rules of one combat system: checked, compiled and immutable. Cloning is cheap.
///
/// ```
/// use hitroll::{RuleSet, Source};
///
/// let rules = RuleSet::parse(Source::new("flanking.ron", r#"(
///     extends: "fallout_tactics",
///     inputs: {"flanked": Flag(doc: "An ally stands on the far side")},
///     terms: {"hit_chance": {"flanked": "if flanked then 15 else 0"}},
/// )"#))?;
/// let mut sheet = rules.sheet();
/// sheet.set_named("flanked", true)?;
/// assert_eq!(sheet.get_named("hit_chance")?, 65.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct RuleSet(Arc<Rules>);

struct Rules {
    compiled: Compiled,
    hash: u64,
    /// Marks ids as these rules'. Pinning keeps it, since it moves no id.
    tag: u32,
    files: Arc<Files>,
}

/// What the rules were made from.
struct Files {
    sources: Vec<Source>,
    definition: Definition,
    shape: StableHash,
    /// Rules that were retuned are parsed only if someone asks where something is written.
    document: OnceLock<Document>,
}

impl RuleSet {
    /// One of the built-in systems: `fallout_tactics`, `the_west`, `melvor` or `hunt`.
    pub fn preset(name: &str) -> Result<Self, Diagnostics> {
        Self::parse(
            Self::preset_source(name)
                .map_err(|unknown| crate::Diagnostic::whole_file(name, unknown.message()).with_help(unknown.help()))?,
        )
    }

    /// Rules from text, which may extend a preset but not another file.
    pub fn parse(source: Source) -> Result<Self, Diagnostics> {
        Self::link(source, |_| Err("rules given as text can extend only a preset".into()))
    }

    /// Rules from a file, and from the files that it extends.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Diagnostics> {
        Self::link(Source::read(path)?, |path| {
            Source::read(path).map_err(|errors| errors.iter().map(|error| error.message.as_str()).collect())
        })
    }

    /// A preset if `rules` names one, and otherwise the file at that path.
    pub fn open(rules: &str) -> Result<Self, Diagnostics> {
        if link::names_a_preset(rules) && (Self::preset_source(rules).is_ok() || !std::path::Path::new(rules).exists())
        {
            Self::preset(rules)
        } else {
            Self::load(rules)
        }
    }

    /// Rules from `root`, with `fetch` supplying each file that is extended, or the reason why it cannot.
    ///
    /// `fetch` is given the path from `extends`, joined to the folder of the file that says it.
    pub fn link(root: Source, fetch: impl FnMut(&str) -> Result<Source, String>) -> Result<Self, Diagnostics> {
        let (document, added) = link::link(root, fetch)?;
        let ((definition, compiled), document) = document.read_into(|definition: Definition, problems| {
            definition.check(problems);
            let compiled = compile(&definition, &[], problems);
            template::check(&definition, &compiled.slots, problems);
            examples::check_names(&definition, &compiled.slots, problems);
            crate::analysis::check_assertion_names(&definition, &compiled.slots, problems);
            if problems.is_empty() {
                reads::check_overrides(&definition, &compiled, &added, problems);
            }
            (definition, compiled)
        })?;
        let (sources, shape) = (document.sources.clone(), hash::of_shape(&document.root));
        Ok(Self::new(compiled, Files { sources, definition, shape, document: document.into() }))
    }

    fn new(compiled: Compiled, files: Files) -> Self {
        let hash = hash::of(files.shape, &files.definition);
        Self(Arc::new(Rules { compiled, hash, tag: hash as u32, files: Arc::new(files) }))
    }

    /// These rules with other text in their own file. The files that it extends stay as they were read.
    pub fn with_text(&self, text: impl AsRef<str>) -> Result<Self, Diagnostics> {
        Self::link(Source::new(self.name(), text), |path| self.extended(path))
    }

    fn extended(&self, path: &str) -> Result<Source, String> {
        let extended = self.sources()[1..].iter().find(|source| source.name() == path);
        extended.cloned().ok_or_else(|| "these rules were not loaded with it".to_owned())
    }

    /// A sheet with every input at its default.
    pub fn sheet(&self) -> Sheet {
        Sheet::new(self.clone())
    }

    /// The preset's name or the file's path.
    pub fn name(&self) -> &str {
        self.sources()[0].name()
    }

    /// The file, then the file that it extends, and so on.
    pub fn sources(&self) -> &[Source] {
        &self.0.files.sources
    }

    /// What the files say, merged.
    #[inline]
    pub fn definition(&self) -> &Definition {
        &self.0.files.definition
    }

    /// A hash of everything that affects play, the same on every platform. Layout, comments,
    /// descriptions, examples and assertions do not count, nor does the way that the rules are split into files.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.0.hash
    }

    /// Whether `other` is a clone of this very rule set.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Shows problems against the lines of these rules' files. Paths are those of [`Definition`].
    pub fn diagnose(&self, problems: Problems) -> Diagnostics {
        self.document().diagnose(problems)
    }

    pub(crate) fn document(&self) -> &Document {
        self.0.files.document.get_or_init(|| {
            let linked = link::link(self.sources()[0].clone(), |path| self.extended(path));
            linked.map_or_else(|_| Document::blank(self.sources().to_vec()), |(document, _)| document)
        })
    }

    #[inline]
    pub(crate) fn compiled(&self) -> &Compiled {
        &self.0.compiled
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RuleSet({}, {:016x})", self.name(), self.hash())
    }
}
