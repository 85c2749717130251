//! Sweeps, pins and stat weights.

use hitroll::{
    Setting,
    analysis::{AnalysisError, Axis, Measure, Statistic, Sweep, stat_weights},
};

use crate::{assert_close, matchup, rules, setup};

fn sweep(name: &str, settings: &str, axes: Vec<Axis>, measure: &str) -> Result<Sweep, AnalysisError> {
    let rules = rules(name);
    Sweep::run(&rules, &setup(&rules, settings), axes, &[Measure::find(&rules, measure)?], |_| {})
}

#[test]
fn the_last_axis_changes_fastest() {
    let axes = vec![Axis::list("aim", ["torso", "head"]), Axis::list("distance", [10, 15])];
    let sweep = sweep("fallout_tactics", "attacker.skill=80", axes, "hit_chance").unwrap();
    assert_eq!(sweep.columns[0], [80.0, 60.0, 60.0, 40.0].map(Some));
    assert_eq!(sweep.point(2).map(Setting::to_string).collect::<Vec<_>>(), ["head", "10"]);
}

#[test]
fn templates_health_and_pins_can_be_varied() {
    let axes = vec![Axis::list("weapon", ["winfield", "mosin"]), Axis::list("health", [110, 137, 221])];
    assert_eq!(sweep("hunt", "", axes, "max_hits").unwrap().columns[0], [1.0, 2.0, 3.0, 1.0, 2.0, 2.0].map(Some));
    let rolled = sweep("melvor", "", vec![Axis::list("max_hit", [1, 4])], "damage").unwrap();
    assert_eq!(rolled.columns[0], [Some(1.0), Some(2.5)]);
}

#[test]
fn another_weapon_brings_its_own_stats_and_skill() {
    let armed = r#"(
        extends: "fallout_tactics",
        weapons: {"gun": (skill: "small_guns", stats: {"accuracy_bonus": 5}), "rock": (skill: "throwing"), "ray": (skill: "energy_weapons")},
        actors: {"ace": (weapon: "gun", stats: {"small_guns": 80, "throwing": 30})},
    )"#;
    let chances = |settings, weapon| sweep(armed, settings, vec![Axis::list("weapon", ["gun", weapon])], "hit_chance");
    assert_eq!(chances("attacker=ace", "rock").unwrap().columns[0], [Some(85.0), Some(30.0)]);
    assert!(chances("attacker=ace", "ray").unwrap_err().to_string().contains("`energy_weapons`, which `ace` does not"));
    assert_eq!(chances("attacker=ace attacker.skill=10", "ray").unwrap().columns[0], [Some(15.0), Some(10.0)]);
}

#[test]
fn ranges_have_round_steps_and_both_ends() {
    let rules = rules("fallout_tactics");
    let points = |name, from, to, step| {
        let axis = Axis::range(&rules, name, from, to, step).unwrap();
        axis.points.iter().map(Setting::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(points("distance", 0.0, 3.0, None), "0 1 2 3");
    assert_eq!(points("distance", 10.0, 0.0, Some(4.0)), "10 6 2 0");
    assert_eq!(points("distance", 5.0, 5.0, None), "5");
    assert_eq!(points("light", 0.1, 0.4, Some(0.1)), "0.1 0.2 0.3 0.4");
    assert!(points("light", 0.0, 1.0, None).starts_with("0 0.05 0.1 0.15 "));
    assert_eq!(points("actors_between", 0.0, 1.0, None), "0 1");
    assert!(Axis::range(&rules, "distance", 0.0, 1.0, Some(0.0)).is_err());
}

#[test]
fn a_pin_that_would_be_ignored_is_an_error() {
    let check = |name, settings| matchup(name, settings).check_pins(&rules(name), &[Statistic::MeanAttacks.into()]);
    let ignored =
        |pin: &str, by: Option<&str>| Err(AnalysisError::IgnoredPin { pin: pin.into(), hidden_by: by.map(Into::into) });
    assert_eq!(check("the_west", "hit_chance=100"), ignored("hit_chance", None));
    assert_eq!(check("melvor", "accuracy=900 hit_chance=50"), ignored("accuracy", Some("hit_chance")));
    assert_eq!(check("melvor", "accuracy=900 damage_roll=3"), Ok(()));
}

#[test]
fn an_input_that_changes_nothing_is_pointed_out() {
    let sweep = sweep("melvor", "", vec![Axis::list("attacker.prayer", [1, 2])], "hit_chance").unwrap();
    assert_eq!(sweep.idle_axes, ["attacker.prayer"]);
}

#[test]
fn a_point_that_fails_is_named() {
    let error = sweep("the_west", "", vec![Axis::list("weapon.min_damage", [20, 21])], "damage").unwrap_err();
    assert!(error.to_string().ends_with("with weapon.min_damage = 21"), "{error}");
}

#[test]
fn a_sweep_that_is_too_large_is_refused_before_it_is_run() {
    let melvor = rules("melvor");
    let levels = |name, to| Axis::range(&melvor, name, 1.0, to, None);
    let too_large = |error: AnalysisError| assert!(error.to_string().contains("past the limit of"), "{error}");
    too_large(levels("attacker.attack", 1e12).unwrap_err());
    let wide = vec![levels("attacker.attack", 1e4).unwrap(), levels("target.defence", 1e4).unwrap()];
    too_large(sweep("melvor", "", wide, "hit_chance").unwrap_err());
    too_large(sweep("melvor", "max_hit=20000", vec![levels("attacker.attack", 1e5).unwrap()], "dps").unwrap_err());
}

#[test]
fn a_weight_is_what_one_more_point_buys() {
    let weights = stat_weights(&matchup("d20", ""), Statistic::MeanDamage.into()).unwrap();
    let next = |name: &str| weights.iter().find(|weight| weight.name == name).unwrap().next;
    // One more face hits for 2d6 + 3; or each of the 60% that hit does 1 more.
    assert_close(next("attacker.attack_bonus").unwrap(), 0.5);
    assert_close(next("attacker.damage_bonus").unwrap(), 0.6);
    assert_close(next("target.armor_class").unwrap(), -0.5);
    assert_eq!(next("attacker.critical_on"), None, "it is at its most");
    assert_eq!(weights[0].name, "weapon.dice");
}
