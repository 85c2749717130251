//! Where in a file an edit of the merged rules belongs. This undoes the shorthands that merging expands.

use indexmap::IndexMap;

use super::{Literal, splice::Splicer};
use crate::{
    Names, Path, Source,
    file::tree::{Item, Node},
};

/// New items by their paths in the merged rules. A path has only keys, and none leads through another.
pub(super) type Edits = IndexMap<Path, Literal>;

/// The edits at or below one place in the file.
enum Patch<'a> {
    Set(&'a Literal),
    Within(IndexMap<&'a str, Patch<'a>>),
}

/// The text of `source`, which parses to `root`, with the edits written in.
pub(super) fn apply(source: &Source, root: &Node, edits: &Edits) -> String {
    let mut patch = Patch::Within(IndexMap::new());
    for (path, literal) in edits {
        patch.insert(&written_path(root, path.keys().collect()), literal);
    }
    let mut splicer = Splicer::new(source, root);
    patch.write(root, &mut Vec::new(), &mut splicer);
    splicer.finish()
}

/// A term may be written with its value, in the `terms` section, or as the formula that became `base`.
fn written_path<'a>(root: &Node, path: Vec<&'a str>) -> Vec<&'a str> {
    let ["values", value, "terms", term] = path[..] else { return path };
    let has = |keys: &[&str]| find(root, keys).is_some();
    let is_formula = find(root, &["values", value]).is_some_and(is_bare) || has(&["values", value, "formula"]);
    if has(&["terms", value, term]) {
        vec!["terms", value, term]
    } else if is_formula && term == "base" {
        vec!["values", value, "formula"]
    } else if has(&path) || (has(&path[..3]) && !has(&["terms", value])) {
        path
    } else {
        vec!["terms", value, term]
    }
}

fn find<'a>(node: &'a Node, keys: &[&str]) -> Option<&'a Node> {
    keys.iter().try_fold(node, |node, &key| Some(&node.entries()?.get(key)?.value))
}

fn is_bare(node: &Node) -> bool {
    matches!(node.item, Item::Number(_) | Item::Flag(_) | Item::Text(_))
}

/// The field that a bare entry at `place` stands for, and the tag of its long form.
fn shorthand(place: &[&str]) -> Option<(&'static str, Option<&'static str>)> {
    match place {
        ["parameters", _] => Some(("value", None)),
        ["values", _] => Some(("formula", Some("Formula"))),
        _ => None,
    }
}

/// Whether what stands at `place` has entries in `{ }`, and not fields in `( )`.
fn is_map(place: &[&str]) -> bool {
    match place {
        [] | ["rewind"] => false,
        [_] | ["tables" | "terms", ..] | [_, _, "stats" | "zones" | "terms" | "bands"] => true,
        _ => false,
    }
}

impl<'a> Patch<'a> {
    fn insert(&mut self, keys: &[&'a str], literal: &'a Literal) {
        match (self, keys) {
            (Self::Within(children), [key, rest @ ..]) => {
                children.entry(key).or_insert_with(|| Self::Within(IndexMap::new())).insert(rest, literal);
            }
            (patch, _) => *patch = Self::Set(literal),
        }
    }

    /// Writes this over `node`, which the file has at `place`.
    fn write(&self, node: &Node, place: &mut Vec<&'a str>, splicer: &mut Splicer<'_>) {
        let (Self::Within(children), Some(entries)) = (self, node.entries()) else {
            let mut literal = self.literal(place);
            if let (Some((field, long_form)), Literal::Struct(tag, fields)) = (shorthand(place), &mut literal)
                && matches!(self, Self::Within(_))
                && is_bare(node)
            {
                *tag = long_form.map(str::to_owned);
                if !fields.contains_key(field) {
                    fields.shift_insert(0, field.to_owned(), splicer.read(node));
                }
            }
            return splicer.replace(node, &literal);
        };
        let mut added = Names::new();
        for (&key, child) in children {
            place.push(key);
            match entries.get(key) {
                Some(entry) => child.write(&entry.value, place, splicer),
                None => drop(added.insert(key.to_owned(), child.literal(place))),
            }
            place.pop();
        }
        splicer.add_entries(node, added);
    }

    /// The least that says this, for a `place` where the file has nothing to keep.
    fn literal(&self, place: &mut Vec<&'a str>) -> Literal {
        let children = match self {
            Self::Set(literal) => return (*literal).clone(),
            Self::Within(children) => children,
        };
        let mut entries = Names::new();
        for (&key, child) in children {
            place.push(key);
            entries.insert(key.to_owned(), child.literal(place));
            place.pop();
        }
        match shorthand(place).and_then(|(field, _)| entries.get(field)) {
            Some(bare) if entries.len() == 1 => bare.clone(),
            _ if is_map(place) => Literal::Map(entries),
            _ => Literal::Struct(None, entries),
        }
    }
}
