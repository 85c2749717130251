//! Balance assertions and warnings.

use hitroll::{
    RuleSet, Source,
    analysis::{check_assertions, warnings},
};

use crate::rules;

fn asserting(preset: &str, assertion: &str) -> String {
    format!("(extends: \"{preset}\",\nassertions: [({assertion})])")
}

#[test]
fn an_assertion_names_its_worst_point() {
    let beyond = |from: u32| {
        let over =
            format!(r#""weapon": All, "zone": Each(["gut", "chest"]), "distance": Range(from: {from}, to: 300)"#);
        let claim =
            format!(r#"doc: "No body shot kills", over: {{{over}}}, given: {{"target": "hunter", "ammo": "nitro"}}"#);
        check_assertions(&rules(&asserting("hunt", &format!(r#"{claim}, expect: {{"min_hits": (above: 1)}}"#))))
    };
    // 364 x 0.43 at 40 m, less 0.006 a metre, falls below 150 just short of 43 m.
    assert_eq!(beyond(43), Ok(1));
    let failure = &beyond(42).unwrap_err()[0];
    assert!(failure.message.starts_with("\"No body shot kills\" fails: `min_hits` must be above 1, but comes to 1"));
    assert!(failure.message.ends_with("with weapon = nitro, zone = chest, distance = 42"), "{failure}");
    assert_eq!(failure.line, 2);
}

#[test]
fn a_bound_on_a_rolled_value_holds_for_every_hit() {
    let holds =
        |bound: &str| check_assertions(&rules(&asserting("the_west", &format!(r#"expect: {{"damage": ({bound})}}"#))));
    assert!(holds("at_least: 10, at_most: 20").is_ok());
    assert!(holds("above: 10").is_err() && holds("below: 20").is_err() && holds("at_most: 16").is_err());
}

#[test]
fn a_kill_that_never_comes_breaks_an_upper_bound() {
    let claim = r#"given: {"health": 5, "hit_chance": 0}, expect: {"mean_attacks": (at_most: 1000)}"#;
    assert!(check_assertions(&rules(&asserting("melvor", claim))).unwrap_err()[0].message.contains("never"));
}

#[test]
fn a_misspelling_in_an_assertion_is_an_error_on_loading() {
    let claim = r#"given: {"weapon": "mosn"}, over: {"distanse": All}, expect: {"min_hit": (above: 1), "dps": ()}"#;
    let errors = RuleSet::parse(Source::new("test.ron", asserting("hunt", claim))).unwrap_err();
    let helps: Vec<_> = errors.iter().map(|error| error.help.as_deref().unwrap()).collect();
    assert_eq!(helps[..3], ["did you mean `mosin`?", "did you mean `distance`?", "did you mean `min_hits`?"]);
    assert_eq!(errors[3].message, "this bound has no limit");
}

#[test]
fn assertions_are_neither_hashed_nor_inherited() {
    let base = asserting("hunt", r#"expect: {"damage": (below: 1)}"#);
    assert_eq!(rules(&base).hash(), rules("hunt").hash());
    let child =
        RuleSet::link(Source::new("child.ron", r#"(extends: "base.ron")"#), |name| Ok(Source::new(name, &base)));
    assert_eq!(check_assertions(&child.unwrap()), Ok(0));
}

fn warned(text: &str) -> Vec<String> {
    warnings(&rules(text)).iter().map(|warning| warning.message.clone()).collect()
}

#[test]
fn what_nothing_uses_gets_a_warning() {
    let added = r#"extends: "melvor", parameters: {"spare": 1}, values: {"rating": "accuracy / 10"}"#;
    assert_eq!(
        warned(&format!("({added})")),
        ["nothing uses the parameter `spare`", "nothing uses the value `rating`"]
    );
    assert_eq!(warned(&format!(r#"({added}, examples: [(expect: {{"rating": 64}})])"#)).len(), 1);
}

#[test]
fn an_attack_that_play_would_refuse_gets_a_warning() {
    let divided = warned(r#"(inputs: {"x": Number()}, values: {"damage": "10 / x"})"#);
    assert_eq!(divided, ["with every input at its default, `damage` is not a finite number: 10 / x, with x = 0"]);
    assert!(warned(r#"(extends: "melvor", values: {"max_hit": 2.5})"#)[0].contains("must be a whole number"));
    let unskilled =
        r#"(extends: "fallout_tactics", weapons: {"rock": (skill: "throwing")}, actors: {"a": (weapon: "rock")})"#;
    assert!(warned(unskilled)[0].starts_with("the weapon uses the skill `throwing`, which `a` does not have"));
}

#[test]
fn extending_a_preset_brings_no_warning() {
    for preset in RuleSet::preset_names() {
        assert_eq!(warned(&format!(r#"(extends: "{preset}")"#)), [""; 0]);
        assert_eq!(warned(RuleSet::preset_source(preset).unwrap().text()), [""; 0]);
    }
    assert_eq!(warned(r#"(extends: "melvor", values: {"hit_chance": 80, "combat_level": 3})"#), [""; 0]);
}

#[test]
fn a_limit_that_always_binds_gets_a_warning() {
    let damage = |value: &str| {
        warned(&format!(r#"(inputs: {{"x": Number(min: 0, max: 10)}}, values: {{"damage": {value}}})"#)).join("; ")
    };
    let upper = "this upper limit always binds: what it holds is never below 100";
    assert_eq!(damage(r#"Sum(terms: {"base": 100, "x": "x"}, max: 95)"#), upper);
    assert_eq!(damage(r#""clamp(100 + x ^ 2, 0, 95)""#), upper);
    assert_eq!(damage(r#""min(if x > 3 then 200 else 100, 95)""#), upper);
    assert_eq!(damage(r#""max(0, x / 2 - 6)""#), "this lower limit always binds: what it holds is never above -1");
    for sometimes in [r#""clamp(100 - x, 0, 95)""#, r#""max(0, x)""#, r#""min(1, 2) * x""#, r#""min(5, 60 / (5 - x))""#]
    {
        assert_eq!(damage(sometimes), "", "{sometimes}");
    }
}
