//! Each preset against figures worked out by hand from its sources.

use hitroll::{Error, RuleSet};

use crate::{assert_close, sheet};

#[track_caller]
fn check(preset: &str, value: &str, cases: &[(&str, f64)]) {
    let rules = RuleSet::preset(preset).unwrap();
    for &(settings, expected) in cases {
        let actual = sheet(&rules, settings).get_named(value).unwrap();
        assert!((actual - expected).abs() < 1e-9, "{value} with {settings}: {actual}, not {expected}");
    }
}

#[test]
fn every_preset_passes_its_own_examples() {
    for name in RuleSet::preset_names() {
        assert!(RuleSet::preset(name).unwrap().check_examples().unwrap() >= 3);
    }
}

#[test]
fn fallout_has_every_term() {
    check(
        "fallout_tactics",
        "hit_chance",
        &[
            ("", 50.0),
            ("attacker.skill=200", 95.0),
            ("target.armor_class=80", 0.0),
            ("attacker.skill=50.5", 51.0),
            ("attacker.left_arm_injured=true", 30.0),
            ("attacker.left_arm_injured=true attacker.winded=true attacker.concussed=true", 20.0),
            ("attacker.skill=90 attacker.blinded=true attacker.winded=true", 40.0),
            ("attacker.blinded=true attacker.rabid=true", 50.0),
            ("aim=eyes", 20.0),
            ("aim=head", 30.0),
            ("aim=arms", 35.0),
            ("aim=groin", 35.0),
            ("aim=legs", 40.0),
            // Half of 100 x 0.33 off, and 22.5 for being close.
            ("distance=1.5 target.wields_melee=true target.melee_skill=100", 56.0),
            ("distance=1.5 target.wields_melee=true target.melee_skill=100 weapon.ranged=false", 73.0),
            // 50 - 0.5 x 80 x 0.33 - 2 + 22.5
            ("distance=1.5 target.wields_melee=true target.melee_skill=100 target.stance=crouching", 57.0),
            ("distance=3 target.wields_melee=true target.melee_skill=100", 65.0),
            ("attacker.vehicle=passenger", 40.0),
            ("attacker.vehicle=driver", 30.0),
            ("actors_between=3", 35.0),
            ("actors_between=9", 30.0),
            ("target.size=81", 50.0),
            ("target.size=82", 65.0),
            ("difficulty=easy attacker.player=true", 67.0),
            ("difficulty=hard attacker.player=true", 41.0),
            ("difficulty=insane attacker.player=true", 30.0),
            ("difficulty=easy target.player=true", 38.0),
            ("difficulty=hard target.player=true", 62.0),
            ("difficulty=insane target.player=true", 90.0),
            ("difficulty=insane target.player=true attacker.player=true", 50.0),
            ("difficulty=insane", 50.0),
            ("target.knocked_down=true target.broken_leg=true", 90.0),
            ("target.unconscious=true target.rabid=true", 90.0),
            ("target.broken_leg=true", 70.0),
            ("target.broken_leg=true target.rabid=true", 50.0),
            ("target.winded=true target.concussed=true", 60.0),
            ("target.winded=true target.rabid=true", 50.0),
            ("target.stance=prone distance=1 weapon.long_range=true", 66.0),
            ("target.stance=prone distance=2 weapon.long_range=true", 46.0),
            ("weapon.accuracy_bonus=-5", 45.0),
            ("attacker.targeting_computer=true", 65.0),
            ("height_advantage=2", 58.0),
            ("height_advantage=8", 80.0),
            ("height_advantage=-3", 50.0),
            ("distance=12.5", 40.0),
            ("distance=16 attacker.sharpshooter=true", 42.0),
            ("distance=22 weapon.long_range=true", 42.0),
            ("distance=27 weapon.long_range=true weapon.scoped=true", 42.0),
            ("light=0.5", 30.0),
            ("light=0.5 target.glowing=true", 50.0),
            ("light=0.5 weapon.night_scope=true", 50.0),
            ("light=0.5 attacker.rabid=true", 50.0),
            ("light=0.5 target.rabid=true", 50.0),
            ("distance=0", 80.0),
            ("attacker.stance=crouching", 55.0),
            ("attacker.stance=prone", 65.0),
            ("attacker.stance=crouching weapon.ranged=false", 30.0),
            ("attacker.stance=prone weapon.ranged=false attacker.skill=10 distance=0", 30.0),
        ],
    );
}

#[test]
fn fallout_has_both_cover_rules() {
    check(
        "fallout_tactics",
        "hit_chance",
        &[
            ("weapon.scoped=true cover_toward_attacker=true distance=12", 50.0),
            ("weapon.scoped=true cover_toward_attacker=true distance=13", 43.0),
            ("weapon.scoped=true cover_down_right=true east_west_offset=13 distance=13", 50.0),
            ("cover_rule=original cover_down_right=true cover_up_right=true east_west_offset=-12", 35.0),
            ("cover_rule=original cover_down_right=true east_west_offset=11", 50.0),
            ("cover_rule=original cover_up_right=true east_west_offset=12", 43.0),
            ("cover_rule=original cover_down_left=true east_west_offset=12", 43.0),
            ("cover_rule=original cover_up_left=true east_west_offset=12", 50.0),
        ],
    );
}

