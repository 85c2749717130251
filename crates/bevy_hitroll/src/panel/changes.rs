//! What saving would write.

use bevy_egui::egui::{self, Label, RichText, Ui};
use hitroll::{Diagnostics, Path, RuleSet, edit::Literal};

use super::{rows::Editor, session::Session, theme};

#[derive(Default)]
pub(super) struct ChangesPage {
    /// The rules whose examples were last run, and those that failed.
    examples: Option<(RuleSet, Option<Diagnostics>)>,
}

impl ChangesPage {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let rules = session.draft.rules();
        self.examples.take_if(|(checked, _)| !checked.is(rules));
        if let (_, Some(failed)) = self.examples.get_or_insert_with(|| (rules.clone(), rules.check_examples().err())) {
            theme::callout(ui, theme::EDITED, |ui| {
                ui.colored_label(theme::EDITED, "The file's examples do not hold, so `hitroll check` will fail.");
                for example in failed.iter().take(4) {
                    ui.label(theme::note(format!("Line {}: {}", example.line, example.message)));
                }
            });
        }
        list(ui, session);
    }
}

fn list(ui: &mut Ui, session: &mut Session) {
    let changes: Vec<_> = session.draft.changes().collect();
    if changes.is_empty() {
        ui.weak("Nothing differs from the saved rules.");
        return;
    }
    let reset_all = |ui: &mut Ui| {
        if ui.button("Reset all").on_hover_text("Go back to the saved rules. This can be undone.").clicked() {
            session.go(|draft| draft.reset(&Path::default()));
        }
    };
    theme::sides(ui, reset_all, |ui| drop(ui.weak("Saving writes these, and nothing else.")));
    egui::ScrollArea::vertical().id_salt("changes").auto_shrink(false).show(ui, |ui| {
        for change in changes {
            theme::callout(ui, theme::MUTED, |ui| {
                let reset = |ui: &mut Ui| _ = ui.small_button("Reset").clicked().then(|| session.reset(&change.path));
                theme::sides(ui, reset, |ui| drop(ui.add(Label::new(change.path.to_string()).truncate())));
                ui.horizontal_wrapped(|ui| {
                    ui.label(written(change.saved.as_ref()).color(theme::SAVED));
                    ui.label(theme::note("➡"));
                    ui.label(written(change.edited.as_ref()).color(theme::EDITED));
                });
                session.refusal(&change.path).map(|refusal| ui.colored_label(theme::BAD, refusal));
            });
        }
    });
}

fn written(literal: Option<&Literal>) -> RichText {
    let text = literal.map_or_else(|| "not given".to_owned(), Literal::to_string);
    RichText::new(text.split_whitespace().collect::<Vec<_>>().join(" ")).monospace()
}
