//! Each kind of field changes the rules in play.

use super::*;

#[test]
fn one_drag_is_one_step_of_undo() {
    let mut designer = Designer::of_file(FILE);
    designer.enter(Role::SpinButton, "bonus", "2.5");
    // Out, back to where it began, and out again.
    let middle = designer.control(Role::Slider, "might").rect().center();
    designer.drag(&[middle, middle - egui::vec2(30.0, 0.0), middle, middle + egui::vec2(30.0, 0.0), IN_THE_GAME]);
    assert_eq!(designer.damage(), 102.5);
    designer.click("Undo");
    assert_eq!(designer.damage(), 52.5);
    designer.key_press_modifiers(Modifiers::COMMAND, egui::Key::Z);
    designer.run_steps(2);
    assert_eq!(designer.damage(), 50.0);
    assert!(!designer.state().world().resource::<Rulebook>().is_edited("rules.ron"));
    designer.click("Redo");
    assert_eq!(designer.damage(), 52.5);
}

#[test]
fn one_field_or_all_can_be_reset() {
    let mut designer = Designer::of_file(FILE);
    designer.enter(Role::SpinButton, "might", "70");
    designer.enter(Role::SpinButton, "bonus", "3");
    designer.click("↺");
    assert_eq!(designer.damage(), 53.0);
    designer.click("Changes (1)");
    assert!(designer.says("parameters / bonus / value"));
    designer.click("Reset all");
    assert_eq!(designer.damage(), 50.0);
}

#[test]
fn a_bad_figure_is_refused_with_its_reason() {
    let mut designer = Designer::of_file(FILE);
    designer.enter(Role::SpinButton, "might", "120");
    assert!(designer.says("must be a number from 0 to 100"));
    designer.enter(Role::SpinButton, "bonus", "0,8");
    assert!(designer.says("`0,8` is not a number"));
    assert_eq!(designer.damage(), 50.0);
}

#[test]
fn a_formula_with_a_mistake_stays_in_its_box_until_it_is_mended() {
    let mut designer = Designer::of_file(FILE);
    designer.click("Formulas");
    designer.enter(Role::MultilineTextInput, "base", "mihgt * 2");
    assert!(designer.says("did you mean `might`?"));
    assert_eq!(designer.control(Role::MultilineTextInput, "base").value().unwrap(), "mihgt * 2");
    assert_eq!(designer.damage(), 50.0);
    designer.enter(Role::MultilineTextInput, "base", "might * 2");
    assert!(!designer.says("did you mean"));
    assert_eq!(designer.damage(), 100.0);

    designer.enter(Role::MultilineTextInput, "base", "1 +");
    designer.click("Undo");
    designer.click("Redo");
    assert!(designer.says("Not in play"));
    designer.type_in(Role::MultilineTextInput, "base", "1");
    designer.key_press(egui::Key::Escape);
    designer.run_steps(2);
    assert_eq!(designer.control(Role::MultilineTextInput, "base").value().unwrap(), "might * 2");
}

#[test]
fn a_term_can_be_added() {
    let mut designer = Designer::of_file(FILE);
    designer.click("Formulas");
    designer.enter(Role::TextInput, "New term", "flanked");
    designer.enter(Role::MultilineTextInput, "flanked", "15");
    assert_eq!(designer.damage(), 65.0);
    designer.click("Save");
    assert_eq!(designer.read("rules.ron"), FILE.replace("rage\"}", "rage\", \"flanked\": 15}"));
}

