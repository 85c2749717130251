//! The materials, and models made into components with them.

use bevy::{
    ecs::system::SystemParam,
    light::{NotShadowCaster, NotShadowReceiver},
    prelude::*,
};

use crate::model::Model;

#[derive(Resource)]
pub struct Paints {
    matt: Handle<StandardMaterial>,
    glow: Handle<StandardMaterial>,
    wash: Handle<StandardMaterial>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
        // Above white, to stay bright through tone mapping.
        let base_color = Color::linear_rgb(2.0, 2.0, 2.0);
        let glow = StandardMaterial { base_color, unlit: true, fog_enabled: false, ..default() };
        let wash = StandardMaterial {
            base_color: Color::WHITE.with_alpha(0.17),
            alpha_mode: AlphaMode::Blend,
            ..glow.clone()
        };
        Self {
            matt: materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }),
            glow: materials.add(glow),
            wash: materials.add(wash),
        }
    }
}

/// Turns models into components.
#[derive(SystemParam)]
pub struct Studio<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    paints: Res<'w, Paints>,
}

impl Studio<'_> {
    pub fn matt(&mut self, model: Model) -> impl Bundle + use<> {
        (Mesh3d(self.meshes.add(model)), MeshMaterial3d(self.paints.matt.clone()))
    }

    pub fn glowing(&mut self, model: Model) -> impl Bundle + Clone + use<> {
        (Mesh3d(self.meshes.add(model)), MeshMaterial3d(self.paints.glow.clone()), NotShadowCaster)
    }

    /// Unlit and translucent.
    pub fn washed(&mut self, model: Model) -> impl Bundle + use<> {
        (Mesh3d(self.meshes.add(model)), MeshMaterial3d(self.paints.wash.clone()), NotShadowCaster, NotShadowReceiver)
    }
}
