//! Load errors, and the line at the bottom that says where things stand.

use bevy_egui::egui::{self, Label, RichText, Ui};

use super::{
    session::{Home, Notice, Session},
    theme,
    toolbar::Command,
};
use crate::Rulebook;

/// The errors of the rules that are `shown` in full, and a line for any others that have some.
pub(super) fn load_errors(ui: &mut Ui, rulebook: &Rulebook, shown: &str) {
    for (entry, errors) in rulebook.iter().filter_map(|entry| Some((entry, entry.error()?))) {
        theme::callout(ui, theme::BAD, |ui| {
            let meanwhile = if entry.rules().is_some() { " The last good rules stay in use." } else { "" };
            let title = format!("{} has {}.{meanwhile}", entry.name(), theme::count(errors.len(), "error"));
            ui.colored_label(theme::BAD, title);
            if entry.name() == shown {
                egui::ScrollArea::both().id_salt("errors").max_height(170.0).auto_shrink([false, true]).show(
                    ui,
                    |ui| {
                        ui.add(Label::new(RichText::new(errors.to_string()).monospace()).extend().selectable(true));
                    },
                );
                if entry.rules().is_some() {
                    ui.label(theme::note("Fix the file to go on tuning. Unsaved edits are kept."));
                }
            }
        });
    }
}

pub(super) fn status(
    ui: &mut Ui,
    session: Option<&Session>,
    home: &Home,
    rulebook: &Rulebook,
    command: &mut Option<Command>,
) {
    const UNWATCHED: &str = "Nothing is watching the files, so changes on disk wait for Reload.";
    let notice = session.and_then(|session| session.notice.as_ref());
    let (color, text, offers_reload) = match (notice, home) {
        (Some(Notice::Outdated(text)), _) => {
            (theme::BAD, &*format!("{text} Reload puts your edits on top of it."), true)
        }
        (Some(Notice::Problem(text)), _) => (theme::BAD, text.as_str(), false),
        (Some(Notice::Done(text)), _) => (theme::GOOD, text.as_str(), false),
        (None, Home::Nowhere) if session.is_some() => {
            (theme::MUTED, "Edits play at once. Saving makes a new file.", false)
        }
        (None, Home::File(_)) => (theme::EDITED, UNWATCHED, true),
        (None, _) if rulebook.is_watching() => {
            (theme::MUTED, "Edits play at once. Watching the files for changes.", false)
        }
        (None, _) => (theme::EDITED, UNWATCHED, true),
    };
    let is_unwatched = matches!(home, Home::File(_)) || (matches!(home, Home::Asset(_)) && !rulebook.is_watching());
    let hint = "Read the files again. With Bevy's `file_watcher` feature, assets reload by themselves.";
    // Not centred on one line, since a long message wraps.
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        if (offers_reload || is_unwatched) && ui.small_button("Reload").on_hover_text(hint).clicked() {
            *command = Some(Command::Reload);
        }
        ui.vertical(|ui| ui.label(RichText::new(text).small().color(color)));
    });
}
