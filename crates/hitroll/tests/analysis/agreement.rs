//! The preview, real play and the analysis agree with each other, and with an independent calculator.

use hitroll::{AttackId, SeededRoller, analysis::Statistic};

use crate::{assert_close, matchup, rules};

const ATTACKS: [(&str, &str); 5] = [
    ("fallout_tactics", "attacker.skill=90 aim=head ammo=ap target.damage_threshold=9 target.damage_resistance=35"),
    ("the_west", "attacker.leadership=250 attacker.aiming=80 target.dodging=120 target.hiding=20"),
    ("melvor", "attacker.attack=40 attacker.strength=12 target.defence=30 target.damage_reduction=15"),
    ("d20", "advantage=true target.armor_class=18 weapon.dice=1 target.defence=resistant"),
    ("graze", "attacker.accuracy=33 attacker.damage_bonus=15 target.armor=6"),
];

#[test]
fn preview_play_and_analysis_agree_on_chance_range_and_rounding() {
    const PLAYS: u64 = 100_000;
    for (name, settings) in ATTACKS {
        let mut matchup = matchup(name, settings);
        let odds = matchup.odds().unwrap().clone();
        assert_close(matchup.sheet().get_named("hit_chance").unwrap(), 100.0 * odds.hit);

        let mut seen = vec![0.0; odds.damage.len()];
        for count in 0..PLAYS {
            let attack = matchup.sheet().resolve(&mut SeededRoller::new(3, AttackId { attacker: 1, count })).unwrap();
            if attack.outcome.is_hit() {
                let listed = odds.damage.binary_search_by(|(damage, _)| damage.total_cmp(&attack.damage));
                seen[listed.expect("play gives only the damage that analysis lists")] += 1.0;
            }
        }
        let chances = odds.damage.iter().map(|&(_, probability)| probability);
        for (seen, chance) in seen.iter().copied().zip(chances).chain([(seen.iter().sum(), odds.hit)]) {
            let expected = chance * PLAYS as f64;
            assert!(seen > 0.0 && (seen - expected).abs() < 4.5 * expected.sqrt(), "{name}: {seen} for {expected}");
        }
    }
}

#[test]
fn attacks_to_kill_match_figures_from_icepool() {
    // The mean, and the percentage dead within ten attacks, for 60 health. icepool works in exact fractions.
    let expected = [
        (14.66545767265, 11.42722340843),
        (9.57735212466, 66.49239603590),
        (7.52150826072, 85.03563547862),
        (29.32893020913, 0.00000000007),
        (9.54445671809, 68.96594067456),
    ];
    for ((name, settings), (mean, within_ten)) in ATTACKS.into_iter().zip(expected) {
        let mut matchup = matchup(name, &format!("health=60 {settings}"));
        let attacks = matchup.attacks_to_kill().unwrap().unwrap();
        assert_close(attacks.mean(), mean);
        assert_close(attacks.chance_within(10), within_ten);
    }
}

#[test]
fn a_d20_attack_doubles_its_dice_but_not_its_bonus() {
    // Faces 9 to 19 do 2d6 + 3, and a 20 does 4d6 + 3.
    let mut plain = matchup("d20", "");
    assert_close(plain.measure(Statistic::MeanDamage).unwrap().unwrap(), 0.55 * 10.0 + 0.05 * 17.0);
    assert_eq!(plain.odds().unwrap().damage_range(), Some((5.0, 27.0)));
    let critical = plain.rolled_values().unwrap().remove(0);
    assert_eq!((critical.name.as_str(), critical.options[1].0.as_str()), ("critical", "true"));
    assert_close(critical.options[1].1, 100.0 / 12.0);
    for (settings, chance) in [("disadvantage=true", 36.0), ("advantage=true disadvantage=true", 60.0)] {
        assert_close(matchup("d20", settings).measure(Statistic::HitRate).unwrap().unwrap(), chance);
    }
}

#[test]
fn rolled_values_give_their_terms_over_the_attacks_that_hit() {
    let damage = matchup("melvor", "max_hit=4 target.damage_reduction=50").rolled_values().unwrap().remove(0);
    // 1, 2, 3 and 4 lose 0, 1, 1 and 2.
    assert_eq!((damage.spread.min, damage.spread.mean, damage.spread.max), (1.0, 1.5, 2.0));
    assert_eq!(damage.terms.iter().map(|(_, term)| term.mean).collect::<Vec<_>>(), [2.5, -1.0]);
    assert_eq!(matchup("melvor", "hit_chance=0").rolled_values().unwrap(), []);
}

#[test]
fn the_presets_and_the_example_files_pass_their_checks_with_no_warning() {
    for name in hitroll::RuleSet::preset_names().chain(["d20", "graze"]) {
        let rules = rules(name);
        assert!(rules.check_examples().unwrap() > 0);
        hitroll::analysis::check_assertions(&rules).unwrap();
        assert_eq!(hitroll::analysis::warnings(&rules).to_string(), "");
    }
}
