//! hitroll timed beside its peers, on the same input and in the same run. `docs/performance.md`
//! explains the method.

mod agreement;
mod allocator;
mod meter;
mod options;
mod oracle;
mod pilot;
mod race;
mod report;
mod scene;
mod sides;
mod work;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Parser;

use options::Options;
use report::Report;

fn main() -> Result<()> {
    let options = Options::parse();
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, whose times mean nothing: pass --release to cargo.");
    }
    if !cfg!(feature = "engine") {
        eprintln!("Skipping the plugin, Avian and lightyear: this build lacks the `engine` feature.");
    }
    let mut report = Report::default();
    work::run(&options, &mut report)?;
    ensure!(!report.is_empty(), "no row passes these filters; see --help");

    let text = if options.json {
        report.json(&options)?
    } else if options.markdown {
        report.ratios_table()
    } else {
        format!("{}\n\n{}", report.timings_table(), report.ratios_table())
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
