//! What the designer does in the panel does not reach the game.

use super::*;

/// What a game that knows nothing of the panel has done.
#[derive(Resource, Default, Debug, PartialEq)]
struct Played {
    frames_firing: u32,
    steps: u32,
}

fn playing() -> Designer {
    fn play(mut played: ResMut<Played>, mouse: Res<ButtonInput<MouseButton>>, keys: Res<ButtonInput<KeyCode>>) {
        played.frames_firing += u32::from(mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left));
        played.steps += keys.get_just_pressed().count() as u32;
    }
    let mut designer = Designer::of_file(FILE);
    designer.state_mut().init_resource::<Played>().add_systems(Update, play);
    designer
}

fn played(designer: &Designer) -> &Played {
    designer.state().world().resource()
}

fn focus(designer: &Designer) -> (bool, bool) {
    let focus = designer.state().world().resource::<PanelFocus>();
    (focus.has_pointer(), focus.has_keyboard())
}

fn type_wasd(designer: &mut Designer) {
    for key in [egui::Key::W, egui::Key::A, egui::Key::S, egui::Key::D] {
        designer.key_press(key);
        designer.event(egui::Event::Text(key.name().to_lowercase()));
    }
    designer.run_steps(2);
}

#[test]
fn a_slider_dragged_beyond_the_panel_fires_no_shot() {
    let mut designer = playing();
    // With no hover before it, as a touch or a quick click comes.
    designer.drag_at(designer.control(Role::Slider, "might").rect().center());
    designer.hover_at(IN_THE_GAME);
    designer.run_steps(3);
    assert_eq!(focus(&designer), (true, false));
    designer.drop_at(IN_THE_GAME);
    designer.run_steps(3);
    assert_eq!((played(&designer), focus(&designer)), (&Played::default(), (false, false)));
    assert_eq!(designer.damage(), 100.0);

    designer.drag(&[IN_THE_GAME]);
    assert!(played(&designer).frames_firing > 0);
}

#[test]
fn a_held_trigger_that_strays_over_the_panel_stays_the_games() {
    let mut designer = playing();
    designer.drag_at(IN_THE_GAME);
    designer.hover_at(designer.control(Role::Slider, "might").rect().left_center());
    designer.run_steps(3);
    assert!(designer.state().world().resource::<ButtonInput<MouseButton>>().pressed(MouseButton::Left));
    assert_eq!(designer.damage(), 50.0);
}

#[test]
fn a_captured_pointer_that_lies_over_the_panel_is_the_games() {
    use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

    for (grab_mode, visible, is_captured) in [
        (CursorGrabMode::Locked, true, true),
        (CursorGrabMode::Confined, false, true),
        (CursorGrabMode::Confined, true, false),
    ] {
        let mut designer = playing();
        designer.control(Role::TextInput, "Search").click();
        designer.run_steps(2);
        designer.state_mut().spawn((PrimaryWindow, CursorOptions { grab_mode, visible, ..default() }));
        designer.slide_to_end("might");
        assert_eq!(played(&designer).frames_firing > 0, is_captured);
        assert_eq!(designer.damage(), if is_captured { 50.0 } else { 100.0 });
        if is_captured {
            type_wasd(&mut designer);
            assert_eq!(designer.control(Role::TextInput, "Search").value().unwrap(), "");
            assert_eq!(played(&designer).steps, 4);
        }
    }
}

#[test]
fn wasd_typed_in_a_field_moves_nobody() {
    let mut designer = playing();
    designer.control(Role::TextInput, "Search").click();
    designer.hover_at(IN_THE_GAME);
    designer.run_steps(2);
    type_wasd(&mut designer);
    assert_eq!(designer.control(Role::TextInput, "Search").value().unwrap(), "wasd");
    assert_eq!((played(&designer), focus(&designer)), (&Played::default(), (false, true)));

    designer.key_press(egui::Key::Escape);
    designer.run_steps(2);
    type_wasd(&mut designer);
    assert_eq!(played(&designer).steps, 4);
}

#[test]
fn the_games_own_tab_key_does_not_give_the_panel_the_keyboard() {
    let mut designer = playing();
    designer.hover_at(IN_THE_GAME);
    designer.key_press(egui::Key::Tab);
    type_wasd(&mut designer);
    assert_eq!(played(&designer).steps, 4);
}

#[test]
fn the_toggle_key_opens_and_closes_the_window() {
    let mut designer = playing();
    for is_open in [true, false] {
        designer.key_press(egui::Key::F1);
        designer.step();
        assert_eq!(designer.state().world().resource::<TuningPanel>().open, is_open);
    }
}
