//! Why a pass stopped, and how to mend the tree for the next.

use std::fmt;

use serde::de;

use crate::{UnknownName, file::tree::Span};

#[derive(Debug)]
pub(super) struct Stop(pub Box<Details>);

#[derive(Debug, Default)]
pub(super) struct Details {
    pub message: String,
    pub help: Option<String>,
    pub span: Option<Span>,
    /// Positions from the item to drop, up to the root.
    pub way: Vec<usize>,
    /// Instead of dropping the item, give it this key.
    pub rename: Option<String>,
    pub missing_field: Option<&'static str>,
    /// Only follows from an error that has been reported.
    pub echo: bool,
}

impl Stop {
    pub fn new(message: impl Into<String>, help: Option<String>) -> Self {
        Self(Box::new(Details { message: message.into(), help, ..Details::default() }))
    }

    pub fn unknown(kind: &'static str, name: &str, known: &[&str]) -> Self {
        let unknown = UnknownName::new(kind, name, known.iter().copied());
        Self::new(unknown.message(), Some(unknown.help()))
    }

    pub fn echo() -> Self {
        Self(Box::new(Details { echo: true, ..Details::default() }))
    }

    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn inside(mut self, position: usize) -> Self {
        self.0.way.push(position);
        self
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Stop {}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string(), None)
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown("word", variant, expected)
    }

    fn missing_field(field: &'static str) -> Self {
        let mut stop = Self::new(format!("the field `{field}` is missing"), Some(format!("add `{field}: ...`")));
        stop.0.missing_field = Some(field);
        stop
    }
}
