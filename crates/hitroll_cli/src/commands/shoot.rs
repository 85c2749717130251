//! `hitroll shoot`

use std::{io::Write, path::PathBuf};

use hitroll::{DAMAGE, Sheet};
use hitroll_ballistics::{
    EndReason, HitInputs, Shot,
    scene::{ImpactReport, Scene, ShotReport},
};

use crate::{
    error::{Error, Result},
    render::{self, Cell, Table, counted, printable, short},
};

#[derive(clap::Args)]
pub struct Shoot {
    /// A scene file
    scene: PathBuf,
    /// Prints JSON instead of text
    #[arg(long)]
    json: bool,
}

impl Shoot {
    pub fn run(self, out: &mut dyn Write) -> Result {
        let scene = Scene::load(&self.scene)?;
        let report = scene.run().map_err(|error| Error::refused(format!("{}: {error}", self.scene.display())))?;
        if self.json {
            return Ok(render::json(out, &report)?);
        }
        let shots = counted(report.shots.len(), "shot");
        writeln!(out, "{}: {shots} under {}", self.scene.display(), printable(scene.rules.name()))?;
        let (inputs, mut sheet) = (HitInputs::new(&scene.rules), scene.rules.sheet());
        for (index, (shot, flown)) in scene.shots.iter().zip(&report.shots).enumerate() {
            writeln!(out)?;
            shot_table(index + 1, shot, flown, |impact| terms(&mut sheet, inputs, impact)).write_text(out)?;
        }
        Ok(())
    }
}

fn shot_table(
    number: usize,
    shot: &Shot,
    flown: &ShotReport,
    mut why: impl FnMut(&ImpactReport) -> Option<String>,
) -> Table {
    let mut title = format!("Shot {number}: {}, {} damage", flown.ammo, short(shot.damage));
    if shot.pellets > 1 {
        title += &format!(", {} pellets", shot.pellets);
    }
    if shot.lag > 0.0 {
        title += &format!(", rewound {} s", short(flown.rewind));
    }
    let mut table = Table::new(title, ["distance", "time", "", "", "thickness", "damage", ""]);
    let place = |metres: f64, seconds: f64| {
        let time = if seconds < 1.0 { format!("{:.2} ms", 1e3 * seconds) } else { format!("{seconds:.3} s") };
        [format!("{metres:.2} m"), time].map(|text| Cell::Figures(text.into()))
    };
    for impact in &flown.impacts {
        let fate = match (impact.penetrated, impact.ricocheted) {
            (true, _) => "passes through",
            (_, true) => "glances off",
            _ => "stops in",
        };
        let fate = if shot.pellets > 1 { format!("pellet {} {fate}", impact.pellet + 1) } else { fate.into() };
        let target = format!("{} ({})", impact.target, impact.zone.as_ref().unwrap_or(&impact.material));
        let figures = [depth(impact.thickness), impact.damage.into(), why(impact).unwrap_or_default().into()];
        table.push(place(impact.distance, impact.time).into_iter().chain([fate.into(), target.into()]).chain(figures));
    }
    let ending = match flown.end.reason {
        EndReason::Range => "is out of range",
        EndReason::Stopped => "is stopped",
        EndReason::Spent => "is spent",
        EndReason::Stuck => "is stuck",
        EndReason::Exploded => "explodes",
        EndReason::Removed => "is removed",
    };
    let ending = if shot.pellets > 1 { format!("pellet 1 {ending}") } else { ending.into() };
    table.push(place(flown.end.distance, flown.end.time).into_iter().chain([ending.into(), at(flown.end.point)]));
    if let Some(blast) = &flown.blast {
        table.push(place(0.0, blast.time).into_iter().chain(["blast".into(), at(blast.point)]));
        for hit in &blast.hits {
            let cells = ["blast reaches".into(), hit.target.as_str().into(), Cell::BLANK, hit.damage.into()];
            table.push(place(hit.distance, blast.time).into_iter().chain(cells));
        }
    }
    table
}

fn depth(metres: f64) -> Cell {
    Cell::Measured(100.0 * metres, "cm")
}

fn at(point: [f32; 3]) -> Cell {
    format!("at ({})", point.map(|metres| short((f64::from(metres) * 1e3).round() / 1e3)).join(", ")).into()
}

/// The terms that made an impact's damage what it is, unless they depend on a roll.
fn terms(sheet: &mut Sheet, inputs: HitInputs, impact: &ImpactReport) -> Option<String> {
    inputs.feed(sheet, impact.hit.as_ref()?).ok()?;
    let damage = sheet.explain_value(sheet.rules().value(DAMAGE).ok()?).ok()?;
    let terms: Vec<_> = damage.active_terms().map(|term| format!("{} {}", short(term.value), term.name)).collect();
    (terms.len() > 1).then(|| format!("= {}", terms.join(if damage.product { " x " } else { " + " })))
}
