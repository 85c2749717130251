//! The `hitroll` command, run as a user runs it.

mod answers;
mod check;
mod manual;
mod outputs;
mod refusals;

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to work in, but for the example rule files.
struct Desk(TempDir);

struct Outcome {
    passed: bool,
    stdout: String,
    stderr: String,
}

fn repository() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", ".."].iter().collect()
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        for file in ["d20.ron", "graze.ron"] {
            fs::copy(repository().join("assets/rules").join(file), desk.path(file)).unwrap();
        }
        desk
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The arguments are apart by spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hitroll"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(matches!(output.status.code(), Some(0..=2)), "`{arguments}` crashed: {stderr}");
        Outcome { passed: output.status.success(), stdout, stderr }
    }

    #[track_caller]
    fn text(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert!(outcome.passed, "`{arguments}` failed: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Asserts that it fails, and says `cause`.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let outcome = self.run(arguments);
        assert!(!outcome.passed && outcome.stderr.contains(cause), "`{arguments}` said: {}", outcome.stderr);
    }
}

#[track_caller]
fn assert_near(actual: &Value, expected: f64, tolerance: f64) {
    assert!(actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= tolerance), "{actual} is not {expected}");
}

const PLANK: &str = r#"(
    rules: "hunt",
    solids: [(name: "plank", material: "wood", shape: Box(size: (2, 2, 0.02)), at: (0, 0, -6))],
    shots: [(ammo: "long", damage: 100, from: (0, 0, 0), toward: (0, 0, -1))],
)"#;
