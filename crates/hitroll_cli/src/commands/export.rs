//! The arguments that send a result to a spreadsheet, an image or a program.

use std::{io::Write, path::PathBuf};

use hitroll::RuleSet;

use crate::{
    error::{Error, Result},
    files::Destination,
    render::{
        self, Table,
        chart::{Chart, Size},
    },
};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Formats {
    /// Prints JSON instead of text
    #[arg(long)]
    json: bool,
    /// Writes a table for a spreadsheet; `-` is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Plot {
    /// Writes a plot; `-` is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A result, in each form. Only the forms that are asked for are made.
pub trait Answer {
    fn write_text(&self, out: &mut dyn Write) -> Result;
    fn json(&self) -> serde_json::Value;
    fn sheet(&self) -> Table;
    fn charts(&self) -> Vec<Chart> {
        Vec::new()
    }
}

pub struct Export {
    json: bool,
    csv: Option<Destination>,
    svg: Option<Destination>,
}

impl Formats {
    pub fn export(&self, plot: Option<&Plot>, inputs: &[&RuleSet]) -> Result<Export> {
        let open = |path: Option<&PathBuf>| path.map(|path| Destination::new(path, inputs)).transpose();
        let (csv, svg) = (open(self.csv.as_ref())?, open(plot.and_then(|plot| plot.svg.as_ref()))?);
        let shared = csv.as_ref().zip(svg.as_ref()).is_some_and(|(csv, svg)| csv.is_same(svg));
        if shared || (self.json && csv.iter().chain(&svg).any(Destination::is_stdout)) {
            return Err(Error::refused("two outputs would go to the same place; give each a file of its own"));
        }
        Ok(Export { json: self.json, csv, svg })
    }
}

impl Export {
    /// Writes the files that were asked for, or else text.
    pub fn send(&self, out: &mut dyn Write, answer: &impl Answer) -> Result {
        if let Some(csv) = &self.csv {
            csv.write(out, |out| answer.sheet().write_csv(out))?;
        }
        if let Some(svg) = &self.svg {
            svg.write(out, |out| Chart::write_svg(out, &answer.charts(), Size::FULL))?;
        }
        if self.json {
            render::json(out, &answer.json())?;
        } else if self.csv.is_none() && self.svg.is_none() {
            answer.write_text(out)?;
        }
        Ok(())
    }
}
