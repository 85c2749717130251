//! The report's plots.

use hitroll::{
    InputOrigin, Kind, Odds, RuleSet, Setting,
    analysis::{Axis, Matchup, Measure, Setup},
};
use hitroll_ballistics::tables::{self, flying_ammo};

use crate::{
    error::Result,
    progress,
    render::{
        chart::{Chart, MOST_SERIES, Series, Style},
        short,
    },
};

/// The distribution of a hit's damage, unless it is always the same.
pub fn damage(odds: &Odds) -> Option<Chart> {
    const MOST_BARS: f64 = 60.0;
    let (least, most) = odds.damage_range().filter(|(least, most)| least < most)?;
    // Groups are a whole number of the closest gap wide, or else some would hold one result more than others.
    let gap = odds.damage.windows(2).map(|pair| pair[1].0 - pair[0].0).fold(f64::INFINITY, f64::min);
    let width = gap * ((most - least) / gap / MOST_BARS).ceil();
    let group = |damage: f64| ((damage - least) / width + 1e-6) as usize;
    let mut chances = vec![0.0; group(most) + 1];
    odds.damage.iter().for_each(|&(damage, probability)| chances[group(damage)] += 100.0 * probability / odds.hit);
    let points =
        chances.into_iter().enumerate().map(|(group, chance)| ((least + group as f64 * width).into(), Some(chance)));
    let x_title = if width > gap { format!("damage, in groups of {}", short(width)) } else { "damage".into() };
    Some(Chart::single("The damage of a hit", [&x_title, "% of hits"], Style::Bars, points.collect()))
}

/// How `measure` moves with each of the inputs that move it most, if one attack is quick enough to work out.
pub fn sensitivities(rules: &RuleSet, setup: &Setup, matchup: &Matchup, measure: Measure) -> Vec<Chart> {
    const MOST_TRIED: usize = 200;
    const MOST_SHOWN: usize = 9;
    const AFFORDABLE_WORK: usize = 10_000_000;
    let read = matchup.names_read(&[measure]);
    let inputs = rules.inputs().filter(|(_, input)| input.origin == InputOrigin::Input && input.kind != Kind::Flag);
    let inputs: Vec<_> = inputs.filter(|(_, input)| read.contains(&*input.name)).take(MOST_TRIED).collect();
    let work = Matchup::new(matchup.rules(), setup).and_then(|mut one| one.measure(measure).map(|_| one.work()));
    let steps = (AFFORDABLE_WORK / (work.unwrap_or(AFFORDABLE_WORK) * inputs.len()).max(1)).min(50) as u32;
    if steps < 4 {
        return Vec::new();
    }
    let (mut charts, mut progress) = (Vec::new(), progress::bar("plotting"));
    for (done, &(_, input)) in inputs.iter().enumerate() {
        progress(done as f64 / inputs.len() as f64);
        let Ok(axis) = Axis::survey(rules, &input.name, steps) else { continue };
        // Nobody asked for these settings, so one that the rules refuse is left out.
        let figure = |point: &Setting| {
            let mut trial = Matchup::new(matchup.rules(), &setup.clone().with(&input.name, point)).ok()?;
            trial.measure(measure).ok()?
        };
        let points: Vec<_> =
            axis.points.iter().filter_map(|point| Some((point.clone(), Some(figure(point)?)))).collect();
        let figures = || points.iter().filter_map(|&(_, figure)| figure);
        let (least, most) = (figures().fold(f64::MAX, f64::min), figures().fold(f64::MIN, f64::max));
        if most - least > 1e-9 * most.abs() {
            charts.push((most - least, Chart::single("", [&input.name, ""], Style::Lines, points)));
        }
    }
    charts.sort_by(|a, b| b.0.total_cmp(&a.0));
    charts.into_iter().take(MOST_SHOWN).map(|(_, chart)| chart).collect()
}

/// Each weapon's damage in the first zone, by distance.
pub fn falloff(rules: &RuleSet, setup: &Setup) -> Result<Option<Chart>> {
    const STEPS: u32 = 300;
    let furthest = flying_ammo(rules).map(|(_, ammo)| ammo.range).fold(0.0, f64::max);
    let distances: Vec<_> = (0..=STEPS).map(|step| furthest * f64::from(step) / f64::from(STEPS)).collect();
    let mut rows = tables::kills(rules, setup, &distances)?;
    let Some(zone) = rows.first().map(|row| row.zone.clone()) else { return Ok(None) };
    rows.retain(|row| row.zone == zone);
    let series = rows.into_iter().take(MOST_SERIES).map(|row| Series { name: row.weapon, values: row.damage });
    Ok(Some(Chart {
        title: if zone == hitroll::NO_ZONE {
            "Damage by distance".into()
        } else {
            format!("Damage to the {zone}, by distance")
        },
        x_title: "metres".into(),
        y_title: "damage of a shot".into(),
        x: distances.into_iter().map(Setting::Number).collect(),
        series: series.collect(),
        style: Style::Lines,
    }))
}
