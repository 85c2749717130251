//! The panel as a whole: its bands from top to bottom, and what its buttons set off.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Id, Ui, UiBuilder};
use hitroll::edit::Draft;

use super::{
    PanelFocus, TuningPanel, Workspace, alerts,
    changes::ChangesPage,
    log::Cast,
    plot::PlotPane,
    session::{Home, Session},
    theme,
    toolbar::{self, Command, Host, SaveAs, Tab},
    tune::TunePage,
};
use crate::{CombatLog, Rulebook, RulesEntry};

pub(super) const WIDTH: f32 = 440.0;
pub(super) const LEAST_SIZE: egui::Vec2 = egui::vec2(380.0, 420.0);

/// What the panel shows of one rule set.
#[derive(Default)]
pub(super) struct Pages {
    tune: TunePage,
    plot: PlotPane,
    changes: ChangesPage,
    save_as: SaveAs,
}

/// Draws the tuning panel inside a game's own `Ui`. It needs [`TuningPanelPlugin`](crate::TuningPanelPlugin).
///
/// It has the [`Rulebook`] and the [`CombatLog`] mutably, so the same system cannot also ask for them.
#[derive(SystemParam)]
pub struct PanelUi<'w> {
    panel: ResMut<'w, TuningPanel>,
    workspace: ResMut<'w, Workspace>,
    pub(super) focus: ResMut<'w, PanelFocus>,
    rulebook: ResMut<'w, Rulebook>,
    log: Option<ResMut<'w, CombatLog>>,
    cast: Res<'w, Cast>,
    server: Option<Res<'w, AssetServer>>,
    #[cfg(feature = "gizmos")]
    gizmos: Option<ResMut<'w, crate::CombatGizmos>>,
}

