//! Rule files through the asset server, as people really save them.

use std::{
    fs,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use bevy_hitroll::{hitroll::Diagnostics, prelude::*};
use tempfile::TempDir;

use crate::support::*;

/// A game whose default rules are `rules.ron` in a watched folder.
#[derive(Deref, DerefMut)]
pub struct Desk {
    #[deref]
    game: Game,
    folder: TempDir,
}

fn damage_of(damage: u32) -> String {
    format!("(values: {{\"damage\": {damage}}})")
}

impl Desk {
    pub fn new(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self::over(folder)
    }

    fn over(folder: TempDir) -> Self {
        let assets = AssetPlugin {
            file_path: folder.path().to_str().unwrap().into(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        Self { game: Game::with((HitrollPlugin::new("rules.ron"), assets), 64.0), folder }
    }

    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Runs frames until `found` gives something. The limit is only against a hang.
    pub fn wait_for<T>(&mut self, mut found: impl FnMut(&mut Game) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.tick();
            if let Some(found) = found(&mut self.game) {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "nothing came");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits for the next load, and returns its error.
    fn next_load(&mut self) -> Option<Diagnostics> {
        self.wait_for(|game| game.take::<RulesChanged>().pop()).error
    }

    fn damage(&mut self) -> Result<f64, Refusal> {
        let [attacker, target] = [(); 2].map(|()| self.spawn(Combatant::default()));
        self.attack(Attack::new(attacker, target)).map(|result| result.damage)
    }

    /// A save empties a file before it fills it, and a reload can fall between the two.
    fn wait_for_damage(&mut self, damage: f64) {
        while self.next_load().is_some() || self.damage() != Ok(damage) {}
    }

    fn rulebook(&mut self) -> Mut<'_, Rulebook> {
        self.world_mut().resource_mut()
    }
}

fn error_of(bytes: &[u8]) -> Diagnostics {
    Desk::new(&[("rules.ron", bytes)]).next_load().expect("the file loaded")
}

#[test]
fn the_last_good_rules_stay_in_use_through_bad_saves() {
    let mut desk = Desk::new(&[("rules.ron", damage_of(50).as_bytes())]);
    assert_eq!((desk.next_load(), desk.damage()), (None, Ok(50.0)));
    assert!(desk.rulebook().is_watching());
    for bad in ["", "(values: {\"damage\": 6"] {
        desk.save("rules.ron", bad);
        assert!(desk.next_load().is_some());
        assert_eq!(desk.damage(), Ok(50.0));
        assert!(desk.rulebook().entry("rules.ron").unwrap().error().is_some());
    }
    desk.save("rules.ron", &damage_of(60));
    desk.wait_for_damage(60.0);
    assert!(desk.rulebook().entry("rules.ron").unwrap().error().is_none());
}

#[test]
fn rules_that_are_broken_or_missing_at_the_start_can_be_mended() {
    for (files, cause) in
        [(&[("rules.ron", &b"(valus: {})"[..])][..], "did you mean `values`?"), (&[], "cannot read the file")]
    {
        let mut desk = Desk::new(files);
        assert_says(desk.next_load().unwrap(), cause);
        assert_says(desk.damage().unwrap_err(), cause);
        desk.save("rules.ron", &damage_of(60));
        desk.wait_for_damage(60.0);
    }
}

#[test]
fn a_request_made_before_the_rules_have_loaded_is_answered_after() {
    let mut desk = Desk::new(&[
        ("rules.ron", damage_of(1).as_bytes()),
        ("late.ron", br#"(extends: "base.ron")"#),
        ("base.ron", damage_of(7).as_bytes()),
    ]);
    let (attacker, target) =
        (desk.spawn((Combatant::default(), Rules::new("late.ron"))), desk.spawn(Combatant::default()));
    assert_eq!(desk.preview(&Attack::new(attacker, target), |_| Ok(())), Err(Refusal::RulesLoading));
    (0..3).for_each(|tag| desk.send(Attack::new(attacker, target).tagged(tag)));
    let results = desk.wait_for(|game| Some(game.take::<AttackResolved>()).filter(|results| !results.is_empty()));
    assert_eq!(
        results.iter().map(|result| (result.tag, result.damage)).collect::<Vec<_>>(),
        [(0, 7.0), (1, 7.0), (2, 7.0)]
    );
}

#[test]
fn editing_an_extended_file_reloads_even_if_it_was_broken() {
    let mut desk = Desk::new(&[("rules.ron", br#"(extends: "shared/base.ron")"#), ("shared/base.ron", b"(values: ")]);
    assert_eq!(desk.next_load().unwrap()[0].file, "shared/base.ron");
    assert_eq!(desk.rulebook().entry("rules.ron").unwrap().files(), ["rules.ron", "shared/base.ron"]);
    for damage in [50, 60] {
        desk.save("shared/base.ron", &damage_of(damage));
        desk.wait_for_damage(damage.into());
    }
}

#[test]
fn an_editor_that_saves_by_renaming_is_followed() {
    // The watcher reports a new file that is renamed at once as created, but an older one as renamed.
    let mut desk = Desk::new(&[("rules.ron", damage_of(50).as_bytes()), ("older.tmp", damage_of(70).as_bytes())]);
    desk.wait_for_damage(50.0);
    desk.save("newer.tmp", &damage_of(60));
    for (temporary, damage) in [("newer.tmp", 60.0), ("older.tmp", 70.0)] {
        fs::rename(desk.folder.path().join(temporary), desk.folder.path().join("rules.ron")).unwrap();
        desk.wait_for_damage(damage);
    }
}

#[test]
fn a_games_own_file_follows_a_save_by_renaming_even_if_it_was_missing() {
    let mut desk = Desk::new(&[("rules.ron", damage_of(50).as_bytes()), ("first.tmp", b"one"), ("second.tmp", b"two")]);
    let level: Handle<SourceFile> = desk.world().resource::<AssetServer>().load("level.txt");
    desk.wait_for(|game| game.world().resource::<AssetServer>().load_state(&level).is_failed().then_some(()));
    for (temporary, text) in [("first.tmp", "one"), ("second.tmp", "two")] {
        fs::rename(desk.folder.path().join(temporary), desk.folder.path().join("level.txt")).unwrap();
        desk.wait_for(|game| {
            let file = game.world().resource::<Assets<SourceFile>>().get(&level)?;
            (file.source().unwrap().text() == text).then_some(())
        });
    }
}

#[test]
fn an_edit_in_memory_stands_until_it_is_reverted_or_the_file_changes() {
    let mut desk = Desk::new(&[("rules.ron", damage_of(50).as_bytes())]);
    desk.wait_for_damage(50.0);
    desk.rulebook().set_text("rules.ron", damage_of(51)).unwrap();
    assert!(desk.rulebook().set_text("rules.ron", "(").is_err());
    assert_eq!(desk.damage(), Ok(51.0));
    assert_eq!(desk.rulebook().saved_source("rules.ron").unwrap().text(), damage_of(50));
    desk.rulebook().revert("rules.ron");
    assert_eq!(desk.damage(), Ok(50.0));

    desk.rulebook().set_text("rules.ron", damage_of(52)).unwrap();
    desk.save("rules.ron", &damage_of(60));
    desk.wait_for_damage(60.0);
    assert!(!desk.rulebook().is_edited("rules.ron"));
}

/// One text, as different editors would save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace("    ", "\t").trim_end().into(),
        text.replace("5.0", "5").replace("\"wood\"", "\"Wood\"").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "// Dégâts\n(\n    materials: {\"wood\": (hardness: 5.0)},\n    values: {\"damage\": \"7\"},\n)\n";
    let expected = bevy_hitroll::hitroll::RuleSet::parse(bevy_hitroll::hitroll::Source::new("plain", text)).unwrap();
    for bytes in encodings(text) {
        let mut desk = Desk::new(&[("rules.ron", &bytes)]);
        assert_eq!(desk.next_load(), None);
        assert_eq!(desk.rulebook().default_rules().unwrap().definition(), expected.definition());
    }
    for bytes in encodings(&text.replace("\"7\"", "\"sevn\"")) {
        assert_eq!(error_of(&bytes)[0].line, 4);
    }
}

#[test]
fn mistakes_come_with_their_place_and_a_remedy() {
    let cases = [
        ("(\n    ammo: {\"slug\": (sped: 50)},\n)", 2, "did you mean `speed`?"),
        ("(\n    inputs: {\"skill\": Number()},\n    values: {\"damage\": \"skil\"},\n)", 3, "did you mean `skill`?"),
        ("(values: {\n    \"damage\": 1,\n    \"damage\": 2,\n})", 3, "damage"),
        ("(\n    parameters: {\"edge\": NaN},\n)", 2, "NaN"),
        ("(\n    curves: {\"fall\": [(9, 1), (2, 0)]},\n)", 2, "order"),
        ("(\n    values: {\"damage\": \"loop\", \"loop\": \"damage\"},\n)", 2, "damage -> loop -> damage"),
        ("(\n    extends: \"rules.ron\",\n)", 2, "cycle"),
        ("(\n    inputs: {\"angry\": flag()},\n)", 2, "Flag"),
        ("(\n    ammo: {\"slug\": (speed: 400, kept: [1, 0,8])},\n)", 2, "decimal"),
        ("(\n    values: {\"damage\": \"max(0,5, 3)\"},\n)", 2, "decimal"),
        ("(\n    doc: “curly”,\n)", 2, "quot"),
    ];
    for (text, line, remedy) in cases {
        let errors = error_of(text.as_bytes());
        assert_eq!((errors[0].file.as_str(), errors[0].line), ("rules.ron", line), "{errors}");
        assert_says(&errors, remedy);
        assert_says(&errors, text.lines().nth(line - 1).unwrap().trim());
    }
}

#[test]
fn files_that_extend_each_other_are_an_error_and_not_a_hang() {
    let mut desk =
        Desk::new(&[("rules.ron", br#"(extends: "other.ron")"#), ("other.ron", br#"(extends: "rules.ron")"#)]);
    assert_says(desk.next_load().unwrap(), "rules.ron -> other.ron -> rules.ron");
    assert_says(error_of(br#"(extends: "../outside.ron")"#), "outside the assets folder");
}

#[test]
fn oversized_files_are_refused_with_the_limit() {
    assert_says(error_of("[".repeat(100_000).as_bytes()), "limit of 48");
    let folder = TempDir::new().unwrap();
    fs::File::create(folder.path().join("rules.ron")).unwrap().set_len(1 << 30).unwrap();
    assert_says(Desk::over(folder).next_load().unwrap(), "limit of 16 MiB");
}
