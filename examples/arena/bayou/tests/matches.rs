use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::Game;
use crate::{
    bayou::{
        body::Posture,
        hunt::{Ending, Hunt},
        hunters::Hunter,
        player::Order,
    },
    mode::{Mode, Play},
};

fn hunters(game: &mut Game) -> Vec<(Entity, Posture)> {
    let mut living = game.world().query_filtered::<(Entity, &Posture), (With<Hunter>, Without<Dead>)>();
    living.iter(game.0.world()).map(|(entity, posture)| (entity, *posture)).collect()
}

#[test]
fn a_steady_hand_clears_every_wave() {
    // Places with a view of every route between them.
    const HIDES: [(f32, f32); 5] = [(18.0, -4.0), (34.0, -34.0), (12.0, -40.0), (50.0, 2.0), (-8.0, -18.0)];
    let mut game = Game::new();
    game.intent().truce = false;
    game.select("vetterli");
    for turn in 0..300 {
        if game.world().resource::<Hunt>().ending.is_some() {
            break;
        }
        let (eyes, living) = (game.posture().eyes(), hunters(&mut game));
        let in_sight =
            |hunter: &&(Entity, Posture)| game.0.world().resource::<Ballistics>().line_of_sight(eyes, hunter.1.eyes());
        if let Some(&(hunter, posture)) = living.iter().find(in_sight) {
            let aim = game.lead(hunter, posture.eyes());
            game.look_at(aim);
            game.order(Order::Fire);
        } else {
            let (x, z) = HIDES[turn % HIDES.len()];
            game.stand_at(x, z);
        }
        game.wait(0.3);
    }
    let hunt = game.world().resource::<Hunt>();
    assert_eq!(hunt.ending, Some(Ending::Won));
    assert_eq!((hunt.wave, hunt.kills), (3, 12));
    // Six poachers, three brutes and three marksmen, before any bonus.
    assert!(hunt.score > 6 * 100 + 3 * 150 + 3 * 200, "{}", hunt.score);
}

#[test]
fn hunters_kill_a_player_who_stands_in_the_open_and_a_restart_begins_afresh() {
    let mut game = Game::new();
    game.stand_at(18.0, -4.0);
    game.intent().truce = false;
    assert!(game.until(60.0, |world| world.resource::<Hunt>().ending.is_some()));
    let ending = game.world().resource::<Hunt>().ending.clone();
    assert!(matches!(&ending, Some(Ending::Killed(cause)) if cause.starts_with("Poacher")), "{ending:?}");

    game.world().write_message(Play(Mode::Bayou));
    game.wait(0.1);
    let player = game.player();
    assert_eq!(game.get::<Health>(player).current, 150.0);
    assert_eq!(game.posture().feet.xz(), Vec2::new(-20.0, 57.5));
    assert_eq!(hunters(&mut game).len(), 3);
    assert_eq!(game.world().resource::<Hunt>().ending, None);
}
