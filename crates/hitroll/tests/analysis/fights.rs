//! Simulated fights, and offline progress.

use hitroll::{
    AttackId, SeededRoller,
    analysis::{
        AnalysisError, Cadence, Duel, Estimate, Matchup, Offline, OfflineState, Progress, Setup, Simulation, Statistic,
        simulate_kills,
    },
};

use crate::{matchup, rules};

const SIMULATION: Simulation = Simulation { fights: 4_000, seed: 1 };

/// Every hit does 10 and stuns; the stunned never hit, and are always hit.
fn brawl(lasts: &str, actors: &str) -> String {
    format!(
        r#"(
            inputs: {{"attacker.skill": Number(default: 100), "attacker.stunned": Flag(), "target.stunned": Flag()}},
            values: {{"damage": 10}},
            rolls: {{"hit": Chance(percent: "if attacker.stunned then 0 else if target.stunned then 100 else attacker.skill")}},
            misses: {{"miss": "not hit"}},
            injuries: {{"stunned": (when: true, lasts: {lasts})}},
            weapons: {{"fist": (interval: 1), "revolver": (interval: 0.5, magazine: 2, reload: 10)}},
            actors: {{{actors}}},
        )"#
    )
}

fn duel(text: &str) -> Result<Duel, AnalysisError> {
    Duel::run(&rules(text), &Setup::default(), ["a", "b"], SIMULATION, |_| {})
}

#[track_caller]
fn assert_covers(estimate: Estimate, exact: f64) {
    assert!(estimate.low <= exact && exact <= estimate.high, "{estimate:?} misses {exact}");
    assert!(estimate.high - estimate.low < 0.1 * exact, "{estimate:?} is too wide to say much");
}

