//! `hitroll weights`

use std::io::Write;

use hitroll::{
    RuleSet, Setting,
    analysis::{Matchup, Measure, Statistic, Weight, stat_weights},
};
use serde_json::{Value, json};

use super::export::{Answer, Formats};
use crate::{
    conditions::{Conditions, heading},
    error::Result,
    render::{Cell, Table, figure},
};

#[derive(clap::Args)]
pub struct Weights {
    #[arg(help = super::RULES)]
    rules: String,
    /// The value or statistic to weigh by [default: dps if the interval is known, else mean_damage]
    #[arg(long, value_name = "VALUE")]
    show: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    formats: Formats,
}

pub struct Weighed {
    heading: String,
    name: String,
    base: Cell,
    weights: Vec<Weight>,
}

impl Weights {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let export = self.formats.export(None, &[&rules])?;
        let setup = self.conditions.setup(&[&rules])?;
        let mut matchup = Matchup::new(&rules, &setup)?;
        let measure = match &self.show {
            Some(name) => Measure::find(&rules, name)?,
            None => usual_measure(&mut matchup)?,
        };
        matchup.check_pins(&rules, &[measure])?;
        export.send(out, &Weighed::new(heading(&rules, &setup), &mut matchup, measure)?)
    }
}

/// The figure that best says how strong an attack is.
pub fn usual_measure(matchup: &mut Matchup) -> Result<Measure> {
    Ok(if matchup.cadence()?.is_some() { Statistic::DamagePerSecond } else { Statistic::MeanDamage }.into())
}

impl Weighed {
    pub fn new(heading: String, matchup: &mut Matchup, measure: Measure) -> Result<Self> {
        let (base, rules) = (matchup.measure(measure)?, matchup.rules());
        let (name, base) = (measure.name(rules).to_owned(), figure(rules, measure, base));
        Ok(Self { heading, name, base, weights: stat_weights(matchup, measure)? })
    }

    /// The numbers that matter, and the flags that do.
    pub fn tables(&self) -> [Table; 2] {
        let run = format!("each of the next {}", Weight::RUN);
        let title = format!("What one more point does to {}, now {}", self.name, self.base.shown());
        let mut numbers = Table::new(title, ["input", "now", "one more", "share", &run]);
        let mut flags = Table::new(format!("The flags that change {}", self.name), ["flag", "turned on", "share"]);
        let gain = |gain: Option<f64>| gain.map_or(Cell::Missing("-"), Cell::Signed);
        let mut idle = Vec::new();
        for Weight { name, setting, next, over_run } in &self.weights {
            let share =
                next.zip(self.base.number().filter(|&base| base != 0.0)).map(|(gain, base)| 100.0 * gain / base.abs());
            let share = share.map_or(Cell::Missing("-"), Cell::change);
            match setting {
                Setting::Flag(_) if *next == Some(0.0) => {}
                _ if *next == Some(0.0) && over_run.unwrap_or(0.0) == 0.0 => idle.push(name.as_str()),
                Setting::Flag(_) => flags.push([name.as_str().into(), gain(*next), share]),
                _ => numbers.push([name.as_str().into(), setting.into(), gain(*next), share, gain(*over_run)]),
            }
        }
        if numbers.is_empty() {
            numbers.push(["(no number moves it)".into()]);
        }
        if !idle.is_empty() {
            numbers.note = format!("No effect here: {}.", idle.join(", "));
        }
        [numbers, flags]
    }
}

impl Answer for Weighed {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        Ok(Table::write_all(out, &self.heading, &self.tables())?)
    }

    fn json(&self) -> Value {
        let weight =
            |w: &Weight| json!({"input": w.name, "now": w.setting, "one_more": w.next, "each_of_ten": w.over_run});
        json!({"measure": self.name, "now": self.base.number(), "weights": self.weights.iter().map(weight).collect::<Value>()})
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new("", ["input", "now", "one_more", "each_of_ten"]);
        for weight in &self.weights {
            let [next, over_run] = [weight.next, weight.over_run].map(|gain| gain.map_or(Cell::BLANK, Cell::Number));
            table.push([weight.name.as_str().into(), (&weight.setting).into(), next, over_run]);
        }
        table
    }
}
