//! `hitroll bullets`

use std::io::Write;

use hitroll::{Ammo, NO_ZONE, RuleSet, analysis::Setup};
use hitroll_ballistics::tables::{self, Hold, KillRow, PenetrationRow};
use serde_json::{Value, json};

use super::export::{Answer, Formats};
use crate::{
    conditions::{Conditions, heading, number},
    error::{Error, Result},
    render::{Cell, Shading, Table, short},
};

pub const DISTANCES: [f64; 8] = [5.0, 10.0, 25.0, 50.0, 75.0, 100.0, 150.0, 250.0];
/// Metres a second, walking and running.
pub const SPEEDS: [f64; 2] = [2.5, 4.5];

#[derive(clap::Args)]
pub struct Bullets {
    #[arg(help = super::RULES)]
    rules: String,
    /// Shows one table alone. --csv writes this one, or else `kills`
    #[arg(long)]
    table: Option<Topic>,
    /// Metres, for the columns
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', default_values_t = DISTANCES, value_parser = not_negative)]
    distances: Vec<f64>,
    /// Metres a second of a crossing target, for the lead
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_values_t = SPEEDS, value_parser = not_negative)]
    speeds: Vec<f64>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Topic {
    /// Shots to kill, by weapon, zone and distance
    Kills,
    /// The damage of those shots
    Damage,
    /// How far one, two and three shots kill
    Ranges,
    /// What passes through what
    Penetration,
    /// Where to aim at a moving target
    Lead,
}

fn not_negative(text: &str) -> std::result::Result<f64, String> {
    number(text).and_then(|number| if number >= 0.0 { Ok(number) } else { Err("it must be 0 or more".into()) })
}

pub struct BulletTables {
    heading: String,
    rules: RuleSet,
    topic: Option<Topic>,
    distances: Vec<f64>,
    speeds: Vec<f64>,
    kills: Vec<KillRow>,
    penetration: Vec<PenetrationRow>,
}

impl Bullets {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let export = self.formats.export(None, &[&rules])?;
        let setup = self.conditions.setup(&[&rules])?.with_some_health(&rules);
        if tables::flying_ammo(&rules).next().is_none() {
            return Err(Error::refused(format!("{} has no ammo with a `speed`, so nothing flies", rules.name())));
        }
        let tables = BulletTables::new(&rules, &setup, self.distances, self.speeds)?;
        export.send(out, &BulletTables { topic: self.table, ..tables })
    }
}

pub fn zone_label(row: &KillRow) -> &str {
    if row.zone == NO_ZONE { "any" } else { &row.zone }
}

pub fn reach_cell(reach: Option<f64>) -> Cell {
    reach.map_or(Cell::Missing("never"), |metres| Cell::Measured(metres, "m"))
}

pub fn depth_cell(metres: f64) -> Cell {
    match metres {
        0.0 => Cell::Missing("none"),
        f64::INFINITY => Cell::Missing("any"),
        _ => Cell::Measured(100.0 * metres, "cm"),
    }
}

impl BulletTables {
    pub fn new(rules: &RuleSet, setup: &Setup, distances: Vec<f64>, speeds: Vec<f64>) -> Result<Self> {
        let (kills, penetration) = (tables::kills(rules, setup, &distances)?, tables::penetration(rules));
        Ok(Self {
            heading: heading(rules, setup),
            rules: rules.clone(),
            topic: None,
            distances,
            speeds,
            kills,
            penetration,
        })
    }

    pub fn table(&self, topic: Topic) -> Table {
        const IDEAL: &str = "In the open, with every pellet landing. A blast's distance is from its centre.";
        let out_of_reach = || Cell::Missing("-");
        match topic {
            Topic::Kills => {
                let cells =
                    |row: &KillRow| row.shots.iter().map(|shots| shots.map_or_else(out_of_reach, Cell::from)).collect();
                self.by_weapon("Shots to kill", self.distance_titles(), cells).noted(IDEAL).shaded(Shading::Fewest)
            }
            Topic::Damage => {
                let cells = |row: &KillRow| {
                    row.damage.iter().map(|damage| damage.map_or_else(out_of_reach, Cell::from)).collect()
                };
                self.by_weapon("Damage of a shot", self.distance_titles(), cells).noted(IDEAL)
            }
            Topic::Ranges => {
                let titles = ["one shot", "two shots", "three shots"].map(String::from).into();
                self.by_weapon("The furthest kill", titles, |row| row.reach.map(reach_cell).into())
            }
            Topic::Penetration => self.penetration_table(),
            Topic::Lead => self.lead_table(),
        }
    }

