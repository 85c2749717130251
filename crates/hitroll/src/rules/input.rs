//! What can be set on a sheet, and to what.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, InputId, Kind, Setting};

/// The numbers that an input accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowed {
    /// The least; `f64::MIN` if there is no limit.
    pub min: f64,
    /// The most; `f64::MAX` if there is no limit.
    pub max: f64,
    /// Whether fractions are refused.
    pub whole: bool,
}

impl Allowed {
    pub(crate) fn between(min: Option<f64>, max: Option<f64>) -> Self {
        Self { min: min.unwrap_or(f64::MIN), max: max.unwrap_or(f64::MAX), whole: false }
    }

    /// Every number that stands for something of this kind.
    pub(crate) fn of(kind: &Kind) -> Self {
        match kind {
            Kind::Number => Self::between(None, None),
            Kind::Flag => Self { min: 0.0, max: 1.0, whole: true },
            Kind::Choice(options) => Self { min: 0.0, max: options.len() as f64 - 1.0, whole: true },
        }
    }

    /// Whether `number` is accepted. NaN and the infinities never are.
    #[inline]
    pub fn contains(&self, number: f64) -> bool {
        number >= self.min && number <= self.max && (!self.whole || is_whole(number))
    }
}

/// Cheaper than `fract`, which is a library call on baseline x86-64.
#[inline]
pub(crate) fn is_whole(number: f64) -> bool {
    // From here up an `f64` has no fraction, so adding it rounds one away.
    const NO_FRACTION: f64 = (1u64 << 52) as f64;
    let size = number.abs();
    (size + NO_FRACTION) - NO_FRACTION == size || size >= NO_FRACTION
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = if self.whole { "a whole number" } else { "a number" };
        match (self.min > f64::MIN, self.max < f64::MAX) {
            (true, true) => write!(f, "{number} from {} to {}", self.min, self.max),
            (true, false) => write!(f, "{number} of {} or more", self.min),
            (false, true) => write!(f, "{number} of {} or less", self.max),
            (false, false) => f.write_str(if self.whole { number } else { "a finite number" }),
        }
    }
}

/// Why something can be set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputOrigin {
    /// It is an input, which the game gives.
    Input,
    /// It is a parameter, which a designer tunes.
    Parameter,
    /// It is a value or roll that has been [pinned](crate::RuleSet::pinned).
    Pin,
}

/// Something that can be set on a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct InputInfo {
    /// Its name.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// Its type.
    pub kind: Kind,
    /// What a new sheet has it at.
    pub default: f64,
    /// What it accepts.
    pub allowed: Allowed,
    /// Why it can be set.
    pub origin: InputOrigin,
}

impl InputInfo {
    pub(crate) fn new(name: &str, doc: &str, kind: Kind, default: f64, allowed: Allowed) -> Self {
        Self { name: name.to_owned(), doc: doc.to_owned(), kind, default, allowed, origin: InputOrigin::Input }
    }

    /// The number that stands for `setting`, if this accepts it.
    pub fn encode(&self, setting: &Setting) -> Result<f64, Error> {
        let number = self.kind.encode(&self.name, setting)?;
        if self.allowed.contains(number) { Ok(number) } else { Err(self.refuse(number)) }
    }

    #[cold]
    pub(crate) fn refuse(&self, given: f64) -> Error {
        Error::OutOfRange { name: self.name.clone(), allowed: self.allowed.to_string(), given }
    }
}

/// An input with a number that it accepts, ready to [apply](crate::Sheet::apply) to any sheet of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub(crate) input: InputId,
    pub(crate) number: f64,
}

impl Binding {
    /// The input that it sets.
    #[inline]
    pub fn input(self) -> InputId {
        self.input
    }

    /// What it sets it to: 0 or 1 for a flag, and the option's position for a choice.
    #[inline]
    pub fn number(self) -> f64 {
        self.number
    }
}
