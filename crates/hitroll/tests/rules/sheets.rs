//! Setting, pinning and batching.

use hitroll::{Error, RuleSet, Setting};

use crate::{rules, sheet};

#[test]
fn a_bad_setting_is_refused_and_changes_nothing() {
    let mut sheet = RuleSet::preset("fallout_tactics").unwrap().sheet();
    for (name, setting, said) in [
        ("attacker.skil", Setting::from(1), "did you mean `attacker.skill`?"),
        ("aim", "haed".into(), "did you mean `head`?"),
        ("aim", 2.into(), "`aim` must be a choice of `torso`"),
        ("attacker.rabid", 1.into(), "must be true or false, not `1`"),
        ("distance", f64::INFINITY.into(), "must be a number of 0 or more, not inf"),
        ("max_chance", 101.into(), "from 0 to 100"),
    ] {
        let error = sheet.set_named(name, setting).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
    assert!(sheet.set(sheet.rules().input("aim").unwrap(), 6.0).is_err());
    assert_eq!(sheet.get_named("hit_chance"), Ok(50.0));
}

#[test]
fn ids_of_other_rules_are_refused() {
    let (old, new) =
        (RuleSet::preset("melvor").unwrap(), rules(r#"(extends: "melvor", parameters: {"level_offset": 9})"#));
    let mut sheet = new.sheet();
    assert_eq!(sheet.set(old.input("attacker.attack").unwrap(), 5.0), Err(Error::ForeignId));
    assert_eq!(sheet.get(old.value("accuracy").unwrap()), Err(Error::ForeignId));
    sheet.apply(old.bind("attacker.attack", 5).unwrap());
    assert_eq!(sheet.get_named("accuracy"), Err(Error::ForeignId));
    sheet.reset();
    assert_eq!(sheet.get_named("accuracy"), Ok(11.0 * 64.0));
}

#[test]
fn reset_restores_every_input_and_parameter() {
    let rules = RuleSet::preset("fallout_tactics").unwrap();
    let mut sheet = sheet(&rules, "distance=1 cover_penalty=30 critical_multiplier=5 attacker.skill=3");
    sheet.explain().unwrap();
    sheet.reset();
    assert!(rules.inputs().all(|(id, input)| sheet.input(id) == Ok(input.default)));
    assert_eq!(sheet.get_named("hit_chance"), Ok(50.0));
}

#[test]
fn a_pin_replaces_a_value_for_everything_that_reads_it() {
    let melvor = RuleSet::preset("melvor").unwrap();
    let pinned = melvor.pinned([("Max_Hit", &4.into())]).unwrap();
    let mut sheet = pinned.sheet();
    assert_eq!(sheet.odds().unwrap().damage, [1.0, 2.0, 3.0, 4.0].map(|damage| (damage, 0.125)));
    sheet.set_named("max_hit", 2).unwrap();
    assert_eq!(sheet.get(melvor.value("max_hit").unwrap()), Ok(2.0));
    assert!(
        melvor.attack_reads().contains("attacker.strength") && !pinned.attack_reads().contains("attacker.strength")
    );
    assert!(!melvor.attack_reads().contains("combat_level"));
    assert!(melvor.pinned([("max_hit", &true.into())]).is_err());
    assert!(melvor.pinned([("max_hti", &4.into())]).unwrap_err().to_string().contains("`max_hit`"));
}

#[test]
fn a_batch_checks_every_row() {
    let rules = RuleSet::preset("fallout_tactics").unwrap();
    let (chance, least) = (rules.value("hit_chance").unwrap(), rules.input("weapon.min_damage").unwrap());
    let mut sheet = rules.sheet();
    let mut run = |last: f64| {
        let column: Vec<_> = [5.0; 699].into_iter().chain([last]).collect();
        sheet.batch(chance, &[(least, &column)], &mut [0.0; 700])
    };
    assert!(matches!(run(-1.0), Err(Error::OutOfRange { .. })));
    assert!(matches!(run(f64::NAN), Err(Error::OutOfRange { .. })));
    assert!(matches!(run(1.5), Err(Error::OutOfRange { .. })));
    assert!(matches!(run(21.0), Err(Error::Requirement { .. })));
    assert_eq!(run(20.0), Ok(()));
    assert!(matches!(sheet.batch(chance, &[(least, &[1.0])], &mut []), Err(Error::ColumnLength { .. })));
    assert_eq!(sheet.input(least), Ok(10.0));
}

#[test]
fn an_error_returned_from_main_reads_as_its_message() {
    let error = hitroll::RuleSet::preset("melvor").unwrap().sheet().set_named("attacker.strenght", 1).unwrap_err();
    assert_eq!(format!("{error:?}"), "unknown input `attacker.strenght`; did you mean `attacker.strength`?");
}

#[test]
fn a_function_checks_every_argument() {
    let rules = RuleSet::preset("fallout_tactics").unwrap();
    let [light, between, distance] = ["light", "actors_between", "distance"].map(|name| rules.input(name).unwrap());
    let function = |inputs: &[_]| rules.sheet().function(rules.value("hit_chance").unwrap(), inputs);
    let mut chance = function(&[light, between, distance]).unwrap();
    assert_eq!(chance.call(&[1.0, 2.0, 10.0]), Ok(40.0));
    assert_eq!(chance.call(&[-0.0, 0.0, 6.0]), Ok(26.0));
    for refused in
        [[1.1, 0.0, 9.0], [1.0, 0.5, 9.0], [1.0, 0.0, -1e-300], [f64::NAN, 0.0, 9.0], [1.0, 0.0, f64::INFINITY]]
    {
        assert!(matches!(chance.call(&refused), Err(Error::OutOfRange { .. })), "{refused:?}");
    }
    assert!(matches!(chance.call(&[1.0]), Err(Error::ArgumentCount { .. })));
    assert!(matches!(function(&[light, distance, light]), Err(Error::RepeatedInput { .. })));
}
