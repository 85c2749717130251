//! Components become the inputs of rolled attacks.

use bevy::prelude::*;
use bevy_hitroll::{hitroll::ScriptedRoller, prelude::*};

use crate::support::*;

fn rifleman(game: &mut Game, skill: i32) -> Entity {
    game.spawn((Skill::new("small_guns", skill), Weapon::default().with_skill("small_guns")))
}

fn chance_used(game: &mut Game, attack: Attack) -> f64 {
    let explanation = game.attack(attack.explained()).unwrap().explanation.unwrap();
    let chance = explanation.values.iter().find(|value| value.name == "hit_chance").unwrap();
    chance.value.to_string().parse().unwrap()
}

#[test]
fn an_injured_shooter_two_levels_up_has_37_percent_at_the_head() {
    let mut game = Game::new("fallout_tactics");
    let attacker = rifleman(&mut game, 100);
    game.entity(attacker).insert((Injuries::new(["left_arm_injured"]), Stats::new("perception", 8)));
    let target = game.spawn(ArmorClass(15.0));
    let attack = Attack::new(attacker, target).with("aim", "head");

    // 100 - 20 - 20 - 15 + 8 - 16
    let on_a_grid = attack.clone().with("distance", 20).with("height_advantage", 2);
    assert_eq!(game.chance(&on_a_grid), 37.0);
    assert_eq!(chance_used(&mut game, on_a_grid), 37.0);

    (game.settings().metres_per_hex, game.settings().metres_per_level) = (1.5, 3.0);
    game.entity(attacker).insert(at(0.0, 6.0, 0.0));
    game.entity(target).insert(at(18.0, 0.0, 24.0));
    assert_eq!(game.chance(&attack), 37.0);
    assert_eq!(chance_used(&mut game, attack), 37.0);
}

#[test]
fn each_change_of_a_component_reaches_the_next_attack() {
    let mut game = Game::new("fallout_tactics");
    let (attacker, target) = (rifleman(&mut game, 60), game.spawn(ArmorClass(10.0)));
    let attack = Attack::new(attacker, target);
    let steps: [(&dyn Fn(&mut Game), f64); 7] = [
        (&|_| {}, 50.0),
        (&|game| game.get_mut::<Skill>(attacker).set("small_guns", 70), 60.0),
        (&|game| _ = game.entity(attacker).insert(Stance::new("Prone")), 75.0),
        (&|game| _ = game.entity(target).remove::<ArmorClass>(), 85.0),
        (&|game| game.get_mut::<Injuries>(attacker).inflict("blinded", None), 35.0),
        (&|game| _ = game.entity(attacker).insert(Traits::new(["targeting_computer"])), 50.0),
        (&|game| game.get_mut::<Weapon>(attacker).stats.set("accuracy_bonus", 7), 57.0),
    ];
    for (change, expected) in steps {
        change(&mut game);
        assert_eq!(game.chance(&attack), expected);
        assert_eq!(chance_used(&mut game, attack.clone()), expected);
    }
}

#[test]
fn the_weapon_says_which_skill_counts() {
    let mut game = Game::new("fallout_tactics");
    let attacker = game.spawn(Skill::new("small_guns", 80).and("big_guns", 30));
    let target = game.spawn(Combatant::default());
    for (skill, expected) in [("small_guns", 80.0), ("big_guns", 30.0)] {
        let weapon = game.spawn(Weapon::default().with_skill(skill));
        assert_eq!(chance_used(&mut game, Attack::new(attacker, target).using(weapon)), expected);
    }
    let laser = game.spawn(Weapon::default().with_skill("energy_weapons"));
    let refusal = game.attack(Attack::new(attacker, target).using(laser)).unwrap_err();
    assert_eq!(refusal, Refusal::MissingSkill("energy_weapons".into()));
    assert!(matches!(game.attack(Attack::new(attacker, target)), Err(Refusal::UnusedSkill(_))));
}

#[test]
fn a_misspelt_name_is_refused_with_a_suggestion() {
    let mut game = Game::new("fallout_tactics");
    let (sound, target) = (rifleman(&mut game, 50), game.spawn(Combatant::default()));
    let cases = [
        (game.spawn(Skill::new("smal_guns", 50)), "small_guns"),
        (game.spawn(Stats::new("percepton", 5)), "perception"),
        (game.spawn(Stance::new("crouchng")), "crouching"),
        (game.spawn((Combatant::default(), AmmoType::new("jhpp"))), "jhp"),
        (game.spawn((Combatant::default(), Weapon::default().with_stat("scopd", true))), "scoped"),
    ];
    for (attacker, meant) in cases {
        assert_says(game.attack(Attack::new(attacker, target)).unwrap_err(), &format!("did you mean `{meant}`?"));
    }
    assert_says(game.attack(Attack::new(sound, target).with("distanse", 3)).unwrap_err(), "did you mean `distance`?");
    assert_says(game.attack(Attack::new(sound, target).with("light", 2)).unwrap_err(), "from 0 to 1");
}

