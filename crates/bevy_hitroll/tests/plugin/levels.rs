//! What must hold of a level whether it is made of colliders or of meshes.

use std::sync::Arc;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_hitroll::{
    ballistics::{Shape, TriangleMesh},
    prelude::*,
};

use crate::support::*;

/// How a test gets its game, and how it gives an entity a shape.
pub struct Kit {
    pub game: fn(f64) -> Game,
    pub shape: fn(&mut Game, Entity, Mesh),
}

/// One test for each behaviour below, with this kit.
macro_rules! level_tests {
    ($kit:expr) => {
        crate::levels::level_tests!($kit;
            two_walls_in_one_mesh_are_measured_apart,
            an_open_mesh_has_its_declared_thickness,
            an_open_mesh_with_no_thickness_is_reported_and_stops_bullets,
            a_material_on_the_root_reaches_a_grandchild,
            a_shape_with_no_material_is_reported_once_and_stops_bullets,
            a_lagged_shot_meets_the_old_pose_of_scaled_bones,
            a_bolt_follows_a_scaled_door_then_drops,
            a_hitbox_is_hit_where_it_was_put_in_the_frame_that_it_spawns,
            the_nearest_label_wins,
            the_games_own_solid_is_left_alone,
            a_disabled_entity_is_not_met);
    };
    ($kit:expr; $($name:ident),*) => {
        $(#[test]
        fn $name() {
            for tick_hz in crate::support::TICK_RATES {
                crate::levels::$name(&$kit, &mut ($kit.game)(tick_hz));
            }
        })*
    };
}
pub(crate) use level_tests;

impl Kit {
    fn spawn(&self, game: &mut Game, mesh: impl Into<Mesh>, bundle: impl Bundle) -> Entity {
        let entity = game.spawn(bundle);
        (self.shape)(game, entity, mesh.into());
        entity
    }
}

/// Fires long ammo down -Z from `from`, and returns its impacts.
pub fn impacts_from(game: &mut Game, from: Vec3) -> Vec<BulletImpact> {
    game.shoot("long", from, from + Vec3::NEG_Z);
    game.settle();
    game.take()
}

/// What long ammo meets on its way down -Z.
pub fn struck_ahead(game: &mut Game) -> Vec<Entity> {
    impacts_from(game, Vec3::ZERO).iter().map(|impact| impact.entity).collect()
}

pub fn thickness_ahead(game: &mut Game) -> f64 {
    impacts_from(game, Vec3::ZERO).iter().map(|impact| impact.thickness).sum()
}

pub fn mesh_of(game: &Game, entity: Entity) -> Arc<TriangleMesh> {
    let Shape::Mesh { mesh, .. } = &game.get::<Solid>(entity).shape else { panic!("not a mesh") };
    mesh.clone()
}

fn plank() -> Cuboid {
    Cuboid::new(2.0, 2.0, 0.02)
}

pub fn two_walls_in_one_mesh_are_measured_apart(kit: &Kit, game: &mut Game) {
    let wall = |z| Mesh::from(Cuboid::new(2.0, 2.0, 0.1)).translated_by(Vec3::Z * z);
    let mut both = wall(-5.05);
    both.merge(&wall(-9.15)).unwrap();
    kit.spawn(game, both, (Surface::new("wood"), Transform::default()));
    // The line runs along the diagonal that each face's two triangles share.
    let impacts = impacts_from(game, Vec3::ZERO);
    assert_eq!(impacts.len(), 2);
    for (impact, distance) in impacts.iter().zip([5.0, 9.1]) {
        assert_near(impact.distance, distance, 1e-4);
        assert_near(impact.thickness, 0.1, 1e-4);
        assert_eq!(impact.passage, Passage::Penetrated);
    }
    assert_eq!(game.take::<SetupError>(), []);
}

pub fn an_open_mesh_has_its_declared_thickness(kit: &Kit, game: &mut Game) {
    let root = game.spawn((Surface::new("wood"), Thickness(0.03), Transform::from_scale(Vec3::splat(2.0))));
    kit.spawn(game, Rectangle::new(2.0, 2.0), (at(0.0, 0.0, -3.0), ChildOf(root)));
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.shoot("long", Vec3::NEG_Z * 12.0, Vec3::ZERO);
    game.settle();
    let from_both_sides = game.take::<BulletImpact>();
    assert_eq!(from_both_sides.len(), 2);
    for impact in from_both_sides {
        assert_near(impact.distance, 6.0, 1e-4);
        assert_near(impact.thickness, 0.03, 1e-5);
    }
    assert_eq!(game.take::<SetupError>(), []);
}

