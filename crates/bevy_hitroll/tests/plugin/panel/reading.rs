//! The plot and the log.

use super::*;

impl Designer {
    /// Points at the right-hand end of the plot, once it has been worked out.
    fn point_at_end_of_plot(&mut self, last_in_legend: &str) {
        self.wait_until(|designer| designer.query_by_label(last_in_legend).is_some());
        self.hover_at(self.get_by_label(last_in_legend).rect().right_bottom() + egui::vec2(6.0, 30.0));
    }
}

#[test]
fn the_plot_shows_the_saved_rules_beside_the_edited_ones() {
    let mut designer = Designer::of_file(FILE);
    designer.enter(Role::SpinButton, "might", "80");
    designer.point_at_end_of_plot("edited");
    // The designer's own input is found by itself, and ends at 10.
    designer.wait_for("edited 90");
    assert!(designer.says("saved 60") && designer.says("at 10"));
}

#[test]
fn a_rolled_value_is_plotted_against_a_choice_under_the_scenario() {
    let mut designer = Designer::of_file(
        r#"(
            inputs: {"size": Choice(options: ["small", "large"]), "bonus": Number()},
            tables: {"sides": {"small": 4, "large": 12}},
            rolls: {"die": Dice(sides: "sides[size]")},
            values: {"damage": "die + bonus"},
        )"#,
    );
    designer.pick("Input", "size");
    designer.click("Scenario");
    designer.enter(Role::SpinButton, "bonus", "3");
    designer.point_at_end_of_plot("saved");
    designer.wait_for("saved 9.5");
    assert!(designer.says("at large") && designer.says("Given bonus = 3"));
    assert_eq!(designer.rules().sheet().odds().unwrap().mean_damage(), 2.5);
}

#[test]
fn an_attack_opens_into_its_terms_and_rolls() {
    let mut designer = Designer::of_preset("fallout_tactics");
    let game = designer.state_mut();
    let scout = game.spawn((Name::new("scout"), Combatant::default()));
    let raider = game.spawn((Name::new("raider"), ArmorClass(15.0)));
    game.attack(Attack::new(scout, raider).with("aim", "head")).unwrap();
    game.entity(raider).despawn();
    game.attack(Attack::new(scout, raider)).unwrap_err();

    designer.click("Log");
    assert!(designer.says("Attack by scout: refused"));
    designer.get_by_label_contains("scout ➡ raider: ").click();
    designer.run_steps(2);
    for shown in ["skill", "+50", "aimed_shot", "-20", "armor", "-15", "hit (15%)", "Resume (0 new)"] {
        assert!(designer.says(shown), "{shown}");
    }
}

#[test]
fn a_bullet_opens_into_what_it_met() {
    let mut designer = Designer::of_preset("hunt");
    let game = designer.state_mut();
    game.wall("wood", 4.0, 0.02);
    game.wall("wood", 6.0, 0.05);
    let dummy = game.ball(0.1, at(0.0, 0.0, -10.0));
    game.entity(dummy).insert(Name::new("dummy"));
    game.shoot("long", Vec3::ZERO, Vec3::NEG_Z);
    game.settle();

    designer.click("Log");
    designer.get_by_label_contains("long ➡ dummy (chest): 90 damage").click();
    designer.run_steps(2);
    for shown in ["6.0 m", "Passes through 5 cm of wood", "dummy: chest", "penetration", "×0.9", "end of its range"] {
        assert!(designer.says(shown), "{shown}");
    }
}

#[test]
fn a_bomb_that_hurts_nobody_still_shows_its_blast() {
    let mut designer = Designer::of_file(r#"(extends: "hunt", ammo: {"sticky_bomb": (fuse: 0.5)})"#);
    let game = designer.state_mut();
    game.wall("wood", 2.0, 0.5);
    game.shoot("sticky_bomb", Vec3::ZERO, Vec3::NEG_Z);
    game.run_for(0.6);

    designer.click("Log");
    designer.get_by_label_contains("sticky_bomb: hit wood").click();
    designer.run_steps(2);
    assert!(designer.says("Sticks in") && designer.says("Explodes, with a radius of 6 m"));
}
