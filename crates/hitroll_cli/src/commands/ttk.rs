//! `hitroll ttk`

use std::io::Write;

use hitroll::{
    Odds, RuleSet,
    analysis::{AttacksToKill, Bin, Cadence, Estimate, Matchup, SimulatedKills, Simulation, Statistic, simulate_kills},
};
use serde_json::{Value, json};

use super::export::{Answer, Formats, Plot};
use crate::{
    conditions::{Conditions, heading},
    error::Result,
    progress,
    render::{
        Cell, Table,
        chart::{Chart, Style},
        estimate_json, grid_note, with_interval,
    },
};

const PERCENTILES: [u32; 7] = [5, 25, 50, 75, 90, 95, 99];
/// The percentage at either end of the distribution that JSON and CSV leave out, and their most rows.
const IN_FULL: (f64, usize) = (1e-8, 2_000);

#[derive(clap::Args)]
pub struct Ttk {
    #[arg(help = super::RULES)]
    rules: String,
    /// Seeds the simulation that follows injuries, where they change the odds
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    plot: Plot,
}

/// How long a kill takes.
pub struct Kill {
    heading: String,
    odds: Odds,
    pub attacks: Option<AttacksToKill>,
    pub cadence: Option<Cadence>,
    /// Whether the odds change as the target is hurt.
    changes: bool,
    simulated: Option<(SimulatedKills, u32)>,
}

impl Ttk {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let export = self.formats.export(Some(&self.plot), &[&rules])?;
        let setup = self.conditions.setup(&[&rules])?;
        let mut matchup = Matchup::new(&rules, &setup)?;
        matchup.check_pins(&rules, &[Statistic::MeanSeconds.into()])?;
        export.send(out, &Kill::new(heading(&rules, &setup), &mut matchup, self.seed)?)
    }
}

impl Kill {
    pub fn new(heading: String, matchup: &mut Matchup, seed: u64) -> Result<Self> {
        const SIMULATED_ATTACKS: f64 = 2e6;
        const FEWEST_FIGHTS: u32 = 20;
        let attacks = matchup.attacks_to_kill()?.cloned();
        let changes = matchup.changes_during_fight()?;
        let affordable = attacks.as_ref().map_or(FEWEST_FIGHTS, |attacks| (SIMULATED_ATTACKS / attacks.mean()) as u32);
        let fights = affordable.min(Simulation::default().fights);
        let simulate = || simulate_kills(matchup, Simulation { fights, seed }, progress::bar("simulating"));
        let simulated = (changes && fights >= FEWEST_FIGHTS).then(simulate).transpose()?.flatten().zip(Some(fights));
        Ok(Self { heading, odds: matchup.odds()?.clone(), attacks, cadence: matchup.cadence()?, changes, simulated })
    }

    pub fn damage_per_second(&self) -> Option<f64> {
        self.cadence.map(|cadence| self.odds.mean_damage() / cadence.sustained_interval())
    }

    pub fn mean_seconds(&self) -> Option<f64> {
        Some(self.cadence?.mean_time_to_kill(self.attacks.as_ref()?))
    }

    fn seconds(&self, attack: u64) -> Option<f64> {
        self.cadence.map(|cadence| cadence.time_of(attack))
    }

    fn one_attack(&self) -> Table {
        let mut table = Table::new("One attack", ["", ""]);
        table.push(["lands".into(), Cell::Percent(100.0 * self.odds.hit)]);
        if let Some((least, most)) = self.odds.damage_range() {
            table.push(["damage of a hit".into(), Cell::range(least, most)]);
        }
        table.push(["mean damage, misses included".into(), self.odds.mean_damage().into()]);
        if let Some(dps) = self.damage_per_second() {
            table.push(["damage per second".into(), dps.into()]);
        }
        table
    }

    pub fn summary(&self) -> Table {
        let mut table = Table::new("To kill", ["", "attacks"].into_iter().chain(self.cadence.map(|_| "seconds")));
        let seconds = |seconds: Option<f64>| seconds.map_or(Cell::BLANK, Cell::Number);
        if let Some(attacks) = &self.attacks {
            table.push(["mean".into(), attacks.mean().into(), seconds(self.mean_seconds())]);
            let within =
                PERCENTILES.map(|percent| (format!("{percent}% of kills within"), attacks.percentile(percent.into())));
            for (label, count) in [("fewest".to_owned(), attacks.fewest())].into_iter().chain(within) {
                table.push([label.into(), count.into(), seconds(self.seconds(count))]);
            }
        } else {
            table.push(["mean".into(), Cell::Missing("never")]);
            table.note = "This attack does no damage, so it can never kill.".into();
        }
        if self.mean_seconds().is_some() {
            table.note = "Seconds count from the first attack. ".into();
        }
        if let Some(step) = self.attacks.as_ref().and_then(AttacksToKill::grid_step) {
            table.note += &grid_note(step);
        }
        table
    }

