//! Everything that can be checked of one rule or scene file.

use std::fmt;

use hitroll::{
    Diagnostic, Diagnostics, Document, RuleSet, Severity, Source,
    analysis::{check_assertions, warnings},
};
use hitroll_ballistics::scene::Scene;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::render::counted;

/// What checking one file found.
#[derive(Default)]
pub struct Findings {
    /// What passed, in words.
    pub passed: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that it depends on.
    pub files: Vec<String>,
}

impl Findings {
    pub fn of_file(file: &str) -> Self {
        let mut findings = Self::default();
        let source = Source::read(file).ok().filter(|_| RuleSet::preset_source(file).is_err());
        let checked = match source {
            Some(source) if is_scene(&source) => Scene::load(file).and_then(|scene| findings.add_scene(file, &scene)),
            Some(source) => RuleSet::link(source, |base| {
                findings.files.push(base.to_owned());
                Source::read(base).map_err(|errors| errors.iter().map(|error| error.message.as_str()).collect())
            })
            .map(|rules| findings.add_rules(&rules)),
            None => RuleSet::open(file).map(|rules| findings.add_rules(&rules)),
        };
        findings.diagnostics.extend(checked.err().unwrap_or_default().iter().cloned());
        findings.files.extend(findings.diagnostics.iter().map(|diagnostic| diagnostic.file.clone()));
        findings
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|found| found.severity == severity).count()
    }

    pub fn add_rules(&mut self, rules: &RuleSet) {
        for (result, noun) in [(rules.check_examples(), "example"), (check_assertions(rules), "assertion")] {
            match result {
                Ok(0) => {}
                Ok(count) => self.passed.push(counted(count, noun)),
                Err(errors) => self.diagnostics.extend(errors.iter().cloned()),
            }
        }
        self.diagnostics.extend(warnings(rules).iter().cloned());
    }

    fn add_scene(&mut self, file: &str, scene: &Scene) -> Result<(), Diagnostics> {
        self.files.extend(scene.rules.sources().iter().map(|source| source.name().to_owned()));
        scene.run().map_err(|error| Diagnostic::whole_file(file, error.to_string()))?;
        let counts = [(scene.solids.len(), "solid"), (scene.actors.len(), "actor"), (scene.shots.len(), "shot")];
        self.passed.extend(counts.map(|(count, noun)| counted(count, noun)));
        Ok(())
    }
}

/// Whether a file has one of the top-level fields that only scenes have.
fn is_scene(source: &Source) -> bool {
    struct Kind {
        is_scene: bool,
    }

    impl<'de> Deserialize<'de> for Kind {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(Self { is_scene: false })
        }
    }

    impl<'de> Visitor<'de> for Kind {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("fields in ( )")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
            while let Some((field, IgnoredAny)) = fields.next_entry::<String, _>()? {
                self.is_scene |= SCENE_FIELDS.contains(&field.as_str());
            }
            Ok(self)
        }
    }

    const SCENE_FIELDS: [&str; 3] = ["rules", "shots", "solids"];
    let mut is_scene = false;
    // Whatever is wrong with the file is reported when it is read in full.
    let _ = Document::parse(source.clone()).and_then(|file| file.read(|kind: &Kind, _| is_scene = kind.is_scene));
    is_scene
}
