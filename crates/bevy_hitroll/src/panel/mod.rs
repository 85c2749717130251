//! The tuning panel: live edits, plots and a combat log, generated from the loaded rules.

mod alerts;
mod changes;
mod controls;
mod fields;
mod focus;
mod log;
mod plot;
mod rows;
mod session;
mod theme;
mod toolbar;
mod tune;
mod view;

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{input::InputSystems, prelude::*, render::RenderApp};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

pub use self::{
    focus::{PanelFocus, panel_has_keyboard, panel_has_pointer},
    view::PanelUi,
};
use crate::{CombatLog, Rulebook};

/// Adds a window in which a designer tunes the live rules, plots them, reads the combat log and saves.
///
/// It adds `EguiPlugin` and a [`CombatLog`] unless the game has its own. With a log, every attack
/// keeps its explanation, so leave the panel out of builds that need the plugin's full speed.
#[derive(Clone, Debug)]
pub struct TuningPanelPlugin {
    open: bool,
    toggle_key: Option<KeyCode>,
    folder: Option<PathBuf>,
}

impl Default for TuningPanelPlugin {
    fn default() -> Self {
        Self { open: false, toggle_key: Some(KeyCode::F1), folder: None }
    }
}

impl TuningPanelPlugin {
    /// Starts with the window open.
    #[must_use]
    pub fn open(self) -> Self {
        Self { open: true, ..self }
    }

    /// The key that opens and closes the window, instead of F1.
    #[must_use]
    pub fn toggled_by(self, toggle_key: Option<KeyCode>) -> Self {
        Self { toggle_key, ..self }
    }

    /// The folder on disk that asset paths start from, where that is not `AssetPlugin`'s.
    #[must_use]
    pub fn saving_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

impl Plugin for TuningPanelPlugin {
    fn build(&self, app: &mut App) {
        let input = (focus::follow_pointer, toggle, focus::hide_input).chain();
        app.insert_resource(TuningPanel { open: self.open, toggle_key: self.toggle_key, selected: None })
            .insert_resource(Workspace { folder: self.folder.clone(), ..default() })
            .init_resource::<PanelFocus>()
            .init_resource::<CombatLog>()
            .init_resource::<log::Cast>()
            .add_systems(PreUpdate, input.after(InputSystems).after(EguiPreUpdateSet::BeginPass))
            .add_systems(PreUpdate, follow_rules.after(crate::rules::follow_files).before(crate::scene::load_scenes))
            .add_systems(Last, log::remember_names.run_if(resource_exists_and_changed::<CombatLog>))
            .add_systems(Last, warn_of_unsaved_edits.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>))
            .add_systems(EguiPrimaryContextPass, window.run_if(|panel: Res<TuningPanel>| panel.open));
    }

    fn finish(&self, app: &mut App) {
        // Left until now so that the game can add its own at any point. Bevy does not finish a plugin added this late.
        if !app.is_plugin_added::<EguiPlugin>() && app.get_sub_app(RenderApp).is_some() {
            app.add_plugins(EguiPlugin::default());
            EguiPlugin::default().finish(app);
        }
        #[cfg(not(target_family = "wasm"))]
        if self.folder.is_none() {
            let assets = app.get_added_plugins::<AssetPlugin>().first().map(|assets| assets.file_path.clone());
            let root = bevy::asset::io::file::FileAssetReader::get_base_path();
            app.world_mut().resource_mut::<Workspace>().folder = Some(root.join(assets.unwrap_or_default()));
        }
    }
}

/// Opens and closes the panel's window, and says which rules it shows.
#[derive(Resource, Debug)]
pub struct TuningPanel {
    /// Whether the window is showing. Edits stay in play while it is closed.
    pub open: bool,
    /// The key that flips [`open`](Self::open).
    pub toggle_key: Option<KeyCode>,
    selected: Option<String>,
}

impl TuningPanel {
    /// Shows the rule set of this name in the [`Rulebook`], until the default rules next change.
    pub fn select(&mut self, rules: impl Into<String>) {
        self.selected = Some(rules.into());
    }
}

/// All that the panel remembers.
#[derive(Resource, Default)]
struct Workspace {
    folder: Option<PathBuf>,
    /// One for each rule set that has been looked at.
    sessions: BTreeMap<String, (session::Session, view::Pages)>,
    tab: toolbar::Tab,
    log: log::LogPage,
    /// What the designer picked, and the name of the default rules at that moment.
    picked: Option<(String, Option<String>)>,
}

fn toggle(
    mut panel: ResMut<TuningPanel>,
    focus: Res<PanelFocus>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    inputs: Query<&EguiInput>,
) {
    // A toggle key that is also a letter must not close the panel in mid-word.
    let is_typed = || inputs.iter().flat_map(|input| &input.events).any(|event| matches!(event, egui::Event::Text(_)));
    if panel.toggle_key.zip(keys).is_some_and(|(key, keys)| keys.just_pressed(key))
        && !(focus.has_keyboard() && is_typed())
    {
        panel.open = !panel.open;
    }
}

/// Leaves unsaved edits in the log, so that closing the game by mistake does not lose them.
fn warn_of_unsaved_edits(workspace: Res<Workspace>) {
    for (name, (session, _)) in &workspace.sessions {
        for change in session.draft.changes() {
            let edited = change.edited.map_or_else(|| "its default".to_owned(), |edited| edited.to_string());
            warn!("not saved to `{name}`: {} was set to {edited}", change.path);
        }
    }
}

/// Keeps unsaved edits in play when files reload, whether or not the panel is showing.
fn follow_rules(mut workspace: ResMut<Workspace>, mut rulebook: ResMut<Rulebook>, mut seen: Local<u64>) {
    if rulebook.has_changed_since(&mut seen) {
        workspace.sessions.values_mut().for_each(|(session, _)| session.follow(&mut rulebook));
    }
}

fn window(mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>, mut panel: PanelUi) {
    const MARGIN: f32 = 10.0;
    let context = context.get_mut();
    let screen = context.content_rect();
    egui::Window::new("hitroll tuning panel")
        .title_bar(false)
        .movable(!panel.focus.captured)
        .resizable(!panel.focus.captured)
        .frame(theme::window_frame())
        .order(egui::Order::Foreground)
        .default_pos(screen.right_top() + egui::vec2(-view::WIDTH - MARGIN, MARGIN))
        .default_size([view::WIDTH, (screen.height() - 2.0 * MARGIN).min(900.0)])
        .min_size(view::LEAST_SIZE)
        .show(context, |ui| panel.show_in(ui, toolbar::Host::Window));
}