    /// What the exact figures cannot follow.
    pub fn feedback(&self) -> Table {
        let mut table = Table::new("With the target's injuries and health changing the odds", ["", ""]);
        if let Some((kills, fights)) = self.simulated {
            table.push(["mean attacks".into(), with_interval(kills.attacks, "")]);
            kills
                .seconds
                .into_iter()
                .for_each(|seconds| table.push(["mean seconds".into(), with_interval(seconds, "")]));
            table.note =
                format!("From {fights} simulated fights, with 95% intervals. The exact figures hold the odds still.");
        } else if self.changes {
            table.push(["These fights are too long to simulate. The exact figures hold the odds still.".into()]);
        }
        table
    }

    fn bins(&self, (tail, most): (f64, usize)) -> Vec<Bin> {
        self.attacks.as_ref().map(|attacks| attacks.distribution(tail, most)).unwrap_or_default()
    }

    fn histogram(&self) -> Table {
        const LONGEST_BAR: f64 = 40.0;
        let mut table = Table::new("Distribution", ["attacks", "chance", "within", ""]);
        let bins = self.bins((0.1, 24));
        let likeliest = bins.iter().map(|bin| bin.chance).fold(0.0, f64::max);
        for bin in bins {
            let bar = "#".repeat((LONGEST_BAR * bin.chance / likeliest).round() as usize);
            let attacks = Cell::range(bin.from as f64, bin.to as f64);
            table.push([attacks, Cell::Percent(bin.chance), Cell::Percent(bin.within), bar.into()]);
        }
        table
    }

    pub fn chart(&self, title: &str) -> Chart {
        let bins = self.bins((0.1, 60));
        let width = bins.first().map_or(1, |bin| bin.to - bin.from + 1);
        let x_title = if width == 1 { "attacks".to_owned() } else { format!("attacks, in groups of {width}") };
        let points = bins.iter().map(|bin| ((bin.from as f64).into(), Some(bin.chance)));
        Chart::single(title, [&x_title, "% of kills"], Style::Bars, points.collect())
    }
}

impl Answer for Kill {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        Ok(Table::write_all(
            out,
            &self.heading,
            &[self.one_attack(), self.summary(), self.histogram(), self.feedback()],
        )?)
    }

    fn json(&self) -> Value {
        let attacks = self.attacks.as_ref();
        let percentiles = |figure: &dyn Fn(u64) -> Option<Value>| {
            let entry = |percent: u32| Some((percent.to_string(), figure(attacks?.percentile(percent.into()))?));
            PERCENTILES.into_iter().map(entry).collect::<Option<Value>>()
        };
        let bin = |bin: Bin| json!({"attacks": bin.from, "to": bin.to, "chance": bin.chance, "within": bin.within});
        let damage = |&(damage, probability): &(f64, f64)| json!({"damage": damage, "chance": 100.0 * probability});
        let estimate = |estimate: Option<Estimate>| estimate.map(estimate_json);
        json!({
            "mean_attacks": attacks.map(AttacksToKill::mean),
            "grid_step": attacks.and_then(AttacksToKill::grid_step),
            "deviation": attacks.map(AttacksToKill::deviation),
            "min_hits": attacks.map(AttacksToKill::fewest),
            "max_hits": attacks.map(AttacksToKill::most_hits),
            "percentiles": percentiles(&|count| Some(count.into())),
            "mean_seconds": self.mean_seconds(),
            "percentile_seconds": percentiles(&|count| self.seconds(count).map(Value::from)),
            "hit_rate": 100.0 * self.odds.hit,
            "mean_damage": self.odds.mean_damage(),
            "dps": self.damage_per_second(),
            "simulated": self.simulated.map(|(kills, fights)| {
                json!({"fights": fights, "attacks": estimate(Some(kills.attacks)), "seconds": estimate(kills.seconds)})
            }),
            "damage": self.odds.damage.iter().map(damage).collect::<Value>(),
            "distribution": self.bins(IN_FULL).into_iter().map(bin).collect::<Value>(),
        })
    }

    fn sheet(&self) -> Table {
        let mut table =
            Table::new("", ["attacks", "to", "chance", "within"].into_iter().chain(self.cadence.map(|_| "seconds")));
        for bin in self.bins(IN_FULL) {
            let seconds = self.seconds(bin.to).map(Cell::Number);
            table.push(
                [bin.from.into(), bin.to.into(), bin.chance.into(), bin.within.into()].into_iter().chain(seconds),
            );
        }
        table
    }

    fn charts(&self) -> Vec<Chart> {
        vec![self.chart(&format!("Attacks to kill: {}", self.heading))]
    }
}
