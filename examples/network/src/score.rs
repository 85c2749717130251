//! Keeps the score in each app, and judges the trial from it.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_hitroll::hitroll::Rewind;
use bevy_hitroll::prelude::*;

use crate::client::{Claim, TurnedAway};
use crate::players::{Player, Quirk};
use crate::protocol::INTERPOLATION_DELAY;

/// One app's shots, by their shooter's id and then their count.
#[derive(Resource, Default)]
struct Shots(HashMap<u64, Vec<Shot>>);

struct Shot {
    time: f64,
    claimed: f64,
    granted: f64,
    /// The longest round trip that the server has measured for this shooter so far.
    worst_ping: f64,
    muzzle: Vec3,
    /// The direction that it flew in, after spread.
    flew: Option<Vec3>,
    zone: Option<RuleName>,
}

#[derive(Component, Default)]
struct WorstPing(f64);

pub fn keep(app: &mut App) {
    app.init_resource::<Shots>()
        .register_required_components::<RemoteShooter, WorstPing>()
        .add_systems(FixedFirst, (watch_pings, record).chain());
}

fn watch_pings(mut links: Query<(&lightyear::prelude::Link, &mut WorstPing)>) {
    for (link, mut worst) in &mut links {
        worst.0 = worst.0.max(link.stats.rtt.as_secs_f64());
    }
}

fn record(
    mut fired: MessageReader<Fired>,
    mut results: MessageReader<AttackResolved>,
    mut ends: MessageReader<BulletEnded>,
    pings: Query<&WorstPing>,
    time: Res<Time>,
    mut shots: ResMut<Shots>,
) {
    for fired in fired.read() {
        shots.0.entry(fired.id.attacker).or_default().push(Shot {
            time: time.elapsed_secs_f64(),
            claimed: fired.lag,
            granted: fired.rewind,
            worst_ping: pings.get(fired.shooter).map_or(0.0, |ping| ping.0),
            muzzle: fired.muzzle,
            flew: None,
            zone: None,
        });
    }
    for result in results.read() {
        if let Some(shot) = shots.get_mut(result.id.attacker, result.id.count) {
            shot.zone = result.bullet.as_ref().and_then(|hit| hit.zone.clone());
        }
    }
    for end in ends.read() {
        if let Some(shot) = shots.get_mut(end.bullet.attacker, end.bullet.count) {
            shot.flew = (end.point - shot.muzzle).try_normalize();
        }
    }
}

impl Shots {
    fn get_mut(&mut self, shooter: u64, count: u64) -> Option<&mut Shot> {
        self.0.get_mut(&shooter)?.get_mut(count as usize)
    }

    fn of(app: &App, shooter: u64) -> &[Shot] {
        app.world().resource::<Self>().0.get(&shooter).map_or(&[], Vec::as_slice)
    }
}

pub fn print_heading() {
    println!("{:26} Shots    Hits   Chest  Tracers  Mean claim  Most granted  Fastest growth", "Client");
}

/// Prints a player's line, and returns what went wrong for it.
pub fn judge(player: &Player, id: u64, server: &App, client: &App, limits: &Rewind) -> Vec<&'static str> {
    let (live, tracers) = (Shots::of(server, id), Shots::of(client, id));
    if let Some(TurnedAway(hash)) = client.world().get_resource() {
        println!("{:26} turned away: the server's rules have the hash {hash:016x}", player.name);
        return failures([(player.quirk == Quirk::OtherRules && live.is_empty(), "was turned away")]);
    }
    if live.is_empty() || tracers.is_empty() {
        return vec!["fired no shot"];
    }
    // Out of the client's count, so that a shot that was lost or refused is a miss.
    let percent = |count: usize| 100.0 * count as f64 / tracers.len() as f64;
    let hits = percent(live.iter().filter(|shot| shot.zone.is_some()).count());
    let chest = percent(live.iter().filter(|shot| shot.zone.as_deref() == Some("chest")).count());
    let same_path =
        |(live, tracer): &(&Shot, &Shot)| live.flew.zip(tracer.flew).is_some_and(|(a, b)| a.distance(b) < 1e-5);
    let true_tracers = percent(live.iter().zip(tracers).filter(same_path).count());
    let mean_claim = live.iter().map(|shot| shot.claimed).sum::<f64>() / live.len() as f64;
    let most_granted = live.iter().map(|shot| shot.granted).fold(0.0, f64::max);
    let allowance = |shot: &Shot| shot.worst_ping + INTERPOLATION_DELAY.as_secs_f64() + limits.slack;
    // A client that always claims too much is granted exactly its allowance, and so shows its growth.
    let growth = (player.claim == Claim::TwoSecondsAgo).then(|| {
        let rate = |shots: &[Shot]| (shots[5].granted - shots[0].granted) / (shots[5].time - shots[0].time);
        live.windows(6).map(rate).fold(0.0, f64::max)
    });
    println!(
        "{:26} {:5}  {hits:5.1}%  {chest:5.1}%   {true_tracers:5.1}%  {:7.0} ms  {:9.0} ms  {}",
        player.name,
        tracers.len(),
        mean_claim * 1e3,
        most_granted * 1e3,
        growth.map_or_else(String::new, |growth| format!("{:9.0} ms/s", growth * 1e3)),
    );
    let under_the_cap = player.total_lag.as_secs_f64() + limits.slack <= limits.cap;
    failures([
        (player.quirk != Quirk::OtherRules, "was let in with other rules"),
        (
            player.claim != Claim::Truth || !under_the_cap || chest >= 99.0,
            "hit the chest with less than 99% of its shots",
        ),
        (player.claim != Claim::Truth || true_tracers == 100.0, "flew tracers that differ from the server's bullets"),
        (most_granted <= limits.cap, "was granted more than the cap"),
        (live.iter().all(|shot| shot.granted <= allowance(shot) + 1e-6), "was granted more than its allowance"),
        (growth.is_none_or(|growth| growth <= limits.growth * 1.05), "grew its allowance too fast"),
    ])
}

fn failures<const N: usize>(checks: [(bool, &'static str); N]) -> Vec<&'static str> {
    checks.into_iter().filter(|(passed, _)| !passed).map(|(_, failure)| failure).collect()
}
