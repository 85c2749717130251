//! The part of the window that the tuning panel leaves to the game.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Id, Rect},
};
use bevy_hitroll::prelude::PanelFocus;

/// The least share of the window's width that a HUD is moved into. Any less, and its cards would hide each other.
const LEAST: f32 = 0.55;

#[derive(Clone)]
struct Room(Rect);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, measure);
}

/// Where a HUD's cards go.
pub fn of(context: &egui::Context) -> Rect {
    context.data(|data| data.get_temp(Id::NULL)).map_or_else(|| context.content_rect(), |Room(room)| room)
}

/// The wider side of the panel, wherever it has been dragged, or else the whole of `screen`.
pub fn beside(panel: &PanelFocus, screen: Rect) -> Rect {
    let sides =
        panel.rect().into_iter().flat_map(|panel| [screen.with_max_x(panel.left()), screen.with_min_x(panel.right())]);
    sides.map(|side| side.intersect(screen)).find(|side| side.width() >= LEAST * screen.width()).unwrap_or(screen)
}

fn measure(mut context: Single<&mut EguiContext>, panel: Res<PanelFocus>) {
    let context = context.get_mut();
    let room = Room(beside(&panel, context.content_rect()));
    context.data_mut(|data| data.insert_temp(Id::NULL, room));
}
