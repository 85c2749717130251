//! Mistakes in a rule file: each is reported once, at its place, with its likely cause.

use crate::{assert_error, errors, rules};

#[test]
fn an_error_shows_the_file_the_place_the_line_and_a_suggestion() {
    let shown = errors("(\n    extends: \"hunt\",\n    ammo: {\"long\": (sped: 900)},\n)").to_string();
    let expected = "\
error: unknown field `sped`
 --> test.ron:3:21
  |
3 |     ammo: {\"long\": (sped: 900)},
  |                     ^^^^
  |
  = help: did you mean `speed`?";
    assert_eq!(shown, expected);
}

#[test]
fn misspellings_get_a_suggestion() {
    assert_error("(damge: 50)", "damge", &["`damage`"]);
    assert_error(r#"(extend: "melvor", values: {"x": "accuracy"})"#, "extend", &["`extends`"]);
    assert_error(r#"(extends: "melvr")"#, "\"melvr", &["`melvor`"]);
    assert_error(r#"(extends: "hunt", values: {"x": "2 * distnce"})"#, "distnce", &["`distance`"]);
    assert_error(r#"(extends: "melvor", values: {"x": "2 * hitpoints"})"#, "hitpoints", &["`attacker.hitpoints`"]);
    assert_error(r#"(values: {"x": "flor(1)"})"#, "flor", &["`floor`"]);
    assert_error(r#"(extends: "hunt", values: {"x": "zone == 'haed'"})"#, "'haed", &["`head`"]);
    assert_error(r#"(extends: "hunt", values: {"x": "zone == head"})"#, "head", &["'head'"]);
    assert_error(r#"(extends: "hunt", terms: {"damge": {"x": 2}})"#, "\"damge", &["`damage`"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosin": (ammo: "lnog")})"#, "\"lnog", &["`long`"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosin": (stats: {"dmage": 1})})"#, "\"dmage", &["`damage`"]);
    assert_error(r#"(extends: "hunt", ammo: {"long": (zones: {"hed": 1})})"#, "\"hed", &["`head`"]);
    assert_error(r#"(extends: "hunt", examples: [(expect: {"damag": 1})])"#, "\"damag", &["`damage`"]);
    assert_error(
        r#"(extends: "fallout_tactics", actors: {"a": (stats: {"smal_guns": 1})})"#,
        "\"smal",
        &["`small_guns`"],
    );
}

#[test]
fn a_misspelt_override_is_not_a_silent_addition() {
    assert_error(r#"(extends: "the_west", parameters: {"side_skill_wieght": 1})"#, "\"side", &["`side_skill_weight`"]);
    assert_error(r#"(extends: "melvor", values: {"hit_chanse": 90})"#, "\"hit_", &["`hit_chance`"]);
    assert_error(r#"(extends: "fallout_tactics", tables: {"aim_modifier": {"hed": 0}})"#, "\"hed", &["`head`"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosn": Remove})"#, "\"mosn", &["`mosin`"]);
    rules(r#"(extends: "melvor", values: {"max_hit2": "max_hit * 2", "dps": 1})"#);
}

#[test]
fn words_of_the_format_in_the_wrong_case_get_a_suggestion() {
    assert_error(r#"(inputs: {"a": flag(doc: "")})"#, "flag", &["`Flag`"]);
    assert_error(r#"(inputs: {"a": Flag(default: True)})"#, "True", &["`true`"]);
    assert_error(r#"(Extends: "hunt")"#, "Extends", &["`extends`"]);
    assert_error(r#"(extends: "hunt", weapons: {"mosin": remove})"#, "remove", &["`Remove`"]);
    assert_error(r#"(extends: "hunt", values: {"speed": remove})"#, "remove", &["`Remove`"]);
}

#[test]
fn what_ron_itself_would_accept_in_silence_is_refused() {
    assert_error("(parameters: {\n\"a\": 1,\n\"A\": 2})", "\"A", &["repeated", "line 2"]);
    assert_error(r#"(doc: "a", doc: "b")"#, "doc: \"b", &["repeated"]);
    assert_error(r#"(parameters: {"a": NaN}, values: {"b": "a"})"#, "NaN", &["finite"]);
    assert_error(r#"(parameters: {"a": 1e999})"#, "1e999", &["finite"]);
    assert_error(r#"(curves: {"a": [(1, 1), (3, 1), (2, 1)]})"#, "(2, 1)", &["out of order"]);
}

#[test]
fn a_cycle_is_named_in_full() {
    assert_error(r#"(values: {"a": "b + 1", "b": "c", "c": "a"})"#, "\"b + 1", &["a -> b -> c -> a"]);
    assert_error(r#"(values: {"a": "r"}, rolls: {"r": Range(min: 1, max: "a")})"#, "Range", &["r -> a -> r"]);
    assert_error(r#"(extends: "melvor", values: {"max_hit": "max_hit * 2"})"#, "\"max_hit *", &["`terms`"]);
}

#[test]
fn a_decimal_comma_is_never_misread() {
    assert_error(r#"(extends: "hunt", ammo: {"long": (kept: [1, 0,8])})"#, ",8", &["decimal comma"]);
    assert_error(r#"(extends: "hunt", ammo: {"long": (kept: [0,8])})"#, "8]", &["from 0 to 1", "point"]);
    assert_error(r#"(extends: "hunt", ammo: {"long": (power: 0,8)})"#, ",8", &["decimal comma"]);
    assert_error(r#"(parameters: {"a": 0,5})"#, ",5", &["decimal comma"]);
    assert_error(r#"(curves: {"a": [(1,0,5)]})"#, "(1,0", &["decimal comma"]);
    assert_error(r#"(values: {"a": "max(0,5, 2)"})"#, ",5", &["decimal comma"]);
    assert_error(r#"(values: {"a": "2 * 0,5"})"#, ",5", &["point"]);
    assert_error(r#"(values: {"a": "floor(0,5)"})"#, "floor", &["point"]);
    assert_error(r#"(parameters: {"a": "0,5"})"#, "\"0,5", &["point"]);
    rules(r#"(curves: {"a": [(0,1), (10,0.5)]}, values: {"d6": 1, "b": "max(0,5) + max(d6,2, 3)"})"#);
}

#[test]
fn text_from_a_word_processor_is_named_as_the_cause() {
    assert_error("(extends: “hunt”)", "“", &["curly"]);
    assert_error("(values: {\"a\": \"1”, \"b\": \"2\"})", "”", &["curly"]);
    assert_error(r#"(extends: "hunt", values: {"a": "zone == ‘head’"})"#, "‘", &["curly"]);
    assert_error("(parameters: {\"a\": −5})", "−", &["U+2212", "`-`"]);
    assert_error(r#"(values: {"a": "2 × 3"})"#, "×", &["`*`"]);
    assert_error("(extends: 'hunt')", "'", &["double quotes"]);
    rules("(doc: \"the “best” rules, the designer’s own\") // “quoted”");
}

#[test]
fn broken_syntax_points_at_its_cause() {
    assert_error("(values: {\"a\": 1)", ")", &["expected `}`", "line 1"]);
    assert_error("(values: {\"a\": 1}", "(", &["never closed"]);
    assert_error("(values: {\"a\": \"1,\n\"b\": 2})", "\"1", &["quote is never closed"]);
    assert_error("(doc: \"a\"\n values: {})", "values", &["comma"]);
    assert_error("(parameters: {\"a\": 15%})", "%", &["number alone"]);
    assert_error("(doc: \"a\", stray words)", "stray", &["`//`"]);
    assert_error("// only a comment", "//", &["empty"]);
    assert_error("(version: 2)", "2", &["version 1"]);
}

#[test]
fn formulas_are_type_checked() {
    let with = |formula: &str| format!(r#"(extends: "hunt", values: {{"x": "{formula}"}})"#);
    assert_error(&with("2 * blast"), "blast", &["a number", "if flag then 1 else 0"]);
    assert_error(&with("if distance then 1 else 0"), "distance", &["true or false"]);
    assert_error(&with("if blast then 1 else false"), "false", &["a number"]);
    assert_error(&with("zone + 1"), "zone", &["table"]);
    assert_error(&with("1 < distance < 3"), "< 3", &["chain"]);
    assert_error(&with("clamp(1, 2)"), "clamp", &["3 arguments"]);
    assert_error(&with("2d6 + 3"), "2d6", &["Dice(count: 2, sides: 6)"]);
    assert_error(&with("ammo.falloff"), "ammo.falloff", &["curve"]);
    assert_error(r#"(misses: {"miss": "1"})"#, "1", &["true or false"]);
    assert_error(r#"(values: {"damage": "true"})"#, "true", &["a number"]);
}

#[test]
fn nothing_is_left_to_stand_at_a_silent_zero() {
    assert_error(r#"(extends: "fallout_tactics", ammo: {"acid": (stats: {"damage": 5})})"#, "\"acid", &["penetration"]);
    assert_error(r#"(extends: "hunt", materials: {"glass": ()})"#, "()", &["hardness"]);
    assert_error(r#"(inputs: {"a": Number(min: 1)})"#, "Number", &["default", "1 or more"]);
    assert_error(r#"(inputs: {"a": Flag}, values: {"a": 1})"#, "\"a\": 1", &["also the name of an input"]);
    let missing_row = r#"(inputs: {"c": Choice(options: ["a", "b"])}, tables: {"t": {"a": 1}}, values: {"x": "t[c]"})"#;
    assert_error(missing_row, "\"t\"", &["no row", "`b`"]);
}

#[test]
fn one_pass_finds_every_kind_of_error_and_no_echo_of_one() {
    let found = errors(
        r#"(
        extends: "hunt",
        damge: 50,
        inputs: {"wet": flag()},
        parameters: {"p": 1, "p": 2, "q": NaN}
        curves: {"c": [(10, 1), (5, 2)]},
        ammo: {"long": (kept: [1, 0,8])},
        values: {"uses_broken": "if wet then q else 0"},
        terms: {"damage": {"x": "distnce", "y": "1 +"}},
    )"#,
    );
    assert_eq!(found.iter().map(|error| error.line).collect::<Vec<_>>(), [3, 4, 5, 5, 6, 6, 7, 9, 9], "{found:?}");
}

#[test]
fn a_failing_example_loads_but_fails_its_check() {
    let rules =
        rules("(extends: \"melvor\", examples: [\n(expect: {\"max_hit\": 23}),\n(expect: {\"max_hit\": 24}),\n])");
    let failures = rules.check_examples().unwrap_err();
    assert_eq!((failures.len(), failures[0].line), (1, 3));
    assert_eq!(failures[0].message, "`max_hit` comes to 23, but this example expects 24");
}
