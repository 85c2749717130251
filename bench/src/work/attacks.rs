//! Fallout's rolled attacks through the plugin, from message to result, beside exmex's time for one
//! chance to hit alone.

use anyhow::{Result, ensure};
use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use fastrand::Rng;

use super::formulas::Inputs;
use super::{Job, take_turns};
use crate::options::{Options, Peer, Work};
use crate::report::{Report, Row, Subject};
use crate::sides::avian::ticking_app;

const FIGHTERS: usize = 1_000;
const ATTACKS: usize = 4_000;

pub fn run(options: &Options, report: &mut Report) -> Result<()> {
    let wants = |peer| options.wants(Work::PluginAttack, None, peer);
    if !wants(Peer::Exmex) && !wants(Peer::Hitroll) {
        return Ok(());
    }
    eprintln!("Timing attacks through the plugin");
    let inputs = Inputs::new(options.seed);
    let mut jobs = vec![Job::new(Subject::ours(Work::PluginAttack, None), ATTACKS, || Ok(skirmish(options.seed)))?];
    if wants(Peer::Exmex) {
        let exmex = inputs.exmex()?;
        jobs.push(Job { subject: Subject::new(Work::PluginAttack, None, Peer::Exmex), ..exmex });
    }
    let timings = take_turns(jobs, options.samples)?;
    report.add(timings.get(1).map(|exmex| Row::against_peer(&timings[0], exmex)), &timings);
    Ok(())
}

/// One frame of a fight between random pairs, each attack with its own distance.
fn skirmish(seed: u64) -> impl FnMut() -> Result<()> {
    let mut rng = Rng::with_seed(seed);
    let mut app = ticking_app();
    app.add_plugins(HitrollPlugin::new("fallout_tactics").seed(seed));
    let fighters: Vec<_> = (0..FIGHTERS as u64)
        .map(|id| {
            let fighter = (
                CombatId(id),
                Skill::new("small_guns", rng.i32(40..140)),
                ArmorClass(f64::from(rng.u8(..25))),
                Stats::new("perception", rng.i32(3..=10)),
                Weapon::default().with_skill("small_guns"),
                // Enough that nobody dies, since attacks on the dead are refused.
                Health::new(1e9),
            );
            app.world_mut().spawn(fighter).id()
        })
        .collect();
    app.update();

    let mut results = app.world().resource::<Messages<AttackResolved>>().get_cursor();
    move || {
        app.world_mut().write_message_batch((0..ATTACKS).map(|_| {
            let attacker = rng.usize(..FIGHTERS);
            let target = (attacker + rng.usize(1..FIGHTERS)) % FIGHTERS;
            Attack::new(fighters[attacker], fighters[target]).with("distance", rng.f64() * 25.0)
        }));
        app.update();
        let resolved = results.read(app.world().resource()).count();
        ensure!(resolved == ATTACKS, "the plugin resolved {resolved} of {ATTACKS} attacks");
        Ok(())
    }
}
