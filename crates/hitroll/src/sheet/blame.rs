//! Works out why a result failed, after the fact, so that success pays nothing for the reason.

use super::State;
use crate::{Error, Readings, RuleSet, compile::Formula, program::bits};

impl State {
    /// Why `formula` has no result: a roll not made, or the first formula under it that is not finite.
    #[cold]
    pub(super) fn blame(&mut self, rules: &RuleSet, formula: &Formula) -> Error {
        let compiled = rules.compiled();
        if let Some(roll) = bits(formula.rolls & !self.rolled).next() {
            return Error::NotRolled { name: formula.name.clone(), roll: compiled.rolls[roll].name.clone() };
        }
        let (mut culprit, mut name) = (formula, formula.name.clone());
        loop {
            let own = compiled.values.get(&culprit.name).filter(|value| std::ptr::eq(&value.formula, culprit));
            let terms =
                own.into_iter().flat_map(|value| &value.terms).map(|term| (term, format!("{name}: {}", term.name)));
            let values =
                culprit.reads.iter().filter_map(|read| Some((&compiled.values.get(read)?.formula, read.clone())));
            // A pinned value reads its own name.
            let mut parts = terms.chain(values).filter(|(part, _)| !std::ptr::eq(*part, culprit));
            match parts.find(|(part, _)| !self.refresh(part.register).is_finite()) {
                Some(part) => (culprit, name) = part,
                None => {
                    return Error::NotFinite {
                        name,
                        formula: culprit.text.clone(),
                        reads: self.readings(rules, culprit),
                    };
                }
            }
        }
    }

    #[cold]
    pub(super) fn blame_requirement(&mut self, rules: &RuleSet) -> Error {
        for requirement in &rules.compiled().requires {
            match self.evaluate(rules, requirement) {
                Ok(0.0) => {
                    let (name, formula) = (requirement.name.clone(), requirement.text.clone());
                    return Error::Requirement { name, formula, reads: self.readings(rules, requirement) };
                }
                Ok(_) => {}
                Err(error) => return error,
            }
        }
        Error::ForeignId
    }

    /// What each name in `formula` stands at.
    pub(super) fn readings(&mut self, rules: &RuleSet, formula: &Formula) -> Readings {
        let compiled = rules.compiled();
        let readings = formula.reads.iter().filter_map(|name| {
            let input = compiled.slots.get_full(name).map(|(index, _, input)| (index as _, &input.kind));
            let value = || compiled.values.get(name).map(|value| (value.formula.register, &value.formula.kind));
            let roll = || compiled.rolls.iter().find(|roll| roll.name == *name).map(|roll| (roll.register, &roll.kind));
            let (register, kind) = input.or_else(value).or_else(roll)?;
            Some((name.clone(), kind.decode(self.refresh(register))))
        });
        Readings(readings.collect())
    }
}
