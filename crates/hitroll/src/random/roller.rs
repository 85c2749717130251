//! Where the results of rolls come from: a seed, or a script.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{AttackId, Stream};
use crate::{
    Distribution, Error, Setting,
    compile::{CompiledRoll, Shape},
    name::fold,
};

/// A roll that is about to be made.
#[derive(Clone, Copy, Debug)]
pub struct Draw<'a> {
    roll: &'a CompiledRoll,
    distribution: Distribution<'a>,
}

impl<'a> Draw<'a> {
    /// `shape` is the roll's own, given apart so that it can be a constant.
    #[inline(always)]
    pub(crate) fn new(roll: &'a CompiledRoll, shape: Shape, figures: &'a [f64]) -> Result<Self, Error> {
        match Distribution::new(shape, figures) {
            Ok(distribution) => Ok(Self { roll, distribution }),
            Err(reason) => Err(Error::Roll { name: roll.name.clone(), reason }),
        }
    }

    /// Its name in the rules.
    pub fn name(&self) -> &'a str {
        &self.roll.name
    }

    /// What it can come to.
    pub fn distribution(&self) -> Distribution<'a> {
        self.distribution
    }

    /// Checks a chosen result, and gives the number that stands for it.
    pub fn accept(&self, result: &Setting) -> Result<f64, Error> {
        let number = self.roll.kind.encode(self.name(), result)?;
        if self.distribution.admits(number) {
            return Ok(number);
        }
        Err(Error::Roll { name: self.name().to_owned(), reason: format!("{} cannot give {result}", self.distribution) })
    }
}

/// Decides rolls.
pub trait Roller {
    /// The result of one roll: from [`Distribution::sample`], or from [`Draw::accept`].
    fn roll(&mut self, draw: &Draw<'_>) -> Result<f64, Error>;
}

/// The rolls of one attack under one seed, the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeededRoller {
    seed: u64,
    attack: AttackId,
}

impl SeededRoller {
    /// The roller for one attack.
    #[inline]
    pub fn new(seed: u64, attack: AttackId) -> Self {
        Self { seed, attack }
    }
}

impl Roller for SeededRoller {
    #[inline(always)]
    fn roll(&mut self, draw: &Draw<'_>) -> Result<f64, Error> {
        Ok(draw.distribution.sample(&mut Stream::at(self.seed, self.attack, draw.roll.purpose)))
    }
}

/// Results chosen in advance, for a test, a tutorial or dice on a real table. Each is used once.
///
/// ```
/// use hitroll::{RuleSet, ScriptedRoller};
///
/// let mut script = ScriptedRoller::new().then("hit", true).then("critical", true).then("damage_roll", 12);
/// let attack = RuleSet::preset("fallout_tactics")?.sheet().resolve(&mut script)?;
/// assert_eq!(attack.damage, 24.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScriptedRoller {
    results: VecDeque<(String, Setting)>,
}

impl ScriptedRoller {
    /// A script with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a result for the roll `name`, after any that it already has.
    #[must_use]
    pub fn then(mut self, name: &str, result: impl Into<Setting>) -> Self {
        self.push(name, result);
        self
    }

    /// As [`then`](Self::then), in place.
    pub fn push(&mut self, name: &str, result: impl Into<Setting>) {
        self.results.push_back((fold(name).into_owned(), result.into()));
    }

    /// Whether every result has been used.
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    /// The roll that each unused result is for.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.results.iter().map(|(name, _)| name.as_str())
    }

    /// A roller that follows this script, and asks `fallback` for the rolls that it does not cover.
    pub fn or(&mut self, fallback: impl Roller) -> impl Roller {
        struct Or<'a, R>(&'a mut ScriptedRoller, R);

        impl<R: Roller> Roller for Or<'_, R> {
            #[inline]
            fn roll(&mut self, draw: &Draw<'_>) -> Result<f64, Error> {
                self.0.take(draw).unwrap_or_else(|| self.1.roll(draw))
            }
        }

        Or(self, fallback)
    }

    #[inline]
    fn take(&mut self, draw: &Draw<'_>) -> Option<Result<f64, Error>> {
        let position = self.results.iter().position(|(name, _)| name == draw.name())?;
        self.results.remove(position).map(|(_, result)| draw.accept(&result))
    }
}

impl Roller for ScriptedRoller {
    fn roll(&mut self, draw: &Draw<'_>) -> Result<f64, Error> {
        self.take(draw).unwrap_or_else(|| {
            Err(Error::Roll { name: draw.name().to_owned(), reason: "the script has no result for it".into() })
        })
    }
}
