//! Saving from the panel, and files that change under it.

use super::*;

#[test]
fn one_slider_moved_and_saved_changes_one_value() {
    let mut designer = Designer::of_file(FILE);
    designer.slide_to_end("might");
    assert_eq!(designer.read("rules.ron"), FILE);
    designer.click("Save");
    assert_eq!(designer.read("rules.ron"), FILE.replace("value: 50", "value: 100"));
    assert!(designer.says("Saved 1 change to rules.ron"));

    // Reading its own save back costs neither the edit nor the undo.
    designer.wait_until(|designer| !designer.state().world().resource::<Rulebook>().is_edited("rules.ron"));
    assert_eq!(designer.damage(), 100.0);
    designer.click("Undo");
    assert_eq!(designer.damage(), 50.0);
}

#[test]
fn the_save_shortcut_takes_what_is_half_typed() {
    let mut designer = Designer::of_file(FILE);
    designer.type_in(Role::SpinButton, "might", "61");
    designer.key_press_modifiers(Modifiers::COMMAND, egui::Key::S);
    designer.run_steps(2);
    assert_eq!(designer.read("rules.ron"), FILE.replace("value: 50", "value: 61"));
}

#[test]
fn a_newer_file_is_not_overwritten_and_reloading_keeps_both_edits() {
    let mut designer = Designer::of_file(FILE);
    assert!(designer.says("Nothing is watching the files"));
    designer.slide_to_end("might");
    let newer = FILE.replace("0.0", "7");
    designer.write("rules.ron", &newer);
    designer.click("Save");
    assert!(designer.says("Not saved: rules.ron has changed on disk"));
    assert_eq!((designer.read("rules.ron"), designer.damage()), (newer.clone(), 100.0));

    designer.click("Reload");
    designer.wait_for("Reloaded, with your edits on top");
    assert_eq!(designer.damage(), 107.0);
    designer.click("Save");
    assert_eq!(designer.read("rules.ron"), newer.replace("value: 50", "value: 100"));
}

#[test]
fn a_broken_file_shows_its_line_and_loses_nothing() {
    let mut designer = Designer::new("rules.ron", &[("rules.ron", FILE)], Watch::Files);
    assert!(!designer.says("Nothing is watching"));
    designer.slide_to_end("might");
    designer.write("rules.ron", &FILE.replace("+ bonus", "+ bonsu"));
    designer.wait_for("did you mean `bonus`?");
    assert!(designer.says("rules.ron:8:") && designer.says("might + bonsu") && designer.says("last good rules stay"));
    assert_eq!(designer.damage(), 100.0);

    designer.write("rules.ron", &FILE.replace("0.0", "1"));
    designer.wait_for("Reloaded");
    assert_eq!(designer.damage(), 101.0);
}

#[test]
fn a_file_that_is_broken_from_the_start_can_be_tuned_once_it_is_mended() {
    let mut designer = Designer::of_file("(valeus: {})");
    assert!(designer.says("did you mean `values`?"));
    designer.write("rules.ron", FILE);
    designer.click("Reload");
    designer.wait_for("might");
    designer.slide_to_end("might");
    assert_eq!(designer.damage(), 100.0);
}

#[test]
fn an_inherited_value_is_saved_as_an_override_and_outlasts_changes_to_the_base() {
    let files = [("base.ron", FILE), ("hard.ron", "(extends: \"base.ron\")")];
    let mut designer = Designer::new("hard.ron", &files, Watch::Nothing);
    designer.enter(Role::SpinButton, "might", "80");
    designer.enter(Role::SpinButton, "bonus", "5");

    // The new limit leaves no room for one of the two edits.
    let base = FILE.replace("max: 100", "max: 60");
    designer.write("base.ron", &base);
    designer.click("Reload");
    designer.wait_for("replaced your edit of parameters / might / value");
    assert_eq!(designer.damage(), 55.0);
    designer.click("Save");
    assert_eq!(designer.read("hard.ron"), "(extends: \"base.ron\", parameters: {\"bonus\": 5})");
    assert_eq!(designer.read("base.ron"), base);
}

#[test]
fn a_bare_preset_is_saved_as_a_file_that_extends_it() {
    let mut designer = Designer::new("fallout_tactics", &[("taken.ron", "mine")], Watch::Nothing);
    designer.enter(Role::SpinButton, "max_chance", "40");
    assert_eq!(designer.rules().sheet().get_named("hit_chance").unwrap(), 40.0);
    designer.click("Save as…");
    designer.enter(Role::TextInput, "New file", "taken");
    assert!(designer.says("already exists"));
    designer.click("Cancel");
    designer.click("Save as…");
    designer.click("Create");
    let saved = "(\n    extends: \"fallout_tactics\",\n    parameters: {\n        \"max_chance\": 40,\n    },\n)\n";
    assert_eq!(designer.read("rules/my_fallout_tactics.ron"), saved);

    designer.enter(Role::SpinButton, "max_chance", "45");
    designer.click("Save");
    assert_eq!(designer.read("rules/my_fallout_tactics.ron"), saved.replace("40", "45"));
}

#[test]
fn each_rule_set_keeps_its_own_edits() {
    let mut designer = Designer::of_file(FILE);
    designer.state_mut().world_mut().resource_mut::<Rulebook>().load("fallout_tactics");
    designer.slide_to_end("might");
    designer.pick("Rules", "fallout_tactics");
    assert!(designer.says("max_chance") && !designer.says("Changes (1)"));
    designer.pick("Rules", "rules.ron");
    assert!(designer.says("Changes (1)"));
}
