//! The part of the window that the tuning panel leaves to the game.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext,
    egui::{self, Align, Align2, Id, Rect},
};
use bevy_hitroll::prelude::PanelFocus;

use crate::controls;

/// The least share of the window's width that a HUD is moved into. Any less, and its cards would hide each other.
const LEAST: f32 = 0.55;

/// Points between two cards, one above the other.
const GAP: f32 = 6.0;

#[derive(Clone)]
struct Room(Rect);

/// The cards along the bottom, in the order in which this pass has placed them.
#[derive(Clone, Default)]
struct Placed(u64, Vec<Rect>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, measure);
}

/// Where a HUD's cards go.
pub fn of(context: &egui::Context) -> Rect {
    context.data(|data| data.get_temp(Id::NULL)).map_or_else(|| context.content_rect(), |Room(room)| room)
}

/// An area at an edge or a corner of the room, clear of the controls.
/// One at the bottom that finds its place taken goes above.
pub fn dock(context: &egui::Context, id: Id, anchor: Align2, margin: f32) -> egui::Area {
    let room = of(context);
    let mut offset = -anchor.to_sign() * margin;
    if anchor.y() == Align::Max {
        offset.y -= controls::HEIGHT;
        let size = context.memory(|memory| memory.area_rect(id)).map_or(egui::Vec2::ZERO, |last| last.size());
        let (place, pass) = (anchor.align_size_within_rect(size, room), context.cumulative_pass_nr());
        context.data_mut(|data| {
            let Placed(placed_in, others) = data.get_temp_mut_or_default(Id::NULL);
            if std::mem::replace(placed_in, pass) != pass {
                others.clear();
            }
            while let Some(other) = others.iter().find(|other| other.intersects(place.translate(offset))) {
                offset.y = other.top() - GAP - place.bottom();
            }
            others.push(place.translate(offset));
        });
    }
    egui::Area::new(id).anchor(anchor, offset).constrain_to(room)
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
