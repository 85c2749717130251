//! The page of everything that can be edited, by section or by search.

use bevy_egui::egui::{self, Ui};
use hitroll::RuleSet;

use super::{
    fields::{Group, SECTIONS},
    rows::Rows,
    session::Session,
};

#[derive(Default)]
pub(super) struct TunePage {
    /// A position in [`SECTIONS`].
    section: usize,
    search: String,
    rows: Rows,
    /// What `rows` were made from: the section and search, the edited rules and the saved ones.
    built: Option<((usize, String), RuleSet, RuleSet)>,
}

impl TunePage {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let (rules, saved) = (session.draft.rules().clone(), session.draft.saved().clone());
        self.choose(ui, &rules);

        let choice = (self.section, self.search.trim().to_lowercase());
        let built = self.built.as_ref().filter(|(built, ..)| *built == choice);
        if !built.is_some_and(|(.., built)| built.is(&saved)) {
            self.rows.compare_with(groups(&saved, &choice));
        }
        if !built.is_some_and(|(_, built, _)| built.is(&rules)) {
            self.rows.list(groups(&rules, &choice));
        }
        if self.rows.is_empty() {
            ui.weak(if choice.1.is_empty() { "These rules have nothing to tune." } else { "Nothing has that name." });
        }
        self.rows.show(ui, egui::Id::new((session.name(), &choice)), session);
        self.built = Some((choice, rules, saved));
    }

    fn choose(&mut self, ui: &mut Ui, rules: &RuleSet) {
        let present = || SECTIONS.iter().enumerate().filter(|(_, section)| (section.is_in)(rules.definition()));
        if !present().any(|(index, _)| index == self.section) {
            self.section = present().next().map_or(0, |(index, _)| index);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (index, section) in present() {
                if ui.selectable_label(index == self.section && self.search.is_empty(), section.title).clicked() {
                    (self.section, self.search) = (index, String::new());
                }
            }
            // It takes what is left of the last line, unless that is too little to type in.
            if ui.available_size_before_wrap().x < 110.0 {
                ui.end_row();
            }
            let search = egui::TextEdit::singleline(&mut self.search).hint_text("Search every section");
            let width = ui.available_size_before_wrap().x - 4.0;
            let search =
                ui.add(search.id(egui::Id::new("hitroll search")).desired_width(width).margin(egui::vec2(6.0, 2.0)));
            ui.ctx().accesskit_node_builder(search.id, |node| node.set_label("Search"));
        });
        ui.add_space(2.0);
    }
}

fn groups(rules: &RuleSet, (section, search): &(usize, String)) -> Vec<Group> {
    if search.is_empty() {
        return (SECTIONS[*section].groups)(rules);
    }
    let words: Vec<_> = search.split_whitespace().collect();
    let mut found = Vec::new();
    for section in SECTIONS.iter().filter(|section| (section.is_in)(rules.definition())) {
        for mut group in (section.groups)(rules) {
            group.fields.retain(|field| {
                let text = format!("{} {} {}", field.path, field.label, field.doc).to_lowercase();
                words.iter().all(|word| text.contains(word))
            });
            let title = if group.title.is_empty() {
                section.title.to_owned()
            } else {
                format!("{} / {}", section.title, group.title)
            };
            found.extend((!group.fields.is_empty()).then_some(Group { title, starts_open: true, ..group }));
        }
    }
    found
}
