//! The `hitroll` command: checks, explains and balances combat rule files.
//!
//! It only parses arguments and lays results out. The answers come from `hitroll::analysis` and
//! `hitroll_ballistics`.

#![forbid(unsafe_code)]

mod commands;
mod conditions;
mod error;
mod files;
mod findings;
mod progress;
mod render;

use std::{
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use clap::Parser;

use crate::error::Error;

/// Checks, explains and balances combat rule files.
#[derive(Parser)]
#[command(
    name = "hitroll",
    bin_name = "hitroll",
    version,
    after_help = "RULES is a rule file, or a preset: fallout_tactics, the_west, melvor or hunt.\n\
                  To begin:  hitroll new melvor > my_rules.ron"
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::new(io::stdout().lock());
    let result = command.run(&mut out);
    match result.and(out.flush().map_err(Error::from)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            error::tell(&error);
            ExitCode::FAILURE
        }
    }
}
