//! The components work with the rest of Bevy: reflection, serde, cloning and disabling.

use bevy::{
    ecs::entity_disabling::Disabled,
    prelude::*,
    reflect::serde::{ReflectDeserializer, ReflectSerializer},
};
use bevy_hitroll::prelude::*;
use serde::de::DeserializeSeed;

use crate::support::*;

#[test]
fn an_actor_written_out_by_reflection_fights_in_another_app() {
    let mut first = Game::new("fallout_tactics");
    let sheet = (
        Skill::new("small_guns", 90),
        Stats::new("perception", 8),
        Stance::new("prone"),
        Traits::new(["sharpshooter"]),
        ArmorClass(3.0),
    );
    let kit = (
        Weapon::default().with_skill("small_guns").with_magazine(5, 1.0),
        AmmoType::new("ap"),
        Health::new(70),
        Team(2),
        Injuries::new(["winded"]),
    );
    let body = Hitboxes::default().with("head", Sphere::new(0.1), Transform::IDENTITY);
    let (ranger, target) = (first.spawn((sheet, kit, body)), first.spawn(Combatant::default()));
    first.attack(Attack::new(ranger, target)).unwrap();

    let mut second = Game::new("fallout_tactics");
    let (copy, other_target) = (second.spawn(()), second.spawn(Combatant::default()));
    let registry = first.world().resource::<AppTypeRegistry>().read();
    for (_, reflect) in registry.iter_with_data::<ReflectComponent>() {
        let Some(component) = reflect.reflect(first.world().entity(ranger)) else { continue };
        let text = ron::to_string(&ReflectSerializer::new(component.as_partial_reflect(), &registry)).unwrap();
        let read =
            ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
        reflect.insert(&mut second.entity(copy), &*read, &registry);
    }
    drop(registry);

    // 90 + 15 - 30
    assert_eq!(second.chance(&Attack::new(copy, other_target)), 75.0);
    let (expected, found) =
        (first.attack(Attack::new(ranger, target)).unwrap(), second.attack(Attack::new(copy, other_target)).unwrap());
    assert_eq!((found.id, found.damage), (expected.id, expected.damage));
    assert_eq!((second.get::<WeaponState>(copy).rounds(), second.get::<Hitboxes>(copy).len()), (Some(3), 1));
}

#[test]
fn a_clone_is_an_actor_of_its_own() {
    let mut game = Game::hunt(64.0);
    let original = game.spawn((ActorTemplate::new("hunter"), at(0.0, -1.3, -5.0)));
    game.tick();
    let clone = game.entity(original).clone_and_spawn();
    game.entity(clone).insert(at(0.0, -1.3, -9.0));
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();
    assert_eq!(game.struck(), [original, clone]);
    assert_ne!(game.get::<Combatant>(clone).next_attack(), game.get::<Combatant>(original).next_attack());
}

#[test]
fn a_disabled_entity_takes_no_part_until_it_is_enabled() {
    let mut game = Game::hunt(64.0);
    let (wall, ball) = (game.wall("wood", 2.0, 0.01), game.ball(0.02, at(0.0, 0.0, -4.0)));
    let pooled = game.spawn((ActorTemplate::new("hunter"), at(0.0, -1.3, -9.0), Disabled));
    game.tick();
    [wall, ball].into_iter().for_each(|entity| _ = game.entity(entity).insert(Disabled));
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();
    assert!(game.struck().is_empty());

    [wall, ball, pooled].into_iter().for_each(|entity| _ = game.entity(entity).remove::<Disabled>());
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.send(Fire::new(pooled, Vec3::Y, Dir3::Y));
    game.settle();
    assert_eq!(game.struck(), [wall, ball, pooled]);
    assert_eq!(game.get::<WeaponState>(pooled).rounds(), Some(14));
}
