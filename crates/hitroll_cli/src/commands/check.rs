//! `hitroll check`

use std::{collections::BTreeMap, fs, io::Write, thread, time::Duration};

use hitroll::{Diagnostics, Severity};

use crate::{
    error::{Error, Result, tell},
    findings::Findings,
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
            let (errors, warnings) = (findings.count(Severity::Error), findings.count(Severity::Warning));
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
