//! Lag compensation over a real connection: one server and ten bots, over UDP on loopback, with
//! latency, jitter and loss. It prints how each bot fared, and stops.
//!
//! A game copies from `protocol`, `server` and `client`; the other modules are the trial.

mod client;
mod players;
mod protocol;
mod score;
mod server;

use std::thread;
use std::time::{Duration, Instant};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_hitroll::hitroll::{RuleSet, Source};
use clap::Parser;
use lightyear::prelude::LocalAddr;

use client::OpenFire;
use players::{PLAYERS, Quirk};

const RULES: &str = include_str!("../rules.ron");
const FRAME: Duration = Duration::from_millis(4);

/// Runs a hitroll server and ten bots over UDP on loopback, and prints how each bot fared.
#[derive(Parser)]
struct Options {
    /// How long the bots shoot for
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,
}

fn main() -> Result<AppExit> {
    let options = Options::parse();
    let rules = RuleSet::parse(Source::new("rules.ron", RULES))?;
    let edited = RuleSet::parse(Source::new("rules.ron", RULES.replace("spread: 0.05", "spread: 0")))?;
    let key = lightyear::netcode::generate_key();

    let mut server = server::app(rules.clone(), key);
    server.add_plugins(LogPlugin { level: Level::WARN, ..default() });
    players::condition_server(&mut server);
    start(&mut server);
    let address = server.world_mut().query::<&LocalAddr>().single(server.world())?.0;

    let mut clients = Vec::new();
    for (id, player) in (0..).zip(&PLAYERS) {
        let rules = if player.quirk == Quirk::OtherRules { &edited } else { &rules };
        let mut client = client::app(rules.clone(), address, id, key)?;
        client.insert_resource(player.claim);
        player.condition_client(&mut client);
        start(&mut client);
        clients.push(client);
    }

    println!("{} clients shoot for {} s at a target on {address}.\n", clients.len(), options.seconds);
    // Time to connect and set the clocks; then the shooting; then time for the last bullets to land.
    run_for(3, &mut server, &mut clients);
    for client in &mut clients {
        client.insert_resource(OpenFire);
    }
    let mean_frame = run_for(options.seconds, &mut server, &mut clients);
    for client in &mut clients {
        client.world_mut().remove_resource::<OpenFire>();
    }
    run_for(1, &mut server, &mut clients);

    let mut exit = AppExit::Success;
    score::print_heading();
    for ((id, player), client) in (0..).zip(&PLAYERS).zip(&clients) {
        for failure in score::judge(player, id, &server, client, &rules.definition().rewind) {
            eprintln!("FAILED: \"{}\" {failure}", player.name);
            exit = AppExit::error();
        }
    }
    if mean_frame > 2 * FRAME {
        eprintln!("This machine is busy: frames took {mean_frame:.0?} on average, which adds to every client's lag.");
    }
    Ok(exit)
}

fn start(app: &mut App) {
    score::keep(app);
    app.finish();
    app.cleanup();
    app.update();
}

/// The apps share a process only so that one command runs them all: they talk through their sockets.
/// Returns the mean length of a frame.
fn run_for(seconds: u64, server: &mut App, clients: &mut [App]) -> Duration {
    let end = Instant::now() + Duration::from_secs(seconds);
    let mut frames = 0;
    while Instant::now() < end {
        let frame = Instant::now();
        clients.iter_mut().for_each(App::update);
        server.update();
        thread::sleep(FRAME.saturating_sub(frame.elapsed()));
        frames += 1;
    }
    Duration::from_secs(seconds) / frames.max(1)
}
