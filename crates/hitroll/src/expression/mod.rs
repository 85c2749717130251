//! The syntax of formulas.

mod lexer;
mod parser;

use std::ops::Range;

pub(crate) use parser::parse;

/// Words that cannot be names.
pub(crate) const KEYWORDS: &[&str] = &["if", "then", "else", "and", "or", "not", "true", "false"];

/// One step of a formula in postfix order: it takes its operands from the steps before it. A flat
/// list needs no recursion to walk, so a formula's length cannot overflow the stack.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub action: Action,
    /// Its own bytes in the formula's text, without those of its operands.
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Number(f64),
    Flag(bool),
    Option(String),
    Name(String),
    Negate,
    Not,
    Binary(Operator),
    If,
    /// A function, table or curve, and how many arguments it was given.
    Call(String, usize),
}

impl Action {
    /// How many results of earlier steps it takes.
    pub fn operands(&self) -> usize {
        match self {
            Self::Number(_) | Self::Flag(_) | Self::Option(_) | Self::Name(_) => 0,
            Self::Negate | Self::Not => 1,
            Self::Binary(_) => 2,
            Self::If => 3,
            Self::Call(_, arguments) => *arguments,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// Something wrong at some bytes of a formula.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SyntaxError {
    pub bytes: Range<usize>,
    pub message: String,
    pub help: String,
}

impl SyntaxError {
    fn new(bytes: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { bytes, message: message.into(), help: help.into() }
    }

    fn too_deep(bytes: Range<usize>) -> Self {
        let message = format!("this formula nests deeper than the limit of {}", crate::limits::NESTING);
        Self::new(bytes, message, "give its parts names of their own under `values`")
    }
}

/// Whether a formula can refer to `name`.
pub(crate) fn is_name(name: &str) -> bool {
    lexer::word_length(name) == name.len() && !name.is_empty() && !KEYWORDS.contains(&name)
}
