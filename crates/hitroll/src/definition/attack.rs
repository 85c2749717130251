//! Rolls and injuries.

use serde::Deserialize;

use super::Expression;
use crate::{Names, Path, Problems};

/// A random draw, which formulas read by its name. Each has finitely many results, so odds are exact.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Roll {
    /// True with some chance.
    Chance {
        /// 0 or less never succeeds; 100 or more always does.
        percent: Expression,
        /// What it decides.
        #[serde(default)]
        doc: String,
    },
    /// A whole number, each as likely as the next.
    Range {
        /// The least.
        min: Expression,
        /// The most, included.
        max: Expression,
        /// What it decides.
        #[serde(default)]
        doc: String,
    },
    /// The total of some dice.
    Dice {
        /// How many; one if absent.
        count: Option<Expression>,
        /// The sides of each.
        sides: Expression,
        /// Extra throws of all the dice: the best total is kept, or the worst if this is negative.
        advantage: Option<Expression>,
        /// What it decides.
        #[serde(default)]
        doc: String,
    },
    /// One of several named results, from a single draw.
    Bands {
        /// Each result's percentage. When they add up to more than 100, the later ones lose out.
        bands: Names<Expression>,
        /// The result that takes what is left.
        otherwise: String,
        /// What it decides.
        #[serde(default)]
        doc: String,
    },
}

impl Roll {
    /// What the roll decides.
    pub fn doc(&self) -> &str {
        match self {
            Self::Chance { doc, .. } | Self::Range { doc, .. } | Self::Dice { doc, .. } | Self::Bands { doc, .. } => {
                doc
            }
        }
    }
}

/// Something that a hit can inflict. An injury `x` sets the flags `attacker.x` and `target.x` in later attacks.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Injury {
    /// Whether this hit inflicts it.
    pub when: Expression,
    /// Seconds until it wears off; it lasts until healed if absent.
    pub lasts: Option<f64>,
    /// What it is.
    #[serde(default)]
    pub doc: String,
}

impl Injury {
    pub(super) fn check(&self, path: &Path, problems: &mut Problems) {
        problems.above(path.join("lasts"), self.lasts, 0.0);
    }
}
