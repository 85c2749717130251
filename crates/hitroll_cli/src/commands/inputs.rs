//! `hitroll inputs`

use std::io::Write;

use hitroll::{InputOrigin, Kind, RuleSet, analysis::Statistic};

use crate::{error::Result, render::Table};

#[derive(clap::Args)]
pub struct Inputs {
    #[arg(help = super::RULES)]
    rules: String,
}

impl Inputs {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let definition = rules.definition();
        let tables = [
            settable(&rules, InputOrigin::Input, "Inputs, for --set and --vary"),
            settable(&rules, InputOrigin::Parameter, "Parameters, for --set and --vary"),
            described(
                "Values, to --show, or to pin with --set",
                rules.values().map(|(_, value)| (value.name, value.doc)),
            ),
            described("Rolls, to pin with --set", definition.rolls.iter().map(|(name, roll)| (&**name, roll.doc()))),
            described(
                "Statistics, to --show",
                Statistic::ALL.iter().map(|statistic| (statistic.name(), statistic.doc())),
            ),
            described(
                "Actors, for --attacker and --target",
                definition.actors.iter().map(|(name, a)| (&**name, &*a.doc)),
            ),
            described("Weapons, for --weapon", definition.weapons.iter().map(|(name, weapon)| (&**name, &*weapon.doc))),
        ];
        Ok(Table::write_all(out, rules.name(), &tables)?)
    }
}

pub fn settable(rules: &RuleSet, origin: InputOrigin, title: &str) -> Table {
    let mut table = Table::new(title, ["name", "default", "takes", "meaning"]);
    for (_, input) in rules.inputs().filter(|(_, input)| input.origin == origin) {
        let takes = match &input.kind {
            Kind::Number => input.allowed.to_string().replace("a number of ", "").replace("a number from ", ""),
            Kind::Flag => input.kind.to_string(),
            Kind::Choice(options) => options.join(", "),
        };
        let default = input.kind.decode(input.default).to_string();
        table.push([input.name.as_str().into(), default.into(), takes.into(), input.doc.as_str().into()]);
    }
    table
}

fn described<'a>(title: &str, entries: impl Iterator<Item = (&'a str, &'a str)>) -> Table {
    let mut table = Table::new(title, ["", ""]);
    entries.for_each(|(name, doc)| table.push([name.into(), doc.into()]));
    table
}