impl PanelUi<'_> {
    /// Fills what is left of `ui`, which should be at least 380 by 420 points.
    pub fn show(&mut self, ui: &mut Ui) {
        self.show_in(ui, Host::Game);
    }

    pub(super) fn show_in(&mut self, ui: &mut Ui, host: Host) {
        // A scroll area offers endless room.
        let size = ui.available_size().min(ui.ctx().content_rect().size()).max(LEAST_SIZE);
        let (_, rect) = ui.allocate_space(size);
        let layout = egui::Layout::top_down(egui::Align::Min);
        let mut ui = ui.new_child(UiBuilder::new().id(Id::new("hitroll panel")).max_rect(rect).layout(layout));
        ui.shrink_clip_rect(rect);
        theme::apply(ui.style_mut());
        ui.painter().rect_filled(rect, 8, theme::BACKGROUND);
        if self.focus.captured {
            ui.disable();
        }

        let name = self.shown_rules();
        let mut command = self.focus.takes_shortcuts().then(|| toolbar::shortcut(&ui)).flatten();
        self.bands(&mut ui, &name, host, &mut command);
        self.carry_out(&name, command);
        if let Some((session, _)) = self.workspace.sessions.get_mut(&name) {
            if !session.is_installed() {
                session.install(&mut self.rulebook);
            }
            if !ui.input(|input| input.pointer.any_down()) {
                session.end_drag();
            }
        }
        // A window is resized from just outside its edge.
        let edge = if host == Host::Window { ui.style().interaction.resize_grab_radius_corner } else { 0.0 };
        self.focus.note_drawn(&ui, ui.clip_rect().expand(edge));
    }

    /// The name of the rules to show, which get a session once they have loaded.
    fn shown_rules(&mut self) -> String {
        let default = self.rulebook.default_entry().map(|entry| entry.name().to_owned());
        if let Some(selected) = self.panel.bypass_change_detection().selected.take() {
            self.workspace.picked = Some((selected, default.clone()));
        }
        self.workspace.picked.take_if(|(_, default_then)| *default_then != default);
        let picked = self.workspace.picked.as_ref().and_then(|(name, _)| self.rulebook.entry(name));
        let entry = picked.or(self.rulebook.default_entry()).or_else(|| self.rulebook.iter().next());
        let name = entry.map_or("", RulesEntry::name);
        if !self.workspace.sessions.contains_key(name)
            && let Some(Ok(session)) = entry.and_then(|entry| Some(Session::new(entry, entry.rules()?)))
        {
            self.workspace.sessions.insert(name.to_owned(), (session, Pages::default()));
        }
        name.to_owned()
    }

    fn bands(&mut self, ui: &mut Ui, name: &str, host: Host, command: &mut Option<Command>) {
        let Workspace { sessions, folder, tab, log, .. } = &mut *self.workspace;
        let mut shown = sessions.get_mut(name);
        let is_broken = self.rulebook.entry(name).is_some_and(|entry| entry.error().is_some());
        let home = shown.as_ref().map_or(Home::Nowhere, |(session, _)| session.home(&self.rulebook, folder.as_deref()));

        egui::Panel::top(ui.id().with("top")).frame(theme::band()).show(ui, |ui| {
            let draft = shown.as_ref().map(|(session, _)| &session.draft);
            toolbar::buttons(ui, &self.rulebook, name, draft.filter(|_| !is_broken), &home, host, command);
            if let Some((_, pages)) = &mut shown {
                pages.save_as.show(ui, command);
            }
            let changes = shown.as_ref().map_or(0, |(session, _)| session.draft.changed_paths().count());
            let has_plot = *tab != Tab::Log;
            let extras = |ui: &mut Ui| {
                #[cfg(feature = "gizmos")]
                self.gizmos.iter_mut().for_each(|gizmos| toolbar::gizmo_menu(ui, gizmos));
                if let Some((_, pages)) = shown.as_mut().filter(|_| has_plot) {
                    pages.plot.toggle(ui);
                }
            };
            theme::sides(ui, extras, |ui| toolbar::tabs(ui, tab, changes));
        });
        // Only the top band moves the window, so a drag that just misses a slider does nothing.
        ui.interact(ui.available_rect_before_wrap(), ui.id().with("body"), egui::Sense::DRAG);
        egui::Panel::bottom(ui.id().with("status")).frame(theme::band()).show(ui, |ui| {
            alerts::status(ui, shown.as_ref().map(|(session, _)| session), &home, &self.rulebook, command);
        });
        if let Some((session, pages)) = shown.as_mut().filter(|_| *tab != Tab::Log) {
            pages.plot.show(ui, session);
        }
        theme::band().show(ui, |ui| {
            alerts::load_errors(ui, &self.rulebook, name);
            // An edit would put the last good text back in use, and hide the error.
            if is_broken && matches!(tab, Tab::Tune | Tab::Changes) {
                ui.disable();
            }
            match (*tab, shown) {
                (Tab::Log, _) => log.show(ui, self.log.as_mut(), &self.cast),
                (Tab::Tune, Some((session, pages))) => pages.tune.show(ui, session),
                (Tab::Scenario, Some((session, pages))) => pages.plot.scenario(ui, session.draft.rules()),
                (Tab::Changes, Some((session, pages))) => pages.changes.show(ui, session),
                (_, None) if is_broken => {}
                (_, None) => {
                    drop(ui.weak(if name.is_empty() { "The game has loaded no rules." } else { "Loading…" }))
                }
            }
        });
    }

    fn carry_out(&mut self, name: &str, command: Option<Command>) {
        let Workspace { sessions, folder, .. } = &mut *self.workspace;
        let entry = self.rulebook.entry(name);
        let reload_assets = || {
            let files = entry
                .into_iter()
                .flat_map(RulesEntry::files)
                .filter(|file| bevy::asset::AssetPath::try_parse(file).is_ok());
            files.zip(self.server.iter().cycle()).for_each(|(file, server)| server.reload(file.clone()));
        };
        let session = sessions.get_mut(name).filter(|_| entry.is_some_and(|entry| entry.error().is_none()));
        match (command, session) {
            (Some(Command::Pick(rules)), _) => self.panel.select(rules),
            (Some(Command::Close), _) => self.panel.open = false,
            (Some(Command::Undo), Some((session, _))) => session.go(Draft::undo),
            (Some(Command::Redo), Some((session, _))) => session.go(Draft::redo),
            (Some(Command::Reload), None) => reload_assets(),
            (Some(Command::Reload), Some((session, _))) => match session.home(&self.rulebook, folder.as_deref()) {
                Home::File(file) => session.reload(&file),
                _ => reload_assets(),
            },
            (Some(Command::Save), Some((session, pages))) => match session.home(&self.rulebook, folder.as_deref()) {
                Home::Nowhere => pages.save_as.open(name),
                _ if session.draft.changed_paths().next().is_none() => {}
                Home::File(file) => drop(session.save(&file)),
                // With no watcher, the asset server would go on holding the old text.
                Home::Asset(file) => drop(session.save(&file).then(reload_assets)),
            },
            (Some(Command::SaveAs(file)), Some((session, pages))) => {
                if session.save_as(folder.as_deref().unwrap_or("".as_ref()), &file) {
                    pages.save_as = default();
                }
            }
            (None, _) | (Some(_), None) => {}
        }
    }
}
