//! Named values and their formulas.

use serde::{Deserialize, Deserializer};

use crate::{Names, Setting, setting::ScalarVisitor};

/// A formula's text. A file may give a bare number, `true` or `false` instead of quoted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression(pub String);

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let scalar = deserializer.deserialize_any(ScalarVisitor("a formula in quotes, or a number"))?;
        Ok(Self(match scalar {
            Setting::Choice(text) => text,
            constant => constant.to_string(),
        }))
    }
}

/// On one line, however it was laid out in the file.
impl std::fmt::Display for Expression {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// A named result. A file may give a formula alone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Value {
    /// One formula.
    Formula {
        /// The formula.
        formula: Expression,
        /// What it means.
        #[serde(default)]
        doc: String,
    },
    /// Terms added in order.
    Sum(Terms),
    /// Terms multiplied in order.
    Product(Terms),
}

impl Value {
    /// What the value means.
    pub fn doc(&self) -> &str {
        match self {
            Self::Formula { doc, .. } | Self::Sum(Terms { doc, .. }) | Self::Product(Terms { doc, .. }) => doc,
        }
    }

    /// The terms of a sum or a product.
    pub fn terms(&self) -> Option<&Terms> {
        match self {
            Self::Formula { .. } => None,
            Self::Sum(terms) | Self::Product(terms) => Some(terms),
        }
    }
}

/// Named terms, whose total is rounded and then held between limits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Terms {
    /// The terms, which a preview shows by name.
    pub terms: Names<Expression>,
    /// How the total becomes a whole number, if it does.
    pub round: Option<Rounding>,
    /// The least that the value can be.
    pub min: Option<Expression>,
    /// The most that the value can be.
    pub max: Option<Expression>,
    /// What the value means.
    #[serde(default)]
    pub doc: String,
}

/// How a total becomes a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Rounding {
    /// To the nearest, with halves away from zero.
    Nearest,
    /// To the next below.
    Down,
    /// To the next above.
    Up,
}
