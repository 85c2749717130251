//! `hitroll explain`

use std::io::Write;

use hitroll::{
    ExplainedValue, Explanation, Odds, RuleSet,
    analysis::{AnalysisError, Matchup, Measure, RolledValue, Spread},
};
use serde_json::{Map, Value, json};

use crate::{
    conditions::{Conditions, heading},
    error::Result,
    render::{self, Cell, Table, counted, short},
};

#[derive(clap::Args)]
pub struct Explain {
    #[arg(help = super::RULES)]
    rules: String,
    /// Shows the terms that come to 0 too
    #[arg(long)]
    all: bool,
    /// Prints JSON instead of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    conditions: Conditions,
}

/// Which of a sum's terms to list.
#[derive(Clone, Copy, PartialEq)]
pub enum Terms {
    All,
    Active,
}

/// One attack, before and after its rolls.
pub struct Explained {
    rules: RuleSet,
    preview: Explanation,
    rolled: Vec<RolledValue>,
    /// Or why there are none, for rules that give no damage or have too many rolls to go through.
    pub odds: std::result::Result<Odds, String>,
}

impl Explain {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let setup = self.conditions.setup(&[&rules])?;
        let explained = Explained::new(&rules, &mut Matchup::new(&rules, &setup)?)?;
        if self.json {
            return Ok(render::json(out, &explained.json())?);
        }
        let terms = if self.all { Terms::All } else { Terms::Active };
        let tables = [explained.values(terms), explained.rolled(), explained.outcomes()];
        Ok(Table::write_all(out, &heading(&rules, &setup), &tables)?)
    }
}

impl Explained {
    pub fn new(rules: &RuleSet, matchup: &mut Matchup) -> Result<Self> {
        matchup.check_pins(rules, &Measure::results(rules))?;
        let preview = matchup.sheet().explain()?;
        let (odds, rolled) = match matchup.odds().cloned() {
            Ok(odds) => (Ok(odds), matchup.rolled_values()?),
            Err(error @ AnalysisError::Rules(hitroll::Error::NoDamage | hitroll::Error::TooLarge { .. })) => {
                (Err(error.to_string()), Vec::new())
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { rules: matchup.rules().clone(), preview, rolled, odds })
    }

    fn doc(&self, value: &str) -> Cell {
        let is_pinned = self.rules.optional_input(value).is_some();
        if is_pinned { "Pinned" } else { self.rules.definition().values[value].doc() }.into()
    }

    pub fn values(&self, shown: Terms) -> Table {
        let mut table = Table::new("Values", ["", "", ""]);
        for value in &self.preview.values {
            table.push([value.name.as_str().into(), (&value.value).into(), self.doc(&value.name)]);
            let terms = value.terms.iter().filter(|term| term.value != 0.0 || value.product || shown == Terms::All);
            let mut hidden = value.terms.len();
            for term in terms {
                let cell = if value.product { times(term.value.into()) } else { Cell::Signed(term.value) };
                table.push([format!("    {}", term.name).into(), cell]);
                hidden -= 1;
            }
            if hidden > 0 {
                table.push([format!("    ({} at 0)", counted(hidden, "term")).into()]);
            }
            if let Some((total, fate)) = self.adjustment(value) {
                table.push(["    (total)".into(), total.into(), fate.into()]);
            }
        }
        table
    }

    /// What the terms came to, and what became of that, if the value is something else.
    fn adjustment(&self, value: &ExplainedValue) -> Option<(f64, String)> {
        let (total, result) = (value.total()?, Cell::from(&value.value).number()?);
        let rounds = self.rules.definition().values[&value.name].terms()?.round.is_some();
        let fate = if rounds && (total - result).abs() < 1.0 { "Rounded" } else { "Held" };
        (total != result).then(|| (total, format!("{fate} to {}", short(result))))
    }

    pub fn rolled(&self) -> Table {
        let mut table = Table::new("Values that depend on rolls, over the attacks that hit", ["", "range", "mean", ""]);
        for value in &self.rolled {
            let cells = |spread: Spread| [Cell::range(spread.min, spread.max), spread.mean.into()];
            let [range, mean] = if value.options.is_empty() { cells(value.spread) } else { [Cell::BLANK; 2] };
            table.push([value.name.as_str().into(), range, mean, self.doc(&value.name)]);
            for (name, spread) in &value.terms {
                let [range, mean] = cells(*spread);
                table.push([format!("    {name}").into(), if value.product { times(range) } else { range }, mean]);
            }
            for (option, chance) in &value.options {
                table.push([format!("    {option}").into(), Cell::BLANK, Cell::Percent(*chance)]);
            }
        }
        table
    }

    pub fn outcomes(&self) -> Table {
        let mut table = Table::new("The attack", ["", ""]);
        let odds = match &self.odds {
            Ok(odds) => odds,
            Err(reason) => {
                table.push([format!("No odds: {reason}").into()]);
                return table;
            }
        };
        for (outcome, chance) in self.outcome_chances(odds) {
            table.push([outcome.into(), Cell::Percent(chance)]);
        }
        for (injury, chance) in self.injury_chances(odds).filter(|&(_, chance)| chance > 0.0) {
            table.push([format!("inflicts {injury}").into(), Cell::Percent(chance)]);
        }
        if let Some((least, most)) = odds.damage_range() {
            table.push(["damage of a hit".into(), Cell::range(least, most)]);
        }
        table.push(["mean damage of an attack".into(), odds.mean_damage().into()]);
        table
    }

    fn outcome_chances<'a>(&'a self, odds: &'a Odds) -> impl Iterator<Item = (&'a str, f64)> {
        [("hit", 100.0 * odds.hit)].into_iter().chain(percentages(self.rules.definition().misses.keys(), &odds.misses))
    }

