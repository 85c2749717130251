//! The lines that the gizmos draw.

use bevy::{
    gizmos::{GizmoHandles, GizmoPlugin},
    prelude::*,
};
use bevy_hitroll::prelude::*;

use crate::support::*;

fn game(gizmos: CombatGizmos) -> Game {
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    let plugins = (CombatGizmosPlugin, assets, bevy::mesh::MeshPlugin, GizmoPlugin, HitrollPlugin::new("hunt"));
    let mut game = Game::with(plugins, 64.0);
    game.insert_resource(gizmos);
    game
}

/// The ends of every line of the last frame.
fn drawn(game: &Game) -> Vec<Vec3> {
    let handle = &game.world().resource::<GizmoHandles>().handles()[&std::any::TypeId::of::<CombatGizmoGroup>()];
    let lines =
        handle.as_ref().map(|handle| game.world().resource::<Assets<GizmoAsset>>().get(handle).unwrap().buffer());
    let ends = lines.into_iter().flat_map(|lines| lines.list_positions.iter().chain(&lines.strip_positions));
    ends.copied().filter(|end| end.is_finite()).collect()
}

#[track_caller]
fn assert_bounds(points: &[Vec3], least: Vec3, most: Vec3) {
    let found = points.iter().fold((Vec3::MAX, Vec3::MIN), |(least, most), &point| (least.min(point), most.max(point)));
    assert!(found.0.abs_diff_eq(least, 1e-3) && found.1.abs_diff_eq(most, 1e-3), "{found:?}");
}

#[test]
fn a_hitbox_is_drawn_to_scale_unless_it_is_hidden() {
    let mut game = game(CombatGizmos::default());
    let place = at(0.0, 0.0, -5.0).with_scale(Vec3::new(2.0, 1.0, 1.0));
    let actor = game.spawn((Health::new(1), Hitbox::new("arm", Capsule3d::new(0.1, 1.0)), place));
    game.run_for(0.05);
    assert_bounds(&drawn(&game), Vec3::new(-0.2, -0.6, -5.1), Vec3::new(0.2, 0.6, -4.9));
    game.entity(actor).insert(HideHitboxes);
    game.tick();
    assert_eq!(drawn(&game), []);
}

#[test]
fn a_rewound_hitbox_is_drawn_where_it_was() {
    let mut game = game(CombatGizmos { rewind: Some(0.125), ..CombatGizmos::NONE });
    let runner = game.ball(0.5, at(0.0, 0.0, 0.0));
    for tick in 1..=32 {
        game.get_mut::<Transform>(runner).translation.x = tick as f32 / 8.0;
        game.tick();
    }
    // It is at 4 m, and runs at 8 m/s.
    assert_bounds(&drawn(&game), Vec3::new(2.5, -0.5, -0.5), Vec3::new(3.5, 0.5, 0.5));
}

#[test]
fn a_path_runs_from_the_muzzle_to_where_the_bullet_stopped_and_then_fades() {
    let mut game = game(CombatGizmos { paths: true, linger: 0.5, ..CombatGizmos::NONE });
    game.wall("stone", 40.0, 1.0);
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();
    assert_bounds(&drawn(&game), Vec3::NEG_Z * 40.0, Vec3::ZERO);
    game.run_for(0.6);
    assert_eq!(drawn(&game), []);
}

#[test]
fn an_entry_and_an_exit_are_marked_on_the_two_faces() {
    let mut game = game(CombatGizmos { impacts: true, ..CombatGizmos::NONE });
    game.wall("wood", 6.0, 0.3);
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();
    let drawn = drawn(&game);
    for face in [-6.0, -6.3] {
        assert!(drawn.iter().any(|point| point.abs_diff_eq(Vec3::Z * face, 1e-3)));
    }
    assert!(drawn.iter().all(|point| (-6.4..-5.9).contains(&point.z)));
}
