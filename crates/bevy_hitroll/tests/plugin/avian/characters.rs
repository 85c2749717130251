use super::*;
use crate::levels::impacts_from;

const HEAD: Vec3 = Vec3::new(0.0, 0.7, 0.0);
/// Inside the capsule, and clear of every hitbox.
const BESIDE_THE_HEAD: Vec3 = Vec3::new(0.25, 0.7, 0.0);

/// A capsule 5 m away, in a level of stone.
fn character(game: &mut Game) -> Entity {
    let level = game.spawn((Surface::new("stone"), Transform::default()));
    game.spawn((
        RigidBody::Kinematic,
        Collider::capsule(0.4, 1.2),
        Health::new(1000),
        at(0.0, 0.0, -5.0),
        ChildOf(level),
    ))
}

/// Returns the bone, then the collider.
fn add_head(game: &mut Game, character: Entity) -> (Entity, Entity) {
    let bone = game.spawn((Zone::new("head"), Transform::from_translation(HEAD), ChildOf(character)));
    (bone, game.spawn((Collider::sphere(0.1), Sensor, ChildOf(bone))))
}

/// The zone or the material of each impact.
fn met(game: &mut Game, from: Vec3) -> Vec<String> {
    impacts_from(game, from).into_iter().map(|impact| impact.zone.unwrap_or(impact.material).into()).collect()
}

#[test]
fn a_movement_capsule_does_not_shield_hitboxes_of_any_kind() {
    let kinds: [fn(&mut Game, Entity); 4] = [
        |game, character| _ = add_head(game, character),
        |game, character| {
            _ = game.spawn((Hitbox::new("head", Sphere::new(0.1)), at(0.0, 0.7, 0.0), ChildOf(character)))
        },
        |game, character| {
            _ = game.entity(character).insert(Hitboxes::default().with("head", Sphere::new(0.1), at(0.0, 0.7, 0.0)))
        },
        |game, character| {
            game.entity(character)
                .insert(Surface::new("flesh"))
                .remove::<Collider>()
                .with_child(Collider::capsule(0.4, 1.2));
            add_head(game, character);
        },
    ];
    for add_hitbox in kinds {
        let mut game = game(64.0);
        let character = character(&mut game);
        game.tick();
        add_hitbox(&mut game, character);
        assert_eq!(met(&mut game, HEAD), ["head"]);
        assert_near(game.one::<AttackResolved>().damage, 308.0, 1e-9);
        assert_eq!(met(&mut game, BESIDE_THE_HEAD), [""; 0]);
        assert_eq!(game.take::<SetupError>(), []);
    }
}

#[test]
fn the_capsule_is_met_only_while_there_is_no_hitbox() {
    let mut game = game(64.0);
    let character = character(&mut game);
    game.entity(character).insert(Surface::new("flesh"));
    assert_eq!(met(&mut game, BESIDE_THE_HEAD), ["flesh"]);
    assert_eq!(game.one::<AttackResolved>().target, character);

    let (bone, skull) = add_head(&mut game, character);
    game.entity(skull).insert(ColliderDisabled);
    assert_eq!(met(&mut game, HEAD), [""; 0]);
    game.entity(bone).despawn();
    assert_eq!(met(&mut game, HEAD), ["flesh"]);
}

#[test]
fn a_helmet_and_a_hull_are_solids_around_the_hitboxes() {
    let mut game = game(64.0);
    let character = character(&mut game);
    let (bone, _) = add_head(&mut game, character);
    game.spawn((Collider::cuboid(0.3, 0.3, 0.001), Surface::new("metal"), at(0.0, 0.0, 0.15), ChildOf(bone)));
    assert_eq!(met(&mut game, HEAD), ["metal", "head"]);
    game.entity(character).insert(Surface::new("metal"));
    assert_eq!(met(&mut game, BESIDE_THE_HEAD), ["metal"]);
}

#[test]
fn a_limb_with_no_zone_is_reported() {
    let mut game = game(64.0);
    let character = character(&mut game);
    add_head(&mut game, character);
    let bone = game.spawn((Transform::default(), ChildOf(character)));
    game.spawn((Name::new("Thigh"), Collider::sphere(0.1), ChildOf(bone)));
    game.tick();
    assert_says(game.one::<SetupError>().message, "`Thigh`: it is part of a character but has no `Zone`");
}

#[test]
fn a_character_is_on_the_layers_of_its_hitboxes_and_not_of_its_capsule() {
    let mut game = game(64.0);
    let character = character(&mut game);
    let (_, skull) = add_head(&mut game, character);
    game.entity(character).insert(CollisionLayers::new(0b010, LayerMask::ALL));
    game.entity(skull).insert(CollisionLayers::new(0b100, LayerMask::NONE));
    let shooter = game.spawn(Combatant::default());
    for mask in [0b010, 0b100] {
        game.send(shot(shooter, "long", HEAD, HEAD + AHEAD).layers(HitLayers(mask)).tagged(mask.into()));
    }
    game.settle();
    assert_eq!(game.one::<BulletImpact>().tag, 0b100);
}

#[test]
fn a_shooter_fires_from_inside_its_own_capsule() {
    let mut game = game(64.0);
    let shooter = character(&mut game);
    let wall = wall(&mut game, "stone", 9.0, 0.1);
    game.send(shot(shooter, "long", AHEAD * 5.0, AHEAD * 6.0));
    game.settle();
    assert_eq!(game.struck(), [wall]);
}

#[test]
fn a_bone_that_grows_takes_its_collider_with_it() {
    let mut game = game(64.0);
    let character = character(&mut game);
    let (bone, _) = add_head(&mut game, character);
    game.tick();
    game.get_mut::<Transform>(bone).scale = Vec3::splat(3.0);
    game.tick();
    assert_near(impacts_from(&mut game, HEAD)[0].distance, 4.7, 1e-4);
}
