//! Lays a file over the one that it extends. Entries and fields merge by name, at any depth;
//! everything else is replaced.

use crate::{
    Names, Path, UnknownName,
    file::{
        Fault,
        tree::{Entry, Item, Node},
    },
    limits, path,
};

/// The word that takes an inherited entry away.
const REMOVE: &str = "Remove";

pub(super) struct Merger<'a> {
    pub faults: &'a mut Vec<Fault>,
    /// The entries that a file put in a section which it inherited.
    pub added: Vec<Path>,
}

impl Merger<'_> {
    pub fn extend(&mut self, base: &mut Node, mut layer: Node) {
        expand_shorthand(&mut layer, "parameters", None, "value");
        expand_shorthand(&mut layer, "values", Some("Formula"), "formula");
        for (section, entry) in layer.entries().into_iter().flatten() {
            let inherited = base.entries().and_then(|sections| sections.get(section)?.value.entries());
            let names = entry.value.entries().into_iter().flat_map(|entries| entries.keys());
            let new = names.filter(|name| inherited.is_some_and(|inherited| !inherited.contains_key(*name)));
            self.added.extend(new.map(|name| path![section, name]));
        }
        // What a base's examples and assertions expect is just what a file changes.
        for section in ["examples", "assertions"] {
            base.entries_mut().map(|sections| sections.shift_remove(section));
        }
        let terms = layer.entries_mut().and_then(|sections| sections.shift_remove("terms"));
        self.merge(base, layer);
        if let Some(terms) = terms {
            self.add_terms(base, terms.value);
        }
    }

    fn merge(&mut self, base: &mut Node, over: Node) {
        let (entries, tag) = match over.item {
            Item::Map(entries) => (entries, Err(())),
            Item::Struct { tag, fields } => (fields, Ok(tag)),
            item => return *base = Node { span: over.span, item },
        };
        base.span = over.span;
        match (&base.item, tag) {
            (Item::Map(_), Err(())) | (Item::Struct { .. }, Ok(None)) => {}
            (Item::Struct { tag: inherited, .. }, Ok(tag)) if *inherited == tag => {}
            (_, Ok(tag)) => base.item = Item::Struct { tag, fields: Box::default() },
            (_, Err(())) => base.item = Item::Map(Box::default()),
        }
        if let Some(merged) = base.entries_mut() {
            self.merge_entries(merged, *entries);
        }
    }

    fn merge_entries(&mut self, merged: &mut Names<Entry>, over: Names<Entry>) {
        for (name, Entry { key, value }) in over {
            if is_remove(&value) && !merged.contains_key(&name) {
                self.report(|| {
                    let unknown = UnknownName::new("entry", &name, merged.keys().map(String::as_str));
                    Fault::new(key, format!("there is no inherited `{name}` to remove")).help(unknown.help())
                });
                continue;
            }
            let entry = merged.entry(name).or_insert(Entry { key, value: Node { span: key, item: Item::None } });
            entry.key = key;
            self.merge(&mut entry.value, value);
        }
        merged.retain(|_, entry| !is_remove(&entry.value));
    }

    /// Applies the `terms` section. A plain formula that is given terms becomes their sum, as the term `base`.
    fn add_terms(&mut self, root: &mut Node, terms: Node) {
        let found = terms.describe();
        let Item::Map(by_value) = terms.item else {
            let fault = Fault::new(terms.span, format!("expected entries in {{ }}, found {found}"));
            return self.report(|| fault.help("as in terms: {\"hit_chance\": {\"flanked\": 15}}"));
        };
        let mut none = Names::new();
        let values = root.get_mut("values").and_then(Node::entries_mut).unwrap_or(&mut none);
        for (name, added) in *by_value {
            let Some(value) = values.get_mut(&name).map(|entry| &mut entry.value) else {
                self.report(|| {
                    Fault::unknown(added.key, &UnknownName::new("value", &name, values.keys().map(String::as_str)))
                });
                continue;
            };
            if let Item::Struct { tag, fields } = &mut value.item
                && let Some(formula) = fields.shift_remove("formula")
            {
                *tag = Some("Sum".into());
                let (key, span) = (formula.key, formula.value.span);
                let item = Item::Map(Box::new([("base".to_owned(), formula)].into()));
                fields.insert("terms".into(), Entry { key, value: Node { span, item } });
            }
            if let Some(fields) = value.entries_mut() {
                self.merge_entries(fields, [("terms".to_owned(), added)].into());
            }
        }
    }

    fn report(&mut self, fault: impl FnOnce() -> Fault) {
        if self.faults.len() < limits::ERRORS {
            self.faults.push(fault());
        }
    }
}

fn is_remove(node: &Node) -> bool {
    matches!(&node.item, Item::Word(word) if word == REMOVE)
}

/// Writes each bare entry of `section` out as a struct, so that it merges with one and keeps its other fields.
fn expand_shorthand(layer: &mut Node, section: &str, tag: Option<&str>, field: &str) {
    for entry in layer.get_mut(section).and_then(Node::entries_mut).into_iter().flat_map(|entries| entries.values_mut())
    {
        if !is_remove(&entry.value) && !matches!(entry.value.item, Item::Struct { .. } | Item::Invalid) {
            let fields = Box::new([(field.to_owned(), entry.clone())].into());
            entry.value.item = Item::Struct { tag: tag.map(str::to_owned), fields };
        }
    }
}