#[test]
fn a_games_own_component_feeds_a_designers_own_stat() {
    #[derive(Component)]
    struct Rage(f64);

    impl StatSource for Rage {
        fn stats(&self, stats: &mut Stats) {
            stats.set("rage", self.0);
        }
    }

    let mut game = Game::from_text(r#"(inputs: {"attacker.rage": Number()}, values: {"damage": "1 + attacker.rage"})"#);
    game.add_stat_source::<Rage>();
    let (attacker, target) = (game.spawn(Rage(4.0)), game.spawn(Combatant::default()));
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().damage, 5.0);
    game.get_mut::<Rage>(attacker).0 = 9.0;
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().damage, 10.0);
    game.entity(attacker).remove::<Rage>();
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().damage, 1.0);
}

#[test]
fn the_weapon_selects_among_live_rule_sets() {
    let mut game = Game::new("fallout_tactics");
    let attacker = game.spawn(Stats::new("perception", 7).and("dodging", 9));
    let target = game.spawn((ArmorClass(5.0), Health::new(2000)));
    let revolver = game.spawn((Weapon::default(), Rules::new("the_west")));
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap().rules.name(), "fallout_tactics");

    let script = ScriptedRoller::new().then("aim", true).then("dodged", true);
    game.entity(attacker).insert(ScriptedRolls(script));
    let result = game.attack(Attack::new(attacker, target).using(revolver)).unwrap();
    assert_eq!((result.rules.name(), result.miss()), ("the_west", Some("dodge")));
}

#[test]
fn a_template_gives_stats_health_and_a_weapon_and_follows_its_file() {
    let rules = |health: u32, skill: u32| {
        format!(
            r#"(extends: "fallout_tactics", weapons: {{"pipe": (skill: "small_guns", magazine: 3)}},
                actors: {{"raider": (health: {health}, weapon: "pipe", stats: {{"small_guns": {skill}, "armor_class": 5}})}})"#
        )
    };
    let mut game = Game::from_text(&rules(40, 60));
    let raider = game.spawn(ActorTemplate::new("raider"));
    let boss = game.spawn((ActorTemplate::new("Raider"), Health::new(5000), ArmorClass(20.0)));
    assert_eq!(game.chance(&Attack::new(raider, boss)), 40.0);
    assert_eq!(chance_used(&mut game, Attack::new(raider, boss)), 40.0);
    assert_eq!(game.get::<WeaponState>(raider).rounds(), Some(2));

    game.get_mut::<Health>(raider).current = 20.0;
    game.world_mut().resource_mut::<Rulebook>().set_text("test.ron", rules(100, 70)).unwrap();
    assert_eq!(chance_used(&mut game, Attack::new(raider, boss)), 50.0);
    assert_eq!(*game.get::<Health>(raider), Health { current: 50.0, max: 100.0 });
    assert_eq!(game.get::<Health>(boss).max, 5000.0);
    assert_eq!(game.get::<WeaponState>(raider).rounds(), Some(1));

    game.spawn(ActorTemplate::new("raidr"));
    game.tick();
    assert_says(game.one::<SetupError>().message, "did you mean `raider`?");
}

#[test]
fn the_log_keeps_the_latest_attacks_and_shots_with_their_terms() {
    let mut game = Game::hunt(64.0);
    game.insert_resource(CombatLog::with_capacity(2));
    let (plank, target) = (game.wall("wood", 5.0, 0.02), game.ball(0.2, at(0.0, 0.0, -30.0)));
    let shooters = [(); 3].map(|()| game.shoot("long", Vec3::ZERO, Vec3::NEG_Z));
    game.settle();

    let log = game.world().resource::<CombatLog>();
    assert_eq!((log.total(), log.iter().len()), (3, 2));
    assert!(log.last_shot(shooters[0]).is_none());
    let shot = log.last_shot(shooters[2]).unwrap();
    assert_eq!(shot.impacts.iter().map(|impact| impact.entity).collect::<Vec<_>>(), [plank, target]);
    assert_eq!((shot.results.len(), shot.ends.len()), (1, 1));
    let terms = &shot.results[0].explanation.as_ref().unwrap().values[0].terms;
    assert!(terms.iter().any(|term| term.name == "penetration"));
}
