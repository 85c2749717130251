//! First hits and full ticks in one scene, beside the ray casters.

use anyhow::Result;

use crate::options::{Options, Peer, Work};
use crate::race::{self, Heat};
use crate::report::{Report, Row, Subject, Target, Timing};
use crate::scene::body::{Limbs, PART_COUNT};
use crate::scene::{Scene, SceneKind};
use crate::sides::embree::{Api, Bodies, Embree};
use crate::sides::ours::{FirstHits, FullTick};
use crate::sides::parry::Parry;
#[cfg(feature = "engine")]
use crate::sides::{avian::Avian, lightyear::Lightyear, plugin::PluginTick};

/// Each of our kinds of work in this scene, and its peers.
fn comparisons(kind: SceneKind) -> &'static [(Work, &'static [Peer])] {
    match kind {
        SceneKind::Rewind => &[(Work::Tick, &[Peer::Lightyear]), (Work::PluginTick, &[Peer::Lightyear])],
        _ if kind.is_cliff() => &[(Work::FirstHit, &[Peer::Parry]), (Work::Tick, &[Peer::Parry])],
        _ => &[
            (Work::FirstHit, &[Peer::Embree, Peer::Parry, Peer::Avian]),
            (Work::Tick, &[Peer::Parry]),
            (Work::PluginTick, &[Peer::Avian]),
        ],
    }
}

pub fn run(kind: SceneKind, options: &Options, report: &mut Report) -> Result<()> {
    let wants = |work, peer| options.wants(work, Some(kind), peer);
    let mut works = Vec::new();
    let mut peers = Vec::new();
    for &(work, rivals) in comparisons(kind) {
        if rivals.iter().chain([&Peer::Hitroll]).any(|&peer| wants(work, peer)) {
            works.push(work);
        }
        for &peer in rivals {
            if wants(work, peer) && !peers.contains(&peer) {
                peers.push(peer);
            }
        }
    }
    if works.is_empty() {
        return Ok(());
    }
    eprintln!("Timing {kind}");
    let scene = Scene::new(kind, options.seed, options.scale);
    let mut heat = Heat::new(&scene, options.seed)?;
    for &work in &works {
        enter_ours(&mut heat, Subject::ours(work, kind))?;
    }
    for &peer in &peers {
        enter_peer(&mut heat, Subject::new(Work::FirstHit, kind, peer), scene.limbs)?;
    }
    let mut heats = vec![heat];

    let without_lag = (kind == SceneKind::Rewind && wants(Work::Tick, Peer::Hitroll))
        .then(|| Scene::new(SceneKind::Battle, options.seed, options.scale));
    if let Some(battle) = &without_lag {
        let mut heat = Heat::new(battle, options.seed)?;
        heat.enter(Subject::ours(Work::Tick, kind).in_form("with no lag"), FullTick::new)?;
        heats.push(heat);
    }

    let timings = race::run(heats, options.samples)?;
    let mut rows = Vec::new();
    for &(work, rivals) in comparisons(kind) {
        let mut ours =
            timings.iter().filter(|timing| timing.subject.side == Peer::Hitroll && timing.subject.work == work);
        let Some(first) = ours.next() else { continue };
        let best_forms = rivals.iter().filter_map(|&peer| fastest(&timings, peer));
        rows.extend(best_forms.map(|peer| Row::against_peer(first, peer)));
        rows.extend(ours.map(|battle| Row::against_itself("time over battle's", first, battle, Target::AtMost(1.5))));
    }
    report.add(rows, &timings);
    Ok(())
}

fn fastest(timings: &[Timing], peer: Peer) -> Option<&Timing> {
    let forms = timings.iter().filter(|timing| timing.subject.side == peer);
    forms.min_by(|a, b| a.figures.median_seconds.total_cmp(&b.figures.median_seconds))
}

fn enter_ours(heat: &mut Heat, subject: Subject) -> Result<()> {
    match subject.work {
        Work::FirstHit => heat.enter(subject, FirstHits::new),
        Work::Tick => heat.enter(subject, FullTick::new),
        #[cfg(feature = "engine")]
        Work::PluginTick => heat.enter(subject, PluginTick::new),
        _ => Ok(()),
    }
}

/// Enters every form of a peer that might be its best.
fn enter_peer(heat: &mut Heat, subject: Subject, limbs: Limbs) -> Result<()> {
    match subject.side {
        Peer::Parry => {
            heat.enter(subject.in_form("a leaf a hitbox"), |scene| Parry::new(scene, 1))?;
            heat.enter(subject.in_form("a leaf an actor"), |scene| Parry::new(scene, PART_COUNT))
        }
        Peer::Embree => {
            let Some(api) = Api::get() else { return Ok(()) };
            if limbs == Limbs::Rigid {
                heat.enter(subject.in_form("instances"), |scene| Embree::new(api, scene, Bodies::Instances))?;
            }
            heat.enter(subject.in_form("curves"), |scene| Embree::new(api, scene, Bodies::Curves))
        }
        #[cfg(feature = "engine")]
        Peer::Avian => heat.enter(subject, |scene| Ok(Avian::new(scene))),
        #[cfg(feature = "engine")]
        Peer::Lightyear => heat.enter(subject, |scene| Ok(Lightyear::new(scene))),
        _ => Ok(()),
    }
}
