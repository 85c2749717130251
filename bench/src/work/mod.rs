//! The kinds of work, each of which adds its rows to the report.

#[cfg(feature = "engine")]
mod attacks;
mod chores;
mod formulas;
mod growth;
mod kills;
#[cfg(feature = "engine")]
mod plugin_chores;
mod scenes;

use anyhow::Result;
use clap::ValueEnum;

use crate::meter::Meter;
use crate::options::Options;
use crate::report::{Report, Subject, Timing};
use crate::scene::SceneKind;

pub fn run(options: &Options, report: &mut Report) -> Result<()> {
    for &kind in SceneKind::value_variants() {
        scenes::run(kind, options, report)?;
    }
    growth::two_threads(options, report)?;
    growth::ten_times_the_input(options, report)?;
    growth::idle(options, report)?;
    formulas::run(options, report)?;
    #[cfg(feature = "engine")]
    attacks::run(options, report)?;
    kills::run(options, report)?;
    chores::run(options, report)
}

/// Work that needs no scene, and performs the same number of operations each time that it is called.
struct Job<'a> {
    subject: Subject,
    operations: usize,
    meter: Meter,
    run: Box<dyn FnMut() -> Result<()> + 'a>,
}

impl<'a> Job<'a> {
    fn new<F>(subject: Subject, operations: usize, build: impl FnOnce() -> Result<F>) -> Result<Self>
    where
        F: FnMut() -> Result<()> + 'a,
    {
        let mut meter = Meter::default();
        let run = Box::new(meter.untimed(build)?);
        Ok(Self { subject, operations, meter, run })
    }
}

/// Times the jobs in turns, each after an untimed call that brings its data back into the cache.
fn take_turns(mut jobs: Vec<Job>, rounds: u32) -> Result<Vec<Timing>> {
    for _ in 0..rounds {
        for job in &mut jobs {
            job.meter.untimed(&mut job.run)?;
            job.meter.time(job.operations, &mut job.run)?;
        }
    }
    Ok(jobs.iter().map(|job| Timing::new(job.subject, job.meter.figures())).collect())
}
