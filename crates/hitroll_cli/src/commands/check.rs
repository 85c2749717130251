//! `hitroll check`

use std::{collections::BTreeMap, fmt, fs, io::Write, thread, time::Duration};

use hitroll::{
    Diagnostic, Diagnostics, Document, RuleSet, Severity, Source,
    analysis::{check_assertions, warnings},
};
use hitroll_ballistics::scene::Scene;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::{
    error::{Error, Result, tell},
    render::{counted, printable},
};

#[derive(clap::Args)]
pub struct Check {
    /// Rule files, scene files or presets' names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
    /// Checks again each time one of the files, or one that they extend, is saved
    #[arg(long)]
    watch: bool,
}

/// What checking one file found.
#[derive(Default)]
pub struct Findings {
    /// What passed, in words.
    pub passed: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that it depends on.
    files: Vec<String>,
}

impl Check {
    pub fn run(self, out: &mut dyn Write) -> Result {
        const POLL: Duration = Duration::from_millis(150);
        if !self.watch {
            return self.check_all(out, &mut Vec::new());
        }
        let stamp = |file: &String| fs::metadata(file).ok().map(|file| (file.modified().ok(), file.len()));
        let mut watched: BTreeMap<_, _> = self.files.iter().map(|file| (file.clone(), None)).collect();
        loop {
            // Taken first, so that a save during the check brings another.
            watched.iter_mut().for_each(|(file, seen)| *seen = stamp(file));
            let mut read = Vec::new();
            match self.check_all(out, &mut read) {
                Err(error @ Error::Output(_)) => return Err(error),
                Err(error) => tell(&error),
                Ok(()) => {}
            }
            for file in read {
                watched.entry(file).or_insert_with_key(stamp);
            }
            writeln!(out, "watching for changes; Ctrl+C stops\n")?;
            out.flush()?;
            while watched.iter().all(|(file, seen)| stamp(file) == *seen) {
                thread::sleep(POLL);
            }
            // An editor may empty or remove a file on the way to saving it.
            thread::sleep(POLL);
        }
    }

    fn check_all(&self, out: &mut dyn Write, read: &mut Vec<String>) -> Result {
        let (mut failed, mut written) = (0, Ok(()));
        for file in &self.files {
            let findings = Findings::of_file(file);
            let count = |severity| findings.diagnostics.iter().filter(|found| found.severity == severity).count();
            let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
            let passes = errors == 0 && (warnings == 0 || !self.strict);
            failed += usize::from(!passes);
            if errors + warnings > 0 {
                tell(&format_args!("{}\n", Diagnostics::from_iter(findings.diagnostics)));
            }
            let faults = [(errors, "error"), (warnings, "warning")].into_iter().filter(|&(count, _)| count > 0);
            let parts: Vec<_> = findings
                .passed
                .into_iter()
                .filter(|_| passes)
                .chain(faults.map(|(count, kind)| counted(count, kind)))
                .collect();
            let parts = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
            // A closed pipe must not hide a failure in a later file.
            let line = writeln!(out, "{}: {}{parts}", printable(file), if passes { "ok" } else { "FAILED" });
            written = written.and(line).and(out.flush());
            read.extend(findings.files);
        }
        match failed {
            0 => Ok(written?),
            _ => Err(Error::refused(format!("{failed} of {} did not pass", counted(self.files.len(), "file")))),
        }
    }
}

impl Findings {
    fn of_file(file: &str) -> Self {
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

    fn add_scene(&mut self, file: &str, scene: &Scene) -> std::result::Result<(), Diagnostics> {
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
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
            deserializer.deserialize_any(Self { is_scene: false })
        }
    }

    impl<'de> Visitor<'de> for Kind {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("fields in ( )")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> std::result::Result<Self, A::Error> {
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
