//! Weapons and actors from a rule file.

use hitroll::Role;

use crate::{assert_error, rules};

#[test]
fn an_actor_feeds_its_side_and_its_weapon_picks_the_skill() {
    let rules = rules(
        r#"(
        extends: "fallout_tactics",
        weapons: {"Rifle": (skill: "small_guns", ammo: "AP", stats: {"min_damage": 20, "accuracy_bonus": 5, "aim": "legs"})},
        actors: {"raider": (weapon: "rifle", stats: {"small_guns": 80, "big_guns": 10, "armor_class": 15, "stance": "crouching"})},
    )"#,
    );
    let mut sheet = rules.sheet();
    for role in [Role::Attacker, Role::Target] {
        rules.actor_bindings("Raider", role).unwrap().into_iter().for_each(|binding| sheet.apply(binding));
    }
    assert_eq!(sheet.get_named("hit_chance"), Ok(80.0 + 5.0 + 5.0 - 10.0 - 15.0 - 2.0));
    assert_eq!(sheet.odds().unwrap().damage_range(), Some((15.0, 30.0)));
}

#[test]
fn health_feeds_the_inputs_that_ask_for_it() {
    let rules = rules(r#"(extends: "the_west", actors: {"tank": (health: 3000, stats: {"hiding": 100})})"#);
    let mut sheet = rules.sheet();
    rules.actor_bindings("tank", Role::Target).unwrap().into_iter().for_each(|binding| sheet.apply(binding));
    assert_eq!(sheet.get_named("resistance"), Ok(10.0));
}

#[test]
fn templates_are_checked_on_loading() {
    assert_error(
        r#"(extends: "fallout_tactics", actors: {"a": (stats: {"stance": "prome"})})"#,
        "\"prome",
        &["`prone`"],
    );
    assert_error(r#"(extends: "fallout_tactics", actors: {"a": (stats: {"unarmed": -1})})"#, "-1", &["0 or more"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosin": (magazine: 2.5)})"#, "2.5", &["whole number"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosin": (interval: 0)})"#, "0", &["`interval`"]);
    assert_error(r#"(extends: "hunt", bodies: {"b": [(zone: "leg", shape: Sphere(radius: -1))]})"#, "-1", &["above 0"]);
}
