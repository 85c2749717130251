//! Scene files: solids, actors on paths and shots, written once and run anywhere.
//!
//! ```
//! use hitroll::{RuleSet, Source};
//! use hitroll_ballistics::scene::Scene;
//!
//! let text = r#"(
//!     rules: "hunt",
//!     solids: [(name: "plank", material: "wood", shape: Box(size: (2, 2, 0.02)), at: (0, 0, -6))],
//!     shots: [(ammo: "long", damage: 100, from: (0, 0, 0), toward: (0, 0, -1))],
//! )"#;
//! let report = Scene::parse(Source::new("plank.ron", text), |name| RuleSet::open(name))?.run()?;
//! assert_eq!(report.shots[0].impacts[0].target, "plank");
//! assert_eq!(report.shots[0].end.distance, 300.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod path;
mod report;
mod run;
mod spec;

use hitroll::{Diagnostics, Document, Problem, RuleSet, Source, path};

use crate::{Hitbox, ObjectId, Shot, Solid};
pub use path::Path;
pub use report::{BlastHitReport, BlastReport, EndReport, ImpactReport, Recorder, Report, ShotReport};
pub use run::RunError;
pub use spec::{PartSpec, ShapeSpec, SolidSpec};

/// A checked scene.
///
/// Objects' ids follow the order of their names, so the order of the file changes nothing.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The rules that its shots are fired under.
    pub rules: RuleSet,
    /// Ticks in a second.
    pub tick_hz: f64,
    /// The seed of the spread and of any rolls in the damage.
    pub seed: u64,
    /// In file order.
    pub solids: Vec<SceneSolid>,
    /// In file order.
    pub actors: Vec<SceneActor>,
    /// In file order. Each has a time, and its id's `count` is its position here.
    pub shots: Vec<Shot>,
    /// The name of the object with id 1, 2, ...
    names: Vec<String>,
    /// The times of all the paths' keys, in order.
    key_times: Vec<f64>,
}

/// A named solid.
#[derive(Clone, Debug)]
pub struct SceneSolid {
    /// As written in the file.
    pub name: String,
    /// The id to insert it under.
    pub id: ObjectId,
    /// The solid itself.
    pub solid: Solid,
}

/// A named actor that follows a path.
#[derive(Clone, Debug)]
pub struct SceneActor {
    /// As written in the file.
    pub name: String,
    /// The id to insert it under.
    pub id: ObjectId,
    /// Where it is at each time.
    pub path: Path,
    /// Its parts.
    pub hitboxes: Vec<Hitbox>,
}

impl Scene {
    /// Reads a file, whose `rules` is a preset's name or a path from the file's folder.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        Self::parse(Source::read(path)?, |rules| {
            let file = path.with_file_name("").join(rules);
            // A bare word that names no file gets a preset's name suggested for it.
            let is_file = file.is_file() || file.extension().is_some();
            RuleSet::preset(rules).or_else(|unknown| if is_file { RuleSet::load(file) } else { Err(unknown) })
        })
    }

    /// Reads a scene, asking `open_rules` for the rule set that it names.
    pub fn parse(
        source: Source,
        open_rules: impl FnOnce(&str) -> Result<RuleSet, Diagnostics>,
    ) -> Result<Self, Diagnostics> {
        let (mut scene, mut rule_errors) = (None, None);
        let read = Document::parse(source)?.read(|file: &file::SceneFile, problems| {
            let rules = open_rules(&file.rules).map_err(|errors| match &errors[..] {
                // Rules that cannot be found at all are the scene's fault, so show its line.
                [error] if error.line == 0 => {
                    let problem = Problem::at(path!["rules"], format!("`{}`: {}", error.file, error.message));
                    problems.push(error.help.iter().fold(problem, Problem::help));
                }
                _ => rule_errors = Some(errors),
            });
            scene = file.build(rules.ok(), problems);
        });
        match (read, scene) {
            (Ok(_), Some(scene)) => Ok(scene),
            (read, _) => Err(rule_errors.into_iter().chain(read.err()).flat_map(|errors| errors.to_vec()).collect()),
        }
    }

    /// The name of a solid or an actor.
    pub fn name(&self, id: ObjectId) -> Option<&str> {
        name_in(&self.names, id)
    }

    /// The tick to start from: 0, or earlier if a shot is fired or rewound to before then.
    pub fn start_time(&self) -> f64 {
        let earliest = self.shots.iter().map(|shot| self.seen_at(shot)).fold(0.0, f64::min);
        self.tick_before(earliest)
    }

    /// The end of the step that starts at `after`: the next tick, or a path's key before it. No
    /// corner of a path is then cut, whatever the tick rate.
    pub fn next_step(&self, after: f64) -> f64 {
        let tick = (after * self.tick_hz).round();
        let next_tick = if tick / self.tick_hz > after { tick } else { tick + 1.0 } / self.tick_hz;
        let next_key = self.key_times.get(self.key_times.partition_point(|&time| time <= after));
        next_key.map_or(next_tick, |key| key.min(next_tick))
    }

    /// The earliest time at which a shot meets actors.
    fn seen_at(&self, shot: &Shot) -> f64 {
        shot.time.unwrap_or(0.0) - shot.lag.min(self.rules.definition().rewind.cap)
    }

    fn tick_before(&self, time: f64) -> f64 {
        (time * self.tick_hz).floor() / self.tick_hz
    }
}

fn name_in(names: &[String], id: ObjectId) -> Option<&str> {
    names.get(usize::try_from(id.0).ok()?.checked_sub(1)?).map(String::as_str)
}