    fn injury_chances<'a>(&'a self, odds: &'a Odds) -> impl Iterator<Item = (&'a str, f64)> {
        percentages(self.rules.definition().injuries.keys(), &odds.injuries)
    }

    fn json(&self) -> Value {
        let [mut values, mut terms, mut rolled] = [(); 3].map(|()| Map::new());
        for value in &self.preview.values {
            values.insert(value.name.clone(), json!(value.value));
            terms.insert(value.name.clone(), json!(value.terms));
        }
        for value in &self.rolled {
            let Spread { min, mean, max } = value.spread;
            if !value.options.is_empty() {
                rolled.insert(
                    value.name.clone(),
                    object(value.options.iter().map(|(option, chance)| (&**option, *chance))),
                );
                continue;
            }
            let term = |(name, term): &(String, Spread)| json!({"name": name, "value": term.mean, "min": term.min, "max": term.max});
            values.insert(value.name.clone(), json!(mean));
            terms.insert(value.name.clone(), value.terms.iter().map(term).collect());
            rolled.insert(value.name.clone(), json!({"min": min, "mean": mean, "max": max}));
        }
        let attack = self.odds.as_ref().ok().map(|odds| {
            let (outcomes, injuries) = (object(self.outcome_chances(odds)), object(self.injury_chances(odds)));
            json!({"outcomes": outcomes, "injuries": injuries, "mean_damage": odds.mean_damage()})
        });
        json!({"values": values, "terms": terms, "rolled": rolled, "attack": attack})
    }
}

fn times(factor: Cell) -> Cell {
    Cell::Figures(format!("x {}", factor.shown()).into())
}

fn percentages<'a>(names: impl Iterator<Item = &'a String>, odds: &'a [f64]) -> impl Iterator<Item = (&'a str, f64)> {
    names.zip(odds).map(|(name, probability)| (name.as_str(), 100.0 * probability))
}

fn object<'a>(entries: impl Iterator<Item = (&'a str, f64)>) -> Value {
    entries.collect()
}
