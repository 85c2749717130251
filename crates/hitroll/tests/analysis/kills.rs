//! Exact attacks and time to kill.

use std::collections::BTreeMap;

use hitroll::{
    Odds,
    analysis::{AnalysisError, AttacksToKill, Cadence, Statistic, health_after},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{assert_close, matchup};

fn odds(damage: &[(f64, f64)]) -> Odds {
    let hit = damage.iter().map(|&(_, probability)| probability).sum();
    Odds { hit, misses: vec![1.0 - hit], damage: damage.to_vec(), injuries: Vec::new() }
}

fn kill(damage: &[(f64, f64)], health: f64) -> AttacksToKill {
    AttacksToKill::new(&odds(damage), health).unwrap().unwrap()
}

/// The percentage dead after each attack, by following every whole number of health left.
fn dead_by_brute_force(damage: &[(i64, f64)], health: i64, attacks: usize) -> Vec<f64> {
    let miss = 1.0 - damage.iter().map(|&(_, probability)| probability).sum::<f64>();
    let mut alive = BTreeMap::from([(health, 1.0)]);
    let step = |_| {
        for (left, reached) in std::mem::take(&mut alive) {
            for &(damage, probability) in damage.iter().chain([&(0, miss)]).filter(|hit| hit.0 < left) {
                *alive.entry(left - damage).or_default() += reached * probability;
            }
        }
        100.0 * (1.0 - alive.values().sum::<f64>())
    };
    (0..attacks).map(step).collect()
}

#[test]
fn overkill_makes_a_kill_take_longer_than_health_over_mean_damage() {
    // Hits to finish h are 1 + the mean of those for h - 1 to h - 4, and half of all attacks hit.
    let mut hits = vec![0.0; 4];
    (0..10).for_each(|h| hits.push(1.0 + hits[h..].iter().sum::<f64>() / 4.0));
    let mean = matchup("melvor", "health=10 max_hit=4").measure(Statistic::MeanAttacks).unwrap().unwrap();
    assert_close(mean, 2.0 * hits[13]);
    assert!((mean - 8.798).abs() < 5e-4);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_damage_in_any_unit_agrees_with_brute_force(
        weights in prop::collection::btree_map(0i64..60, 1u32..20, 1..7),
        missed in 0u32..30,
        health in 1i64..150,
        unit in prop::sample::select(vec![1.0, 0.1, 1.0 / 3.0, 0.77, 1e6, std::f64::consts::PI]),
    ) {
        let total = f64::from(weights.values().sum::<u32>() + missed);
        let whole: Vec<_> = weights.iter().map(|(&damage, &weight)| (damage, f64::from(weight) / total)).collect();
        let scaled: Vec<_> = whole.iter().map(|&(damage, p)| (damage as f64 * unit, p)).collect();
        let attacks = AttacksToKill::new(&odds(&scaled), health as f64 * unit).unwrap();
        for (dead, count) in dead_by_brute_force(&whole, health, 30).into_iter().zip(1..) {
            let exact = attacks.as_ref().map_or(0.0, |attacks| attacks.chance_within(count));
            prop_assert!((exact - dead).abs() < 1e-9, "{exact} is not {dead} after {count}");
        }
    }
}

#[test]
fn damage_with_no_common_unit_is_exact_too() {
    let damage = [(1.0, 0.2), (2f64.sqrt(), 0.3), (std::f64::consts::PI, 0.4)];
    let fine: Vec<_> = damage.iter().map(|&(damage, p)| ((damage * 1e12) as i64, p)).collect();
    let attacks = kill(&damage, 20.5);
    for (dead, count) in dead_by_brute_force(&fine, 20_500_000_000_000, 25).into_iter().zip(1..) {
        assert_close(attacks.chance_within(count), dead);
    }
}

#[test]
fn a_few_huge_hits_need_no_wide_lattice() {
    let damage = [(1e6, 0.25), (2e6 + 1.0, 0.25), (5e6, 0.5)];
    let whole = damage.map(|(damage, p)| (damage as i64, p));
    assert_close(kill(&damage, 12e6).chance_within(4), dead_by_brute_force(&whole, 12_000_000, 4)[3]);
}

#[test]
fn damage_with_too_many_totals_goes_on_a_grid_and_says_so() {
    let damage: Vec<_> = (10..=40).map(|roll| (f64::from(roll).powf(1.1), 1.0 / 31.0)).collect();
    let moment = |power| damage.iter().map(|&(damage, p)| damage.powi(power) * p).sum::<f64>();
    assert_eq!(kill(&damage, 100.0).grid_step(), None);
    // Renewal theory: the mean overshoot of a long fight is E[X^2] / 2E[X].
    let (attacks, expected) = (kill(&damage, 2_000.0), (2_000.0 + moment(2) / (2.0 * moment(1))) / moment(1));
    assert!(attacks.grid_step().unwrap() < 0.01 && (attacks.mean() / expected - 1.0).abs() < 1e-5, "{attacks:?}");
}

#[test]
fn rounding_leaves_no_sliver_of_health() {
    assert_eq!(kill(&[(0.1, 1.0)], 1.0).mean(), 10.0);
    assert_eq!((0..10).fold(1.0, |health, _| health_after(health, 0.1, 1.0)), 0.0);
    assert_eq!(kill(&[(0.1, 1.0)], 1.000001).mean(), 11.0);
    assert_eq!(health_after(1.0, 0.0, 1e15), 1.0);
}

#[test]
fn an_attack_that_does_nothing_never_kills() {
    for settings in ["health=10 hit_chance=0", "health=10 target.damage_reduction=100"] {
        assert_eq!(matchup("melvor", settings).attacks_to_kill(), Ok(None));
    }
}

#[test]
fn a_single_hit_takes_a_geometric_number_of_attacks() {
    let attacks = kill(&[(50.0, 0.5)], 10.0);
    assert_eq!((attacks.mean(), attacks.fewest(), attacks.most_hits()), (2.0, 1, 1));
    assert_close(attacks.deviation(), 2f64.sqrt());
    assert_eq!([50.0, 75.0, 76.0, 99.0].map(|percent| attacks.percentile(percent)), [1, 2, 3, 7]);
    let bins = attacks.distribution(1.0, 4);
    assert_eq!(bins.iter().map(|bin| (bin.from, bin.to)).collect::<Vec<_>>(), [(1, 2), (3, 4), (5, 6), (7, 8)]);
    assert_close(bins[1].chance, 18.75);
    assert_eq!(kill(&[(50.0, 1e-6)], 10.0).percentile(50.0), 693_147);
}

#[test]
fn a_long_fight_agrees_with_renewal_theory() {
    // For 1 to 23, E[X] = 12 and E[X(X - 1)] = 176, and the mean overshoot is their ratio halved.
    let mean = matchup("melvor", "health=100000").measure(Statistic::MeanAttacks).unwrap().unwrap();
    assert_close(mean, 2.0 * (100_000.0 + 176.0 / 24.0) / 12.0);
}

#[test]
fn too_much_health_is_refused_with_the_limit() {
    for health in [1e12, 1e300] {
        let error = AttacksToKill::new(&odds(&[(1.0, 0.25), (2.0, 0.25)]), health).unwrap_err();
        assert!(error.to_string().contains("limit of 10000000"), "{error}");
    }
    for health in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(AttacksToKill::new(&odds(&[(1.0, 1.0)]), health), Err(AnalysisError::BadFigure { .. })));
    }
}

