//! The sections that are formulas.

use hitroll::{Definition, Expression, Names, Roll, RuleSet, Value, path};

use super::{Control, Field, Group, NewTerm, Number};

pub(super) fn values(rules: &RuleSet) -> Vec<Group> {
    let group = |(name, value): (&String, &Value)| {
        let mut group = Group::entry("values", name, value.doc());
        let terms = group.path.join("terms");
        match value {
            Value::Formula { formula, .. } => group.add("formula", "", formula),
            Value::Sum(parts) | Value::Product(parts) => {
                let is_sum = matches!(value, Value::Sum(_));
                let doc = if is_sum { "Added to the rest" } else { "Multiplies the rest" };
                group
                    .fields
                    .extend(parts.terms.iter().map(|(name, term)| Field::new(terms.join(name), name, doc, term)));
                let new = NewTerm { start: f64::from(!is_sum), taken: parts.terms.keys().cloned().collect() };
                group.fields.push(Field::new(terms, "", "", Control::NewTerm(new)));
                parts.min.iter().for_each(|min| group.add("min", "The least that the value can be", min));
                parts.max.iter().for_each(|max| group.add("max", "The most that the value can be", max));
            }
        }
        group
    };
    rules.definition().values.iter().map(group).collect()
}

pub(super) fn has_attack(rules: &Definition) -> bool {
    !(rules.rolls.is_empty() && rules.misses.is_empty() && rules.injuries.is_empty() && rules.requires.is_empty())
}

/// The rolls, and what follows from them.
pub(super) fn attack(rules: &RuleSet) -> Vec<Group> {
    let definition = rules.definition();
    let rolls = definition.rolls.iter().map(|(name, roll)| roll_group(name, roll));
    let misses = conditions("misses", "The ways in which an attack fails, in order", &definition.misses);
    let injuries = definition.injuries.iter().map(|(name, injury)| {
        let mut group = Group::entry("injuries", name, if injury.doc.is_empty() { "An injury" } else { &injury.doc });
        group.add("when", "Whether a hit inflicts it", &injury.when);
        let lasts = Number::size(10.0, 60.0, " s").limited(0.01, f64::MAX);
        group.add("lasts", "Until it wears off. When off, it lasts until healed", lasts.optional(injury.lasts));
        group
    });
    let requires = conditions("requires", "What the inputs must meet", &definition.requires);
    rolls.chain([misses]).chain(injuries).chain([requires]).filter(|group| !group.fields.is_empty()).collect()
}

fn roll_group(name: &str, roll: &Roll) -> Group {
    let mut group = Group { starts_open: true, ..Group::entry("rolls", name, roll.doc()) };
    match roll {
        Roll::Chance { percent, .. } => group.add("percent", "The chance that it succeeds", percent),
        Roll::Range { min, max, .. } => {
            group.add("min", "The least that comes up", min);
            group.add("max", "The most that comes up", max);
        }
        Roll::Dice { count, sides, advantage, .. } => {
            group.add("count", "How many dice", count.as_ref().unwrap_or(&Expression("1".into())));
            group.add("sides", "The sides of each", sides);
            let doc = "Extra throws: the best is kept, or the worst if this is negative";
            group.add("advantage", doc, advantage.as_ref().unwrap_or(&Expression("0".into())));
        }
        Roll::Bands { bands, .. } => {
            let path = group.path.join("bands");
            group
                .fields
                .extend(bands.iter().map(|(name, band)| Field::new(path.join(name), name, "Its percentage", band)));
        }
    }
    group
}

fn conditions(section: &str, doc: &str, conditions: &Names<Expression>) -> Group {
    let fields = conditions.iter().map(|(name, condition)| Field::new(path![section, name], name, "", condition));
    Group { title: section.to_owned(), doc: doc.to_owned(), path: path![section], ..Group::untitled(fields) }
}
