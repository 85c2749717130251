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

    /// The rules with `edits`. `near` is other edits and their rules, from which there may be a short cut.
    pub fn link(&self, edits: &Edits, (near_edits, near): (&Edits, &RuleSet)) -> Result<RuleSet, Diagnostics> {
        if edits.is_empty() {
            return Ok(self.rules.clone());
        }
        let text = patch::apply(&self.rules.sources()[0], &self.root, edits);
        let retuned = sole_retuning(near_edits, edits).and_then(|(name, value)| near.retuned(name, value, &text));
        retuned.map_or_else(|| self.rules.with_text(text), Ok)
    }
}

/// The parameter and its new value, if nothing else is different in `after`.
fn sole_retuning<'a>(before: &Edits, after: &'a Edits) -> Option<(&'a str, f64)> {
    let mut made = after.iter().filter(|&(path, literal)| before.get(path) != Some(literal));
    let (Some((path, &Literal::Number(value))), None) = (made.next(), made.next()) else { return None };
    let ["parameters", name, "value"] = path.keys().collect::<Vec<_>>()[..] else { return None };
    // The order of edits is the order of the entries that they add.
    let others = |edited: &&Path| *edited != path;
    before.keys().filter(others).eq(after.keys().filter(others)).then_some((name, value))
}

impl RuleSet {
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
