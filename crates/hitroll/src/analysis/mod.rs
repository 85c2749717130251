//! Balance answers from the very rules that the game runs.
//!
//! A [`Setup`] says who attacks whom, and a [`Matchup`] is that attack, ready to be measured. Answers
//! are exact, except where state changes during a fight; those come from a seeded simulation, as an
//! [`Estimate`]. Chances here are percentages.
//!
//! ```
//! use hitroll::{RuleSet, analysis::{Matchup, Setup}};
//!
//! let setup = Setup::default().with("max_hit", 4).with_health(10.0);
//! let mut matchup = Matchup::new(&RuleSet::preset("melvor")?, &setup)?;
//! let attacks = matchup.attacks_to_kill()?.expect("it does damage");
//! assert!((attacks.mean() - 8.798).abs() < 0.001);
//! assert_eq!(attacks.fewest(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Know how long a kill takes | [`AttacksToKill`], [`Cadence`] |
//! | See the values that depend on rolls | [`Matchup::rolled_values`] |
//! | Tabulate or plot anything against anything | [`Sweep`], [`Measure`] |
//! | Find what one more point buys | [`stat_weights`] |
//! | Play whole fights | [`Duel`], [`simulate_kills`] |
//! | Catch up on time away | [`Offline`] |
//! | Compare two versions | [`Diff`] |
//! | Check a file | [`check_assertions`], [`warnings`] |

mod assertions;
mod axis;
mod cadence;
mod diff;
mod duel;
mod error;
mod estimate;
mod fighter;
mod grid;
mod kill;
mod knob;
pub mod limits;
mod lint;
mod matchup;
mod measure;
mod offline;
mod rolled;
mod rounding;
mod setup;
mod simulation;
mod sweep;
mod volley;
mod weights;

pub(crate) use self::assertions::check_names as check_assertion_names;
pub use self::{
    assertions::check_assertions,
    axis::Axis,
    cadence::Cadence,
    diff::{Change, Diff, Moved, MovedDuel},
    duel::Duel,
    error::AnalysisError,
    estimate::Estimate,
    kill::{AttacksToKill, Bin, health_after},
    knob::Knob,
    lint::warnings,
    matchup::Matchup,
    measure::{Measure, Statistic},
    offline::{Offline, OfflineState, Progress},
    rolled::{RolledValue, Spread},
    setup::Setup,
    simulation::{SimulatedKills, Simulation, simulate_kills},
    sweep::Sweep,
    weights::{Weight, stat_weights},
};
