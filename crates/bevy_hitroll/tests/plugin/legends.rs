//! A designer's legend, over entities as Bevy's glTF loader spawns them.

use bevy::{
    gltf::{GltfMaterialName, GltfMeshName},
    prelude::*,
};
use bevy_hitroll::prelude::*;

use crate::{files::Desk, support::*};

const FILE: &str = "level.legend.ron";

fn level(legend: &str) -> (Desk, Entity) {
    let mut desk = Desk::new(&[("rules.ron", br#"(extends: "hunt")"#), (FILE, legend.as_bytes())]);
    desk.init_asset::<Mesh>();
    let root = desk.spawn((Legend::new(FILE), SolidMeshes, Transform::default()));
    (desk, root)
}

fn group(game: &mut Game, parent: Entity, name: &'static str) -> Entity {
    game.spawn((Name::new(name), Transform::default(), ChildOf(parent)))
}

/// Spawns a node with one primitive, and returns the primitive.
fn node(game: &mut Game, parent: Entity, name: &'static str, material: &str) -> Entity {
    let node = group(game, parent, name);
    let mesh = game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::default());
    let names = (Name::new(format!("Cube.{material}")), GltfMeshName("Cube".into()), GltfMaterialName(material.into()));
    game.spawn((Mesh3d(mesh), names, ChildOf(node)))
}

/// Its zone or material as bullets have it, or `-` if they do not meet it.
fn meaning(game: &Game, entity: Entity) -> String {
    let space = game.ballistics().space();
    let solid = space.solids().find(|solid| Ballistics::entity(solid.target) == entity);
    let zone = game.world().get::<Hitbox>(entity).map(|hitbox| hitbox.zone.as_str());
    zone.or(solid.map(|solid| space.name(solid.material))).unwrap_or("-").to_owned()
}

fn wait_until(desk: &mut Desk, entity: Entity, expected: &str) {
    desk.wait_for(|game| (meaning(game, entity) == expected).then_some(()));
}

#[test]
fn a_node_beats_its_material_which_beats_its_group_which_beats_the_rest() {
    let (mut desk, root) = level(
        r#"(
            nodes: {
                "Shack": (material: "wood"), "Door*": (material: "metal"), "Door_Old*": (material: "wood"),
                "Hedge": (intangible: true), "*Head": (zone: "head"), "Cube*": (material: "water"),
            },
            materials: {"Bricks": (material: "Brick")},
            otherwise: (material: "stone"),
            shared: true,
        )"#,
    );
    let [shack, hedge, head] = ["Shack.002", "Hedge", "rig:Head"].map(|name| group(&mut desk, root, name));
    let cases = [
        (shack, "Chimney", "Bricks.001", "brick"),
        (shack, "Floor", "Plain", "wood"),
        (shack, "DOOR_front", "Bricks", "metal"),
        (shack, "Door_Old_2", "Bricks", "wood"),
        (hedge, "Planter", "Bricks", "-"),
        (head, "Skull", "Bricks", "head"),
        (root, "Rock", "Plain", "stone"),
    ];
    let primitives = cases.map(|(parent, name, material, _)| node(&mut desk, parent, name, material));
    wait_until(&mut desk, primitives[0], "brick");
    assert_eq!(primitives.map(|primitive| meaning(&desk, primitive)), cases.map(|case| case.3));
    assert_eq!(desk.take::<SetupError>(), []);

    let newcomer = node(&mut desk, shack, "Hearth", "bricks");
    desk.tick();
    assert_eq!(meaning(&desk, newcomer), "brick");
}

#[test]
fn a_save_changes_the_level_and_a_broken_one_loses_nothing() {
    let (mut desk, root) = level(r#"(nodes: {"Wall": (material: "wood", thickness: 0.1)})"#);
    let wall = node(&mut desk, root, "Wall", "Plain");
    let wall_node = desk.get::<ChildOf>(wall).parent();
    wait_until(&mut desk, wall, "wood");
    assert_eq!(desk.get::<Thickness>(wall_node), &Thickness(0.1));

    desk.save(FILE, "(nodes: {\n    \"Wall\": (material: \"metl\"),\n})");
    let error =
        desk.wait_for(|game| game.take::<SetupError>().into_iter().find(|error| error.message.contains("metl")));
    assert_says(&error.message, "level.legend.ron:2:24");
    assert_says(&error.message, "did you mean `metal`?");
    assert_eq!((error.entity, meaning(&desk, wall)), (root, "wood".into()));

    desk.save(FILE, r#"(otherwise: (material: "brick"))"#);
    wait_until(&mut desk, wall, "brick");
    assert!(!desk.entity(wall_node).contains::<Thickness>());
    desk.entity(root).remove::<Legend>();
    desk.tick();
    assert!(!desk.entity(root).contains::<Surface>());
}

#[test]
fn the_games_own_components_win() {
    let (mut desk, root) = level(r#"(nodes: {"Door": (material: "wood")}, materials: {"Tin": (material: "metal")})"#);
    let [door, roof, pipe] = ["Door", "Roof", "Pipe"].map(|name| node(&mut desk, root, name, "Tin"));
    wait_until(&mut desk, pipe, "metal");
    for primitive in [door, roof] {
        let node = desk.get::<ChildOf>(primitive).parent();
        desk.entity(node).insert(Surface::new("stone"));
    }
    desk.tick();
    assert_eq!([door, roof, pipe].map(|primitive| meaning(&desk, primitive)), ["stone", "stone", "metal"]);
}

#[test]
fn every_mistake_in_a_legend_is_reported_together() {
    let (mut desk, root) = level(
        r#"(
            nodes: {"A": (material: "wood", zone: "head"), "B": (thickness: 0), "C": (materal: "wood")},
            version: 9,
        )"#,
    );
    node(&mut desk, root, "A", "Plain");
    let message = desk.wait_for(|game| game.take::<SetupError>().pop()).message;
    for expected in ["only one of", "above 0", "did you mean `material`?", "version 9"] {
        assert_says(&message, expected);
    }
}

#[test]
fn a_missing_legend_is_reported_and_a_name_that_it_lacks_is_too() {
    let (mut desk, root) = level("()");
    node(&mut desk, root, "Rock", "Granite");
    assert_says(desk.wait_for(|game| game.take::<SetupError>().pop()).message, "`Cube.Granite`: it has no material");
    desk.entity(root).insert(Legend::new("missing.legend.ron"));
    assert_says(desk.wait_for(|game| game.take::<SetupError>().pop()).message, "cannot read the file");
}

#[test]
fn an_entry_that_matches_nothing_is_reported_once_the_scene_is_there() {
    let legend = |pond: &str| {
        format!(
            r#"(otherwise: (material: "stone"),
            nodes: {{"{pond}": (material: "water"), "Bush*": (intangible: true), "Bush_Tall": (material: "wood")}},
            materials: {{"Tin": (material: "metal"), "Glass*": (intangible: true)}})"#
        )
    };
    let (mut desk, root) = level(&legend("Pnod"));
    group(&mut desk, root, "Lamp");
    desk.wait_for(|game| game.entity(root).contains::<Surface>().then_some(()));
    assert_eq!(desk.take::<SetupError>(), []);

    let [pond, bush] = ["Pond.001", "Bush_Tall"].map(|name| node(&mut desk, root, name, "Tin.002"));
    desk.tick();
    let SetupError { entity, message } = desk.one();
    assert_eq!((entity, message.matches("this matches no").count()), (root, 2));
    for expected in ["level.legend.ron:2:", "did you mean `pond`?", "matches no material", "`shared: true`"] {
        assert_says(&message, expected);
    }
    assert_eq!(meaning(&desk, pond), "metal");

    desk.save(FILE, &legend("Pond").replace("Glass*", "T*"));
    wait_until(&mut desk, pond, "water");
    assert!(desk.take::<SetupError>().iter().all(|error| !error.message.contains("matches no")));
    // A node that play destroys is no mistake.
    let bush = desk.get::<ChildOf>(bush).parent();
    desk.entity(bush).despawn();
    node(&mut desk, root, "Rubble", "Tin");
    desk.tick();
    assert!(desk.take::<SetupError>().iter().all(|error| !error.message.contains("matches no")));
}

#[test]
fn a_mesh_that_fails_to_load_is_reported() {
    let (mut desk, root) = level(r#"(otherwise: (material: "stone"))"#);
    let missing = desk.world().resource::<AssetServer>().load("missing.gltf#Mesh0/Primitive0");
    desk.spawn((Mesh3d(missing), ChildOf(root)));
    assert_says(desk.wait_for(|game| game.take::<SetupError>().pop()).message, "has a mesh that bullets cannot meet");
}
