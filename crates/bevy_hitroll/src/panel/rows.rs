//! A scrolling list of fields under headings. Only the rows in view are laid out.

use std::collections::HashMap;

use bevy_egui::egui::{self, Id, Label, RichText, Ui, vec2};
use hitroll::{Path, edit::Literal};

use super::{
    controls,
    fields::{Control, Field, Group},
    theme,
};

/// What the fields of a list change.
pub(super) trait Editor {
    /// Returns whether the edit was accepted.
    fn set(&mut self, path: &Path, literal: Literal) -> bool;
    /// Returns whether the item could go back to how it started.
    fn reset(&mut self, path: &Path) -> bool;
    /// Whether the item, or anything in it, has been changed.
    fn is_edited(&self, path: &Path) -> bool;
    /// Why the last edit of the item was not accepted.
    fn refusal(&self, path: &Path) -> Option<String>;
    /// Forgets the last refusal.
    fn dismiss(&mut self);
    /// Where the item comes from.
    fn origin(&self, path: &Path) -> Option<String>;
}

#[derive(Default)]
pub(super) struct Rows {
    groups: Vec<Group>,
    saved: HashMap<Path, Control>,
    /// The groups that the designer has opened or closed.
    open: HashMap<Id, bool>,
    /// Of each heading and field in turn, when it was last in view.
    heights: Vec<f32>,
}

impl Rows {
    pub fn list(&mut self, groups: Vec<Group>) {
        self.heights.resize(groups.iter().map(|group| 1 + group.fields.len()).sum(), theme::ROW_HEIGHT + 4.0);
        self.groups = groups;
    }

    /// Sets what the fields are shown beside, and go back to.
    pub fn compare_with(&mut self, saved: Vec<Group>) {
        let fields = saved.into_iter().flat_map(|group| group.fields).filter(|field| !field.is_borrowed);
        self.saved = fields.map(|field| (field.path, field.control)).collect();
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, id: Id, editor: &mut impl Editor) {
        egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
            let mut first = 0;
            for (index, group) in self.groups.iter().enumerate() {
                let heights = &mut self.heights[first..=first + group.fields.len()];
                first += heights.len();
                let heading = id.with(&group.title);
                let mut open = self.open.get(&heading).copied().unwrap_or(group.starts_open || index == 0);
                if !group.title.is_empty() {
                    theme::lazy_row(ui, heading, &mut heights[0], |ui| {
                        show_heading(ui, group, &mut open, editor);
                        self.open.insert(heading, open);
                    });
                }
                for (field, height) in group.fields.iter().zip(&mut heights[1..]).filter(|_| open) {
                    theme::lazy_row(ui, id.with(field.id), height, |ui| {
                        show_field(ui, field, self.saved.get(&field.path), editor);
                    });
                }
            }
        });
    }
}

fn show_heading(ui: &mut Ui, group: &Group, open: &mut bool, editor: &impl Editor) {
    let is_edited = !group.path.0.is_empty() && editor.is_edited(&group.path);
    theme::heading_bar(ui, &group.title, open, |ui| {
        ui.horizontal(|ui| {
            ui.colored_label(if is_edited { theme::EDITED } else { egui::Color32::WHITE }, &group.title);
            ui.label(theme::note(&group.doc));
        });
    });
}

fn show_field(ui: &mut Ui, field: &Field, saved: Option<&Control>, editor: &mut impl Editor) {
    const RESET_WIDTH: f32 = 20.0;
    if let Control::NewTerm(new) = &field.control {
        controls::new_term(ui, &field.path, new, editor);
        return;
    }
    let is_edited = editor.is_edited(&field.path);
    let (width, mut new, mut reset) = (ui.available_width(), None, false);
    if is_edited {
        // Sliders fill with this colour.
        ui.visuals_mut().selection.bg_fill = theme::EDITED.gamma_multiply(0.55);
    }
    let label = ui.horizontal(|ui| {
        let label = show_label(ui, field, (width * 0.42).min(240.0), is_edited, editor);
        let size = vec2(ui.available_width() - RESET_WIDTH - ui.spacing().item_spacing.x, theme::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            new = controls::beside_label(ui, field, saved, label);
        });
        if is_edited {
            ui.spacing_mut().button_padding.x = 2.0;
            let button = ui.add(egui::Button::new(RichText::new("↺").color(theme::EDITED)).frame_when_inactive(false));
            let was = saved.map(|saved| format!("Reset to {}", saved.literal()));
            reset = button.on_hover_text(was.unwrap_or_else(|| "Reset".into())).clicked();
        }
        label
    });
    let is_accepted = match controls::below_label(ui, field, saved, label.inner).or(new) {
        Some(new) if new == field.control.literal() => {
            editor.dismiss();
            true
        }
        // A default that is dragged away and back then leaves no override behind.
        Some(new) if is_edited && saved.is_some_and(|saved| saved.literal() == new) => editor.reset(&field.path),
        Some(new) => editor.set(&field.path, new),
        None => reset && editor.reset(&field.path),
    };
    if is_accepted {
        controls::forget_typing(ui);
    }
    if let Some(refusal) = editor.refusal(&field.path) {
        controls::refusal(ui, &refusal);
    } else {
        controls::leftover_typing(ui);
    }
}

fn show_label(ui: &mut Ui, field: &Field, width: f32, is_edited: bool, editor: &impl Editor) -> Id {
    let size = vec2(width, theme::ROW_HEIGHT);
    let label = ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add_space(6.0);
        let text = RichText::new(&field.label).color(if is_edited { theme::EDITED } else { theme::TEXT });
        ui.add(Label::new(text).truncate().show_tooltip_when_elided(false))
    });
    let label = label.inner.on_hover_ui(|ui| {
        ui.strong(&field.label);
        (!field.doc.is_empty()).then(|| ui.label(&*field.doc));
        editor.origin(&field.path).map(|origin| ui.weak(origin));
    });
    label.id
}
