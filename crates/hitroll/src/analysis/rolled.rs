//! What the values that depend on rolls can come to.

use super::{AnalysisError, Matchup};
use crate::{Kind, Value};

/// The least, the mean and the most of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The least.
    pub min: f64,
    /// The mean.
    pub mean: f64,
    /// The most.
    pub max: f64,
}

impl Spread {
    pub(super) fn of(number: f64) -> Self {
        Self { min: number, mean: number, max: number }
    }
}

/// A value that depends on a roll, over the attacks that hit.
#[derive(Clone, Debug, PartialEq)]
pub struct RolledValue {
    /// Its name.
    pub name: String,
    /// What it comes to. For a flag or a choice, see `options`.
    pub spread: Spread,
    /// Its terms, if it is a sum or a product.
    pub terms: Vec<(String, Spread)>,
    /// Whether the terms are multiplied instead of added.
    pub product: bool,
    /// For a flag or a choice, the percentage of hits on which it is each option.
    pub options: Vec<(String, f64)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    probability: f64,
    weighted: f64,
    range: Option<(f64, f64)>,
}

impl Tally {
    pub fn add(&mut self, number: f64, probability: f64) {
        self.probability += probability;
        self.weighted += number * probability;
        self.range = Some(self.range.map_or((number, number), |(min, max)| (min.min(number), max.max(number))));
    }

    pub fn spread(self) -> Option<Spread> {
        self.range.map(|(min, max)| Spread { min, mean: (self.weighted / self.probability).max(min).min(max), max })
    }
}

/// One value's tallies.
struct Account {
    total: Tally,
    terms: Vec<Tally>,
    options: Vec<(String, f64)>,
}

impl Matchup {
    /// Each value that depends on a roll, in file order, over the attacks that hit. There are none if
    /// no attack can. A value counts only where it is a number, since others may guard against it.
    pub fn rolled_values(&mut self) -> Result<Vec<RolledValue>, AnalysisError> {
        let rules = self.rules().clone();
        let mut accounts = Vec::new();
        for (id, value) in rules.values().filter(|(_, value)| value.rolled) {
            let options = match value.kind {
                Kind::Number => 0,
                Kind::Flag => 2,
                Kind::Choice(options) => options.len(),
            };
            let options = (0..options).map(|option| (value.kind.decode(option as f64).to_string(), 0.0)).collect();
            let terms = vec![Tally::default(); rules.compiled().values[id.index()].terms.len()];
            accounts.push((id, Account { total: Tally::default(), terms, options }));
        }
        if accounts.is_empty() {
            return Ok(Vec::new());
        }
        self.each_hit(|sheet, probability| {
            for (id, account) in &mut accounts {
                let Ok(number) = sheet.get(*id) else { continue };
                account.total.add(number, probability);
                account.options.get_mut(number as usize).into_iter().for_each(|option| option.1 += probability);
                account
                    .terms
                    .iter_mut()
                    .zip(sheet.terms(*id)?)
                    .for_each(|(tally, term)| tally.add(term.1, probability));
            }
            Ok(())
        })?;
        let rolled = accounts.into_iter().filter_map(|(id, Account { total, terms, mut options })| {
            let compiled = &rules.compiled().values[id.index()];
            let terms = compiled.terms.iter().zip(terms);
            options.iter_mut().for_each(|option| option.1 *= 100.0 / total.probability);
            Some(RolledValue {
                name: compiled.formula.name.clone(),
                spread: total.spread()?,
                terms: terms.filter_map(|(term, tally)| Some((term.name.clone(), tally.spread()?))).collect(),
                product: matches!(rules.definition().values[id.index()], Value::Product(_)),
                options,
            })
        });
        Ok(rolled.collect())
    }
}
