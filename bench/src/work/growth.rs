//! How our own cost changes with threads, with the size of the input, and with nothing to do.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use hitroll::AttackId;
use hitroll_ballistics::{Shot, Simulation};

use super::{Job, take_turns};
use crate::allocator::Usage;
use crate::meter::Clock;
use crate::options::{Options, Peer, Work};
use crate::race::{self, Heat};
use crate::report::{Report, Row, Subject, Target};
use crate::scene::{Scene, SceneKind, TICK_SECONDS};
use crate::sides::ours::{self, FullTick, Level};

pub fn two_threads(options: &Options, report: &mut Report) -> Result<()> {
    let subject = Subject::ours(Work::Threads, SceneKind::Storm);
    if !options.wants(subject.work, subject.scene, Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing two threads");
    let scene = Scene::new(SceneKind::Storm, options.seed, options.scale);
    let mut heat = Heat::new(&scene, options.seed)?;
    heat.enter_on(Clock::Wall, subject.in_form("one thread"), FullTick::new)?;
    heat.enter_on(Clock::Wall, subject.in_form("two threads"), FullTick::on_two_threads)?;
    let timings = race::run(vec![heat], options.samples)?;
    let (one, two) = (&timings[0], &timings[1]);
    ensure!(one.state_hash == two.state_hash, "two threads give other results than one");
    report.add([Row::against_itself("one thread's time over two's", one, two, Target::AtLeast(1.7))], &timings);
    Ok(())
}

pub fn ten_times_the_input(options: &Options, report: &mut Report) -> Result<()> {
    let subject = Subject::ours(Work::Growth, SceneKind::Battle);
    if !options.wants(subject.work, subject.scene, Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing growth");
    let scenes = [1.0, 10.0].map(|times| Scene::new(SceneKind::Battle, options.seed, options.scale * times));
    let mut heats = Vec::new();
    for (scene, form) in scenes.iter().zip(["as it is", "ten times over"]) {
        let mut heat = Heat::new(scene, options.seed)?;
        heat.enter(subject.in_form(form), FullTick::new)?;
        heats.push(heat);
    }
    let timings = race::run(heats, options.samples)?;
    let (small, large) = (&timings[0], &timings[1]);
    let allocations = small.figures.allocations_per_sample.context("allocations were not counted")?;
    let rows = [
        Row::against_itself("time with 10x the input", large, small, Target::AtMost(12.0)),
        Row::count("allocations a tick", subject, allocations, Target::AtMost(0.0)),
        Row::count("bytes a bullet", Subject::ours(Work::Growth, None), bytes_a_bullet()?, Target::AtMost(128.0)),
    ];
    report.add(rows, &timings);
    Ok(())
}

/// All of the heap, spare capacity included, that bullets take up as they fly through empty space.
fn bytes_a_bullet() -> Result<f64> {
    const BULLETS: u64 = 100_000;
    let rules = ours::hunt()?;
    let (ammo, _) = rules.ammo("long")?;
    let mut simulation = Simulation::new();
    let before = Usage::now();
    for count in 0..BULLETS {
        let shot = Shot::new(AttackId { attacker: 0, count }, ammo, 100.0, Vec3::X * count as f32 / 100.0, Vec3::Z);
        simulation.fire(&rules, shot, ())?;
    }
    for tick in 1..=3 {
        simulation.step(f64::from(tick) * TICK_SECONDS)?;
    }
    Ok((Usage::now().bytes - before.bytes) as f64 / simulation.in_flight() as f64)
}

pub fn idle(options: &Options, report: &mut Report) -> Result<()> {
    const TICKS: usize = 100;
    let subject = Subject::ours(Work::Idle, None);
    if !options.wants(subject.work, subject.scene, Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing idle ticks");
    let few = Scene::new(SceneKind::Duel, options.seed, 1.0);
    let mut many = Scene::new(SceneKind::Duel, options.seed, 100.0);
    many.runners.truncate(few.runners.len());

    let mut jobs = Vec::new();
    let mut measures = vec!["time with 100x the walls"];
    for (scene, form) in [(&many, "20,000 walls"), (&few, "200 walls")] {
        jobs.push(Job::new(subject.in_form(form), TICKS, || {
            let mut simulation = Level::new(scene)?.simulation;
            Ok(move || (0..TICKS).try_for_each(|_| Ok(simulation.step(simulation.time() + TICK_SECONDS)?)))
        })?);
    }
    if cfg!(feature = "engine") {
        measures.push("the same, through the plugin");
    }
    #[cfg(feature = "engine")]
    for (scene, form) in [(&many, "plugin, 20,000 walls"), (&few, "plugin, 200 walls")] {
        jobs.push(Job::new(subject.in_form(form), TICKS, || {
            let mut app = crate::sides::plugin::PluginTick::new(scene)?.app;
            Ok(move || {
                (0..TICKS).for_each(|_| app.update());
                Ok(())
            })
        })?);
    }
    let timings = take_turns(jobs, options.samples)?;
    // The cost should not depend on the walls at all; the margin is for noise.
    let rows = measures
        .into_iter()
        .zip(timings.chunks(2))
        .map(|(measure, pair)| Row::against_itself(measure, &pair[0], &pair[1], Target::AtMost(1.2)));
    report.add(rows, &timings);
    Ok(())
}
