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
mod template;

use std::{fmt, sync::Arc};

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
    file: Arc<(Definition, Document)>,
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
        let hash = hash::of(&document.root);
        Ok(Self(Arc::new(Rules { compiled, hash, tag: hash as u32, file: Arc::new((definition, document)) })))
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
        &self.0.file.1.sources
    }

    /// What the files say, merged.
    #[inline]
    pub fn definition(&self) -> &Definition {
        &self.0.file.0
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
        self.0.file.1.diagnose(problems)
    }

    pub(crate) fn document(&self) -> &Document {
        &self.0.file.1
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
