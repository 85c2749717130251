//! `hitroll report`

mod page;
mod plots;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use hitroll::{
    InputOrigin, RuleSet, Severity,
    analysis::{AnalysisError, Axis, Matchup, Setup, Simulation, Statistic, Sweep},
};
use hitroll_ballistics::tables::flying_ammo;

use self::page::{Card, Page, Section, Tile};
use super::{
    bullets::{BulletTables, DISTANCES, SPEEDS, Topic},
    diff::Compared,
    duel::{Duels, duellists},
    explain::{Explained, Terms},
    inputs::settable,
    ttk::Kill,
    weights::{Weighed, usual_measure},
};
use crate::{
    conditions::{Conditions, describe},
    error::{Error, Result},
    files::Destination,
    findings::Findings,
    render::{Cell, Shading, Table, counted, figure, grid_note, short},
};

/// A matrix of more actors than this is no longer something to read.
const MOST_ACTORS: usize = 16;

#[derive(clap::Args)]
pub struct Report {
    #[arg(help = super::RULES)]
    rules: String,
    /// Where to write the page; `-` is standard output [default: NAME-report.html]
    #[arg(long, short, value_name = "FILE", visible_alias = "html", alias = "output")]
    out: Option<PathBuf>,
    /// An earlier version of the rules, to show what has changed since
    #[arg(long, value_name = "RULES")]
    against: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Report {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let rules = RuleSet::open(&self.rules)?;
        let earlier = self.against.as_deref().map(RuleSet::open).transpose()?;
        let title = Path::new(rules.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let path = self.out.unwrap_or_else(|| format!("{title}-report.html").into());
        let destination = Destination::new(&path, &Vec::from_iter([&rules].into_iter().chain(&earlier)))?;
        let asked = self.conditions.setup(&[&rules])?;
        let setup = asked.clone().with_some_health(&rules);
        let mut matchup = Matchup::new(&rules, &setup)?;
        let explained = Explained::new(&rules, &mut matchup)?;
        let mut findings = Findings::default();
        findings.add_rules(&rules);

        let mut page = Page::new(title, &rules, describe(&setup), verdict(&findings));
        let mut add = |title, cards: Result<Vec<Card>>| {
            let cards = match cards {
                // The page is still worth having without a part that these rules cannot give.
                Err(Error::Analysis(reason)) => vec![Card::Note(format!("Not worked out: {reason}"))],
                cards => cards?,
            };
            page.sections.push(Section { title, cards });
            Ok::<_, Error>(())
        };
        add("Checks", Ok(findings.diagnostics.iter().map(|found| Card::Diagnostic(found.clone())).collect()))?;
        if let Some(earlier) = &earlier {
            let tables = Compared::new(earlier, &rules, &asked)?.tables();
            add("What changed", Ok(tables.into_iter().map(Card::WideTable).collect()))?;
        }
        add("Bullets", bullets(&rules, &setup))?;
        add("One attack", Ok(attack(&explained)))?;
        let kill = Kill::new(String::new(), &mut matchup, 0);
        let tiles = tiles(&explained, kill.as_ref().ok());
        add("Attacks to kill", kill.map(|kill| kill_cards(&kill)))?;
        add("Matchups", matchups(&rules, &asked))?;
        add("What matters", weights(&rules, &setup, &mut matchup))?;
        add("Parameters", Ok(vec![Card::WideTable(settable(&rules, InputOrigin::Parameter, "The figures to tune"))]))?;
        page.tiles = tiles;
        destination.write(out, |out| page.write(out))
    }
}

fn verdict(findings: &Findings) -> (String, Option<Severity>) {
    match (findings.count(Severity::Error), findings.count(Severity::Warning)) {
        (0, 0) if findings.passed.is_empty() => ("No examples or assertions".into(), None),
        (0, 0) => (format!("Passes {}", findings.passed.join(" and ")), None),
        (0, warnings) => (counted(warnings, "warning"), Some(Severity::Warning)),
        (errors, _) => (format!("Fails {}", counted(errors, "check")), Some(Severity::Error)),
    }
}

fn tiles(explained: &Explained, kill: Option<&Kill>) -> Vec<Tile> {
    let Ok(odds) = &explained.odds else { return Vec::new() };
    let tile = |label, figure: Cell, detail: String| Tile { label, figure: figure.shown().into_owned(), detail };
    let rounded = |figure: f64| Cell::Measured(figure, "");
    let mut tiles = vec![tile("Chance to hit", Cell::Percent(100.0 * odds.hit), "through every roll".into())];
    if let Some((least, most)) = odds.damage_range() {
        let mean = short(odds.mean_damage() / odds.hit);
        tiles.push(tile(
            "Damage of a hit",
            Cell::range(least, most),
            if least < most { format!("{mean} on average") } else { "every time".into() },
        ));
    }
    tiles.push(match kill.and_then(Kill::damage_per_second) {
        Some(dps) => tile("Damage per second", rounded(dps), "in a long fight".into()),
        None => tile("Damage per attack", rounded(odds.mean_damage()), "misses included".into()),
    });
    tiles.extend(kill.map(|kill| match &kill.attacks {
        Some(attacks) => {
            tile("Attacks to kill", rounded(attacks.mean()), format!("90% within {}", attacks.percentile(90.0)))
        }
        None => tile("Attacks to kill", Cell::Missing("never"), "it does no damage".into()),
    }));
    let seconds = kill.and_then(Kill::mean_seconds);
    tiles.extend(
        seconds.map(|seconds| tile("Time to kill", Cell::Measured(seconds, "s"), "from the first attack".into())),
    );
    tiles
}

fn attack(explained: &Explained) -> Vec<Card> {
    let chart = explained.odds.as_ref().ok().and_then(plots::damage);
    let halves = chart.map(Card::Chart).into_iter().chain([Card::Table(explained.outcomes())]);
    halves.chain([explained.values(Terms::Active), explained.rolled()].map(Card::WideTable)).collect()
}

fn kill_cards(kill: &Kill) -> Vec<Card> {
    let varies = kill.attacks.as_ref().is_some_and(|attacks| attacks.deviation() > 1e-6);
    let cards = [Card::Chart(kill.chart("How many attacks a kill takes")), Card::Table(kill.summary())];
    // With nothing left to chance, the tiles have said it all.
    cards.into_iter().filter(|_| varies).chain([Card::WideTable(kill.feedback())]).collect()
}

fn matchups(rules: &RuleSet, asked: &Setup) -> Result<Vec<Card>> {
    let mut actors = duellists(rules);
    let left_out = actors.len().saturating_sub(MOST_ACTORS);
    actors.truncate(MOST_ACTORS);
    if actors.len() < 2 {
        return Ok(Vec::new());
    }
    let setup = Setup { settings: asked.settings.clone(), interval: asked.interval, ..Setup::default() };
    let axes = ["attacker", "target"].map(|role| Axis::list(role, actors.iter().cloned()));
    let measure = Statistic::MeanAttacks.into();
    let sweep = Sweep::run(rules, &setup, axes.into(), &[measure], |_| {})?;
    let header = [String::new()].into_iter().chain(actors.iter().cloned());
    let mut kills = Table::new("Mean attacks for each row to kill each column", header).shaded(Shading::Fewest);
    for (actor, row) in actors.iter().zip(sweep.columns[0].chunks(actors.len())) {
        let cells = row.iter().map(|&mean| mean.map_or(figure(rules, measure, None), |mean| Cell::Measured(mean, "")));
        kills.push([actor.as_str().into()].into_iter().chain(cells));
    }
    let card = if actors.len() <= 4 { Card::Table } else { Card::WideTable };
    let duels = match Duels::new(rules, &setup, actors, Simulation::default()) {
        Err(Error::Analysis(reason @ (AnalysisError::CannotDuel { .. } | AnalysisError::TooLarge { .. }))) => {
            Card::Note(format!("No duels: {reason}"))
        }
        duels => card(duels?.win_rates()),
    };
    let note = format!("These are the first {MOST_ACTORS} actors; `hitroll duel` takes the other {left_out} too.");
    let method = sweep.grid_step.map_or("Exact, with the odds held still.".into(), grid_note);
    Ok([card(kills.noted(method)), duels].into_iter().chain((left_out > 0).then_some(Card::Note(note))).collect())
}

fn weights(rules: &RuleSet, setup: &Setup, matchup: &mut Matchup) -> Result<Vec<Card>> {
    let measure = usual_measure(matchup)?;
    let tables = Weighed::new(String::new(), matchup, measure)?.tables();
    let charts = plots::sensitivities(rules, setup, matchup, measure);
    let caption = format!("{} as each input moves on its own, the strongest first", measure.name(rules));
    Ok([Card::SmallCharts(caption, charts)].into_iter().chain(tables.map(Card::WideTable)).collect())
}

fn bullets(rules: &RuleSet, setup: &Setup) -> Result<Vec<Card>> {
    if flying_ammo(rules).next().is_none() {
        return Ok(Vec::new());
    }
    let mut setup = setup.clone();
    setup.settings.shift_remove("distance");
    let tables = BulletTables::new(rules, &setup, DISTANCES.into(), SPEEDS.into())?;
    let health = Matchup::new(rules, &setup)?.health().map(short).unwrap_or_default();
    let mut kills = tables.table(Topic::Kills);
    kills.title = format!("Shots to kill {health} health");
    let halves = [kills, tables.table(Topic::Ranges)].map(Card::Table);
    let wide = [Topic::Penetration, Topic::Lead].map(|topic| Card::WideTable(tables.table(topic)));
    Ok(plots::falloff(rules, &setup)?.map(Card::WideChart).into_iter().chain(halves).chain(wide).collect())
}