pub fn an_open_mesh_with_no_thickness_is_reported_and_stops_bullets(kit: &Kit, game: &mut Game) {
    let tarp = kit.spawn(game, Rectangle::new(2.0, 2.0), (Name::new("Tarp"), Surface::new("wood"), at(0.0, 0.0, -3.0)));
    assert_eq!(impacts_from(game, Vec3::ZERO)[0].passage, Passage::Stopped);
    assert_says(game.one::<SetupError>().message, "`Tarp`: it is not closed");
    game.entity(tarp).insert(Thickness(0.002));
    assert_eq!(impacts_from(game, Vec3::ZERO)[0].passage, Passage::Penetrated);
}

pub fn a_material_on_the_root_reaches_a_grandchild(kit: &Kit, game: &mut Game) {
    let stone = |game: &mut Game| {
        let root = game.spawn((Surface::new("stone"), at(0.0, 0.0, -2.0)));
        let node = game.spawn((at(0.0, 0.0, -2.0), ChildOf(root)));
        (root, kit.spawn(game, Cuboid::new(2.0, 2.0, 0.2), (at(0.0, 0.0, -1.1), ChildOf(node))))
    };
    let person = |game: &mut Game| {
        kit.spawn(game, Cuboid::from_length(0.4), (Health::new(100), Zone::new("chest"), at(0.0, 0.0, -5.7)))
    };
    for person_first in [true, false] {
        let early = person_first.then(|| person(game));
        let (root, wall) = stone(game);
        let person = early.unwrap_or_else(|| person(game));
        let impacts = impacts_from(game, Vec3::ZERO);
        assert_eq!(
            impacts.iter().map(|impact| (impact.entity, &*impact.material)).collect::<Vec<_>>(),
            [(wall, "stone")]
        );
        assert_near(impacts[0].distance, 5.0, 1e-4);
        assert_eq!(game.get::<Health>(person).current, 100.0);
        game.entity(root).despawn();
        assert_eq!(struck_ahead(game), [person]);
        game.entity(person).despawn();
    }
}

pub fn a_shape_with_no_material_is_reported_once_and_stops_bullets(kit: &Kit, game: &mut Game) {
    let root = game.spawn(Transform::default());
    let wall = kit.spawn(game, plank(), (Name::new("Fence"), at(0.0, 0.0, -5.0), ChildOf(root)));
    game.tick();
    game.entity(root).insert(Thickness(0.1));
    game.tick();
    let error = game.one::<SetupError>();
    assert_eq!(error.entity, wall);
    assert_says(error.message, "`Fence`: it has no material");
    for _ in 0..2 {
        assert_eq!(impacts_from(game, Vec3::ZERO)[0].passage, Passage::Stopped);
    }
    game.entity(root).insert(Surface::new("wood"));
    assert_eq!(impacts_from(game, Vec3::ZERO)[0].passage, Passage::Penetrated);
    assert_eq!(game.take::<SetupError>(), []);

    game.entity(root).remove::<Surface>();
    game.tick();
    assert_eq!(game.one::<SetupError>().entity, wall);
}

pub fn a_lagged_shot_meets_the_old_pose_of_scaled_bones(kit: &Kit, game: &mut Game) {
    let target = game.spawn((Health::new(1000), at(0.0, 0.0, -8.0)));
    // Modelled in centimetres, as many rigs are.
    let rig = game.spawn((Transform::from_scale(Vec3::splat(0.01)), ChildOf(target)));
    let spine = game.spawn((at(0.0, 130.0, 0.0), Zone::new("chest"), ChildOf(rig)));
    kit.spawn(game, Cuboid::new(40.0, 60.0, 20.0), (Transform::default(), ChildOf(spine)));
    let shoulder =
        game.spawn((at(20.0, 20.0, 0.0).with_scale(Vec3::new(2.0, 1.0, 1.0)), Zone::new("arm"), ChildOf(spine)));
    let arm = kit.spawn(game, Cuboid::new(30.0, 10.0, 10.0), (at(15.0, 0.0, 0.0), ChildOf(shoulder)));
    game.run_for(0.5);

    let (crouched, lowered) =
        (at(0.0, 70.0, 0.0).with_rotation(Quat::from_rotation_y(1.5)), Quat::from_rotation_z(-1.5));
    *game.get_mut::<Transform>(spine) = crouched;
    game.get_mut::<Transform>(shoulder).rotation = lowered;
    game.tick();
    let (shooter, old_hand) = (game.spawn(Combatant::default()), Vec3::new(0.75, 1.5, 0.0));
    let at_the_old_hand = shot(shooter, "long", old_hand, old_hand + Vec3::NEG_Z);
    game.send(at_the_old_hand.clone().lag(0.1).tagged(1));
    game.send(at_the_old_hand.tagged(2));
    game.settle();
    let impact = game.one::<BulletImpact>();
    assert_eq!((impact.tag, impact.entity, impact.hitbox, impact.zone), (1, target, Some(arm), Some("arm".into())));
    assert_near(impact.distance, 7.95, 1e-4);
    assert_near(game.one::<AttackResolved>().damage, 61.5, 1e-9);
    assert_eq!((*game.get::<Transform>(spine), game.get::<Transform>(shoulder).rotation), (crouched, lowered));
}

