use std::{fs, path::Path, time::Duration};

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::Game;
use crate::{
    bayou::{body::Posture, level::BayouLevel},
    level::Levels,
    mode::Mode,
    testing,
};

/// A game whose files are copies, with the text that each began with.
fn copied(file: &str) -> (Game, tempfile::TempDir, String) {
    let (folder, real) = (tempfile::tempdir().unwrap(), crate::assets().file_path);
    fs::create_dir(folder.path().join("arena")).unwrap();
    for name in [Mode::Bayou.rules(), Mode::Bayou.level()] {
        fs::copy(Path::new(&real).join(&name), folder.path().join(&name)).unwrap();
    }
    let assets = AssetPlugin { file_path: folder.path().to_string_lossy().into_owned(), ..default() };
    let text = fs::read_to_string(folder.path().join(file)).unwrap();
    (Game::settled(testing::start_from(assets, Mode::Bayou, crate::bayou::logic)), folder, text)
}

fn error(world: &World) -> Option<String> {
    world.resource::<Levels>().error(Mode::Bayou, world.resource()).map(ToString::to_string)
}

/// Plays on while a saved file makes its way in, which takes real time.
fn await_reload(game: &mut Game, done: impl Fn(&World) -> bool) {
    let arrived = game.until(120.0, |world| {
        std::thread::sleep(Duration::from_millis(2));
        done(world)
    });
    assert!(arrived, "{:?}", error(game.world()));
}

/// The damage of a Winfield's bullet to the chest, close to and in the open.
fn trial(game: &mut Game) -> f64 {
    let dummy = game.named("Dummy behind planks");
    game.world().entity_mut(dummy).insert(Health::new(1000.0));
    game.stand_at(-24.4, 40.0);
    game.wait(0.6);
    game.shoot(game.get::<Posture>(dummy).chest()).damage()
}

#[test]
fn saved_rules_change_the_next_shot_and_broken_ones_do_not() {
    let (mut game, folder, text) = copied(&Mode::Bayou.rules());
    let save =
        |new: &str| fs::write(folder.path().join(Mode::Bayou.rules()), text.replace("\"damage\": 110", new)).unwrap();
    assert_eq!(trial(&mut game), 110.0);
    save("\"damge\": 70");
    await_reload(&mut game, |world| error(world).is_some_and(|error| error.contains("damge")));
    assert_eq!(trial(&mut game), 110.0);
    save("\"damage\": 70");
    await_reload(&mut game, |world| error(world).is_none());
    assert_eq!(trial(&mut game), 70.0);
}

#[test]
fn a_broken_level_names_its_mistakes_and_the_match_goes_on() {
    let (mut game, folder, text) = copied(&Mode::Bayou.level());
    let save = |bytes: Vec<u8>| fs::write(folder.path().join(Mode::Bayou.level()), bytes).unwrap();
    let player = game.player();
    let mistakes = [
        ("route: \"bank\"", "route: \"bnak\"", "did you mean `bank`?"),
        ("weapon: \"mosin\"", "weapon: \"mossin\"", "did you mean `mosin`?"),
        ("trees: 150", "trees: 4000000000", "from 0 to 2000"),
        ("(3.4, 1.5, 1, 1.9)", "(5.4, 1.5, 1, 1.9)", "does not fit its wall"),
        ("size: (6.4, 0.12, 7)", "size: (6.4, 0, 7)", "size"),
        ("at: (42, -16)", "at: (420, -16)", "off the map"),
    ];
    save(mistakes.iter().fold(text.clone(), |text, (good, bad, _)| text.replace(good, bad)).into());
    await_reload(&mut game, |world| error(world).is_some());
    let shown = error(game.world()).unwrap();
    for (_, bad, expected) in mistakes {
        assert!(shown.contains(expected), "nothing about `{bad}` in:\n{shown}");
    }
    assert_eq!(game.player(), player);

    // Mended, and saved as Notepad's "Unicode".
    let mended = format!(
        "\u{feff}{}",
        text.replace("at: (-20, 57.5)", "at: (-10, 57.5)").lines().collect::<Vec<_>>().join("\r\n")
    );
    save(mended.encode_utf16().flat_map(u16::to_le_bytes).collect());
    await_reload(&mut game, |world| world.resource::<BayouLevel>().player.at.x == -10.0);
    game.wait(0.1);
    assert_eq!((game.posture().feet.x, error(game.world())), (-10.0, None));
}
