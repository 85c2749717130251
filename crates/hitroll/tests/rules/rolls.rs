//! Resolving attacks: seeds, scripts, and exact odds against play.

use hitroll::{AttackId, Error, Outcome, Resolution, RuleSet, ScriptedRoller, SeededRoller, Sheet, random::Stream};

use crate::{assert_close, rules, sheet};

fn play(sheet: &mut Sheet, seed: u64, count: u64) -> Resolution {
    sheet.resolve(&mut SeededRoller::new(seed, AttackId { attacker: 3, count })).unwrap()
}

fn rolling(roll: &str) -> Sheet {
    rules(&format!(r#"(rolls: {{"r": {roll}}}, values: {{"damage": "r"}})"#)).sheet()
}

/// Saved games and replays depend on these. They come from a separate Philox4x32-10, written from its paper.
#[test]
fn streams_are_pinned() {
    let mut stream = Stream::new(42, AttackId { attacker: 7, count: 400 }, "hit");
    assert_eq!(
        [stream.unit(), stream.unit(), stream.unit()],
        [0.6708140473167747, 0.01187863008703971, 0.8544407795960715]
    );
}

#[test]
fn a_roll_depends_on_its_address_alone() {
    let west = RuleSet::preset("the_west").unwrap();
    let log = |sheet: &mut Sheet, seed| (0..200).map(|count| play(sheet, seed, count)).collect::<Vec<_>>();
    let expected = log(&mut west.sheet(), 1);
    assert_ne!(log(&mut west.sheet(), 2), expected);

    let mut previewed = west.sheet();
    for count in (0..200).rev() {
        previewed.explain().unwrap();
        previewed.odds().unwrap();
        assert_eq!(play(&mut previewed, 1, count), expected[count as usize]);
    }
    let with_another_roll = rules(r#"(extends: "the_west", rolls: {"aaa": Dice(count: 9, sides: 6)})"#);
    assert_eq!(log(&mut with_another_roll.sheet(), 1), expected);
}

#[test]
fn the_dodge_is_rolled_only_if_the_aim_holds() {
    let west = RuleSet::preset("the_west").unwrap();
    let mut sheet = west.sheet();
    for (mut script, outcome, rolls) in [
        (ScriptedRoller::new().then("aimed", false), "miss", 1),
        (ScriptedRoller::new().then("aimed", true).then("dodged", true), "dodge", 2),
        (ScriptedRoller::new().then("damage_roll", 17).then("aimed", true).then("dodged", false), "hit", 3),
    ] {
        let attack = sheet.resolve(&mut script).unwrap();
        assert_eq!(
            (west.outcome_name(attack.outcome), attack.damage),
            (outcome, if outcome == "hit" { 17.0 } else { 0.0 })
        );
        let explanation = sheet.explain().unwrap();
        assert_eq!((explanation.rolls.len(), explanation.value("damage").is_some()), (rolls, outcome == "hit"));
    }
    assert_eq!(sheet.explain().unwrap().rolls[2].to_string(), "damage_roll (10 to 20): 17");
    sheet.reset();
    assert!(matches!(sheet.get_named("damage"), Err(Error::NotRolled { .. })));
}

#[test]
fn a_script_must_fit_its_rolls() {
    let mut d6 = rolling("Dice(sides: 6)");
    for mut script in [ScriptedRoller::new(), ScriptedRoller::new().then("r", 7), ScriptedRoller::new().then("r", true)]
    {
        assert!(d6.resolve(&mut script).unwrap_err().to_string().contains("`r`"));
    }
    let mut script = ScriptedRoller::new().then("R", 6);
    let seeded = SeededRoller::new(1, AttackId::default());
    assert_eq!(d6.resolve(&mut script.or(seeded)).unwrap().damage, 6.0);
    assert_eq!(d6.resolve(&mut script.or(seeded)), d6.resolve(&mut { seeded }));
}

#[test]
fn dice_and_bands_have_their_textbook_odds() {
    let probability =
        |roll: &str, damage: f64| rolling(roll).odds().unwrap().damage.iter().find(|pair| pair.0 == damage).unwrap().1;
    assert_close(probability("Dice(count: 2, sides: 6)", 7.0), 6.0 / 36.0);
    assert_close(probability("Dice(count: 3, sides: 6)", 10.0), 27.0 / 216.0);
    assert_close(probability("Dice(count: 40, sides: 6)", 240.0) * 6f64.powi(40), 1.0);
    assert_close(probability("Dice(sides: 20, advantage: 1)", 20.0), 39.0 / 400.0);
    assert_close(probability("Dice(sides: 20, advantage: -1)", 20.0), 1.0 / 400.0);
    assert_close(probability("Dice(count: 0, sides: 6)", 0.0), 1.0);

    let table = rules(
        r#"(
        rolls: {"band": Bands(bands: {"miss": 30, "never": -5, "graze": 50, "critical": 40}, otherwise: "hit")},
        misses: {"miss": "band == 'miss'"},
        tables: {"power": {"miss": 0, "never": 1, "graze": 5, "critical": 20, "hit": 10}},
        values: {"damage": "power[band]"},
    )"#,
    );
    let odds = table.sheet().odds().unwrap();
    assert_eq!(odds.damage.iter().map(|pair| pair.0).collect::<Vec<_>>(), [5.0, 20.0]);
    assert_close(odds.misses[0], 0.3);
    assert_close(odds.mean_damage(), 0.5 * 5.0 + 0.2 * 20.0);
}

#[test]
fn preview_play_and_exact_odds_agree() {
    const ATTACKS: u64 = 20_000;
    let mixed = rules(
        r#"(
        rolls: {
            "d20": Dice(sides: 20, advantage: 1),
            "band": Bands(bands: {"weak": 25}, otherwise: "strong"),
            "dice": Dice(count: "if d20 == 20 then 4 else 2", sides: 3, advantage: -1),
        },
        misses: {"miss": "d20 <= 10"},
        values: {"hit_chance": 75, "damage": "if band == 'weak' then 1 else dice"},
    )"#,
    );
    let preset = |name| RuleSet::preset(name).unwrap();
    for mut sheet in [
        sheet(&preset("fallout_tactics"), "aim=eyes attacker.skill=77 ammo=ap target.damage_resistance=30"),
        sheet(&preset("the_west"), "attacker.aiming=300 target.dodging=200 attacker.leadership=150"),
        sheet(&preset("melvor"), "attacker.attack=20 target.damage_reduction=15"),
        mixed.sheet(),
    ] {
        let odds = sheet.odds().unwrap();
        assert_close(odds.hit * 100.0, sheet.get_named("hit_chance").unwrap());
        assert_close(odds.hit + odds.misses.iter().sum::<f64>(), 1.0);
        let hits: Vec<_> = (0..ATTACKS)
            .map(|count| play(&mut sheet, 9, count))
            .filter(|attack| attack.outcome == Outcome::Hit)
            .collect();
        let mut accounted = 0;
        for (damage, probability) in odds.damage {
            let seen = hits.iter().filter(|hit| hit.damage == damage).count();
            let expected = probability * ATTACKS as f64;
            assert!(
                (seen as f64 - expected).abs() < 4.5 * expected.sqrt() + 1.0,
                "{damage}: {seen} times, not {expected}"
            );
            accounted += seen;
        }
        assert_eq!(accounted, hits.len());
    }
}

#[test]
fn a_certain_chance_never_fails_and_an_impossible_one_never_succeeds() {
    let fallout = RuleSet::preset("fallout_tactics").unwrap();
    let hits = |settings| {
        let mut sheet = sheet(&fallout, settings);
        (0..2000).filter(|&count| play(&mut sheet, 5, count).outcome.is_hit()).count()
    };
    assert_eq!((hits("hit_chance=0"), hits("hit_chance=100")), (0, 2000));
}

#[test]
fn an_attack_that_cannot_be_played_says_why() {
    let error =
        |mut sheet: Sheet| sheet.resolve(&mut SeededRoller::new(1, AttackId::default())).unwrap_err().to_string();
    assert!(error(rolling("Range(min: 5, max: 2)")).contains("`max` must be 5 or more, not 2"));
    assert!(error(rolling("Range(min: 1, max: 2.5)")).contains("whole number"));
    assert!(error(rolling("Dice(sides: 0)")).contains("`sides` must be 1 or more"));
    assert!(error(rolling("Dice(count: 1e6, sides: 6)")).contains("limit of 1000"));
    assert!(error(rolling("Range(min: -3, max: -3)")).contains("`damage` came to -3, with r = -3"));
    assert!(error(rules("()").sheet()).contains("no value named `damage`"));
}

/// It guards against change, between releases and between platforms; other tests say that the figures are right.
#[test]
fn a_long_fight_under_each_preset_has_a_pinned_hash() {
    let mut hash = 0u64;
    for name in RuleSet::preset_names() {
        let rules = RuleSet::preset(name).unwrap();
        let mut sheet = rules.sheet();
        let inputs: Vec<_> = rules.inputs().filter(|(_, input)| input.origin == hitroll::InputOrigin::Input).collect();
        for count in 0..500 {
            let mut random = Stream::new(1, AttackId { attacker: 0, count }, name);
            for (id, input) in inputs.iter().filter(|(_, input)| input.name != "weapon.min_damage") {
                let least = input.allowed.min.max(if input.name == "weapon.max_damage" { 10.0 } else { 0.0 });
                let number = least + random.unit() * (input.allowed.max.min(40.0) - least);
                sheet.set(*id, if input.allowed.whole { number.round() } else { number }).unwrap();
            }
            let attack = play(&mut sheet, 1, count);
            let previews = rules.values().filter(|(_, value)| !value.rolled).map(|(id, _)| sheet.get(id).unwrap());
            for number in previews.chain([attack.damage, attack.injuries.iter().count() as f64]) {
                hash = (hash.rotate_left(5) ^ number.to_bits()).wrapping_mul(0x0100_0000_01b3);
            }
        }
    }
    assert_eq!(hash, 4_896_122_395_411_249_201, "results have changed, so replays and saves from before will diverge");
}

#[test]
fn a_games_own_roller_cannot_give_nan() {
    struct Broken;
    impl hitroll::Roller for Broken {
        fn roll(&mut self, _: &hitroll::Draw<'_>) -> Result<f64, Error> {
            Ok(f64::NAN)
        }
    }
    let rules = rules(
        r#"(inputs: {"bonus": Number}, rolls: {"r": Chance(percent: 50)}, values: {"damage": "5 + (if r then 1 else 0) * bonus"})"#,
    );
    for mut sheet in [rules.sheet(), rules.sheet().adaptive()] {
        assert!(matches!(sheet.resolve(&mut Broken), Err(Error::Roll { name, .. }) if name == "r"));
    }
}
