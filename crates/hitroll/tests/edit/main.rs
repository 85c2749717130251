//! Editing rule files in place.

mod history;
mod saving;
mod text;

use hitroll::{RuleSet, Source, edit::Draft};

fn rules(text: &str) -> RuleSet {
    RuleSet::parse(Source::new("rules.ron", text)).unwrap()
}

fn draft(text: &str) -> Draft {
    Draft::new(rules(text)).unwrap()
}
