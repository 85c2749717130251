//! Undo, reset, and a file that changes under a draft.

use hitroll::{
    Path,
    edit::{Change, Draft, Literal},
    path,
};

use crate::{draft, rules};

const FILE: &str = "(extends: \"hunt\", zones: {\"head\": 2.00, \"gut\": 0.5})";

fn zones(draft: &Draft) -> [f64; 3] {
    ["head", "gut", "leg"].map(|zone| draft.rules().definition().zones[zone])
}

#[test]
fn undo_and_redo_go_a_step_at_a_time() {
    let mut draft = draft(FILE);
    draft.set(&path!["zones", "leg"], 0.1).unwrap();
    for head in [2.1, 2.2, 2.3] {
        draft.set(&path!["zones", "head"], head).unwrap();
    }
    draft.join_steps(3);
    draft.undo().unwrap();
    assert_eq!(zones(&draft), [2.0, 0.5, 0.1]);
    draft.undo().unwrap();
    draft.undo().unwrap();
    assert_eq!(draft.source().text(), FILE);
    draft.redo().unwrap();
    draft.redo().unwrap();
    assert_eq!(zones(&draft), [2.3, 0.5, 0.1]);
    draft.undo().unwrap();
    draft.set(&path!["zones", "gut"], 1.0).unwrap();
    assert_eq!(draft.redo_steps(), 0);
}

#[test]
fn going_back_to_the_saved_figure_leaves_no_trace() {
    let mut draft = draft(FILE);
    for (zone, figure) in [("head", 3.0), ("leg", 1.0), ("head", 2.0), ("leg", 0.538)] {
        draft.set(&path!["zones", zone], figure).unwrap();
    }
    assert_eq!((draft.source().text(), draft.changes().count()), (FILE, 0));
    draft.join_steps(4);
    assert_eq!(draft.undo_steps(), 0);
}

#[test]
fn reset_takes_back_one_item_or_all_and_can_be_undone() {
    let mut draft = draft(FILE);
    draft.set(&path!["zones", "head"], 3.0).unwrap();
    draft.set(&path!["ammo", "long", "fuse"], 2.0).unwrap();
    draft.set(&path!["ammo", "long", "kept", 2], 0.1).unwrap();
    draft.reset(&path!["ammo", "long", "kept", 2]).unwrap();
    draft.reset(&path!["ammo", "long", "fuse"]).unwrap();
    let change = Change { path: path!["zones", "head"], saved: Some(2.0.into()), edited: Some(3.0.into()) };
    assert_eq!(draft.changes().collect::<Vec<_>>(), [change]);
    draft.reset(&Path::default()).unwrap();
    assert_eq!(draft.source().text(), FILE);
    draft.undo().unwrap();
    assert_eq!(zones(&draft)[0], 3.0);
}

#[test]
fn a_field_of_an_added_struct_can_be_edited() {
    let mut draft = draft("(extends: \"hunt\")");
    let ricochet = path!["materials", "metal", "ricochet"];
    draft.set(&ricochet, Literal::fields([("angle", 15.0.into()), ("speed_kept", 0.6.into())])).unwrap();
    draft.set(&ricochet.join("angle"), 20.0).unwrap();
    let text = "(extends: \"hunt\", materials: {\"metal\": (ricochet: (angle: 20, speed_kept: 0.6))})";
    assert_eq!(draft.source().text(), text);
}

#[test]
fn edits_carry_over_to_a_newer_file_which_wins_a_conflict() {
    let mut draft = draft(FILE);
    draft.set(&path!["zones", "head"], 3.0).unwrap();
    draft.set(&path!["zones", "gut"], 0.6).unwrap();
    let left = draft.rebase(rules(&format!("// newer\n{}", FILE.replace("0.5", "0.9")))).unwrap();
    assert_eq!(left, [path!["zones", "gut"]]);
    assert_eq!(draft.source().text(), "// newer\n(extends: \"hunt\", zones: {\"head\": 3, \"gut\": 0.9})");
    draft.undo().unwrap();
    assert_eq!(zones(&draft), [3.0, 0.6, 0.538]);
}

#[test]
fn an_edit_that_a_newer_file_has_no_place_for_is_reported_and_the_rest_are_kept() {
    let mut draft = draft("(parameters: {\"a\": 1, \"b\": 1}, ammo: {\"old\": ()})");
    draft.set(&path!["parameters", "a", "value"], 9.0).unwrap();
    draft.set(&path!["parameters", "b", "value"], 9.0).unwrap();
    draft.set(&path!["ammo", "old", "range"], 9.0).unwrap();
    let left = draft.rebase(rules("(parameters: {\"a\": (value: 1, max: 5), \"b\": 1})")).unwrap();
    assert_eq!(left, [path!["ammo", "old", "range"], path!["parameters", "a", "value"]]);
    assert_eq!(draft.source().text(), "(parameters: {\"a\": (value: 1, max: 5), \"b\": 9})");
}

#[test]
fn a_retuned_parameter_gives_the_rules_that_its_text_does() {
    let mut draft =
        draft(r#"(extends: "fallout_tactics", parameters: {"max_chance": 90}, values: {"shown": "cover_penalty"})"#);
    let steps = [
        ("max_chance", 40.25),
        ("range_penalty", 1e-7),
        ("max_chance", 7.0),
        ("cover_penalty", -3.0),
        ("max_chance", 90.0),
    ];
    for (name, value) in steps {
        let (path, before) = (path!["parameters", name, "value"], draft.rules().hash());
        draft.set(&path, value).unwrap();
        let (retuned, linked) = (draft.rules(), rules(draft.source().text()));
        assert_eq!(retuned.definition(), linked.definition());
        assert!(retuned.hash() == linked.hash() && retuned.hash() != before);
        assert!(retuned.inputs().eq(linked.inputs()));
        assert_eq!(retuned.sheet().explain(), linked.sheet().explain());
        assert_eq!(retuned.origin(&path), Some(("rules.ron", 1)));
    }
    let refusal = draft.set(&path!["parameters", "max_chance", "value"], 101.0).unwrap_err();
    assert!(refusal[0].message.contains("from 0 to 100"), "{refusal}");
}
