//! Building on a preset or another file.

use hitroll::{RuleSet, Source};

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

#[test]
fn an_override_changes_one_field_and_keeps_the_rest() {
    let (base, changed) =
        (RuleSet::preset("hunt").unwrap(), rules(r#"(extends: "hunt", ammo: {"Long": (speed: 900)})"#));
    let expected = hitroll::Ammo { speed: Some(900.0), ..base.ammo("long").unwrap().1.clone() };
    assert_eq!(changed.ammo("long").unwrap(), (base.ammo("long").unwrap().0, &expected));

    let changed = rules(
        r#"(
        extends: "fallout_tactics",
        inputs: {"distance": (default: 3)},
        parameters: {"max_chance": 60},
        tables: {"aim_modifier": {"head": -25}},
    )"#,
    );
    assert_eq!(changed.definition().parameters["max_chance"].max, Some(100.0));
    assert_eq!(sheet(&changed, "").get_named("hit_chance"), Ok(60.0));
    assert_eq!(sheet(&changed, "aim=head").get_named("hit_chance"), Ok(40.0));
    assert_eq!(sheet(&changed, "aim=eyes").get_named("hit_chance"), Ok(35.0));
    assert!(changed.sheet().set_named("distance", -1).is_err());
}

#[test]
fn entries_can_be_removed_and_replaced() {
    let changed = rules(
        r#"(
        extends: "fallout_tactics",
        terms: {"hit_chance": {"armor": Remove, "close": 1}},
        values: {"damage": 7, "hit_chance": (max: Remove)},
        injuries: {"blinded": Remove},
    )"#,
    );
    let mut sheet = sheet(&changed, "attacker.skill=200 target.armor_class=30");
    assert_eq!((sheet.get_named("hit_chance"), sheet.get_named("damage")), (Ok(201.0), Ok(7.0)));
    assert!(changed.injury("blinded").is_err() && changed.injury("winded").is_ok());
}

#[test]
fn a_plain_formula_takes_terms_too() {
    let changed = rules(r#"(extends: "melvor", terms: {"max_hit": {"amulet": 5}})"#);
    let mut sheet = changed.sheet();
    let terms: Vec<_> = sheet.terms(changed.value("max_hit").unwrap()).unwrap().collect();
    assert_eq!(terms, [("base", 23.0), ("amulet", 5.0)]);
}

#[test]
fn a_base_s_examples_are_not_inherited() {
    assert_eq!(rules(r#"(extends: "melvor", parameters: {"max_hit_scale": 1})"#).check_examples(), Ok(0));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs files")]
fn files_extend_files_relative_to_themselves() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    std::fs::create_dir(folder.path().join("modes")).unwrap();
    write("base.ron", r#"(extends: "the_west", parameters: {"base_aim": 60, "base_dodge": 10})"#);
    write("modes/hard.ron", r#"(extends: "../base.ron", parameters: {"base_dodge": 20})"#);
    let load = || RuleSet::load(folder.path().join("modes/hard.ron"));
    assert_eq!(load().unwrap().sheet().get_named("hit_chance"), Ok(48.0));
    assert_eq!(load().unwrap().sources().len(), 3);

    write("base.ron", "(\nvalues: {\"a\": \"b\"})");
    let errors = load().unwrap_err();
    assert!(errors[0].file.ends_with("base.ron") && errors[0].line == 2, "{errors:?}");

    write("base.ron", r#"(extends: "./modes/hard.ron")"#);
    assert!(load().unwrap_err()[0].message.contains("cycle"));

    std::fs::remove_file(folder.path().join("base.ron")).unwrap();
    let errors = load().unwrap_err();
    assert!(errors[0].file.ends_with("hard.ron") && errors[0].message.contains("base.ron"), "{errors:?}");
}

#[test]
fn the_hash_follows_play_and_ignores_presentation() {
    let hash = |text: &str| rules(text).hash();
    let hunt = RuleSet::preset("hunt").unwrap().hash();
    assert_eq!(hash(r#"(extends: "HUNT", doc: "Mine", ammo: {"long": (speed: 800.0)}) // same"#), hunt);
    let copy = Source::new("copy.ron", RuleSet::preset_source("hunt").unwrap().text());
    assert_eq!(RuleSet::parse(copy).unwrap().hash(), hunt);
    assert_ne!(hash(r#"(extends: "hunt", ammo: {"long": (speed: 801)})"#), hunt);
    assert_ne!(hash(r#"(extends: "hunt", terms: {"damage": {"speed": 1}})"#), hunt);
    assert_ne!(hash(r#"(values: {"a": 1, "b": 2})"#), hash(r#"(values: {"a": 2, "b": 1})"#));
}
