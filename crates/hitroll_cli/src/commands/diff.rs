//! `hitroll diff`

use std::io::Write;

use hitroll::{
    RuleSet, Setting,
    analysis::{Diff, Moved, Setup, Statistic},
};
use hitroll_ballistics::tables;
use serde_json::{Value, json};

use super::{
    bullets::{depth_cell, reach_cell, zone_label},
    export::{Answer, Formats},
};
use crate::{
    conditions::{Conditions, heading},
    error::Result,
    progress,
    render::{Cell, Table, estimate_json, figure, short, with_interval},
};

#[derive(clap::Args)]
pub struct DiffCommand {
    /// The rules before: a rule file, or a preset's name
    before: String,
    /// The rules after
    after: String,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    formats: Formats,
}

pub struct Compared {
    heading: String,
    rules: RuleSet,
    diff: Diff,
    bullets: Vec<Shift>,
}

/// One figure that moved.
struct Shift {
    place: String,
    what: String,
    figures: [Cell; 2],
}

impl DiffCommand {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let [before, after] = [RuleSet::open(&self.before)?, RuleSet::open(&self.after)?];
        let export = self.formats.export(None, &[&before, &after])?;
        export.send(out, &Compared::new(&before, &after, &self.conditions.setup(&[&after, &before])?)?)
    }
}

impl Compared {
    pub fn new(before: &RuleSet, after: &RuleSet, setup: &Setup) -> Result<Self> {
        let diff = Diff::new(before, after, setup, progress::bar("comparing"))?;
        let mut heading = format!("{} -> {}", before.name(), heading(after, setup));
        let assumed = setup.clone().with_some_health(before);
        if let Some(health) = assumed.health.filter(|_| setup.health.is_none()) {
            heading += &format!(" (health is {} where no target is named)", short(health));
        }
        Ok(Self { heading, rules: after.clone(), diff, bullets: bullet_shifts([before, after], &assumed)? })
    }

    fn shifts(&self, moved: &[Moved]) -> Vec<Shift> {
        let shifts = moved.iter().flat_map(|moved| {
            let conditions =
                moved.conditions.iter().map(|(name, setting)| format!("{name} = {}", Cell::from(setting).shown()));
            let place =
                if moved.conditions.is_empty() { "as set up".into() } else { Vec::from_iter(conditions).join(", ") };
            moved.figures.iter().map(move |&(statistic, figures): &(Statistic, _)| Shift {
                place: place.clone(),
                what: statistic.name().to_owned(),
                figures: figures.map(|number| figure(&self.rules, statistic.into(), number)),
            })
        });
        shifts.collect()
    }

    pub fn tables(&self) -> Vec<Table> {
        const MOST_MATCHUPS: usize = 30;
        let mut changes = Table::new("What the files say", ["", "before", "after"]);
        for change in &self.diff.changes {
            let [before, after] =
                [&change.before, &change.after].map(|text| abridged(text.as_deref().unwrap_or("(none)")));
            changes.push([change.path.join(" > ").into(), before.into(), after.into()]);
        }
        let mut duels =
            Table::new("Duels that moved", ["", "wins before", "wins after"]).noted("Brackets hold 95% intervals.");
        for duel in &self.diff.duels {
            let [before, after] = duel.wins.map(|wins| with_interval(wins, "%"));
            duels.push([duel.actors.join(" against ").into(), before, after]);
        }
        let (shown, rest) = self.diff.matchups.split_at(self.diff.matchups.len().min(MOST_MATCHUPS));
        let note = format!("{} more moved less; --csv and --json have them all.", rest.len());
        let moved = [
            shift_table("Matchups that moved", &self.shifts(shown)).noted(if rest.is_empty() { "" } else { &note }),
            shift_table("Where it shows most, trying one input at a time", &self.shifts(&self.diff.situations)),
            shift_table("Bullets", &self.bullets),
            duels,
        ];
        let mut verdict = Table::new("", [""]);
        if changes.is_empty() {
            verdict.push(["The rules are the same.".into()]);
        } else if moved.iter().all(Table::is_empty) {
            let tried = self.diff.compared;
            verdict.push([format!("None of the {tried} attacks tried has moved. Use --set to try others.").into()]);
        }
        [changes].into_iter().chain(moved).chain([verdict]).collect()
    }
}

