//! Rates of fire, magazines and reloads.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

fn reasons(game: &mut Game) -> Vec<Refusal> {
    game.take::<Refused>().into_iter().map(|refused| refused.reason).collect()
}

#[test]
fn the_rate_of_fire_does_not_depend_on_the_tick_rate() {
    for tick_hz in [8.0, 64.0, 144.0] {
        let mut game = Game::hunt(tick_hz);
        let weapon = (Weapon::default().with_interval(0.1), AmmoType::new("shotgun"));
        let target = game.spawn(Combatant::default());
        let holding = game.spawn((weapon.clone(), AutoAttack::new(target)));
        let firing = game.spawn((weapon.clone(), AutoFire::new(Vec3::ZERO, Vec3::X)));
        let clicking = game.spawn((weapon, Combatant::default()));
        for _ in 0..60 * tick_hz as usize {
            (0..2).for_each(|_| game.send(Attack::new(clicking, target)));
            game.tick();
        }
        let results = game.take::<AttackResolved>();
        for attacker in [holding, clicking] {
            assert_near(results.iter().filter(|result| result.attacker == attacker).count() as f64, 600.0, 1.0);
        }
        let shots = game.take::<Fired>();
        assert_near(shots.iter().filter(|fired| fired.shooter == firing).count() as f64, 600.0, 1.0);
        shots.windows(2).for_each(|pair| assert_near(pair[1].time - pair[0].time, 0.1, 1e-6));
    }
}

#[test]
fn the_rules_attack_interval_paces_a_weapon_that_has_none() {
    let mut game = Game::with(HitrollPlugin::new("melvor"), 8.0);
    let target = game.spawn(Combatant::default());
    game.spawn((Stats::new("style", "ranged").and("ranged_style", "rapid"), AutoAttack::new(target)));
    game.run_for(60.0);
    // 2.4 s less 0.4 s
    assert_eq!(game.take::<AttackResolved>().len(), 30);
}

#[test]
fn held_triggers_take_turns_by_time_within_a_long_frame() {
    let mut game = Game::from_text(SURE_HIT);
    let [slow, quick] = [(); 2].map(|()| game.spawn(Health::new(1000)));
    game.entity(slow).insert((CombatId(1), Weapon::default().with_interval(0.09), AutoAttack::new(quick)));
    game.entity(quick).insert((CombatId(2), Weapon::default().with_interval(0.07), AutoAttack::new(slow)));
    game.frame(std::time::Duration::from_millis(200));
    let order: Vec<_> = game.take::<AttackResolved>().iter().map(|result| result.attacker).collect();
    assert_eq!(order, [slow, quick, quick, slow, quick, slow]);
}

#[test]
fn a_magazine_empties_and_reloads() {
    let mut game = Game::hunt(64.0);
    let shooter = game.spawn((Combatant::default(), Weapon::new("nitro")));
    let fire = Fire::new(shooter, Vec3::ZERO, Dir3::X);
    game.send(Reload::new(shooter));
    game.tick();
    assert_eq!((game.get::<WeaponState>(shooter).rounds(), reasons(&mut game)), (Some(2), vec![Refusal::Full]));

    (0..2).for_each(|_| game.send(fire.clone()));
    game.run_for(1.0);
    assert_eq!(reasons(&mut game), [Refusal::NotReady { wait: 1.0 }]);
    (0..2).for_each(|_| game.send(fire.clone()));
    game.run_for(1.0);
    assert_eq!((game.take::<Fired>().len(), reasons(&mut game)), (2, vec![Refusal::Empty]));

    game.send(Reload::new(shooter));
    game.send(fire.clone());
    game.run_for(3.9);
    assert_eq!(game.one::<Reloading>().seconds, 4.0);
    assert_eq!(reasons(&mut game), [Refusal::Reloading { wait: 4.0 }]);
    assert!(!game.get::<WeaponState>(shooter).is_ready());
    game.run_for(0.2);
    assert_eq!(game.get::<WeaponState>(shooter).rounds(), Some(2));
}

#[test]
fn a_shot_and_a_reload_in_one_frame_both_happen() {
    let mut game = Game::hunt(64.0);
    let shooter = game.spawn((Combatant::default(), Weapon::new("mosin")));
    game.send(Fire::new(shooter, Vec3::ZERO, Dir3::X));
    game.send(Reload::new(shooter));
    game.tick();
    game.one::<Fired>();
    assert_near(game.one::<Reloading>().seconds, 1.6 + 3.0, 1e-9);
}

#[test]
fn a_held_trigger_reloads_by_itself_and_lets_go_when_its_target_dies() {
    let mut game = Game::from_text(SURE_HIT);
    let target = game.spawn(Health::new(50));
    let attacker = game.spawn((Weapon::default().with_interval(0.5).with_magazine(2, 1.0), AutoAttack::new(target)));
    // Attacks fall at 0, 0.5, 2, 2.5 and 4 s.
    game.run_for(3.9);
    assert_eq!((game.take::<AttackResolved>().len(), game.take::<Reloading>().len()), (4, 2));
    game.run_for(2.0);
    assert!(game.one::<AttackResolved>().killed);
    assert_eq!(reasons(&mut game), [Refusal::Dead(target)]);
    assert!(!game.entity(attacker).contains::<AutoAttack>());
}

