//! The built-in rule files.

use crate::{RuleSet, Source, UnknownName, name::fold};

const PRESETS: &[(&str, &str)] = &[
    ("fallout_tactics", include_str!("../../presets/fallout_tactics.ron")),
    ("the_west", include_str!("../../presets/the_west.ron")),
    ("melvor", include_str!("../../presets/melvor.ron")),
    ("hunt", include_str!("../../presets/hunt.ron")),
];

impl RuleSet {
    /// The names of the built-in systems.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// A preset's rule file, comments and all.
    pub fn preset_source(name: &str) -> Result<Source, UnknownName> {
        let found = PRESETS.iter().find(|&&(known, _)| known == fold(name));
        found
            .map(|&(name, text)| Source::new(name, text))
            .ok_or_else(|| UnknownName::new("preset", name, Self::preset_names()))
    }
}
