//! The buttons and tabs at the top of the panel.

use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};
use hitroll::edit::Draft;

use super::{controls::pick, session::Home, theme};
use crate::{Rulebook, RulesEntry};

/// What the panel is drawn in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Host {
    Window,
    Game,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Tune,
    Scenario,
    Log,
    Changes,
}

/// Carried out once the panel is drawn, and so after any field that the click took the focus from.
pub(super) enum Command {
    Pick(String),
    Undo,
    Redo,
    Save,
    SaveAs(String),
    Reload,
    Close,
}

pub(super) fn shortcut(ui: &Ui) -> Option<Command> {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::COMMAND, Key::S) {
        // What is half typed is then entered, and saved with the rest.
        ui.memory_mut(egui::Memory::stop_text_input);
        Some(Command::Save)
    } else if ui.ctx().text_edit_focused() {
        None
    } else if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        Some(Command::Redo)
    } else {
        pressed(Modifiers::COMMAND, Key::Z).then_some(Command::Undo)
    }
}

/// There is no `draft` while the rules cannot be edited.
pub(super) fn buttons(
    ui: &mut Ui,
    rulebook: &Rulebook,
    name: &str,
    draft: Option<&Draft>,
    home: &Home,
    host: Host,
    command: &mut Option<Command>,
) {
    let mut picked = None;
    let buttons = |ui: &mut Ui| {
        let mut add = |button: Button, enabled: bool, hint: &str, clicked: Command| {
            if ui.add_enabled(enabled, button).on_hover_text(hint).clicked() {
                *command = Some(clicked);
            }
        };
        if host == Host::Window {
            add(Button::new("🗙").frame_when_inactive(false), true, "Close. Your edits stay in play.", Command::Close);
        }
        let is_edited = draft.is_some_and(|draft| draft.changed_paths().next().is_some());
        let save = if matches!(home, Home::Nowhere) { "Save as…" } else { "Save" };
        let save = if is_edited {
            Button::new(RichText::new(save).color(theme::WELL)).fill(theme::EDITED)
        } else {
            Button::new(save)
        };
        add(save, is_edited, "Write the edited values to the file (Ctrl+S)", Command::Save);
        add(Button::new("Redo"), draft.is_some_and(|draft| draft.redo_steps() > 0), "Ctrl+Y", Command::Redo);
        add(Button::new("Undo"), draft.is_some_and(|draft| draft.undo_steps() > 0), "Ctrl+Z", Command::Undo);
    };
    theme::sides(ui, buttons, |ui| {
        picked = pick(ui, "Rules", ui.available_width() - 8.0, name, rulebook.iter().map(RulesEntry::name));
    });
    *command = picked.map(Command::Pick).or(command.take());
}

pub(super) fn tabs(ui: &mut Ui, shown: &mut Tab, changes: usize) {
    let changes = if changes == 0 { "Changes".to_owned() } else { format!("Changes ({changes})") };
    ui.spacing_mut().item_spacing.x = 0.0;
    for (tab, title) in [(Tab::Tune, "Tune"), (Tab::Scenario, "Scenario"), (Tab::Log, "Log"), (Tab::Changes, &*changes)]
    {
        let title = RichText::new(title).color(if tab == *shown { egui::Color32::WHITE } else { theme::MUTED });
        let response = ui.add(Button::new(title).frame_when_inactive(false));
        if tab == *shown {
            let rect = response.rect;
            ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() + 4.0, (2.0, theme::SAVED));
        }
        if response.clicked() {
            *shown = tab;
        }
    }
}

#[cfg(feature = "gizmos")]
pub(super) fn gizmo_menu(ui: &mut Ui, shared: &mut bevy::prelude::ResMut<crate::CombatGizmos>) {
    use bevy::prelude::DetectChangesMut;
    use egui::containers::menu::{MenuButton, MenuConfig};
    let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).style(theme::apply);
    MenuButton::new("Gizmos").config(config).ui(ui, |ui| {
        let mut gizmos = shared.clone();
        ui.checkbox(&mut gizmos.hitboxes, "Hitboxes");
        ui.checkbox(&mut gizmos.solids, "Solids");
        ui.checkbox(&mut gizmos.paths, "Bullet paths");
        ui.checkbox(&mut gizmos.impacts, "Entries and exits");
        shared.set_if_neq(gizmos);
    });
}

/// The name being typed for a new file, if one is.
#[derive(Default)]
pub(super) struct SaveAs(Option<String>);

impl SaveAs {
    pub fn open(&mut self, rules: &str) {
        let stem = rules.rsplit(['/', '\\']).next().unwrap_or(rules).trim_end_matches(".ron");
        self.0.get_or_insert_with(|| format!("rules/my_{stem}.ron"));
    }

    pub fn show(&mut self, ui: &mut Ui, command: &mut Option<Command>) {
        let Some(typed) = &mut self.0 else { return };
        let (mut cancelled, mut clicked, mut entered) = (false, false, false);
        let is_named = !typed.trim().is_empty();
        let buttons = |ui: &mut Ui| {
            cancelled = ui.button("Cancel").clicked();
            clicked = ui.add_enabled(is_named, Button::new("Create")).clicked();
        };
        theme::sides(ui, buttons, |ui| {
            let label = ui.label("New file").on_hover_text("Its path from the assets folder");
            let field = ui.add(egui::TextEdit::singleline(typed).desired_width(f32::INFINITY)).labelled_by(label.id);
            entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        if is_named && (clicked || entered) {
            // A name with no extension would be taken for a preset's.
            *command = Some(Command::SaveAs(format!("{}.ron", typed.trim().trim_end_matches(".ron"))));
        }
        self.0.take_if(|_| cancelled);
    }
}
