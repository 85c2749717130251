//! Tinted tiles, for where a soldier can walk or shoot.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::studio::Studio;
use crate::{
    mode::Mode,
    model::{Model, Shape},
};

/// The middle of each tile's top, with its tint. Set it with `set_if_neq`, since a change builds a mesh.
#[derive(Resource, Default, PartialEq)]
pub struct Marks(pub Vec<(Vec3, Color32)>);

#[derive(Component)]
pub struct Painted;

pub(super) fn paint(
    marks: Res<Marks>,
    painted: Query<Entity, With<Painted>>,
    mode: Res<State<Mode>>,
    mut studio: Studio,
    mut commands: Commands,
) {
    if !marks.is_changed() {
        return;
    }
    painted.iter().for_each(|entity| commands.entity(entity).despawn());
    if !marks.0.is_empty() {
        let mut model = Model::default();
        for &(top, color) in &marks.0 {
            model.add(Shape::Plate, color, top + Vec3::Y * 0.03, [0.9, 1.0, 0.9]);
        }
        commands.spawn((Painted, DespawnOnExit(**mode), studio.washed(model)));
    }
}
