//! The exact distribution of attacks to kill, beside icepool in a Python process.

use std::env;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use hitroll::analysis::AttacksToKill;
use hitroll::{RuleSet, Setting};
use serde::Deserialize;

use crate::meter::{Figures, Meter};
use crate::options::{Options, Peer, Work};
use crate::report::{Report, Row, Subject, Timing};

// Melvor, with an even chance to hit: the chance of a kill within each number of attacks.
const HEALTH: u32 = 300;
const MAX_HIT: u32 = 40;
const ATTACKS: u64 = 100;
/// icepool takes a good part of a second for each.
const MOST_ROUNDS: u32 = 15;

pub fn run(options: &Options, report: &mut Report) -> Result<()> {
    let wants = |peer| options.wants(Work::Ttk, None, peer);
    if !wants(Peer::Icepool) && !wants(Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing attacks to kill");
    let mut meter = Meter::default();
    let max_hit = Setting::Number(MAX_HIT.into());
    let rules = meter.untimed(|| anyhow::Ok(RuleSet::preset("melvor")?.pinned([("max_hit", &max_hit)])?))?;
    let ours = chances_of_death(&rules)?;
    let mut icepool = wants(Peer::Icepool).then(Icepool::start).flatten();

    let mut icepool_seconds = Vec::new();
    for round in 0..options.samples {
        if let Some(icepool) = icepool.as_mut().filter(|_| round < MOST_ROUNDS) {
            let Answer { seconds, dead_by } = icepool.ask()?;
            let agree = dead_by.len() == ours.len() && dead_by.iter().zip(&ours).all(|(a, b)| (a - b).abs() < 1e-9);
            ensure!(agree, "hitroll gives the chances {ours:?}, and icepool {dead_by:?}");
            icepool_seconds.push(seconds);
        }
        meter.time(1, || chances_of_death(black_box(&rules)).map(|chances| drop(black_box(chances))))?;
    }

    let mut timings = vec![Timing::new(Subject::ours(Work::Ttk, None), meter.figures())];
    if icepool.is_some() {
        timings.push(Timing::new(Subject::new(Work::Ttk, None, Peer::Icepool), Figures::of_times(icepool_seconds)));
    }
    report.add(timings.get(1).map(|icepool| Row::against_peer(&timings[0], icepool)), &timings);
    Ok(())
}

/// From the rules, through every roll, where icepool is handed the damage of one attack.
fn chances_of_death(rules: &RuleSet) -> Result<Vec<f64>> {
    let attacks = AttacksToKill::new(&rules.sheet().odds()?, HEALTH.into())?.context("the attack never kills")?;
    Ok((1..=ATTACKS).map(|count| attacks.chance_within(count) / 100.0).collect())
}

#[derive(Deserialize)]
struct Answer {
    seconds: f64,
    dead_by: Vec<f64>,
}

struct Icepool {
    python: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Icepool {
    fn start() -> Option<Self> {
        let notice = |error: &_| eprintln!("Skipping icepool: {error:#}. `pip install icepool` installs it.");
        Self::try_start().inspect_err(notice).ok()
    }

    fn try_start() -> Result<Self> {
        let program = env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
        let mut python = Command::new(&program)
            .args(["-c", include_str!("kills.py")])
            .args([HEALTH.into(), MAX_HIT.into(), ATTACKS].map(|number| number.to_string()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let lines = BufReader::new(python.stdout.take().context("no output")?).lines();
        let mut icepool = Self { python, lines };
        let greeting = icepool.line()?;
        ensure!(greeting == "ready", "{greeting}");
        Ok(icepool)
    }

    fn ask(&mut self) -> Result<Answer> {
        writeln!(self.python.stdin.as_mut().context("no input")?)?;
        Ok(serde_json::from_str(&self.line()?)?)
    }

    fn line(&mut self) -> Result<String> {
        Ok(self.lines.next().context("Python stopped without an answer")??)
    }
}

impl Drop for Icepool {
    fn drop(&mut self) {
        // Waiting closes its input, which ends the script. Its status adds nothing to its answers.
        let _ = self.python.wait();
    }
}
