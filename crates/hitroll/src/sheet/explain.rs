//! A sheet's values, terms and rolls as owned data, for a tooltip or a log.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Sheet, compiled_value};
use crate::{Error, Setting, Value, ValueId, program::bits};

/// Why an attack stands, or came out, as it does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    /// Every value whose rolls have been made, in file order.
    pub values: Vec<ExplainedValue>,
    /// The rolls of the last resolution.
    pub rolls: Vec<ExplainedRoll>,
}

impl Explanation {
    /// Finds a value by name.
    pub fn value(&self, name: &str) -> Option<&ExplainedValue> {
        self.values.iter().find(|value| value.name == crate::fold(name))
    }

    /// Finds a roll by name, if it was made.
    pub fn roll(&self, name: &str) -> Option<&ExplainedRoll> {
        self.rolls.iter().find(|roll| roll.name == crate::fold(name))
    }
}

/// A value and how it came about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExplainedValue {
    /// Its name.
    pub name: String,
    /// What it came to.
    pub value: Setting,
    /// Its terms, if it is a sum or a product.
    pub terms: Vec<Term>,
    /// Whether the terms are multiplied instead of added.
    pub product: bool,
}

impl ExplainedValue {
    /// The terms that make a difference: not 0 in a sum, and not 1 in a product.
    pub fn active_terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| term.value != f64::from(self.product))
    }

    /// What the terms come to before rounding and limits, if there are any.
    pub fn total(&self) -> Option<f64> {
        self.terms
            .iter()
            .map(|term| term.value)
            .reduce(|total, term| if self.product { total * term } else { total + term })
    }
}

/// One part of a sum or a product.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// Its name.
    pub name: String,
    /// What it adds, or multiplies by.
    pub value: f64,
}

/// A roll that was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExplainedRoll {
    /// Its name.
    pub name: String,
    /// What was rolled, such as `37%`, `10 to 20` or `2d6`.
    pub distribution: String,
    /// What came up.
    pub result: Setting,
}

impl fmt::Display for ExplainedRoll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.name, self.distribution, self.result)
    }
}

impl Sheet {
    /// Every value with its terms, and the rolls of the last resolution. Before one, it is a preview.
    ///
    /// A value that is not finite is an error, unless other values read it, and only in branches not
    /// taken; then it is left out.
    pub fn explain(&mut self) -> Result<Explanation, Error> {
        let rules = self.rules.clone();
        let compiled = rules.compiled();
        self.state.check_requirements(&rules)?;
        let mut explanation = Explanation::default();
        let rolled = self.state.rolled;
        for ((value, _), _) in
            rules.values().zip(compiled.values.values()).filter(|(_, value)| value.formula.rolls & !rolled == 0)
        {
            match self.explain_value(value) {
                Ok(explained) => explanation.values.push(explained),
                Err(_) if self.is_guarded(value) => {}
                Err(error) => return Err(error),
            }
        }
        for roll in bits(self.state.rolled).map(|index| &compiled.rolls[index]) {
            let result = roll.kind.decode(self.state.read(roll.register));
            let distribution = self.state.draw(&rules, roll)?.distribution().to_string();
            explanation.rolls.push(ExplainedRoll { name: roll.name.clone(), distribution, result });
        }
        Ok(explanation)
    }

    /// Whether a value that failed is only a step on the way to others, which answer for themselves.
    fn is_guarded(&self, value: ValueId) -> bool {
        let values = &self.rules.compiled().values;
        values.values().any(|other| other.formula.reads.contains(&values[value.index()].formula.name))
    }

    /// One value with its terms.
    pub fn explain_value(&mut self, value: ValueId) -> Result<ExplainedValue, Error> {
        let number = self.get(value)?;
        let terms = self.terms(value)?.map(|(name, value)| Term { name: name.to_owned(), value }).collect();
        let formula = &compiled_value(&self.rules, value)?.formula;
        let product = matches!(self.rules.definition().values[value.index()], Value::Product(_));
        Ok(ExplainedValue { name: formula.name.clone(), value: formula.kind.decode(number), terms, product })
    }
}
