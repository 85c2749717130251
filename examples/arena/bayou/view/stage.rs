//! Spawns models as scenery of the match.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::paint::Paint;
use crate::{bayou::SCOPED, model::Model};

#[derive(SystemParam)]
pub struct Stage<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

impl Stage<'_, '_> {
    pub fn show(&mut self, model: Model, material: &Handle<Paint>) -> EntityCommands<'_> {
        let mut entity = self.commands.spawn((Transform::default(), Visibility::default(), SCOPED));
        if !model.is_empty() {
            entity.insert((Mesh3d(self.meshes.add(model)), MeshMaterial3d(material.clone())));
        }
        entity
    }
}

pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
    Color::srgb_u8(red, green, blue)
}
