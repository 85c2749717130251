//! The combat log, newest first. Each entry opens into what it did and why.

mod entry;
mod terms;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_egui::egui::{self, Id, Ui};

pub(super) use self::terms::show_value;
use super::theme;
use crate::{CombatLog, LogEntry};

/// The names of the entities in the log, which has often outlived them.
#[derive(Resource, Default)]
pub(super) struct Cast(EntityHashMap<Name>);

impl Cast {
    fn name(&self, entity: Entity) -> String {
        self.0.get(&entity).map_or_else(|| format!("entity {entity}"), Name::to_string)
    }
}

pub(super) fn remember_names(mut cast: ResMut<Cast>, log: Res<CombatLog>, names: Query<&Name>) {
    let mut known = std::mem::take(&mut cast.0);
    for entity in log.iter().flat_map(entry::entities) {
        if !cast.0.contains_key(&entity) {
            cast.0.extend(known.remove(&entity).or_else(|| names.get(entity).ok().cloned()).map(|name| (entity, name)));
        }
    }
}

#[derive(Default)]
pub(super) struct LogPage {
    search: String,
    /// The log and its names as they were when an entry was opened, so that it stays put while it is read.
    held: Option<Held>,
    /// The numbers of the open entries, with their heights.
    open: std::collections::HashMap<u64, f32>,
}

struct Held {
    entries: Vec<LogEntry>,
    total: u64,
    cast: Cast,
}

impl LogPage {
    pub fn show(&mut self, ui: &mut Ui, log: Option<&mut ResMut<CombatLog>>, cast: &Cast) {
        let Some(log) = log else {
            ui.weak("The game has removed its `CombatLog`.");
            return;
        };
        let (mut pause, mut resume) = (false, false);
        let buttons = |ui: &mut Ui| {
            if ui.button("Clear").clicked() {
                log.clear();
                resume = true;
            }
            match &self.held {
                Some(held) => {
                    resume |= ui
                        .selectable_label(true, format!("Resume ({} new)", log.total().saturating_sub(held.total)))
                        .clicked()
                }
                None => pause = ui.button("Pause").clicked(),
            }
        };
        theme::sides(ui, buttons, |ui| {
            ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        });
        if resume {
            (self.held, self.open) = default();
        }

        let (entries, total, names): (Vec<_>, _, _) = match &self.held {
            Some(held) => (held.entries.iter().collect(), held.total, &held.cast),
            None => (log.iter().collect(), log.total(), cast),
        };
        if entries.is_empty() {
            ui.weak("Attacks and shots appear here as they happen.");
        }
        let search = self.search.trim().to_lowercase();
        let newest_first = entries.into_iter().rev().zip((0..total).rev());
        let found =
            newest_first.filter(|(entry, _)| search.is_empty() || entry::summary(entry, names).mentions(&search));
        egui::ScrollArea::vertical().id_salt("log").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (entry, number) in found {
                let mut is_open = self.open.contains_key(&number);
                let mut height = self.open.remove(&number).unwrap_or(theme::ROW_HEIGHT + 6.0);
                theme::lazy_row(ui, Id::new(("log", number)), &mut height, |ui| {
                    entry::show(ui, entry, names, &mut is_open)
                });
                self.open.extend(is_open.then_some((number, height)));
            }
        });
        if self.held.is_none() && (pause || !self.open.is_empty()) {
            self.held =
                Some(Held { entries: log.iter().cloned().collect(), total: log.total(), cast: Cast(cast.0.clone()) });
        }
    }
}