#[test]
fn time_counts_from_the_first_attack_and_includes_reloads() {
    let cadence = Cadence { interval: 1.0, magazine: Some(2), reload: 3.0 };
    assert_eq!([1, 2, 3, 4, 5].map(|attack| cadence.time_of(attack)), [0.0, 1.0, 5.0, 6.0, 10.0]);
    // One attack is wasted on average, and each magazine is outlived a quarter of the time.
    assert_close(cadence.mean_time_to_kill(&kill(&[(50.0, 0.5)], 10.0)), 1.0 + 3.0 / 3.0);
    let dps = matchup("hunt", "weapon=nitro").measure(Statistic::DamagePerSecond).unwrap();
    assert_eq!(dps, Some(364.0 / (1.0 + 4.0 / 2.0)));
}

#[test]
fn a_shot_does_the_damage_of_all_its_pellets() {
    assert_eq!(matchup("hunt", "weapon=shotgun").odds().unwrap().damage, [(216.0, 1.0)]);
    let duds = r#"(extends: "hunt", rolls: {"live": Chance(percent: 50)}, misses: {"dud": "not live"})"#;
    let odds = matchup(duds, "weapon=shotgun").odds().unwrap().clone();
    assert_close(odds.hit, 1.0 - 1.0 / 4096.0);
    assert_close(odds.mean_damage(), 108.0);
    assert_eq!(odds.damage_range(), Some((18.0, 216.0)));
}