#[test]
fn a_weapon_with_impossible_figures_is_refused() {
    let mut game = Game::from_text(SURE_HIT);
    let target = game.spawn(Combatant::default());
    let plain = Weapon::default;
    let cases = [
        (plain().with_interval(0.0), "interval"),
        (plain().with_magazine(0, 1.0), "magazine"),
        (plain().with_magazine(1, f64::NAN), "reload"),
        (plain(), "no interval"),
    ];
    for (weapon, cause) in cases {
        game.spawn((weapon, AutoAttack::new(target)));
        game.run_for(0.1);
        assert_says(game.one::<Refused>().reason, cause);
    }
}

#[test]
fn a_held_trigger_stays_down_when_the_game_softens_a_lethal_blow() {
    let mut game = Game::from_text(SURE_HIT);
    let shield = |mut results: MessageMutator<AttackResolved>| results.read().for_each(|result| result.damage = 0.0);
    game.add_systems(PostUpdate, shield.after(HitrollSystems::Resolve).before(HitrollSystems::Apply));
    let target = game.spawn(Health::new(1));
    let attackers = [(); 2].map(|()| game.spawn((Weapon::default().with_interval(0.5), AutoAttack::new(target))));
    game.run_for(0.2);
    assert_eq!((game.take::<AttackResolved>().len(), reasons(&mut game)), (2, vec![]));
    assert!(attackers.iter().all(|&attacker| game.entity(attacker).contains::<AutoAttack>()));
}

#[test]
fn a_weapon_alone_can_shoot_and_attack_in_its_first_tick() {
    let mut game = Game::hunt(64.0);
    let [turret, trap, spare] = [(); 3].map(|()| game.spawn(Weapon::new("mosin")));
    let target = game.spawn(Health::new(1000));
    let odds = game.preview(&Attack::new(trap, target), |mut forecast| forecast.odds()).unwrap();
    game.send(Fire::new(turret, Vec3::ZERO, Dir3::X));
    assert_eq!(game.attack(Attack::new(trap, target)).unwrap().damage, odds.mean_damage());
    assert_eq!(game.one::<Fired>().shooter, turret);
    assert_eq!(game.attack(Attack::new(target, spare)).unwrap_err(), Refusal::NotACombatant(spare));
}

#[test]
fn a_rollback_to_before_a_lone_weapons_first_shot_repeats_that_shot() {
    let mut game = Game::hunt(64.0);
    let gun = game.spawn(Weapon::new("mosin"));
    // A solid has an id before it is a combatant.
    let turret = game.wall("metal", 5.0, 1.0);
    game.entity(turret).insert(Weapon::new("mosin"));
    game.tick();
    let save = CombatSave::capture(game.world());
    let [first, again] = [(); 2].map(|()| {
        save.restore(game.world_mut());
        game.tick();
        // A newcomer counts its attacks on from those of the departed, so it matters when it joins.
        let passer_by = game.spawn((CombatId(1), Weapon::new("mosin")));
        game.send(Fire::new(passer_by, Vec3::ZERO, Dir3::X));
        game.tick();
        game.entity(passer_by).despawn();
        [gun, turret].into_iter().for_each(|shooter| game.send(Fire::new(shooter, Vec3::ZERO, Dir3::X)));
        game.tick();
        game.take::<Fired>().iter().map(|fired| fired.id).collect::<Vec<_>>()
    });
    assert_eq!((first.len(), &first), (3, &again));
}

#[test]
fn a_rollback_revives_a_lone_weapon_and_restarts_its_count() {
    let mut game = Game::hunt(64.0);
    let turret = game.spawn(Weapon::new("mosin"));
    game.tick();
    let save = CombatSave::capture(game.world());
    let [first, again] = [(); 2].map(|()| {
        game.entity(turret).insert(Team(1));
        game.send(Fire::new(turret, Vec3::ZERO, Dir3::X));
        game.tick();
        game.entity(turret).insert(Dead);
        let id = game.one::<Fired>().id;
        save.restore(game.world_mut());
        id
    });
    assert_eq!(first, again);
}

fn rounds(game: &Game, weapon: Entity) -> (Option<u32>, Option<u32>) {
    let state = game.get::<WeaponState>(weapon);
    (state.rounds(), state.reserve())
}

#[test]
fn a_reload_takes_only_what_it_needs_and_what_there_is_from_the_reserve() {
    let mut game = Game::hunt(64.0);
    let gun = game.spawn((Weapon::new("mosin").with_magazine(5, 1.0), WeaponState::with_reserve(3)));
    game.tick();
    for (left, after) in [(3, (Some(5), Some(1))), (2, (Some(3), Some(0)))] {
        game.get_mut::<WeaponState>(gun).set_rounds(left);
        game.send(Reload::new(gun));
        game.run_for(0.9);
        assert_eq!(rounds(&game, gun).0, Some(left));
        game.run_for(0.2);
        assert_eq!(rounds(&game, gun), after);
    }
    game.send(Reload::new(gun));
    game.tick();
    assert_eq!(reasons(&mut game), [Refusal::NoReserve]);
}

#[test]
fn a_held_trigger_fires_every_spare_round_and_no_more() {
    for (taken_away, shots) in [(false, 3 + 4), (true, 3)] {
        let mut game = Game::hunt(20.0);
        let weapon = Weapon::new("mosin").with_interval(0.01).with_magazine(3, 0.5);
        let gun = game.spawn((weapon, WeaponState::with_reserve(4), AutoFire::new(Vec3::ZERO, Vec3::X)));
        game.run_for(0.2);
        if taken_away {
            game.get_mut::<WeaponState>(gun).set_reserve(0);
        }
        game.run_for(3.0);
        assert_eq!((game.take::<Fired>().len(), reasons(&mut game)), (shots, vec![Refusal::Empty]));
        assert_eq!(rounds(&game, gun), (Some(0), Some(0)));
    }
}
