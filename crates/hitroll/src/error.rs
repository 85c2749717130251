//! What can go wrong once rules have loaded.

use crate::{Kind, Setting, UnknownName};

/// `unwrap`, and a `main` that returns an error, print `Debug`; so for errors it reads like `Display`.
macro_rules! debug_as_display {
    ($error:ty) => {
        impl std::fmt::Debug for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use debug_as_display;

/// Why a value could not be set or worked out, or an attack resolved.
#[derive(Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// The rules have no such name.
    #[error(transparent)]
    UnknownName(Box<UnknownName>),
    /// A choice has no such option.
    #[error("`{name}`: {option}")]
    UnknownOption { name: String, option: Box<UnknownName> },
    /// A number was given for a flag, or the like.
    #[error("`{name}` must be {expected}, not `{given}`")]
    WrongKind { name: String, expected: Kind, given: Setting },
    /// A number is outside what its input allows.
    #[error("`{name}` must be {allowed}, not {}", Setting::Number(*given))]
    OutOfRange { name: String, allowed: String, given: f64 },
    /// The inputs break an entry of `requires`.
    #[error("the requirement `{name}` does not hold: {formula}{reads}")]
    Requirement { name: String, formula: String, reads: Readings },
    /// A formula divided by zero, took the root of a negative number, or the like.
    #[error("`{name}` is not a finite number: {formula}{reads}")]
    NotFinite { name: String, formula: String, reads: Readings },
    /// A value was read before a roll that it needs was made.
    #[error("`{name}` depends on the roll `{roll}`, which has not been made; resolve the attack, or pin the roll")]
    NotRolled { name: String, roll: String },
    /// A roll's figures describe no distribution, or its script does not fit it.
    #[error("the roll `{name}` cannot be made: {reason}")]
    Roll { name: String, reason: String },
    /// The rules do not say what a hit does.
    #[error("the rules have no value named `damage`, so a hit cannot be resolved; add one, even if it is 0")]
    NoDamage,
    /// A hit would heal.
    #[error("`damage` came to {damage}{reads}; hold it at 0 or more, as in max(0, ...)")]
    NegativeDamage { damage: f64, reads: Readings },
    /// An id was bound to other rules, or to these before they were reloaded.
    #[error("this id belongs to another rule set; bind the name again after the rules change")]
    ForeignId,
    /// A batch's columns and its output differ in length.
    #[error("the column for `{name}` has {rows} rows, but the output has {expected}")]
    ColumnLength { name: String, rows: usize, expected: usize },
    /// One input was named as two of a function's arguments.
    #[error("`{name}` is more than one of the function's arguments")]
    RepeatedInput { name: String },
    /// A function was called with too few or too many numbers.
    #[error("the function takes {expected} numbers, not {given}")]
    ArgumentCount { given: usize, expected: usize },
    /// The work asked for is past a limit.
    #[error("{what} is past the limit of {limit}")]
    TooLarge { what: String, limit: usize },
}

debug_as_display!(Error);

impl From<UnknownName> for Error {
    fn from(unknown: UnknownName) -> Self {
        Self::UnknownName(Box::new(unknown))
    }
}

/// What each name in a formula stood at when the formula failed.
#[derive(Clone, Debug, PartialEq, Default)]
pub struct Readings(pub Vec<(String, Setting)>);

impl std::fmt::Display for Readings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (index, (name, setting)) in self.0.iter().enumerate() {
            write!(f, "{} {name} = {setting}", if index == 0 { ", with" } else { "," })?;
        }
        Ok(())
    }
}
