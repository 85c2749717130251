//! Reading RON files into any serde type, with errors that a designer can act on.
//!
//! Text is scanned for what the parser would misread, parsed into a tree that remembers where each
//! item came from, and then read from that tree. Rule files merge as trees, before they are read.

mod de;
mod diagnostic;
mod document;
mod fault;
mod parse;
mod problem;
pub(crate) mod scan;
mod source;
pub(crate) mod tree;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use document::Document;
pub(crate) use fault::Fault;
pub use problem::{Path, Problem, Problems, Step};
pub use source::Source;