#[test]
fn the_win_rate_is_that_of_landing_first() {
    let text = brawl("None", r#""a": (health: 30, stats: {"skill": 50}), "b": (health: 30, stats: {"skill": 25})"#);
    let result = duel(&text).unwrap();
    // Going first, a wins 0.5 / (1 - 0.5 x 0.75) = 80%; going second, three quarters of that.
    assert_covers(result.wins[0], 70.0);
    assert_eq!((result.draws, result.timed, result.health_left[0].unwrap().value), (0.0, false, 30.0));
    assert_eq!(duel(&text).unwrap(), result);
}

#[test]
fn reloads_lose_fights_and_injuries_wear_off() {
    let actors = |health| format!(r#""a": (health: 30, weapon: "revolver"), "b": (health: {health}, weapon: "fist")"#);
    assert_eq!(duel(&brawl("0.001", &actors(20))).unwrap().wins[0].value, 50.0, "going second, it loses a round");
    assert_eq!(duel(&brawl("0.001", &actors(30))).unwrap().wins[1].value, 100.0);
}

#[test]
fn those_who_cannot_hurt_each_other_draw() {
    let harmless = r#""a": (health: 1, stats: {"skill": 0}), "b": (health: 1, stats: {"skill": 0})"#;
    assert_eq!(duel(&brawl("None", harmless)).unwrap().draws, 100.0);
}

#[test]
fn an_incomplete_duellist_is_named() {
    for actors in [r#""a": (health: 1), "b": ()"#, r#""a": (health: 1, weapon: "fist"), "b": (health: 1)"#] {
        let error = duel(&brawl("None", actors)).unwrap_err();
        assert!(matches!(&error, AnalysisError::CannotDuel { actor, .. } if actor == "b"), "{error}");
    }
}

#[test]
fn a_matrix_mirrors_itself() {
    let actors = ["champion", "cutpurse", "giant"];
    let matrix =
        Duel::matrix(&rules("d20"), &Setup::default(), &actors, Simulation { fights: 200, seed: 1 }, |_| {}).unwrap();
    let wins = |a: usize, b: usize| matrix[a][b].unwrap().wins[0].value;
    assert!(matrix[1][1].is_none() && wins(0, 1) > 70.0);
    assert_eq!(wins(0, 2) + wins(2, 0), 100.0);
}

#[test]
fn injuries_that_feed_back_are_simulated() {
    let mut stunning = matchup(&brawl("None", ""), "health=30 attacker.skill=25 weapon=fist");
    assert!(stunning.changes_during_fight().unwrap());
    assert_eq!(stunning.attacks_to_kill().unwrap().unwrap().mean(), 12.0);
    // Four attacks for the first hit, and one for each of the other two.
    let kills = simulate_kills(&stunning, SIMULATION, |_| {}).unwrap().unwrap();
    assert_covers(kills.attacks, 6.0);
    assert_covers(kills.seconds.unwrap(), 5.0);
    assert!(!matchup("fallout_tactics", "aim=eyes").changes_during_fight().unwrap());
    assert!(matchup("fallout_tactics", "aim=legs").changes_during_fight().unwrap());
}

#[test]
fn time_away_has_the_rolls_of_live_play() {
    let mut live = matchup("melvor", "health=200 attacker.strength=30");
    let first = AttackId { attacker: 9, count: 400 };
    let offline = Offline::new(live.clone(), &OfflineState::new(42, first)).unwrap();

    let (mut played, mut health) = (Progress::default(), 200.0);
    for count in 400..400 + 36_000 {
        let attack = live.sheet().resolve(&mut SeededRoller::new(42, AttackId { count, ..first })).unwrap();
        played.attacks += 1;
        played.hits += u64::from(attack.outcome.is_hit());
        played.damage += attack.damage;
        health -= attack.damage;
        if health <= 0.0 {
            (played.kills, health) = (played.kills + 1, 200.0);
        }
    }
    let (mut at_once, mut by_hours) = (offline.clone(), offline);
    assert_eq!(at_once.advance(86_400.0).unwrap(), played);
    assert_eq!((0..24).map(|_| by_hours.advance(3_600.0).unwrap().kills).sum::<u64>(), played.kills);
    for state in [at_once.state(), by_hours.state()] {
        assert_eq!((state.target_health.unwrap_or(200.0), state.next_attack.count), (health, 36_400));
    }
}

#[test]
fn time_away_waits_for_respawns_and_has_a_limit() {
    let (fists, start) =
        (matchup(&brawl("None", ""), "health=20 weapon=fist"), OfflineState::new(0, AttackId::default()));
    let offline = Offline::new(fists.clone(), &start).unwrap();
    // Attacks at 0 and 1, 5 and 6, then 10.
    let mut waiting = offline.clone().with_respawn(4.0).unwrap();
    assert_eq!(waiting.advance(10.5).unwrap(), Progress { attacks: 5, hits: 5, damage: 50.0, kills: 2 });
    assert_eq!(waiting.state().wait, 0.5);
    let nearly_dead = OfflineState { target_health: Some(5.0), wait: 2.0, ..start };
    assert_eq!(Offline::new(fists, &nearly_dead).unwrap().advance(2.5).unwrap().kills, 1);
    assert!(matches!(offline.clone().advance(1e12), Err(AnalysisError::TooLarge { .. })));
    assert!(offline.clone().advance(f64::NAN).is_err());
}

#[test]
fn a_saved_fight_goes_on_with_its_injuries_and_its_magazine() {
    // A stun makes the next hit certain, but only some outlast the revolver's reload.
    for lasts in ["None", "0.75", "12"] {
        let fight = matchup(&brawl(lasts, ""), "health=70 weapon=revolver attacker.skill=30");
        let mut state = OfflineState::new(7, AttackId::default());
        let mut unbroken = Offline::new(fight.clone(), &state).unwrap();
        for _ in 0..400 {
            let mut session = Offline::new(fight.clone(), &state).unwrap();
            assert_eq!(session.advance(2.25).unwrap(), unbroken.advance(2.25).unwrap());
            state = serde_json::from_str(&serde_json::to_string(&session.state()).unwrap()).unwrap();
        }
        assert_eq!(state, unbroken.state());
    }
}

#[test]
fn a_game_can_give_its_own_sheet_a_health_and_a_pace() {
    let mut fight = Matchup::from(rules(&brawl("None", "")).sheet());
    fight.set_health(30.0).unwrap();
    assert!(fight.set_cadence(Cadence { interval: 1.0, magazine: None, reload: -1.0 }).is_err());
    fight.set_cadence(Cadence { interval: 1.0, magazine: Some(2), reload: 5.0 }).unwrap();
    // Three hits: at 0, at 1, and after a reload at 7.
    assert_eq!(fight.measure(Statistic::MeanSeconds), Ok(Some(7.0)));
}
