//! Builds a match's scene: its sky, its camera, its scenery and its figures.

use bevy::{ecs::system::SystemParam, light::CascadeShadowConfigBuilder, prelude::*};
use bevy_egui::egui::Color32;

use super::{
    overhead::Overhead,
    puppet::{Puppet, Strike},
    studio::Studio,
};
use crate::{camera::Quality, mode::Mode, model::Model, theme};

/// The sun or the moon, the light that fills the shade, and what shows behind the scenery.
pub struct Sky {
    pub from: Vec3,
    pub color: Color32,
    pub lux: f32,
    pub shade: Color32,
    pub shade_brightness: f32,
    pub backdrop: Color32,
}

/// How an actor appears.
pub struct Costume {
    pub model: Model,
    /// Of the model.
    pub scale: f32,
    /// Metres from the feet to the top of the head, once it is scaled.
    pub height: f32,
    pub strike: Strike,
    /// The way that it looks before it has moved or struck.
    pub facing: Vec3,
}

#[derive(SystemParam)]
pub struct Set<'w, 's> {
    pub studio: Studio<'w>,
    pub commands: Commands<'w, 's>,
    mode: Res<'w, State<Mode>>,
    quality: Res<'w, Quality>,
}

impl Set<'_, '_> {
    pub fn open(&mut self, sky: &Sky, view: Overhead, scenery: Model) {
        let (color, brightness) = (theme::color(sky.shade), sky.shade_brightness);
        self.commands.insert_resource(GlobalAmbientLight { color, brightness, ..default() });
        self.commands.insert_resource(ClearColor(theme::color(sky.backdrop)));
        self.commands.insert_resource(view);
        let light = DirectionalLight {
            color: theme::color(sky.color),
            illuminance: sky.lux,
            shadow_maps_enabled: self.quality.shadows(),
            ..default()
        };
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: 3,
            first_cascade_far_bound: 26.0,
            maximum_distance: 90.0,
            ..default()
        };
        self.spawn((light, cascades.build(), Transform::from_translation(sky.from).looking_at(Vec3::ZERO, Vec3::Y)));
        let scenery = self.studio.matt(scenery);
        self.spawn(scenery);
    }

    /// Spawns something that goes when the match does.
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.commands.spawn((DespawnOnExit(**self.mode), bundle));
    }

    /// Gives `actor` a puppet, or changes the look of the one that it has.
    pub fn dress(&mut self, actor: Entity, puppet: Option<Mut<Puppet>>, costume: Costume) {
        let Costume { model, scale, height, strike, facing } = costume;
        let body = match puppet {
            Some(mut puppet) => {
                (puppet.height, puppet.strike) = (height, strike);
                puppet.body
            }
            None => {
                let pose = Transform::from_scale(Vec3::splat(scale)).looking_to(facing, Vec3::Y);
                let body = self.commands.spawn((pose, Visibility::default())).id();
                let puppet = Puppet::new(body, facing, height, strike);
                self.commands.entity(actor).insert(puppet).insert_if_new(Visibility::default()).add_child(body);
                body
            }
        };
        self.commands.entity(body).insert(self.studio.matt(model));
    }
}
