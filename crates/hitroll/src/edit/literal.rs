//! An item of a file, apart from where and how it was written.

use std::fmt;

use crate::{
    Curve, Names, Setting, Source, Step,
    file::tree::{Item, Node},
};

/// Anything that can stand at a path in a file. `Display` writes it as RON, on one line.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// `None`, which turns an optional figure off.
    None,
    /// `true` or `false`.
    Flag(bool),
    /// A number.
    Number(f64),
    /// Text in quotes, such as a formula or a name. Its lines end in `\n`, whatever the file's do.
    Text(String),
    /// A bare word such as `Nearest` or `Remove`.
    Word(String),
    /// `[a, b]`.
    List(Vec<Literal>),
    /// `(a, b)`, with the word before it if there is one.
    Tuple(Option<String>, Vec<Literal>),
    /// `{"key": a}`.
    Map(Names<Literal>),
    /// `(field: a)`, with the word before it if there is one.
    Struct(Option<String>, Names<Literal>),
}

impl Literal {
    /// `(field: a, ...)`.
    pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, Literal)>) -> Self {
        Self::Struct(None, fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    pub(super) fn of(node: &Node, sources: &[Source]) -> Self {
        let items = || node.children().map(|child| Self::of(child, sources)).collect();
        let entries = || {
            let entries = node.entries().into_iter().flatten();
            entries.map(|(name, entry)| (name.clone(), Self::of(&entry.value, sources))).collect()
        };
        match &node.item {
            Item::None | Item::Invalid => Self::None,
            Item::Flag(flag) => Self::Flag(*flag),
            Item::Number(number) => Self::Number(*number),
            Item::Text(text) => text.as_str().into(),
            Item::Word(word) => Self::Word(word.clone()),
            Item::List { .. } if sources[node.span.file].text()[node.span.start..].starts_with('[') => {
                Self::List(items())
            }
            Item::List { tag, .. } => Self::Tuple(tag.clone(), items()),
            Item::Map(_) => Self::Map(entries()),
            Item::Struct { tag, .. } => Self::Struct(tag.clone(), entries()),
        }
    }

    /// The part of this that `steps` lead to. A last step may add a field or an entry.
    pub(super) fn part_mut(&mut self, steps: &[Step]) -> Option<&mut Self> {
        let Some((step, rest)) = steps.split_first() else { return Some(self) };
        let next = match (self, step) {
            (Self::List(items) | Self::Tuple(_, items), Step::Index(index)) => items.get_mut(*index)?,
            (Self::Map(entries) | Self::Struct(_, entries), Step::Key(key)) => {
                entries.entry(key.clone()).or_insert(Self::None)
            }
            _ => return None,
        };
        next.part_mut(rest)
    }

    /// Each field or entry as it is written, with its name.
    pub(super) fn written_entries(&self) -> Vec<String> {
        match self {
            Self::Map(entries) => entries.iter().map(|(key, value)| format!("{}: {value}", quoted(key))).collect(),
            Self::Struct(_, fields) => fields.iter().map(|(name, value)| format!("{name}: {value}")).collect(),
            Self::List(items) | Self::Tuple(_, items) => items.iter().map(Self::to_string).collect(),
            _ => Vec::new(),
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\0', "\\0"))
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inside = || self.written_entries().join(", ");
        match self {
            Self::None => f.write_str("None"),
            Self::Flag(flag) => flag.fmt(f),
            // Adding 0 turns -0 into 0.
            Self::Number(number) => Setting::Number(number + 0.0).fmt(f),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Word(word) => f.write_str(word),
            Self::List(_) => write!(f, "[{}]", inside()),
            Self::Map(_) => write!(f, "{{{}}}", inside()),
            Self::Tuple(tag, _) | Self::Struct(tag, _) => write!(f, "{}({})", tag.as_deref().unwrap_or(""), inside()),
        }
    }
}

impl From<f64> for Literal {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Literal {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::Text(text.replace("\r\n", "\n"))
    }
}

impl From<&[f64]> for Literal {
    fn from(numbers: &[f64]) -> Self {
        Self::List(numbers.iter().copied().map(Self::Number).collect())
    }
}

impl From<&Curve> for Literal {
    fn from(curve: &Curve) -> Self {
        Self::List(curve.points.iter().map(|&(x, y)| Self::Tuple(None, vec![x.into(), y.into()])).collect())
    }
}

impl From<&Setting> for Literal {
    fn from(setting: &Setting) -> Self {
        match setting {
            Setting::Number(number) => Self::Number(*number),
            Setting::Flag(flag) => Self::Flag(*flag),
            Setting::Choice(option) => option.as_str().into(),
        }
    }
}
