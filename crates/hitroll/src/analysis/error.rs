//! Why a question has no answer.

use crate::{Error, Readings, Setting, UnknownName, error::debug_as_display};

/// Why an analysis could not be made.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum AnalysisError {
    /// The rules refused a setting, or a formula failed.
    #[error(transparent)]
    Rules(#[from] Error),
    /// Nothing that was asked for reads a pinned value.
    #[error("the pin on `{pin}` would be ignored: {}", match hidden_by {
        Some(other) => format!("it counts only through `{other}`, which is pinned too"),
        None => "nothing that is asked for depends on it".into(),
    })]
    IgnoredPin { pin: String, hidden_by: Option<String> },
    /// The question is about a kill, and the target's health is unknown.
    #[error("the target's health is not known; give a health, or a target whose template has one")]
    NoHealth,
    /// The question is about time, and the pace of attacks is unknown.
    #[error(
        "the seconds between attacks are not known; give an interval or a weapon that has one, \
         or add a value named `attack_interval` to the rules"
    )]
    NoInterval,
    /// A health, an interval or a span of time makes no sense.
    #[error("{what} must be {allowed}, not {}", Setting::Number(*given))]
    BadFigure { what: &'static str, allowed: &'static str, given: f64 },
    /// Something cannot be varied as asked.
    #[error("cannot vary `{name}`: {reason}")]
    BadAxis { name: String, reason: String },
    /// A choice that depends on a roll has no mean.
    #[error("`{name}` is a choice that depends on a roll, so it has no one figure")]
    RolledChoice { name: String },
    /// The attacker's template lacks the skill that the weapon names.
    #[error("the weapon uses the skill `{skill}`, which `{actor}` does not have; add it to the actor's `stats`")]
    NoSkill { actor: String, skill: String },
    /// A duellist's template is not complete.
    #[error("the actor `{actor}` cannot duel: {reason}")]
    CannotDuel { actor: String, reason: String },
    /// The work asked for is past one of the [`limits`](super::limits).
    #[error("{what} is past the limit of {limit}; {advice}")]
    TooLarge { what: &'static str, limit: usize, advice: &'static str },
    /// One point of a sweep failed.
    #[error("{cause}\n  at one point of the sweep{point}")]
    AtPoint { point: Readings, cause: Box<AnalysisError> },
}

debug_as_display!(AnalysisError);

impl From<UnknownName> for AnalysisError {
    fn from(unknown: UnknownName) -> Self {
        Self::Rules(unknown.into())
    }
}

pub(super) fn positive(what: &'static str, given: f64) -> Result<f64, AnalysisError> {
    if given > 0.0 && given.is_finite() {
        Ok(given)
    } else {
        Err(AnalysisError::BadFigure { what, allowed: "a number above 0", given })
    }
}

pub(super) fn duration(what: &'static str, given: f64) -> Result<f64, AnalysisError> {
    if given >= 0.0 && given.is_finite() {
        Ok(given)
    } else {
        Err(AnalysisError::BadFigure { what, allowed: "0 or more seconds", given })
    }
}
