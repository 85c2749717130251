//! What a game does now and then, such as loading and saving: each at full size, beside a tenth of it.

use std::fmt::Write;
use std::hint::black_box;

use anyhow::Result;
use hitroll::edit::Draft;
use hitroll::{RuleSet, Source, path};
use hitroll_ballistics::{Filter, Simulation};

use super::{Job, take_turns};
use crate::options::{Options, Peer, Work};
use crate::pilot::{Pilot, Tick};
use crate::report::{Report, Row, Subject, Target};
use crate::scene::{Scene, SceneKind, scaled};
use crate::sides::ours::{self, Level};

/// Some chores take a second, and none varies as a tick does.
const MOST_ROUNDS: u32 = 7;

pub type Task = Box<dyn FnMut() -> Result<()>>;
/// What it is at full size, and how to set it up at some size.
pub type Chore = (&'static str, fn(Size) -> Result<Task>);

#[derive(Clone, Copy)]
pub struct Size {
    seed: u64,
    scale: f32,
}

impl Size {
    pub fn scene(self, kind: SceneKind) -> Scene {
        Scene::new(kind, self.seed, self.scale)
    }

    pub fn of(self, full: usize) -> usize {
        scaled(full, self.scale)
    }

    /// The ticks that bring a scene into full swing.
    pub fn opening(self, scene: &Scene) -> Result<Vec<Tick>> {
        let mut pilot = Pilot::new(scene, self.seed)?;
        (0..20).map(|_| pilot.next_tick()).collect()
    }
}

const CHORES: &[Chore] = &[
    ("load a rule file of 2,000 values", |size| {
        let source = large_rules(size)?;
        Ok(Box::new(move || Ok(RuleSet::parse(source.clone()).map(drop)?)))
    }),
    ("drag one of its parameters", drag_a_parameter),
    ("index 20,000 walls", |size| build_level(size.scene(SceneKind::Storm))),
    ("index 500,000 triangles", |size| build_level(size.scene(SceneKind::Mesh))),
    ("20,000 single casts", single_casts),
    ("clone a battle", |size| {
        let (simulation, _) = battle(size)?;
        Ok(Box::new(move || {
            black_box(simulation.clone());
            Ok(())
        }))
    }),
    ("save a battle as JSON", |size| {
        let (simulation, _) = battle(size)?;
        Ok(Box::new(move || Ok(serde_json::to_vec(&simulation).map(drop)?)))
    }),
    ("load it again", |size| {
        let saved = serde_json::to_vec(&battle(size)?.0)?;
        Ok(Box::new(move || Ok(serde_json::from_slice::<Simulation>(&saved).map(drop)?)))
    }),
];

pub fn run(options: &Options, report: &mut Report) -> Result<()> {
    if !options.wants(Work::Chore, None, Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing chores");
    let chores = CHORES.iter();
    #[cfg(feature = "engine")]
    let chores = chores.chain(super::plugin_chores::CHORES);
    for &(name, set_up) in chores {
        let job = |form, share: f32| {
            let size = Size { seed: options.seed, scale: options.scale * share };
            Job::new(Subject::ours(Work::Chore, None).in_form(form), 1, || set_up(size))
        };
        let timings =
            take_turns(vec![job(name, 1.0)?, job("a tenth of that", 0.1)?], options.samples.min(MOST_ROUNDS))?;
        report.add([Row::against_itself(name, &timings[0], &timings[1], Target::AtMost(12.0))], &timings);
    }
    Ok(())
}

/// Each value reads a parameter of its own and an earlier value.
fn large_rules(size: Size) -> Result<Source> {
    let (mut parameters, mut values) = (String::new(), String::from("\"v0\": \"distance\",\n"));
    for index in 1..=size.of(2_000) {
        writeln!(parameters, "\"p{index}\": {index}.5,")?;
        writeln!(values, "\"v{index}\": \"clamp(v{} + p{index} * distance, 0, 95)\",", index / 2)?;
    }
    let text = format!("(extends: \"hunt\", parameters: {{{parameters}}}, values: {{{values}}})");
    Ok(Source::new("large.ron", text))
}

/// The edit that the panel makes on each frame of a drag.
fn drag_a_parameter(size: Size) -> Result<Task> {
    let (mut draft, mut value) = (Draft::new(RuleSet::parse(large_rules(size)?)?)?, 0.0);
    Ok(Box::new(move || {
        value += 0.25;
        Ok(draft.set(&path!["parameters", "p1", "value"], value)?)
    }))
}

fn build_level(mut scene: Scene) -> Result<Task> {
    scene.runners.clear();
    Ok(Box::new(move || {
        Level::new(&scene)?.simulation.space_mut().refresh();
        Ok(())
    }))
}

fn single_casts(size: Size) -> Result<Task> {
    let (simulation, ticks) = battle(size)?;
    Ok(Box::new(move || {
        for &segment in ticks.last().iter().flat_map(|tick| &tick.segments) {
            black_box(simulation.space().first_hit(segment, &Filter::default()));
        }
        Ok(())
    }))
}

fn battle(size: Size) -> Result<(Simulation, Vec<Tick>)> {
    let (scene, rules) = (size.scene(SceneKind::Battle), ours::hunt()?);
    let (mut level, ticks) = (Level::new(&scene)?, size.opening(&scene)?);
    for tick in &ticks {
        level.update(tick)?;
        level.fire(&rules, tick)?;
        level.simulation.step(tick.end)?;
    }
    Ok((level.simulation, ticks))
}
