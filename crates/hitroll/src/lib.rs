//! Combat formulas as data: did it hit, how hard, and why.
//!
//! A designer writes a RON rule file, or extends one of four presets. That one file drives the real
//! attack, the tooltip, the AI's scoring and the balance report. This crate needs no engine;
//! `bevy_hitroll` brings it to Bevy, and `hitroll_ballistics` adds bullets.
//!
//! ```
//! use hitroll::{AttackId, RuleSet, SeededRoller};
//!
//! let rules = RuleSet::preset("fallout_tactics")?;
//! let mut sheet = rules.sheet();
//! sheet.set_named("attacker.skill", 80)?;
//! sheet.set_named("aim", "head")?;
//!
//! // Preview it.
//! let hit_chance = rules.value("hit_chance")?;
//! assert_eq!(sheet.get(hit_chance)?, 60.0);
//! let terms: Vec<_> = sheet.terms(hit_chance)?.filter(|&(_, value)| value != 0.0).collect();
//! assert_eq!(terms, [("skill", 80.0), ("aimed_shot", -20.0)]);
//!
//! // Play it.
//! let attack = sheet.resolve(&mut SeededRoller::new(42, AttackId { attacker: 1, count: 0 }))?;
//! println!("{} for {}", rules.outcome_name(attack.outcome), attack.damage);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load rules | [`RuleSet::preset`], [`RuleSet::load`], [`RuleSet::parse`] |
//! | Set inputs and read values | [`Sheet`] |
//! | Show why | [`Sheet::terms`], [`Sheet::explain`] |
//! | Play an attack | [`Sheet::resolve`], with a [`SeededRoller`] or a [`ScriptedRoller`] |
//! | Know the exact odds | [`Sheet::odds`] |
//! | Score many positions | [`Sheet::batch`] for columns, [`Sheet::function`] for rows |
//! | Answer balance questions | [`analysis`] |
//! | Change a value in a file, and keep its comments | [`edit::Draft`] |
//! | Read a RON file of your own with the same errors | [`Document`] |

#![forbid(unsafe_code)]

pub mod analysis;
mod compile;
mod definition;
pub mod edit;
mod error;
mod expression;
mod file;
pub mod limits;
mod name;
mod program;
pub mod random;
mod rules;
mod setting;
mod sheet;

pub use crate::{
    definition::{
        Actor, Ammo, Assertion, BodyPart, Bound, Curve, Definition, Example, Expression, Injury, Input, Material, Over,
        Parameter, PartShape, Rewind, Ricochet, Roll, Rounding, Table, Terms, Value, Weapon,
    },
    error::{Error, Readings},
    file::{Diagnostic, Diagnostics, Document, Path, Problem, Problems, Severity, Source, Step},
    name::{Names, UnknownName, fold},
    random::{
        AttackId,
        distribution::Distribution,
        roller::{Draw, Roller, ScriptedRoller, SeededRoller},
    },
    rules::{
        Allowed, AmmoId, Binding, DAMAGE, FORMAT_VERSION, InjuryId, InputId, InputInfo, InputOrigin, MaterialId,
        MissId, NO_ZONE, Role, RuleSet, Stat, ValueId, ValueInfo, ZoneId,
    },
    setting::{Kind, Setting},
    sheet::{ExplainedRoll, ExplainedValue, Explanation, Function, InjurySet, Odds, Outcome, Resolution, Sheet, Term},
};
