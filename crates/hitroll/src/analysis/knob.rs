//! What a name in a setup, a sweep or an assertion stands for.

use crate::{Definition, InputInfo, Names, RuleSet, UnknownName, fold};

/// Something that can be set or varied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knob {
    /// An input or a parameter.
    Input,
    /// A value or a roll, which is pinned.
    Pin,
    /// `attacker`: an actor template.
    Attacker,
    /// `target`: an actor template.
    Target,
    /// `weapon`: a weapon template.
    Weapon,
    /// `health`: the target's.
    Health,
    /// `interval`: the seconds between attacks.
    Interval,
}

/// The parts of a [`Setup`](super::Setup) that go by a name.
const PARTS: [(&str, Knob); 5] = [
    ("attacker", Knob::Attacker),
    ("target", Knob::Target),
    ("weapon", Knob::Weapon),
    ("health", Knob::Health),
    ("interval", Knob::Interval),
];

impl Knob {
    /// What a name stands for. The rules' own names come first.
    pub fn find(rules: &RuleSet, name: &str) -> Result<Self, UnknownName> {
        Self::among(rules.definition(), &rules.compiled().slots, name)
    }

    /// As [`find`](Self::find), for a name that the rules may well lack: it spends no time on a suggestion.
    pub(super) fn optional(rules: &RuleSet, name: &str) -> Option<Self> {
        Self::named(rules.definition(), &rules.compiled().slots, name)
    }

    pub(super) fn among(definition: &Definition, slots: &Names<InputInfo>, name: &str) -> Result<Self, UnknownName> {
        Self::named(definition, slots, name).ok_or_else(|| {
            let own = slots.keys().chain(definition.values.keys()).chain(definition.rolls.keys()).map(String::as_str);
            UnknownName::new("input, value or roll", name, own.chain(PARTS.map(|(part, _)| part)))
        })
    }

    fn named(definition: &Definition, slots: &Names<InputInfo>, name: &str) -> Option<Self> {
        let folded = &*fold(name);
        if slots.contains_key(folded) {
            Some(Self::Input)
        } else if definition.values.contains_key(folded) || definition.rolls.contains_key(folded) {
            Some(Self::Pin)
        } else {
            PARTS.iter().find(|&&(part, _)| part == folded).map(|&(_, knob)| knob)
        }
    }
}
