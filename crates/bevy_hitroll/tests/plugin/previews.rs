//! Previews, and the inputs that the world supplies.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_hitroll::prelude::*;

use crate::support::*;

#[test]
fn a_designers_term_shows_in_the_preview() {
    let mut game = Game::from_text(
        r#"(
            extends: "fallout_tactics",
            inputs: {"flanked": Flag(doc: "An ally stands on the far side")},
            terms: {"hit_chance": {"flanked": "if flanked then 15 else 0"}},
        )"#,
    );
    let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    let attack = Attack::new(attacker, target).with("flanked", true);
    let explanation = game.preview(&attack, |mut forecast| forecast.explain()).unwrap();
    let chance = explanation.values.iter().find(|value| value.name == "hit_chance").unwrap();
    assert!(chance.terms.iter().any(|term| term.name == "flanked" && term.value == 15.0));
    assert_eq!(game.chance(&attack), 65.0);
}

#[test]
fn positions_can_be_imagined_and_follow_parents() {
    let mut game = Game::new("fallout_tactics");
    let cart = game.spawn(at(0.0, 0.0, -10.0));
    let attacker = game.spawn((Combatant::default(), at(0.0, 0.0, 0.0)));
    let target = game.spawn((Combatant::default(), at(0.0, 0.0, -5.0), ChildOf(cart)));
    let attack = Attack::new(attacker, target);
    // Reach is 10 hexes, and each one beyond it costs 4.
    assert_eq!(game.chance(&attack), 30.0);
    assert_eq!(game.chance(&attack.clone().from_position(Vec3::new(0.0, 1.0, -3.0))), 46.0);
    assert_eq!(game.chance(&attack.clone().to_position(Vec3::X * 3.0)), 65.0);
    assert_eq!(game.chance(&attack.with("distance", 11)), 46.0);
}

#[test]
fn an_actor_with_no_position_is_not_taken_to_be_anywhere() {
    let mut game = Game::new("fallout_tactics");
    let (attacker, target) = (game.spawn((Combatant::default(), at(1.0, 0.0, 0.0))), game.spawn(Combatant::default()));
    assert_eq!(game.attack(Attack::new(attacker, target)).unwrap_err(), Refusal::NoPosition(target));
    assert!(game.attack(Attack::new(attacker, target).with("distance", 4)).is_ok());
}

#[test]
fn crowds_and_cover_come_from_the_world_while_time_is_paused() {
    let mut game = Game::new("fallout_tactics");
    game.pause();
    let person = |game: &mut Game, z: f32| {
        let body = Hitboxes::default().with("body", Capsule3d::new(0.3, 1.2), at(0.0, 0.9, 0.0));
        game.spawn((Stats::new("perception", 10), Health::new(10), body, at(0.0, 0.0, z)))
    };
    let [attacker, near, _, target] = [0.0, -4.0, -8.0, -15.0].map(|z| person(&mut game, z));
    let attack = Attack::new(attacker, target);
    game.tick();
    assert_eq!(game.chance(&attack), 40.0);

    let barrel = game.spawn((Solid::new(Cylinder::new(0.3, 1.0)), at(0.0, 0.5, -14.0)));
    game.tick();
    assert_eq!(game.chance(&attack), 33.0);
    assert_eq!(game.chance(&attack.clone().with("cover_toward_attacker", false)), 40.0);

    game.get_mut::<Transform>(barrel).translation.z = -16.0;
    game.get_mut::<Health>(near).current = 0.0;
    game.tick();
    assert_eq!(game.chance(&attack), 45.0);
}

#[test]
fn attacks_land_as_often_and_as_hard_as_the_preview_says() {
    const ATTACKS: usize = 20_000;
    let mut game = Game::new("melvor");
    let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
    game.entity(attacker).insert(Stats::new("attack", 11).and("strength", 1).and("strength_bonus", 32));
    let attack = Attack::new(attacker, target);
    // An accuracy of 20 x 64 against an evasion of 10 x 64, and a max hit of 31.
    assert_eq!(game.chance(&attack), 75.0);

    (0..ATTACKS).for_each(|_| game.send(attack.clone()));
    game.tick();
    let damages: Vec<_> =
        game.take::<AttackResolved>().iter().filter(|result| result.is_hit()).map(|hit| hit.damage).collect();
    assert_near(damages.len() as f64 / ATTACKS as f64, 0.75, 0.012);
    assert_eq!(damages.iter().copied().reduce(f64::min), Some(1.0));
    assert_eq!(damages.iter().copied().reduce(f64::max), Some(31.0));
}

#[test]
fn the_lead_is_that_of_the_weapons_ammo() {
    let mut game = Game::hunt(64.0);
    let rifle = game.spawn(Weapon::new("mosin"));
    let lead = move |mut preview: Preview| preview.lead(rifle, Vec3::ZERO, Vec3::NEG_Z * 100.0, Vec3::X * 4.5);
    assert_near(game.world_mut().run_system_once(lead).unwrap().unwrap().unwrap().aim.x, 0.5625, 1e-4);
}

#[test]
fn a_forecast_says_what_each_input_came_to() {
    let mut game = Game::new("fallout_tactics");
    let attacker = game.spawn((Stance::new("prone"), at(0.0, 0.0, 0.0)));
    let target = game.spawn((ArmorClass(15.0), at(3.0, 0.0, 4.0)));
    let attack = Attack::new(attacker, target).with("cover_toward_attacker", true);
    let inputs = game.preview(&attack, |forecast| {
        Ok(["attacker.stance", "target.armor_class", "distance", "cover_toward_attacker", "distanse"]
            .map(|name| forecast.input(name)))
    });
    let [known @ .., unknown] = inputs.unwrap();
    assert_eq!(known, [Ok("prone".into()), Ok(15.into()), Ok(5.into()), Ok(true.into())]);
    assert_says(unknown.unwrap_err(), "did you mean `distance`?");
}

#[test]
fn an_actor_is_previewed_with_no_opponent() {
    let mut game = Game::from_text(
        r#"(
            inputs: {"attacker.strength": Number(), "target.agility": Number(), "weapon.damage": Number()},
            values: {"damage": "attacker.strength + weapon.damage", "evasion": "target.agility * 2"},
            weapons: {"club": (stats: {"damage": 4})},
            actors: {"ogre": (health: 30, weapon: "club", stats: {"strength": 9, "agility": 1})},
        )"#,
    );
    let ogre = game.spawn((ActorTemplate::new("ogre"), Stats::new("agility", 3)));
    let sheet = move |mut preview: Preview| {
        let mut ogre = preview.actor(ogre).unwrap();
        (ogre.input("attacker.strength"), ogre.value("damage"), ogre.value("evasion"))
    };
    let expected = (Ok(9.into()), Ok(13.0), Ok(6.0));
    assert_eq!(game.world_mut().run_system_once(sheet).unwrap(), expected);
    game.tick();
    game.entity(ogre).insert(Dead);
    assert_eq!(game.world_mut().run_system_once(sheet).unwrap(), expected);
}
