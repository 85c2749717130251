//! A new value for one parameter, without parsing or compiling again, so that a slider stays smooth.

use std::sync::{Arc, OnceLock};

use super::Files;
use crate::{RuleSet, Source};

impl RuleSet {
    /// What [`with_text`](Self::with_text) would give, for a `text` that differs from these rules' own only
    /// in one parameter's value. It is `None` if they have no such parameter, or if it refuses the value.
    pub(crate) fn retuned(&self, parameter: &str, value: f64, text: &str) -> Option<Self> {
        let (register, _, slot) = self.compiled().slots.get_full(parameter)?;
        let position = self.definition().parameters.get_index_of(parameter).filter(|_| slot.allowed.contains(value))?;

        // This program takes no parameter for a constant, so it only starts from another number.
        let mut compiled = self.compiled().clone();
        compiled.slots[register].default = value;
        Arc::make_mut(&mut compiled.program).registers[register] = value;
        let mut definition = self.definition().clone();
        definition.parameters[position].value = value;
        let mut sources = self.sources().to_vec();
        sources[0] = Source::new(self.name(), text);
        Some(Self::new(compiled, Files { sources, definition, shape: self.0.files.shape, document: OnceLock::new() }))
    }
}
