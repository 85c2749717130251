//! Why a command failed.

use std::{
    fmt::Display,
    io::{self, Write},
};

use hitroll::{Diagnostics, UnknownName, analysis::AnalysisError};

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something in a file, shown with its line.
    #[error(transparent)]
    File(#[from] Diagnostics),
    #[error("error: {0}{hint}", hint = hint(.0))]
    Analysis(#[from] AnalysisError),
    #[error("error: {0}")]
    Refused(String),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    pub fn refused(reason: impl Display) -> Self {
        Self::Refused(reason.to_string())
    }
}

impl From<hitroll::Error> for Error {
    fn from(error: hitroll::Error) -> Self {
        Self::Analysis(error.into())
    }
}

impl From<UnknownName> for Error {
    fn from(unknown: UnknownName) -> Self {
        Self::Analysis(unknown.into())
    }
}

/// What to type, where the library can only say what is missing.
fn hint(error: &AnalysisError) -> &'static str {
    match error {
        AnalysisError::NoHealth => "\n  as in --health 100, or --target ACTOR",
        AnalysisError::NoInterval => "\n  as in --interval 1.5, or --weapon WEAPON",
        AnalysisError::BadAxis { .. } => {
            "\n  --vary takes NAME=FROM..TO, NAME=FROM..TO:STEP, NAME=A,B,C, or NAME alone for every option"
        }
        AnalysisError::AtPoint { cause, .. } => hint(cause),
        _ => "",
    }
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn tell(message: &impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