#[test]
fn fallout_floors_each_step_of_damage() {
    check(
        "fallout_tactics",
        "damage",
        &[
            ("damage_roll=11 critical=false ammo=ap", 8.0),
            ("damage_roll=11 critical=true ammo=jhp", 35.0),
            ("damage_roll=10 critical=false target.damage_threshold=30", 0.0),
            // 16 - floor(4 x 1.2) = 12, less 60%.
            ("damage_roll=10 critical=false ammo=jhp target.damage_threshold=4 target.damage_resistance=50", 4.0),
            ("damage_roll=10 critical=false ammo=jhp target.damage_resistance=90", 0.0),
        ],
    );
    check("fallout_tactics", "critical_chance", &[("", 3.0), ("aim=eyes attacker.critical_chance=5", 35.0)]);
}

#[test]
fn a_fallout_critical_injures_the_part_aimed_at() {
    let rules = RuleSet::preset("fallout_tactics").unwrap();
    for (aim, injury, chance) in [
        ("eyes", "blinded", 0.2 * 0.3),
        ("head", "concussed", 0.3 * 0.1),
        ("groin", "winded", 0.35 * 0.08),
        ("arms", "left_arm_injured", 0.35 * 0.07),
        ("legs", "broken_leg", 0.4 * 0.05),
    ] {
        let odds = sheet(&rules, &format!("aim={aim}")).odds().unwrap();
        assert_close(odds.injuries[rules.injury(injury).unwrap().0.index()], chance);
        assert_close(odds.injuries.iter().sum(), chance);
    }
}

#[test]
fn the_west_holds_aim_and_dodge_to_their_bounds() {
    check(
        "the_west",
        "aim_chance",
        &[
            ("distance=100", 50.0),
            ("attacker.aiming=100000", 90.0),
            ("attacker.attack_bonus=4 attacker.sector_bonus=30", 57.0),
            ("attacker.aiming=3125 target.sector_bonus=50", 65.0),
            ("attacker.hiding=49", 50.0),
            ("attacker.hiding=49 side_skill_weight=1", 57.0),
        ],
    );
    check(
        "the_west",
        "dodge_chance",
        &[
            ("target.dodging=100000", 40.0),
            ("target.leadership=1024 target.defend_bonus=30", 18.0),
            ("target.stamina=36 side_skill_weight=1", 11.0),
        ],
    );
    check(
        "the_west",
        "damage",
        &[
            ("damage_roll=100 target.stamina=100", 100.0),
            ("damage_roll=100 target.stamina=100 target.side=attacking target.resistance_bonus=5", 65.0),
            ("damage_roll=10 target.hiding=100", 0.0),
            ("damage_roll=10 attacker.leadership=250", 13.0),
        ],
    );
}

#[test]
fn melvor_follows_the_style() {
    let levels = "attacker.attack=10 attacker.strength=20 attacker.ranged=30 attacker.magic=40 target.defence=11 target.magic=51";
    let with = |more: &str| format!("{levels} {more}");
    let (ranged, rapid, magic) = (
        with("attacker.style=ranged"),
        with("attacker.style=ranged attacker.ranged_style=rapid"),
        with("attacker.style=magic"),
    );
    check(
        "melvor",
        "accuracy",
        &[(levels, 19.0 * 64.0), (&ranged, 42.0 * 64.0), (&rapid, 39.0 * 64.0), (&magic, 49.0 * 64.0)],
    );
    check("melvor", "evasion", &[(levels, 20.0 * 64.0), (&magic, 48.0 * 64.0)]);
    check("melvor", "max_hit", &[(levels, 42.0), (&ranged, 47.0), (&rapid, 44.0), (&magic, 20.0)]);
    check("melvor", "attack_interval", &[(&ranged, 2.4), (&rapid, 2.0), ("attacker.ranged_style=rapid", 2.4)]);
    // 0.25 x 11 + 0.325 x 60
    check("melvor", "combat_level", &[(levels, 22.0)]);
    check("melvor", "damage", &[("damage_roll=19 target.damage_reduction=10", 18.0)]);
}

#[test]
fn hunt_multiplies_falloff_penetration_zone_and_speed() {
    check(
        "hunt",
        "damage",
        &[
            ("ammo=long objects_passed=2", 90.0),
            ("ammo=nitro objects_passed=2 distance=10", 80.0),
            ("ammo=compact distance=25 zone=head", 100.0 * 0.93 * 4.62),
            ("ammo=compact distance=299 zone=leg", 100.0 * 0.22 * 0.538),
            ("ammo=shotgun distance=45", 0.0),
            ("ammo=medium speed_fraction=0.5 zone=none", 50.0),
            ("ammo=medium speed_fraction=1.2", 100.0),
            ("ammo=bolt speed_fraction=0.5", 100.0),
            ("ammo=sticky_bomb", 0.0),
            ("ammo=sticky_bomb blast=true distance=3 zone=none", 50.0),
        ],
    );
}

#[test]
fn inputs_outside_their_ranges_are_refused() {
    for (preset, name, number) in [
        ("fallout_tactics", "distance", -1.0),
        ("fallout_tactics", "weapon.min_damage", 1.5),
        ("fallout_tactics", "target.damage_resistance", 101.0),
        ("the_west", "target.max_health", 0.0),
        ("melvor", "attacker.attack_bonus", -64.0),
        ("hunt", "distance", f64::NAN),
    ] {
        let error = RuleSet::preset(preset).unwrap().sheet().set_named(name, number).unwrap_err();
        assert!(matches!(&error, Error::OutOfRange { name: named, .. } if named == name), "{error}");
    }
    let error =
        sheet(&RuleSet::preset("the_west").unwrap(), "weapon.min_damage=30").get_named("aim_chance").unwrap_err();
    assert!(error.to_string().contains("weapon.min_damage = 30, weapon.max_damage = 20"), "{error}");
}
