//! One module for each command.

mod bullets;
mod check;
mod diff;
mod duel;
mod explain;
mod export;
mod inputs;
mod new;
mod report;
mod shoot;
mod sweep;
mod ttk;
mod weights;

use std::io::Write;

use crate::error::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prints a complete, commented rule file to start from
    New(new::New),
    /// Validates rule and scene files, and runs their examples and assertions
    Check(check::Check),
    /// Lists what can be set, with defaults and ranges
    Inputs(inputs::Inputs),
    /// Shows every value of one attack, with its terms
    Explain(explain::Explain),
    /// Works out the exact distribution of attacks and time to kill
    Ttk(ttk::Ttk),
    /// Tabulates or plots values against one or two inputs
    Sweep(sweep::SweepCommand),
    /// Shows what one more point of each stat buys
    Weights(weights::Weights),
    /// Plays actor templates against each other, for their win rates
    Duel(duel::DuelCommand),
    /// Shows what changed between two rule files, and what that did
    Diff(diff::DiffCommand),
    /// Tabulates shots to kill, one-shot ranges, penetration and lead
    Bullets(bullets::Bullets),
    /// Flies a scene's shots, and says what each did
    Shoot(shoot::Shoot),
    /// Writes one self-contained HTML page of plots and tables
    Report(report::Report),
}

impl Command {
    pub fn run(self, out: &mut dyn Write) -> Result {
        match self {
            Self::New(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Inputs(command) => command.run(out),
            Self::Explain(command) => command.run(out),
            Self::Ttk(command) => command.run(out),
            Self::Sweep(command) => command.run(out),
            Self::Weights(command) => command.run(out),
            Self::Duel(command) => command.run(out),
            Self::Diff(command) => command.run(out),
            Self::Bullets(command) => command.run(out),
            Self::Shoot(command) => command.run(out),
            Self::Report(command) => command.run(out),
        }
    }
}

/// The help of every command's RULES.
const RULES: &str = "A rule file, or a preset's name";
