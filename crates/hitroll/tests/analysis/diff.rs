//! What a change to the rules did.

use hitroll::{
    RuleSet, Source,
    analysis::{Change, Diff, Setup, Statistic},
};

use crate::rules;

fn diff(base: &RuleSet, change: &str) -> Diff {
    let source = Source::new("new.ron", format!(r#"(extends: "base.ron", {change})"#));
    let after = RuleSet::link(source, |_| Ok(base.sources()[0].clone())).unwrap();
    Diff::new(base, &after, &Setup::default(), |_| {}).unwrap()
}

#[test]
fn descriptions_and_examples_change_nothing() {
    let same = diff(&rules("melvor"), r#"doc: "Mine", parameters: {"style_bonus": (doc: "New words")}"#);
    assert!(same.changes.is_empty() && same.matchups.is_empty() && same.situations.is_empty() && same.compared > 100);
}

#[test]
fn a_threshold_that_moves_is_reported_for_that_matchup_alone() {
    let stronger = diff(&rules("hunt"), r#"weapons: {"mosin": (stats: {"damage": 150})}"#);
    let path = ["weapons", "mosin", "stats", "damage"].map(String::from).to_vec();
    assert_eq!(stronger.changes, [Change { path, before: Some("136".into()), after: Some("150".into()) }]);
    let [moved] = &stronger.matchups[..] else { panic!("{:?}", stronger.matchups) };
    assert_eq!(moved.conditions["weapon"], "mosin".into());
    assert!(moved.figures.contains(&(Statistic::MaxHits, [Some(2.0), Some(1.0)])));
}

#[test]
fn a_change_that_needs_a_new_flag_is_found() {
    let flanking = r#"inputs: {"flanked": Flag()}, terms: {"hit_chance": {"flanked": "if flanked then 15 else 0"}}"#;
    let diff = diff(&rules("fallout_tactics"), flanking);
    let [moved] = &diff.situations[..] else { panic!("{:?}", diff.situations) };
    assert!(diff.matchups.is_empty() && moved.conditions["flanked"] == true.into());
    let (statistic, figures) = moved.figures[0];
    assert_eq!((statistic, figures.map(|rate| rate.unwrap().round())), (Statistic::HitRate, [50.0, 65.0]));
}

#[test]
fn a_duel_that_turns_is_reported() {
    let base = rules(r#"(values: {"damage": 10}, actors: {"a": (health: 10), "b": (health: 10)})"#);
    let duels = diff(&base, r#"actors: {"b": (health: 20)}"#).duels;
    assert_eq!((duels.len(), duels[0].wins.map(|wins| wins.value)), (1, [50.0, 0.0]));
}
