//! `hitroll duel`

use std::io::Write;

use hitroll::{
    RuleSet,
    analysis::{Duel, Setup, Simulation},
};
use serde_json::{Value, json};

use super::export::{Answer, Formats};
use crate::{
    conditions::{Settings, heading},
    error::{Error, Result},
    progress,
    render::{Cell, Shading, Table, estimate_json, with_interval},
};

#[derive(clap::Args)]
pub struct DuelCommand {
    #[arg(help = super::RULES)]
    rules: String,
    /// Two actor templates, or more for a matrix [default: all that have health]
    #[arg(value_name = "ACTOR")]
    actors: Vec<String>,
    /// Fights for each pair
    #[arg(long, default_value_t = Simulation::default().fights, value_name = "N")]
    fights: u32,
    /// The same seed gives the same answer
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    formats: Formats,
}

pub struct Duels {
    heading: String,
    actors: Vec<String>,
    simulation: Simulation,
    matrix: Vec<Vec<Option<Duel>>>,
}

impl DuelCommand {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let export = self.formats.export(None, &[&rules])?;
        let setup = self.settings.apply(&[&rules], Setup::default())?;
        if setup.attacker.is_some() || setup.target.is_some() {
            return Err(Error::refused("both sides of a duel attack; name them after RULES, not with --set"));
        }
        self.actors.iter().try_for_each(|actor| rules.actor(actor).map(drop))?;
        let actors = if self.actors.is_empty() { duellists(&rules) } else { self.actors };
        if actors.len() < 2 {
            return Err(Error::refused(
                "a duel needs two actors: name two, or the same one twice\n  \
                 a rule file declares them as actors: {\"knight\": (health: 80, weapon: \"sword\", stats: {...})}",
            ));
        }
        export.send(out, &Duels::new(&rules, &setup, actors, Simulation { fights: self.fights, seed: self.seed })?)
    }
}

/// The actor templates that have health.
pub fn duellists(rules: &RuleSet) -> Vec<String> {
    rules.definition().actors.iter().filter(|(_, actor)| actor.health.is_some()).map(|(name, _)| name.clone()).collect()
}

impl Duels {
    pub fn new(rules: &RuleSet, setup: &Setup, actors: Vec<String>, simulation: Simulation) -> Result<Self> {
        let names: Vec<_> = actors.iter().map(String::as_str).collect();
        let matrix = Duel::matrix(rules, setup, &names, simulation, progress::bar("duelling"))?;
        Ok(Self { heading: heading(rules, setup), actors, simulation, matrix })
    }

    /// Each pair, both ways round.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str, &Duel)> {
        self.actors.iter().zip(&self.matrix).flat_map(|(actor, row)| {
            self.actors
                .iter()
                .zip(row)
                .filter_map(|(other, duel)| Some((actor.as_str(), other.as_str(), duel.as_ref()?)))
        })
    }

    fn method(&self) -> String {
        format!("{} simulated fights a pair, seed {}", self.simulation.fights, self.simulation.seed)
    }

    pub fn win_rates(&self) -> Table {
        let header = [""].into_iter().chain(self.actors.iter().map(String::as_str)).chain(["overall"]);
        let mut table = Table::new("How often each row beats each column", header).shaded(Shading::Around(50.0));
        let percent = |wins: f64| Cell::Percent((wins * 10.0).round() / 10.0);
        for (actor, row) in self.actors.iter().zip(&self.matrix) {
            let overall = row.iter().flatten().map(|duel| duel.wins[0].value).sum::<f64>() / (row.len() - 1) as f64;
            let cells = row.iter().map(|duel| duel.map_or(Cell::Missing("-"), |duel| percent(duel.wins[0].value)));
            table.push([actor.as_str().into()].into_iter().chain(cells).chain([percent(overall)]));
        }
        let widest = self.pairs().map(|(_, _, duel)| duel.wins[0].high - duel.wins[0].value).fold(0.0, f64::max);
        let draws = if self.pairs().any(|(_, _, duel)| duel.draws > 0.0) { " Some fights were draws." } else { "" };
        table.noted(format!("{}; each 95% interval is within {widest:.1} points.{draws}", self.method()))
    }

    fn one_pair(&self, duel: &Duel) -> [Table; 2] {
        let mut sides = Table::new("", ["", "wins", "health left when it does"]);
        for side in 0..2 {
            let left = duel.health_left[side].map_or(Cell::Missing("-"), |left| Cell::Measured(left.value, ""));
            sides.push([self.actors[side].as_str().into(), with_interval(duel.wins[side], "%"), left]);
        }
        let mut fight = Table::new("", ["", ""]).noted(format!("{}; brackets hold 95% intervals.", self.method()));
        let label = if duel.timed { "mean seconds" } else { "mean rounds" };
        fight.push([label.into(), duel.length.map_or(Cell::Missing("-"), |length| with_interval(length, ""))]);
        if duel.draws > 0.0 {
            fight.push(["draws".into(), Cell::Percent(duel.draws)]);
        }
        [sides, fight]
    }
}

impl Answer for Duels {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        let tables = match self.matrix[0].as_slice() {
            [_, Some(duel)] => self.one_pair(duel).into(),
            _ => vec![self.win_rates()],
        };
        Ok(Table::write_all(out, &self.heading, &tables)?)
    }

    fn json(&self) -> Value {
        let pair = |(actor, opponent, duel): (&str, &str, &Duel)| {
            let (wins, length) = (estimate_json(duel.wins[0]), duel.length.map(estimate_json));
            let unit = if duel.timed { "seconds" } else { "rounds" };
            let left = duel.health_left[0].map(estimate_json);
            json!({"actor": actor, "opponent": opponent, "wins": wins, "draws": duel.draws, unit: length, "health_left": left})
        };
        json!({"fights": self.simulation.fights, "seed": self.simulation.seed, "duels": self.pairs().map(pair).collect::<Value>()})
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new("", ["actor", "opponent", "wins", "low", "high", "draws", "length"]);
        for (actor, opponent, duel) in self.pairs() {
            let figures = [duel.wins[0].value, duel.wins[0].low, duel.wins[0].high, duel.draws];
            let figures = figures.into_iter().chain(duel.length.map(|length| length.value)).map(Cell::Number);
            table.push([actor.into(), opponent.into()].into_iter().chain(figures));
        }
        table
    }
}
