//! Keeps from the game the keys and clicks that are meant for a panel.

use bevy::{
    input::InputSystems,
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};
use bevy_egui::{EguiContext, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::mode::{Mode, Play};

/// What the panels had hold of when they were last drawn.
#[derive(Resource, Default, Clone, Copy)]
pub struct UiFocus {
    /// The pointer is over a panel, or is dragging one of its widgets, wherever it has got to.
    pub pointer: bool,
    /// Text is being typed, or a list is open.
    pub keyboard: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<UiFocus>()
        .add_systems(
            PreUpdate,
            (keep_captured_input, notice_quick_click, withhold)
                .chain()
                .after(InputSystems)
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, leave)
        .add_systems(PostUpdate, read_focus.after(EguiPostUpdateSet::EndPass));
}

fn read_focus(mut context: Single<&mut EguiContext>, mut focus: ResMut<UiFocus>) {
    let context = context.get_mut();
    let popup = context.any_popup_open();
    focus.pointer = context.is_pointer_over_egui() || context.egui_is_using_pointer() || popup;
    focus.keyboard = context.text_edit_focused() || popup;
}

/// egui sees a frame's input only after the game has, and a slow frame can hold both a move and a click.
fn notice_quick_click(egui: Single<(&mut EguiContext, &EguiInput)>, mut focus: ResMut<UiFocus>) {
    let (mut context, input) = egui.into_inner();
    for event in &input.events {
        if let egui::Event::PointerButton { pos, pressed: true, .. } = *event {
            let (context, is_panel) = (context.get_mut(), |layer: egui::LayerId| layer != egui::LayerId::background());
            focus.pointer = context.any_popup_open() || context.layer_id_at(pos).is_some_and(is_panel);
        }
    }
}

fn withhold(
    focus: Res<UiFocus>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
) {
    if focus.keyboard {
        keys.reset_all();
    }
    if focus.pointer {
        buttons.reset_all();
    }
}

/// A captured pointer still wanders, unseen, on some platforms. It must not click on a panel.
fn keep_captured_input(cursor: Single<&CursorOptions>, mut input: Single<&mut EguiInput>) {
    use egui::Event::{Key, PointerButton, PointerGone};
    if cursor.grab_mode != CursorGrabMode::None {
        input.events.retain(|event| matches!(event, Key { pressed: false, .. } | PointerButton { pressed: false, .. }));
        input.events.push(PointerGone);
    }
}

fn leave(keys: Res<ButtonInput<KeyCode>>, mut play: MessageWriter<Play>) {
    if keys.just_pressed(KeyCode::Escape) {
        play.write(Play(Mode::Menu));
    }
}