pub fn a_bolt_follows_a_scaled_door_then_drops(kit: &Kit, game: &mut Game) {
    let floor = kit.spawn(game, Cuboid::new(40.0, 1.0, 40.0), (Surface::new("stone"), at(0.0, -2.5, 0.0)));
    let hinge = game.spawn((Surface::new("wood"), at(-1.0, 0.0, -5.0)));
    kit.spawn(game, Cuboid::from_length(1.0), (at(1.0, 0.0, 0.0).with_scale(Vec3::new(2.0, 3.0, 0.1)), ChildOf(hinge)));
    let archer = game.spawn(Combatant::default());
    game.send(shot(archer, "bolt", Vec3::ZERO, Vec3::NEG_Z).visible());
    game.settle();
    let stuck = game.one::<BulletImpact>();
    assert_near(stuck.point.z, -4.95, 1e-4);
    let bolt = game.world_mut().query_filtered::<Entity, With<Projectile>>().single(game.world()).unwrap();

    game.get_mut::<Transform>(hinge).rotate_y(std::f32::consts::FRAC_PI_2);
    game.run_for(0.1);
    let swung = *game.get::<Transform>(bolt);
    assert!(swung.translation.abs_diff_eq(Vec3::new(-0.95, stuck.point.y, -6.0), 1e-3), "{swung:?}");
    assert!(swung.forward().abs_diff_eq(Vec3::NEG_X, 0.01), "{swung:?}");
    assert_eq!(swung.scale, Vec3::ONE);

    game.entity(hinge).despawn();
    game.run_for(1.0);
    let changes: Vec<_> = game.take::<StickyMoved>().iter().map(|moved| moved.change).collect();
    assert_eq!(changes, [StickyChange::Dropped, StickyChange::Landed(floor)]);
    for _ in 0..2 {
        game.send(Retrieve { bullet: stuck.bullet, by: archer });
    }
    game.tick();
    assert_eq!((game.take::<Retrieved>().len(), game.take::<Refused>().len()), (1, 1));
}

pub fn a_hitbox_is_hit_where_it_was_put_in_the_frame_that_it_spawns(kit: &Kit, game: &mut Game) {
    game.run_for(0.1);
    let target = game.spawn((Health::new(1000), at(3.0, 0.0, -4.0)));
    kit.spawn(game, Cuboid::from_length(0.2), (Zone::new("head"), at(0.0, 1.7, 0.0), ChildOf(target)));
    game.shoot("long", Vec3::Z, Vec3::ZERO);
    game.shoot("long", Vec3::new(3.0, 1.7, 0.0), Vec3::new(3.0, 1.7, -1.0));
    game.tick();
    let impact = game.one::<BulletImpact>();
    assert_eq!((impact.entity, impact.zone), (target, Some("head".into())));
    assert_near(impact.distance, 3.9, 1e-4);
}

pub fn the_nearest_label_wins(kit: &Kit, game: &mut Game) {
    let level = game.spawn((Surface::new("stone"), Transform::default()));
    let hedge = game.spawn((Intangible, Transform::default(), ChildOf(level)));
    let leaves = kit.spawn(game, plank(), (at(0.0, 0.0, -3.0), ChildOf(hedge)));
    let trunk = kit.spawn(game, plank(), (Surface::new("wood"), at(0.0, 0.0, -4.0), ChildOf(hedge)));
    assert_eq!(struck_ahead(game), [trunk]);
    game.entity(leaves).insert(ChildOf(level));
    assert_eq!(struck_ahead(game), [leaves]);
    game.entity(level).insert(Intangible);
    assert_eq!(struck_ahead(game), [trunk]);
    assert_eq!(game.take::<SetupError>(), []);
}

pub fn the_games_own_solid_is_left_alone(kit: &Kit, game: &mut Game) {
    let wall = kit.spawn(game, plank(), (Surface::new("wood"), at(0.0, 0.0, -5.0)));
    game.tick();
    game.entity(wall).insert(Solid::new(Sphere::new(0.25)));
    game.tick();
    game.entity(wall).insert(Thickness(0.1));
    assert_near(impacts_from(game, Vec3::ZERO)[0].thickness, 0.5, 1e-4);
    game.entity(wall).remove::<Solid>();
    assert_near(impacts_from(game, Vec3::ZERO)[0].thickness, 0.02, 1e-4);
}

pub fn a_disabled_entity_is_not_met(kit: &Kit, game: &mut Game) {
    let wall = kit.spawn(game, plank(), (Surface::new("wood"), at(0.0, 0.0, -5.0)));
    game.tick();
    game.entity(wall).insert(Disabled);
    assert_eq!(struck_ahead(game), []);
    game.entity(wall).remove::<Disabled>();
    assert_eq!(struck_ahead(game), [wall]);
}
