//! The text that a draft's edits are written into.

use super::{
    Literal,
    patch::{self, Edits},
};
use crate::{Diagnostics, Document, Path, RuleSet, Source, file::tree::Node};

/// Rules, with their own file parsed apart from those that it extends.
#[derive(Clone, Debug)]
pub(super) struct Base {
    pub rules: RuleSet,
    root: Node,
}

impl Base {
    /// A preset has no file of its own, so it gets one that only extends it.
    pub fn new(mut rules: RuleSet) -> Result<Self, Diagnostics> {
        if RuleSet::preset_source(rules.name()).is_ok_and(|preset| preset == rules.sources()[0]) {
            let name = rules.name();
            rules = RuleSet::parse(Source::new(name, format!("(\n    extends: \"{name}\",\n)\n")))?;
        }
        Ok(Self { root: Document::parse(rules.sources()[0].clone())?.root, rules })
    }

    pub fn link(&self, edits: &Edits) -> Result<RuleSet, Diagnostics> {
        if edits.is_empty() {
            return Ok(self.rules.clone());
        }
        let own = &self.rules.sources()[0];
        self.rules.with_text(patch::apply(own, &self.root, edits))
    }
}

impl RuleSet {
    /// These rules with other text in their own file. The files that it extends stay as they were read.
    pub fn with_text(&self, text: impl AsRef<str>) -> Result<Self, Diagnostics> {
        Self::link(Source::new(self.name(), text), |path| {
            let extended = self.sources()[1..].iter().find(|source| source.name() == path);
            extended.cloned().ok_or_else(|| "these rules were not loaded with it".to_owned())
        })
    }

    /// The file and line that give the item at `path`. A default has none.
    pub fn origin(&self, path: &Path) -> Option<(&str, usize)> {
        let span = node_at(self, path)?.span;
        let source = &self.sources()[span.file];
        Some((source.name(), source.text()[..span.start].matches('\n').count() + 1))
    }
}

pub(super) fn node_at<'a>(rules: &'a RuleSet, path: &Path) -> Option<&'a Node> {
    path.0.iter().try_fold(&rules.document().root, |node, step| Some(node.step(step)?.0))
}

/// What the files say at `path`, once merged.
pub(super) fn literal_at(rules: &RuleSet, path: &Path) -> Option<Literal> {
    node_at(rules, path).map(|node| Literal::of(node, rules.sources()))
}
