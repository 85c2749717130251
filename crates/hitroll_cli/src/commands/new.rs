//! `hitroll new`

use std::io::Write;

use hitroll::{InputOrigin, RuleSet};

use crate::error::Result;

#[derive(clap::Args)]
pub struct New {
    /// fallout_tactics, the_west, melvor or hunt
    preset: String,
    /// Prints a short file that extends the preset, to hold only your changes
    #[arg(long)]
    extend: bool,
}

impl New {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let source = RuleSet::preset_source(&self.preset)?;
        if !self.extend {
            return Ok(out.write_all(source.text().as_bytes())?);
        }
        let rules = RuleSet::parse(source)?;
        let parameters = rules.inputs().filter(|(_, input)| input.origin == InputOrigin::Parameter);
        let parameters: String =
            parameters.map(|(_, input)| format!("\n        // \"{}\": {},", input.name, input.default)).collect();
        let text = include_str!("extend.ron.txt").replace("PRESET", rules.name()).replace("PARAMETERS", &parameters);
        Ok(out.write_all(text.as_bytes())?)
    }
}
