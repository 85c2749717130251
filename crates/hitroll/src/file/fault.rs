//! An error at a known place, before it is given its line and column.

use super::{Diagnostic, Diagnostics, Severity, Source, tree::Span};
use crate::{UnknownName, limits};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub span: Span,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, severity: Severity::Error, message: message.into(), help: None }
    }

    pub fn unknown(span: Span, unknown: &UnknownName) -> Self {
        Self::new(span, unknown.message()).help(unknown.help())
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts faults in file order and shows each against its source.
    pub fn report(mut faults: Vec<Self>, sources: &[Source]) -> Diagnostics {
        faults.sort_by_key(|fault| (fault.span.file, fault.span.start));
        faults.dedup();
        let shown = faults.into_iter().take(limits::ERRORS).map(|fault| {
            let mut diagnostic = Diagnostic::new(&sources[fault.span.file], fault.span.bytes(), fault.message);
            diagnostic.severity = fault.severity;
            diagnostic.help = fault.help;
            diagnostic
        });
        shown.collect()
    }
}
