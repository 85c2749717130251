//! What a developer reads in Bevy's log.

use std::{fs, sync::Arc};

use bevy::{
    log::{
        tracing::{Dispatch, subscriber},
        tracing_subscriber,
    },
    prelude::*,
};
use bevy_hitroll::prelude::*;

use crate::support::*;

/// The lines that this thread logs while `play` runs.
fn log_of(play: impl FnOnce()) -> Vec<String> {
    // With only one subscriber alive, `tracing` lets any other thread decide that nobody listens.
    let _second = Dispatch::new(tracing_subscriber::registry());
    let file = tempfile::NamedTempFile::new().unwrap();
    let format = tracing_subscriber::fmt().with_ansi(false).without_time().with_level(false).with_target(false);
    subscriber::with_default(format.with_writer(Arc::new(file.reopen().unwrap())).finish(), play);
    fs::read_to_string(file).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn a_mistake_that_is_repeated_is_logged_once_with_names() {
    let mut game = Game::hunt(64.0);
    let (scout, cart) = (game.spawn((Name::new("Scout"), Combatant::default())), game.spawn(Name::new("Cart")));
    let wheel = game.spawn(ChildOf(cart));
    let log = log_of(|| (0..3).for_each(|_| _ = game.attack(Attack::new(scout, wheel))));
    assert_eq!(log.len(), 1, "{log:#?}");
    assert_says(&log[0], &format!("Attack by {scout} `Scout` was refused: {wheel} in `Cart` is not a combatant"));
}

#[test]
fn a_level_with_one_mistake_all_over_does_not_flood_the_log() {
    let mut game = Game::hunt(64.0);
    for index in 0..100 {
        game.spawn((Name::new(format!("Post {index}")), Solid::new(Sphere::new(0.0))));
    }
    let log = log_of(|| game.run_for(0.1));
    assert_eq!((game.take::<SetupError>().len(), log.len()), (100, 16));
    log.iter().for_each(|line| assert_says(line, " `Post "));
}
