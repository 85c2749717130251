//! Whether the pointer and the keyboard are the panel's or the game's.

use std::hash::Hash;

use bevy::{
    input::{
        keyboard::Key,
        mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    },
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use bevy_egui::{EguiInput, PrimaryEguiContext, egui};

/// Whether the designer is using the panel, and so not playing.
///
/// The panel takes what it uses out of `ButtonInput`, `AccumulatedMouseMotion` and `AccumulatedMouseScroll`
/// in `PreUpdate`. A game that reads raw input messages, or reacts to hovering, asks here instead.
///
/// While the game has captured the pointer, the panel only shows, and takes nothing.
#[derive(Resource, Debug, Default)]
pub struct PanelFocus {
    pointer: bool,
    keyboard: bool,
    /// A captured pointer still has a position, and on some platforms wanders unseen.
    pub(super) captured: bool,
    /// Left by the panel each time that it is drawn.
    drawn: Option<Drawn>,
    rect: Option<egui::Rect>,
    position: Option<egui::Pos2>,
    /// A bit for each button that is down.
    held: u8,
    /// Whether the latest click or drag began on the panel.
    pressed_here: bool,
}

#[derive(Debug)]
struct Drawn {
    rect: egui::Rect,
    has_popup: bool,
    has_focus: bool,
}

impl PanelFocus {
    /// Whether the pointer is over the panel, or in a drag that began there, wherever it has got to.
    pub fn has_pointer(&self) -> bool {
        self.pointer
    }

    /// Whether one of the panel's fields is taking keys.
    pub fn has_keyboard(&self) -> bool {
        self.keyboard
    }

    /// Where the panel was drawn in the last frame, if it was, so that a HUD can keep clear of it.
    pub fn rect(&self) -> Option<egui::Rect> {
        self.rect
    }

    /// Merely passing over the panel is not enough, since Ctrl+S is also a crouch and a step back.
    pub(super) fn takes_shortcuts(&self) -> bool {
        self.keyboard || (self.pointer && self.pressed_here)
    }

    /// Call it once the panel's widgets have been added to `ui`.
    pub(super) fn note_drawn(&mut self, ui: &egui::Ui, rect: egui::Rect) {
        let has_popup = self.pressed_here && egui::Popup::is_any_open(ui.ctx());
        let focused = ui.memory(egui::Memory::focused).and_then(|id| ui.ctx().read_response(id));
        let mut focused = focused.filter(|widget| {
            has_popup || (widget.layer_id == ui.layer_id() && rect.x_range().contains(widget.rect.center().x))
        });
        // egui gives Tab to its first widget, which would take the keyboard from a game that uses Tab.
        let is_stray = !self.keyboard && !self.pointer && ui.input(|input| input.key_pressed(egui::Key::Tab));
        if let Some(widget) = focused.take_if(|_| is_stray) {
            widget.surrender_focus();
        }
        self.drawn = Some(Drawn { rect, has_popup, has_focus: focused.is_some() });
    }
}

/// A run condition: [`PanelFocus::has_pointer`]. It is false in an app without the panel.
pub fn panel_has_pointer(focus: Option<Res<PanelFocus>>) -> bool {
    focus.is_some_and(|focus| focus.pointer)
}

/// A run condition: [`PanelFocus::has_keyboard`]. It is false in an app without the panel.
pub fn panel_has_keyboard(focus: Option<Res<PanelFocus>>) -> bool {
    focus.is_some_and(|focus| focus.keyboard)
}

/// egui sees this frame's input only after the game has, so a quick click is placed from the raw events.
pub(super) fn follow_pointer(
    mut focus: ResMut<PanelFocus>,
    inputs: Query<&EguiInput, With<PrimaryEguiContext>>,
    cursors: Query<&CursorOptions, With<PrimaryWindow>>,
) {
    focus.captured = cursors.iter().any(is_captured);
    focus.pressed_here &= !focus.captured;
    focus.rect = focus.drawn.as_ref().map(|drawn| drawn.rect);
    let drawn = focus.drawn.take().filter(|_| !focus.captured);
    let covers = |position| drawn.as_ref().is_some_and(|drawn| drawn.has_popup || drawn.rect.contains(position));
    let mut clicked = false;
    for event in inputs.iter().flat_map(|input| &input.events) {
        match *event {
            egui::Event::PointerMoved(position) => focus.position = Some(position),
            egui::Event::PointerGone => focus.position = None,
            egui::Event::WindowFocused(false) => focus.held = 0,
            egui::Event::PointerButton { pos, button, pressed: true, .. } => {
                // Its release may have gone to another window.
                focus.held &= !(1 << button as u8);
                if focus.held == 0 {
                    focus.pressed_here = covers(pos);
                }
                focus.held |= 1 << button as u8;
                clicked |= focus.pressed_here;
            }
            egui::Event::PointerButton { button, .. } => focus.held &= !(1 << button as u8),
            _ => {}
        }
    }
    focus.pointer = clicked || if focus.held == 0 { focus.position.is_some_and(covers) } else { focus.pressed_here };
    focus.keyboard = drawn.is_some_and(|drawn| drawn.has_focus || drawn.has_popup);
}

/// A strategy game confines a pointer that is still there to be used.
fn is_captured(cursor: &CursorOptions) -> bool {
    match cursor.grab_mode {
        CursorGrabMode::None => false,
        CursorGrabMode::Confined => !cursor.visible,
        CursorGrabMode::Locked => true,
    }
}

pub(super) fn hide_input(
    focus: Res<PanelFocus>,
    buttons: Option<ResMut<ButtonInput<MouseButton>>>,
    motion: Option<ResMut<AccumulatedMouseMotion>>,
    scroll: Option<ResMut<AccumulatedMouseScroll>>,
    key_codes: Option<ResMut<ButtonInput<KeyCode>>>,
    keys: Option<ResMut<ButtonInput<Key>>>,
) {
    if focus.pointer {
        let_go(buttons);
        motion.into_iter().for_each(|mut motion| motion.delta = Vec2::ZERO);
        scroll.into_iter().for_each(|mut scroll| scroll.delta = Vec2::ZERO);
    }
    if focus.keyboard {
        let_go(key_codes);
        let_go(keys);
    }
}

/// The game never sees a new press, and sees the release of what it had seen pressed.
fn let_go<T: Clone + Eq + Hash + Send + Sync + 'static>(input: Option<ResMut<ButtonInput<T>>>) {
    if let Some(mut input) = input {
        for button in input.get_just_pressed().cloned().collect::<Vec<_>>() {
            input.reset(button);
        }
        input.release_all();
    }
}
