use bevy::prelude::*;

use super::Game;
use crate::bayou::player::Gait;

fn run_toward(game: &mut Game, x: f32, z: f32, seconds: f32) -> Vec3 {
    game.look_at(Vec3::new(x, 1.0, z));
    let mut intent = game.intent();
    (intent.step, intent.gait) = (Vec2::Y, Gait::Run);
    game.wait(seconds);
    game.posture().feet
}

#[test]
fn a_sheet_of_metal_stops_a_runner_and_a_door_does_not() {
    // The barn's south wall is at z = -9, with a door from x = 40.4 to 43.6.
    let mut game = Game::new();
    game.stand_at(45.0, -7.0);
    assert!((run_toward(&mut game, 45.0, -20.0, 1.0).z + 8.7).abs() < 0.01);
    game.stand_at(42.0, -7.0);
    assert!(run_toward(&mut game, 42.0, -20.0, 1.0).z < -11.0);
}

#[test]
fn the_ramp_leads_up_the_tower() {
    let mut game = Game::new();
    game.stand_at(40.5, -54.7);
    let top = run_toward(&mut game, 20.0, -54.7, 2.5);
    assert!((top.y - 4.0).abs() < 0.01 && top.x < 31.0, "{top}");
}
