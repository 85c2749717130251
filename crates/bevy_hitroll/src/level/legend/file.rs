//! A legend as it is written.

use hitroll::{
    Diagnostics, Document, FORMAT_VERSION, Names, Path, Problem, Problems, RuleSet, Source, UnknownName, path,
};
use serde::Deserialize;

use crate::{RuleName, Rulebook};

/// Metres. Beyond it, the figure is more likely to be in millimetres.
const THICKEST: f32 = 1000.0;

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct Table {
    version: Option<u32>,
    pub nodes: Names<Entry>,
    pub materials: Names<Entry>,
    pub otherwise: Entry,
    /// Whether it serves several scenes, so that each may lack some of its names.
    pub shared: bool,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct Entry {
    material: Option<RuleName>,
    zone: Option<RuleName>,
    intangible: bool,
    pub thickness: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, bevy::reflect::Reflect)]
pub(super) enum Label {
    Surface(RuleName),
    Zone(RuleName),
    Intangible,
}

impl Table {
    pub fn parse(source: Source, rulebook: &Rulebook) -> Result<Self, Diagnostics> {
        // Rules that are still loading could have any name, and rules without bullets have none.
        let live = rulebook.iter().filter_map(|entry| entry.rules()).filter(|_| !rulebook.is_loading());
        let rules: Vec<_> = live.filter(|rules| !rules.definition().materials.is_empty()).collect();
        Document::parse(source)?.read(|table: &Self, problems| {
            if let Some(version) = table.version.filter(|version| !(1..=FORMAT_VERSION).contains(version)) {
                let message = format!("this is version {version} of the format, and {FORMAT_VERSION} is the newest");
                problems.push(Problem::at(path!["version"], message));
            }
            for (section, entries) in [("nodes", &table.nodes), ("materials", &table.materials)] {
                entries.iter().for_each(|(name, entry)| entry.check(&path![section, name], &rules, problems));
            }
            table.otherwise.check(&path!["otherwise"], &rules, problems);
        })
    }
}

impl Entry {
    pub fn label(&self) -> Option<Label> {
        let named = || self.material.clone().map(Label::Surface).or_else(|| self.zone.clone().map(Label::Zone));
        self.intangible.then_some(Label::Intangible).or_else(named)
    }

    fn check(&self, path: &Path, rules: &[&RuleSet], problems: &mut Problems) {
        if [self.material.is_some(), self.zone.is_some(), self.intangible].into_iter().filter(|&set| set).count() > 1 {
            problems.push(Problem::at(path.clone(), "give only one of `material`, `zone` and `intangible`"));
        }
        if let Some(thickness) = self.thickness.filter(|thickness| !(*thickness > 0.0 && *thickness <= THICKEST)) {
            let message = format!("a thickness must be above 0 and at most {THICKEST} m, not {thickness}");
            problems.push(Problem::at(path.join("thickness"), message));
        }
        let material =
            self.material.as_ref().and_then(|name| unknown_to_all(rules, |rules| rules.material(name).err()));
        let zone = self.zone.as_ref().and_then(|name| unknown_to_all(rules, |rules| rules.zone(name).err()));
        for (field, unknown) in [("material", material), ("zone", zone)] {
            if let Some(unknown) = unknown {
                problems.push(Problem::unknown(path.join(field), &unknown));
            }
        }
    }
}

fn unknown_to_all(rules: &[&RuleSet], look_up: impl Fn(&RuleSet) -> Option<UnknownName>) -> Option<UnknownName> {
    rules.iter().map(|rules| look_up(rules)).collect::<Option<Vec<_>>>()?.into_iter().next()
}