    fn distance_titles(&self) -> Vec<String> {
        self.distances.iter().map(|&metres| format!("{} m", short(metres))).collect()
    }

    fn by_weapon(&self, title: &str, titles: Vec<String>, cells: impl Fn(&KillRow) -> Vec<Cell>) -> Table {
        let mut table = Table::new(title, ["weapon".into(), "zone".into()].into_iter().chain(titles)).grouped();
        for row in &self.kills {
            table.push([row.weapon.as_str().into(), zone_label(row).into()].into_iter().chain(cells(row)));
        }
        table
    }

    fn penetration_table(&self) -> Table {
        let materials =
            self.penetration.first().into_iter().flat_map(|row| &row.depths).map(|(material, _)| &**material);
        let mut table = Table::new("What passes through what", ["ammo", "objects"].into_iter().chain(materials));
        for row in &self.penetration {
            let depths = row.depths.iter().map(|&(_, metres)| depth_cell(metres));
            table.push([row.ammo.as_str().into(), (row.objects as u64).into()].into_iter().chain(depths));
        }
        table.noted("The most objects that it comes out of, and the centimetres in all that it passes, head on.")
    }

    fn holds(&self, ammo: &Ammo, speed: f64) -> impl Iterator<Item = Option<Hold>> {
        self.distances.iter().map(move |&distance| tables::hold(ammo, distance, speed))
    }

    fn lead_table(&self) -> Table {
        let header = ["ammo".into(), "aim".into()].into_iter().chain(self.distance_titles());
        let mut table =
            Table::new("Lead", header).grouped().noted("Metres, for a target that crosses the line of fire.");
        for (name, ammo) in tables::flying_ammo(&self.rules) {
            let mut push = |label: String, speed: f64, part: fn(Hold) -> f64| {
                let cells =
                    self.holds(ammo, speed).map(|hold| hold.map_or(Cell::Missing("-"), |hold| part(hold).into()));
                table.push([name.into(), label.into()].into_iter().chain(cells));
            };
            for &speed in &self.speeds {
                push(format!("ahead of {} m/s", short(speed)), speed, |hold| hold.ahead);
            }
            if ammo.gravity != 0.0 {
                push("above".into(), 0.0, |hold| hold.above);
            }
        }
        table
    }
}

impl Answer for BulletTables {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        let topics =
            self.topic.map_or(vec![Topic::Kills, Topic::Ranges, Topic::Penetration, Topic::Lead], |topic| vec![topic]);
        Ok(Table::write_all(out, &self.heading, &Vec::from_iter(topics.into_iter().map(|topic| self.table(topic))))?)
    }

    fn json(&self) -> Value {
        let kill = |row: &KillRow| json!({"weapon": row.weapon, "zone": row.zone, "damage": row.damage, "shots": row.shots, "ranges": row.reach});
        let penetration = |row: &PenetrationRow| json!({"ammo": row.ammo, "objects": row.objects, "metres": row.depths.iter().cloned().collect::<Value>()});
        let hold = |hold: Hold| json!({"ahead": hold.ahead, "above": hold.above, "time": hold.time});
        let lead = tables::flying_ammo(&self.rules).flat_map(|(name, ammo)| {
            self.speeds.iter().map(move |&speed| {
                json!({"ammo": name, "speed": speed, "holds": Vec::from_iter(self.holds(ammo, speed).map(|h| h.map(hold)))})
            })
        });
        json!({
            "distances": self.distances,
            "kills": self.kills.iter().map(kill).collect::<Value>(),
            "penetration": self.penetration.iter().map(penetration).collect::<Value>(),
            "lead": lead.collect::<Value>(),
        })
    }

    fn sheet(&self) -> Table {
        self.table(self.topic.unwrap_or(Topic::Kills))
    }
}
