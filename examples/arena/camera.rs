//! The one camera. It carries egui, so it outlives the modes, which each set it up as they like.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use bevy_egui::{PrimaryEguiContext, egui};

use crate::{mode::BetweenModes, theme};

#[derive(Component)]
pub struct ArenaCamera;

/// How much is asked of the GPU.
#[derive(Resource, Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Quality {
    Low,
    High,
}

impl Quality {
    pub fn shadows(self) -> bool {
        self == Self::High
    }
}

pub fn plugin(chosen: Option<Quality>) -> impl Plugin {
    move |app: &mut App| {
        let spawn = move |mut commands: Commands, adapter: Res<RenderAdapterInfo>| {
            // Bevy does not export the type of `device_type`.
            let software = format!("{:?}", adapter.device_type) == "Cpu";
            let quality = chosen.unwrap_or(if software { Quality::Low } else { Quality::High });
            let msaa = if quality == Quality::High { Msaa::Sample4 } else { Msaa::Off };
            commands.insert_resource(quality);
            commands.spawn((ArenaCamera, Camera3d::default(), msaa, PrimaryEguiContext));
        };
        app.add_systems(PreStartup, spawn).add_systems(BetweenModes, reset);
    }
}

fn reset(mut commands: Commands, cameras: Query<Entity, With<ArenaCamera>>) {
    commands.insert_resource(ClearColor(theme::color(theme::INK)));
    commands.insert_resource(GlobalAmbientLight::default());
    for camera in &cameras {
        let mut camera = commands.entity(camera);
        camera.despawn_children().remove::<DistanceFog>().insert((Transform::default(), Projection::default()));
    }
}

/// Where a point of the world is in egui, if it is in front of the camera.
pub fn to_screen(camera: &Camera, eye: &GlobalTransform, point: Vec3) -> Option<egui::Pos2> {
    camera.world_to_viewport(eye, point).ok().map(|at| egui::pos2(at.x, at.y))
}