fn abridged(text: &str) -> String {
    const LONGEST: usize = 56;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn shift_table(title: &str, shifts: &[Shift]) -> Table {
    let mut table = Table::new(title, ["", "", "before", "after", "change"]).grouped();
    for Shift { place, what, figures: [before, after] } in shifts {
        let both = before.number().filter(|&before| before != 0.0).zip(after.number());
        let change = both.map(|(before, after)| Cell::change(100.0 * (after / before - 1.0)));
        table.push(
            [place.as_str().into(), what.as_str().into(), before.clone(), after.clone()].into_iter().chain(change),
        );
    }
    table
}

/// The kill ranges and the penetration that moved.
fn bullet_shifts(versions: [&RuleSet; 2], setup: &Setup) -> Result<Vec<Shift>> {
    let mut sides = Vec::new();
    for rules in versions {
        let mut setup = setup.clone();
        setup.settings.retain(|name, _| name != "distance" && hitroll::analysis::Knob::find(rules, name).is_ok());
        let mut figures = hitroll::Names::<(String, String, Cell)>::new();
        let mut add =
            |place: String, what: String, cell| figures.insert(format!("{place}\n{what}"), (place, what, cell));
        for row in tables::kills(rules, &setup, &[])? {
            for (reach, shots) in
                row.reach.into_iter().zip(["one shot kills to", "two shots kill to", "three shots kill to"])
            {
                add(format!("{}, {}", row.weapon, zone_label(&row)), shots.into(), reach_cell(reach));
            }
        }
        for row in tables::penetration(rules) {
            add(row.ammo.clone(), "objects passed".into(), (row.objects as u64).into());
            for (material, metres) in row.depths {
                add(row.ammo.clone(), format!("passes {material}"), depth_cell(metres));
            }
        }
        sides.push(figures);
    }
    let shifts = sides[1].iter().filter_map(|(key, (place, what, after))| {
        let before = sides[0].get(key).map(|(_, _, before)| before).filter(|before| before.shown() != after.shown())?;
        Some(Shift { place: place.clone(), what: what.clone(), figures: [before.clone(), after.clone()] })
    });
    Ok(shifts.collect())
}

impl Answer for Compared {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        Ok(Table::write_all(out, &self.heading, &self.tables())?)
    }

    fn json(&self) -> Value {
        let moved = |moved: &Moved| {
            let figure = |&(which, [before, after]): &(Statistic, [Option<f64>; 2])| {
                (which.name(), json!({"before": before, "after": after}))
            };
            let conditions = moved.conditions.iter().map(|(name, setting): (_, &Setting)| (name, json!(setting)));
            json!({"conditions": conditions.collect::<Value>(), "figures": moved.figures.iter().map(figure).collect::<Value>()})
        };
        let Diff { changes, matchups, situations, duels, .. } = &self.diff;
        let changes =
            changes.iter().map(|change| json!({"path": change.path, "before": change.before, "after": change.after}));
        let bullets = self.bullets.iter().map(|Shift { place, what, figures: [before, after] }| {
            json!({"of": place, "what": what, "before": before.number(), "after": after.number()})
        });
        let duels = duels.iter().map(|duel| {
            json!({"actors": duel.actors, "before": estimate_json(duel.wins[0]), "after": estimate_json(duel.wins[1])})
        });
        json!({
            "changes": changes.collect::<Value>(),
            "matchups": matchups.iter().map(moved).collect::<Value>(),
            "situations": situations.iter().map(moved).collect::<Value>(),
            "bullets": bullets.collect::<Value>(),
            "duels": duels.collect::<Value>(),
        })
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new("", ["where", "what", "before", "after"]);
        let attacks = [self.shifts(&self.diff.matchups), self.shifts(&self.diff.situations)];
        for Shift { place, what, figures } in attacks.iter().flatten().chain(&self.bullets) {
            table.push([place.as_str().into(), what.as_str().into()].into_iter().chain(figures.clone()));
        }
        for duel in &self.diff.duels {
            table.push([
                duel.actors.join(" against ").into(),
                "wins".into(),
                duel.wins[0].value.into(),
                duel.wins[1].value.into(),
            ]);
        }
        table
    }
}
