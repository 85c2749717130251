//! `new` and `check`.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

use hitroll::RuleSet;

use crate::{Desk, PLANK};

#[test]
fn a_new_file_passes_with_no_warning_and_is_the_preset() {
    let desk = Desk::new();
    for (preset, flag) in RuleSet::preset_names().flat_map(|preset| [(preset, ""), (preset, "--extend")]) {
        let text = desk.text(&format!("new {preset} {flag}"));
        desk.write("mine.ron", &text);
        assert!(text.starts_with("//") && desk.text("check --strict mine.ron").starts_with("mine.ron: ok"));
        let values = |rules| desk.json(&format!("explain {rules}"));
        assert_eq!(values("mine.ron"), values(preset));
    }
}

#[test]
fn every_file_is_checked_and_any_failure_fails() {
    let desk = Desk::new();
    desk.write("plank.ron", PLANK);
    desk.write("lead.ron", &PLANK.replace("wood", "wod"));
    desk.write("wrong.ron", r#"(extends: "melvor", examples: [(expect: {"hit_chance": 51}, tolerance: 0.5)])"#);
    let outcome = desk.run("check wrong.ron lead.ron missing.ron plank.ron d20.ron");
    let verdicts: Vec<_> = outcome.stdout.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
    assert_eq!((outcome.passed, verdicts), (false, vec!["FAILED", "FAILED", "FAILED", "ok", "ok"]));
    assert!(outcome.stderr.contains("expects 51") && outcome.stderr.contains("did you mean `wood`?"));
}

#[test]
fn a_warning_fails_only_when_strict() {
    let desk = Desk::new();
    desk.write("spare.ron", r#"(extends: "melvor", values: {"spare": 1})"#);
    let outcome = desk.run("check spare.ron");
    assert!(outcome.passed && outcome.stderr.starts_with("warning: nothing uses the value `spare`"));
    desk.refuses("check --strict spare.ron", "did not pass");
}

#[test]
fn watching_follows_saves_of_a_base_file_and_outlives_errors() {
    let desk = Desk::new();
    desk.write("base.ron", "(values: {");
    desk.write("top.ron", r#"(extends: "base.ron")"#);
    let mut watcher =
        desk.command("check --watch top.ron").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (send, lines) = mpsc::channel();
    let stdout = BufReader::new(watcher.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| send.send(line)));
    let says = |words: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok()).any(|line| line.contains(words))
    };

    let mut seen = vec![says("FAILED") && says("watching")];
    // As an editor saves: by renaming.
    desk.write("draft", r#"(extends: "melvor")"#);
    std::fs::rename(desk.path("draft"), desk.path("base.ron")).unwrap();
    seen.push(says("top.ron: ok") && says("watching"));
    desk.write("top.ron", "");
    seen.push(says("FAILED"));
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!(seen, [true; 3]);
}
