//! Building on a preset or another file.

use crate::{rules, sheet};

#[test]
fn a_short_file_adds_a_term_that_shows_in_the_preview() {
    let rules = rules(
        r#"(
        extends: "fallout_tactics",
        inputs: {"flanked": Flag(doc: "An ally stands on the far side")},
        terms: {"hit_chance": {"flanked": "if flanked then 15 else 0"}},
        examples: [(given: {"flanked": true}, expect: {"hit_chance": 65})],
    )"#,
    );
    assert_eq!(rules.check_examples().unwrap(), 1);
    let preview = sheet(&rules, "flanked=true").explain().unwrap();
    let terms: Vec<_> =
        preview.value("hit_chance").unwrap().active_terms().map(|term| (&*term.name, term.value)).collect();
    assert_eq!(terms, [("skill", 50.0), ("flanked", 15.0)]);
}
