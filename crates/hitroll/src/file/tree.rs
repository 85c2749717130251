//! A parsed file, in which every item remembers where it was written.

use std::ops::Range;

use super::Step;
use crate::Names;

/// Bytes of one of a document's sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(file: usize, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start, end: bytes.end }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    None,
    Flag(bool),
    Number(f64),
    Text(String),
    /// A bare word such as `Nearest`.
    Word(String),
    /// `[a, b]`, `(a, b)` or `Tag(a, b)`.
    List {
        tag: Option<String>,
        items: Vec<Node>,
    },
    /// `{"key": a}`, with its keys in lower case.
    Map(Box<Names<Entry>>),
    /// `(field: a)` or `Tag(field: a)`.
    Struct {
        tag: Option<String>,
        fields: Box<Names<Entry>>,
    },
    /// Its error has been reported, and reading goes on without it.
    Invalid,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Span,
    pub value: Node,
}

impl Node {
    pub fn is_invalid(&self) -> bool {
        matches!(self.item, Item::Invalid)
    }

    pub fn entries(&self) -> Option<&Names<Entry>> {
        match &self.item {
            Item::Map(entries) | Item::Struct { fields: entries, .. } => Some(entries),
            _ => None,
        }
    }

    pub fn entries_mut(&mut self) -> Option<&mut Names<Entry>> {
        match &mut self.item {
            Item::Map(entries) | Item::Struct { fields: entries, .. } => Some(entries),
            _ => None,
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        Some(&mut self.entries_mut()?.get_mut(key)?.value)
    }

    /// Takes one step, to an item and its key. Positions count only the items that were read.
    pub fn step(&self, step: &Step) -> Option<(&Node, Span)> {
        match (step, &self.item) {
            (Step::Index(index), Item::List { items, .. }) => {
                items.iter().filter(|item| !item.is_invalid()).nth(*index).map(|item| (item, item.span))
            }
            (Step::Key(key), _) => self.entries()?.get(key).map(|entry| (&entry.value, entry.key)),
            _ => None,
        }
    }

    /// The item at a position among this one's items or entries, invalid ones included.
    pub fn child_mut(&mut self, position: usize) -> Option<&mut Node> {
        match &mut self.item {
            Item::List { items, .. } => items.get_mut(position),
            Item::Map(entries) | Item::Struct { fields: entries, .. } => {
                entries.get_index_mut(position).map(|(_, entry)| &mut entry.value)
            }
            _ => None,
        }
    }

    pub fn children(&self) -> impl Iterator<Item = &Node> {
        let items = match &self.item {
            Item::List { items, .. } => items.as_slice(),
            _ => &[],
        };
        items.iter().chain(self.entries().into_iter().flat_map(|entries| entries.values().map(|entry| &entry.value)))
    }

    /// Collects the keys of the entries that could not be read, at any depth.
    pub fn invalid_keys<'a>(&'a self, keys: &mut Vec<&'a str>) {
        let entries = self.entries().into_iter().flatten();
        keys.extend(entries.filter(|(_, entry)| entry.value.is_invalid()).map(|(key, _)| key.as_str()));
        self.children().for_each(|child| child.invalid_keys(keys));
    }

    /// What this item is, for an error that says what was found instead.
    pub fn describe(&self) -> String {
        match &self.item {
            Item::None => "`None`".into(),
            Item::Flag(flag) => format!("`{flag}`"),
            Item::Number(number) => format!("the number {}", crate::Setting::Number(*number)),
            Item::Text(_) => "text in quotes".into(),
            Item::Word(word) => format!("the bare word `{word}`"),
            Item::List { tag: Some(tag), .. } | Item::Struct { tag: Some(tag), .. } => format!("`{tag}(...)`"),
            Item::List { .. } => "a list".into(),
            Item::Map(_) => "entries in { }".into(),
            Item::Struct { .. } => "fields in ( )".into(),
            Item::Invalid => "an error".into(),
        }
    }
}
