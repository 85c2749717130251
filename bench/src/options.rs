//! The command line, and which rows it selects.

use std::fmt;

use clap::{Parser, ValueEnum};
use serde::Serialize;

use crate::scene::SceneKind;

/// Times hitroll beside its peers, on the same input and in the same run.
///
/// Filters take comma-separated lists, and a row runs if it passes them all. Embree 4 is loaded
/// from the library that EMBREE_LIBRARY names, or else from the system's library path; icepool runs
/// under the interpreter that PYTHON names, or else python3. A missing peer is skipped with a notice.
#[derive(Parser)]
pub struct Options {
    /// Seeds the scenes, the shots and the formulas' inputs
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Multiplies the walls, actors and bullets of every scene, at the same density (0.01 to 10)
    #[arg(long, default_value_t = 1.0, value_parser = parse_scale)]
    pub scale: f32,
    /// Timed ticks or rounds for each side
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub samples: u32,
    /// Only these scenes
    #[arg(long, value_delimiter = ',')]
    scene: Vec<SceneKind>,
    /// Only these kinds of work
    #[arg(long, value_delimiter = ',')]
    work: Vec<Work>,
    /// Only these peers
    #[arg(long, value_delimiter = ',')]
    peer: Vec<Peer>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print only the table of ratios and targets, as the manual shows it
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[value(rename_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// Upkeep, then each bullet's closest hit against frozen targets
    FirstHit,
    /// Upkeep, firing, flight, moving targets, penetration and damage
    Tick,
    /// The same tick through the Bevy plugin
    PluginTick,
    /// The tick on two threads
    Threads,
    /// Memory, allocations, and ten times the input
    Growth,
    /// A tick with no bullets and nothing moving
    Idle,
    /// One formula at a time
    Formula,
    /// A formula over columns
    Batch,
    /// Rolled attacks through the plugin, from message to result
    PluginAttack,
    /// The exact distribution of attacks to kill
    Ttk,
    /// Loading, indexing, saving and previews, each beside a tenth of its input
    Chore,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Peer {
    Embree,
    Parry,
    Avian,
    Lightyear,
    Exmex,
    Rhai,
    Rust,
    Icepool,
    /// No other library: our side alone, and the rows that compare it with itself
    Hitroll,
}

impl Options {
    pub fn wants(&self, work: Work, scene: Option<SceneKind>, peer: Peer) -> bool {
        passes(&self.work, Some(work)) && passes(&self.scene, scene) && passes(&self.peer, Some(peer))
    }
}

fn passes<T: PartialEq>(filter: &[T], value: Option<T>) -> bool {
    filter.is_empty() || value.is_some_and(|value| filter.contains(&value))
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.01..=10.0).contains(scale)).ok_or("the scale is a number from 0.01 to 10")
}

/// Prints each choice as the command line spells it.
macro_rules! display_as_typed {
    ($($choice:ty),*) => {$(
        impl fmt::Display for $choice {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
            }
        }
    )*};
}

display_as_typed!(Work, Peer, SceneKind);