#[test]
fn the_points_of_a_curve_are_dragged_added_and_removed() {
    let mut designer = Designer::of_file(r#"(curves: {"fade": [(0, 1), (50, 0.5), (100, 0)]})"#);
    let points = |designer: &Designer| designer.rules().definition().curves["fade"].points.clone();
    let place = |designer: &Designer, label| designer.get_by_label(label).rect().center();
    let (first, second) = (place(&designer, "Point 1"), place(&designer, "Point 2"));
    designer.drag(&[second, second - egui::vec2(0.0, 12.0), egui::pos2(second.x + 2.0, first.y)]);
    assert_eq!(points(&designer), [(0.0, 1.0), (50.0, 1.0), (100.0, 0.0)]);

    // It stops short of its neighbour.
    let second = place(&designer, "Point 2");
    designer.drag(&[second, second + egui::vec2(40.0, 0.0), egui::pos2(IN_THE_GAME.x, second.y)]);
    assert!((55.0..100.0).contains(&points(&designer)[1].0));
    designer.click("Undo");

    designer.click("Add");
    let (x, y) = points(&designer)[2];
    assert!((60.0..90.0).contains(&x) && (y - (100.0 - x) / 50.0).abs() < 0.01, "it is on the line");
    designer.get_by_label("Point 1").click_secondary();
    designer.run_steps(2);
    assert_eq!(points(&designer)[0], (50.0, 1.0));
}

#[test]
fn ammo_materials_zones_and_weapons_are_tuned() {
    let mut designer = Designer::of_preset("hunt");
    designer.enter(Role::SpinButton, "speed", "500");
    designer.click("+");
    designer.click("Materials");
    designer.enter(Role::SpinButton, "hardness", "7");
    designer.control(Role::CheckBox, "ricochet").click();
    designer.run_steps(2);
    designer.enter(Role::SpinButton, "angle", "30");
    designer.click("Zones");
    designer.enter(Role::SpinButton, "leg", "0.25");
    designer.click("Weapons");
    designer.enter(Role::SpinButton, "damage", "90");
    designer.pick("ammo", "long");
    designer.control(Role::CheckBox, "magazine").click();
    designer.run_steps(2);

    let rules = designer.rules().definition();
    let (compact, wood, winfield) = (&rules.ammo["compact"], &rules.materials["wood"], &rules.weapons["winfield"]);
    assert_eq!((compact.speed, &compact.kept[..], rules.zones["leg"]), (Some(500.0), &[1.0, 0.4, 0.4][..], 0.25));
    assert_eq!((wood.hardness, wood.ricochet.unwrap().angle), (Some(7.0), 30.0));
    assert_eq!(
        (&winfield.stats["damage"], winfield.ammo.as_deref(), winfield.magazine),
        (&90.into(), Some("long"), None)
    );
}

#[test]
fn a_search_finds_a_cell_of_a_table() {
    let mut designer = Designer::of_preset("fallout_tactics");
    designer.type_in(Role::TextInput, "Search", "aim_mod head");
    designer.enter(Role::SpinButton, "head", "-45");
    let mut sheet = designer.rules().sheet();
    sheet.set_named("aim", "head").unwrap();
    assert_eq!(sheet.get_named("hit_chance").unwrap(), 50.0 - 45.0);
}

#[test]
fn looking_at_every_page_of_every_preset_edits_nothing() {
    const PAGES: &str =
        "Parameters Tables Curves Ammo Materials Zones Weapons Actors Formulas Rolls Defaults Rewind Scenario Log";
    for name in RuleSet::preset_names() {
        let mut designer = Designer::of_preset(name);
        let before = designer.rules().clone();
        for page in PAGES.split(' ').chain(["Changes"]) {
            if designer.query_by_label(page).is_some() {
                designer.click(page);
            }
        }
        assert!(designer.says("Nothing differs") && designer.rules().is(&before), "{name}");
    }
}

#[test]
fn only_the_rows_in_view_are_laid_out() {
    let parameters: String = (0..1_000).map(|index| format!("\"p{index}\": 1,")).collect();
    let designer = Designer::of_file(&format!("(parameters: {{{parameters}}})"));
    assert!((10..50).contains(&designer.query_all_by_role(Role::Slider).count()));
}

#[test]
fn an_edit_that_breaks_an_example_is_pointed_out() {
    let mut designer = Designer::of_file(&FILE.replace("\r\n)", "examples: [(expect: {\"damage\": 50})])"));
    designer.slide_to_end("might");
    designer.click("Changes (1)");
    assert!(designer.says("Line 8: `damage` comes to 100, but this example expects 50"));
}
