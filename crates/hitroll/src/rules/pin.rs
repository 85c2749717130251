//! Holding a value or a roll at a chosen figure, to ask "what if".

use std::sync::Arc;

use super::Rules;
use crate::{
    Allowed, Error, InputInfo, InputOrigin, Problems, RuleSet, Setting, Sheet, UnknownName,
    compile::compile,
    limits,
    name::{StableHash, fold},
};

impl RuleSet {
    /// These rules with each named value or roll turned into an input, whose default is the setting.
    /// Ids of these rules stay valid.
    pub fn pinned<'a>(&self, pins: impl IntoIterator<Item = (&'a str, &'a Setting)>) -> Result<Self, Error> {
        let earlier = self.inputs().filter(|(_, input)| input.origin == InputOrigin::Pin);
        let mut all: crate::Names<_> = earlier.map(|(_, pin)| (pin.name.clone(), pin.clone())).collect();
        let mut hash = StableHash(self.hash());
        for (name, setting) in pins {
            let mut pin = all.get(&*fold(name)).cloned().map_or_else(|| self.pin(name), Ok)?;
            pin.default = pin.encode(setting)?;
            hash.write(pin.name.as_bytes());
            hash.write(&pin.default.to_le_bytes());
            all.insert(pin.name.clone(), pin);
        }
        let mut problems = Problems::default();
        let compiled = compile(self.definition(), &Vec::from_iter(all.into_values()), &mut problems);
        if !problems.is_empty() {
            // A pin has the kind of what it replaces, so only its register can be too much.
            return Err(Error::TooLarge {
                what: "the number of steps in these rules with their pins".into(),
                limit: limits::PROGRAM,
            });
        }
        Ok(Self(Arc::new(Rules { compiled, hash: hash.0, tag: self.0.tag, files: self.0.files.clone() })))
    }

    /// A sheet with each name set if it is an input or a parameter, and pinned if it is a value or a roll.
    pub fn sheet_with<'a>(&self, settings: impl IntoIterator<Item = (&'a str, &'a Setting)>) -> Result<Sheet, Error> {
        let (inputs, pins): (Vec<_>, Vec<_>) =
            settings.into_iter().partition(|(name, _)| self.optional_input(name).is_some());
        let mut sheet = if pins.is_empty() { self.sheet() } else { self.pinned(pins)?.sheet() };
        inputs.into_iter().try_for_each(|(name, setting)| sheet.set_named(name, setting))?;
        Ok(sheet)
    }

    fn pin(&self, name: &str) -> Result<InputInfo, UnknownName> {
        let (compiled, definition, folded) = (self.compiled(), self.definition(), fold(name));
        let value = compiled.values.get(&*folded).map(|value| (&value.formula.kind, definition.values[&*folded].doc()));
        let roll = || {
            compiled
                .rolls
                .iter()
                .find(|roll| roll.name == folded)
                .map(|roll| (&roll.kind, definition.rolls[&*folded].doc()))
        };
        let Some((kind, doc)) = value.or_else(roll) else {
            return Err(unknown_settable(definition, &compiled.slots, name));
        };
        Ok(InputInfo { origin: InputOrigin::Pin, ..InputInfo::new(&folded, doc, kind.clone(), 0.0, Allowed::of(kind)) })
    }
}

pub(super) fn unknown_settable(
    definition: &crate::Definition,
    slots: &crate::Names<InputInfo>,
    name: &str,
) -> UnknownName {
    let known = slots.keys().chain(definition.values.keys()).chain(definition.rolls.keys());
    UnknownName::new("input, value or roll", name, known.map(String::as_str))
}
