//! What the scripted matches of the rolled modes share.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_hitroll::prelude::*;
use hitroll::{Document, RuleSet, Source};

use super::{Verdict, tally::Tally};
use crate::{level::Level, mode::Mode};

/// An app whose match has been set up. Each update is a quarter of a second, since nothing flies.
pub fn start(mode: Mode, logic: fn(&mut App)) -> App {
    let mut app = crate::testing::start(mode, logic);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
        .insert_resource(Time::<Fixed>::from_hz(4.0));
    app.update();
    assert!(app.world().resource::<Messages<SetupError>>().is_empty());
    app
}

pub fn play_out(app: &mut App) -> Verdict {
    for _ in 0..10_000 {
        app.update();
        if let Some(verdict) = app.world().get_resource::<Verdict>() {
            return verdict.clone();
        }
    }
    panic!("the match never ended");
}

/// The first of a few seeded matches whose verdict is `wanted`. Dice decide any one match, so one would prove little.
pub fn first_match(mut set_up: impl FnMut() -> App, wanted: impl Fn(&Verdict) -> bool) -> App {
    let played = |seed| {
        let mut app = set_up();
        app.world_mut().resource_mut::<HitrollSettings>().seed = seed;
        wanted(&play_out(&mut app)).then_some(app)
    };
    (0..4).find_map(played).expect("one of four matches should end that way")
}

/// Fails unless there were enough attacks, and they hit within three deviations of what was previewed.
pub fn assert_previews_held(tally: Tally, least_attacks: u32) {
    assert!(tally.attacks >= least_attacks, "{tally:?}");
    let gap = (tally.observed().unwrap() - tally.expected().unwrap()).abs();
    assert!(gap <= 3.0 * tally.deviation().unwrap(), "{tally:?}");
}

pub fn named(app: &mut App, name: &str) -> Entity {
    let mut names = app.world_mut().query::<(Entity, &Name)>();
    names.iter(app.world()).find(|(_, known)| known.as_str() == name).unwrap().0
}

/// Replaces some text of the live rules, as the tuning panel would.
pub fn edit_rules(app: &mut App, from: &str, to: &str) {
    let file = app.world().resource::<State<Mode>>().rules();
    let mut rulebook = app.world_mut().resource_mut::<Rulebook>();
    let text = replaced(rulebook.source(&file).unwrap(), from, to);
    rulebook.set_text(&file, text).unwrap();
}

/// What is reported for the shipped level, once some of its text has been replaced.
pub fn level_errors<L: Level>(from: &str, to: &str) -> String {
    let assets = std::path::PathBuf::from(crate::assets().file_path);
    let text = replaced(&Source::read(assets.join(L::MODE.level())).unwrap(), from, to);
    let rules = RuleSet::load(assets.join(L::MODE.rules())).unwrap();
    let document = Document::parse(Source::new(L::MODE.level(), text)).unwrap();
    document.read(|level: &L, problems| level.check(&rules, problems)).err().unwrap().to_string()
}

fn replaced(source: &Source, from: &str, to: &str) -> String {
    assert!(source.text().contains(from), "`{from}` is not in {}", source.name());
    source.text().replacen(from, to, 1)
}
