//! The ratios that hitroll aims for.

use std::fmt;

use serde::Serialize;

use crate::options::{Peer, Work};
use crate::scene::SceneKind::{self, Battle, Duel, Match, Mesh, Storm, Town};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    pub fn is_met_by(self, value: f64) -> bool {
        match self {
            Self::AtLeast(bound) => value >= bound,
            Self::AtMost(bound) => value <= bound,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtLeast(bound) => write!(formatter, "at least {bound}"),
            Self::AtMost(bound) => write!(formatter, "at most {bound}"),
        }
    }
}

/// The target for the peer's time over ours.
pub fn against_peer(work: Work, scene: Option<SceneKind>, peer: Peer) -> Option<Target> {
    let ratio = match (work, scene, peer) {
        (Work::FirstHit, Some(Match | Battle | Storm), Peer::Embree) => 2.0,
        (Work::FirstHit, Some(Match | Battle | Storm), Peer::Parry) => 4.0,
        (Work::FirstHit, Some(Match | Battle | Storm), Peer::Avian) => 12.0,
        (Work::FirstHit, Some(Town | Mesh), Peer::Embree) => 1.0,
        (Work::FirstHit, Some(Town | Mesh), Peer::Parry) => 2.0,
        (Work::Tick, Some(Match | Battle | Storm), Peer::Parry) => 2.5,
        (Work::Tick, Some(Duel | Town | Mesh), Peer::Parry) => 1.0,
        (Work::Tick, Some(scene), Peer::Parry) if scene.is_cliff() => 1.0,
        (Work::Tick, _, Peer::Lightyear) => 10.0,
        (Work::PluginTick, Some(Match | Battle | Storm), Peer::Avian) => 6.0,
        (Work::Formula, _, Peer::Exmex) => 5.0,
        (Work::Batch, _, Peer::Rust) => 0.5,
        (Work::PluginAttack, _, Peer::Exmex) => 1.0,
        (Work::Ttk, _, Peer::Icepool) => 20.0,
        _ => return None,
    };
    Some(Target::AtLeast(ratio))
}
