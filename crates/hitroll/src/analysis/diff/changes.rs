//! What two rule files say differently, once each has been merged with what it extends.

use crate::{
    Expression, RuleSet, Setting,
    file::tree::{Item, Node},
    rules::DESCRIPTIVE,
};

/// Fields that a file may give without naming them.
const IMPLIED: [&str; 3] = ["value", "formula", "terms"];

/// One entry or figure that differs.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The way to it, such as `["ammo", "long", "power"]`.
    pub path: Vec<String>,
    /// What it was; `None` if it is new.
    pub before: Option<String>,
    /// What it is; `None` if it has gone.
    pub after: Option<String>,
}

pub(super) fn between(before: &RuleSet, after: &RuleSet) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(Some(&before.document().root), Some(&after.document().root), &mut Vec::new(), &mut changes);
    changes
}

fn compare(before: Option<&Node>, after: Option<&Node>, path: &mut Vec<String>, changes: &mut Vec<Change>) {
    let [old, new] = [before, after].map(|node| node.and_then(Node::entries));
    // A whole section that is new is still listed entry by entry.
    let is_section = path.len() == 1 && old.or(new).is_some();
    let same_shape = old.and(new).is_some() && before.map(tag) == after.map(tag);
    if !(is_section || same_shape) {
        let [before, after] = [before, after].map(|node| node.map(written));
        if before != after {
            changes.push(Change { path: path.clone(), before, after });
        }
        return;
    }
    let is_struct = matches!(before.or(after).map(|node| &node.item), Some(Item::Struct { .. }));
    let names: indexmap::IndexSet<_> = old.into_iter().chain(new).flat_map(|entries| entries.keys()).collect();
    for name in names.into_iter().filter(|name| !(is_struct && DESCRIPTIVE.contains(&name.as_str()))) {
        let [old, new] = [old, new].map(|entries| entries?.get(name).map(|entry| &entry.value));
        let depth = path.len();
        path.extend((!is_struct || !IMPLIED.contains(&name.as_str())).then(|| name.clone()));
        compare(old, new, path, changes);
        path.truncate(depth);
    }
}

fn tag(node: &Node) -> Option<&str> {
    match &node.item {
        Item::List { tag, .. } | Item::Struct { tag, .. } => tag.as_deref(),
        _ => None,
    }
}

/// An item on one line, without its descriptions.
fn written(node: &Node) -> String {
    let tag = tag(node).unwrap_or("");
    let joined = |parts: Vec<String>| parts.join(", ");
    match &node.item {
        Item::None | Item::Invalid => "None".into(),
        Item::Flag(flag) => flag.to_string(),
        Item::Number(number) => Setting::Number(number + 0.0).to_string(),
        Item::Text(text) | Item::Word(text) => Expression(text.clone()).to_string(),
        Item::List { items, .. } => format!("{tag}[{}]", joined(items.iter().map(written).collect())),
        Item::Map(entries) => {
            let entries = entries.iter().map(|(name, entry)| format!("{name}: {}", written(&entry.value)));
            format!("{{{}}}", joined(entries.collect()))
        }
        Item::Struct { fields, .. } => {
            let fields = fields.iter().filter(|(name, _)| !DESCRIPTIVE.contains(&name.as_str()));
            let fields: Vec<_> = fields.collect();
            if let [(name, only)] = fields[..]
                && IMPLIED.contains(&name.as_str())
            {
                return written(&only.value);
            }
            let fields = fields.iter().map(|(name, entry)| format!("{name}: {}", written(&entry.value)));
            format!("{tag}({})", joined(fields.collect()))
        }
    }
}
