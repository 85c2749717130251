//! Files as editors save them and people type them.

use hitroll::{Diagnostics, RuleSet, Source};

const CLEAN: &str = "(\n    extends: \"hunt\", // café\n    materials: {\"wood\": (hardness: 5.0), \"chêne\": (hardness: 2.0)},\n    \
    values: {\"dégâts\": \"damage\n        * 2\"},\n)\n";

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let windows = marked.replace('\n', "\r\n");
    let retyped = [
        text.replace('\n', "\r\n"),
        text.replace("    ", "\t"),
        text.replace(": ", ":\u{a0}"),
        text.trim_end().to_owned(),
        text.replace("5.0", "5"),
        text.replace("wood", "Wood").replace("chêne", "CHÊNE").replace("damage", "Damage"),
        marked,
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| windows.encode_utf16().flat_map(order).collect());
    retyped.map(String::into_bytes).into_iter().chain(wide).collect()
}

fn load(bytes: &[u8]) -> Result<RuleSet, Diagnostics> {
    RuleSet::parse(Source::from_bytes("test.ron", bytes)?)
}

#[test]
fn every_saved_form_gives_the_same_rules() {
    let clean = load(CLEAN.as_bytes()).unwrap();
    for bytes in saved_forms(CLEAN) {
        let rules = load(&bytes).unwrap();
        assert_eq!(rules.hash(), clean.hash());
        assert_eq!(rules.material("WOOD").unwrap().1.hardness, Some(5.0));
        assert_eq!(rules.sheet().get_named("Dégâts"), Ok(200.0));
    }
}

#[test]
fn every_saved_form_gives_the_same_line_numbers() {
    for bytes in saved_forms(&CLEAN.replace("* 2", "* nothing").replace("hardness: 2", "hardnes: 2")) {
        let lines: Vec<_> = load(&bytes).unwrap_err().iter().map(|error| error.line).collect();
        assert_eq!(lines, [3, 5]);
    }
}

#[test]
fn bytes_that_are_not_text_are_named_as_the_cause() {
    let latin_1 = load(b"(\ndoc: \"caf\xe9\")").unwrap_err();
    assert_eq!(
        (latin_1[0].line, latin_1[0].column, latin_1[0].help.as_deref()),
        (2, 10, Some("save the file as UTF-8"))
    );
    let unmarked: Vec<_> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(load(&unmarked).unwrap_err()[0].message.contains("UTF-8"));
}

#[test]
fn a_lone_carriage_return_cannot_hide_a_line_in_a_comment() {
    let errors = load(b"(extends: \"melvor\", // buffed\rparameters: {\"level_offset\": 9},\n)").unwrap_err();
    assert!(errors[0].message.contains("carriage return"), "{errors:?}");
}

#[test]
fn ron_s_longer_spellings_are_read_too() {
    let text = r##"#![enable(implicit_some)]
        Rules(
            /* a /* nested */ comment ( */
            inputs: {"c": Choice(options: ["a"], default: Some("a")), "n": Number(min: None, max: Some(1_000))},
            values: {"x": r#"if c == "a" then 1 else 0"#, "y": "if c == \"a\" then 2 else 0"},
        )"##;
    let mut sheet = load(text.as_bytes()).unwrap().sheet();
    assert_eq!((sheet.get_named("x"), sheet.get_named("y")), (Ok(1.0), Ok(2.0)));
}
