//! Input past a limit is refused with the limit stated; large input below it works.

use hitroll::{Error, RuleSet, limits};

use crate::{errors, rules};

#[track_caller]
fn assert_refused(text: &str, limit: usize) {
    let errors = errors(text);
    assert!(errors.iter().any(|error| error.message.contains(&format!("limit of {limit}"))), "{}", errors[0].message);
    assert!(errors.to_string().len() < 100_000);
}

fn value(formula: &str) -> String {
    format!(r#"(inputs: {{"n": Number(default: 1)}}, values: {{"x": "{formula}"}})"#)
}

#[test]
fn deep_nesting() {
    assert_refused(&"[".repeat(100_000), limits::NESTING);
    assert_refused(&format!("(doc: {}1{})", "Some(".repeat(100_000), ")".repeat(100_000)), limits::NESTING);
    for opener in ["(", "-", "not ", "abs(", "2^", "if true then "] {
        assert_refused(&value(&opener.repeat(10_000)), limits::NESTING);
    }
    assert_refused(&value(&"(".repeat(100_000)), limits::NESTING);
    let deepest = format!("{}n{}", "1 + (".repeat(limits::NESTING - 1), ")".repeat(limits::NESTING - 1));
    assert_eq!(rules(&value(&deepest)).sheet().get_named("x"), Ok(limits::NESTING as f64));
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs files")]
fn a_huge_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 30).unwrap();
    assert!(RuleSet::load(file.path()).unwrap_err()[0].message.contains("limit of 16 MiB"));
    assert_refused(&format!("[{}]", "1, ".repeat(limits::FILE_ITEMS)), limits::FILE_ITEMS);
}

#[test]
fn long_formulas_and_long_chains_do_not_recurse() {
    assert_eq!(rules(&value(&["n"; 10_000].join(" + "))).sheet().get_named("x"), Ok(10_000.0));
    let ladder =
        format!("{}0", (0..1000).rev().map(|step| format!("if n == {step} then {step} else ")).collect::<String>());
    assert_eq!(rules(&value(&ladder)).sheet().get_named("x"), Ok(1.0));

    let chain: String = (0..3000).map(|link| format!(r#""v{link}": "v{} + 1", "#, link + 1)).collect();
    let mut sheet = rules(&format!(r#"(inputs: {{"v3000": Number}}, values: {{{chain}}})"#)).sheet();
    assert_eq!(sheet.get_named("v0"), Ok(3000.0));
    sheet.set_named("v3000", 5).unwrap();
    assert_eq!((sheet.get_named("v2000"), sheet.get_named("v0")), (Ok(1005.0), Ok(3005.0)));
}

#[test]
fn too_much_of_one_thing() {
    let many =
        |entry: &str, count: usize| (0..count).map(|index| format!(r#""e{index}": {entry}, "#)).collect::<String>();
    assert_refused(&format!("(rolls: {{{}}})", many("Dice(sides: 6)", 65)), limits::ROLLS);
    assert_refused(&format!("(injuries: {{{}}})", many("(when: true)", 65)), limits::INJURIES);
    let long = format!("\"{}\"", ["abs(n)"; 9_000].join("+"));
    assert_refused(&format!(r#"(inputs: {{"n": Number}}, values: {{{}}})"#, many(&long, 5)), limits::PROGRAM);
    assert_eq!(errors(&format!("(values: {{{}}})", many("\"nothing\"", 500))).len(), limits::ERRORS);

    let endless = RuleSet::link(hitroll::Source::new("0.ron", r#"(extends: "a/0.ron")"#), |path| {
        Ok(hitroll::Source::new(path, r#"(extends: "a/0.ron")"#))
    });
    assert!(endless.unwrap_err()[0].message.contains("limit of 32"));
}

#[test]
fn odds_too_large_to_work_out() {
    for roll in ["Range(min: 1, max: 1e9)", "Dice(count: 1000, sides: 1000)"] {
        let mut sheet = rules(&format!(r#"(rolls: {{"r": {roll}}}, values: {{"damage": "r"}})"#)).sheet();
        assert!(matches!(sheet.odds(), Err(Error::TooLarge { .. })), "{roll}");
    }
    let both = r#"(rolls: {"a": Dice(sides: 100000), "b": Dice(sides: 100000)}, values: {"damage": "a * b"})"#;
    assert!(matches!(rules(both).sheet().odds(), Err(Error::TooLarge { .. })));
}
