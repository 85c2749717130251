//! A camera that looks down on the field, and what the pointer is over.

use bevy::{
    ecs::system::SystemParam,
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use bevy_egui::egui;
use bevy_hitroll::prelude::PanelFocus;

use crate::{
    camera::{ArenaCamera, to_screen},
    input::UiFocus,
    room,
};

/// A long lens, so that the far tiles are nearly as large as the near ones.
const FIELD_OF_VIEW: f32 = 0.5;

#[derive(Resource)]
pub struct Overhead {
    /// Metres that must fit across the window, and up it.
    frame: Vec2,
    focus: Vec3,
    pitch: f32,
    yaw: f32,
    zoom: f32,
}

impl Overhead {
    pub fn new(frame: Vec2, focus: Vec3, pitch_degrees: f32) -> Self {
        Self { frame, focus, pitch: pitch_degrees.to_radians(), yaw: 0.0, zoom: 1.0 }
    }
}

pub(super) fn steer(
    mut overhead: ResMut<Overhead>,
    camera: Single<(&mut Transform, &mut Projection), With<ArenaCamera>>,
    window: Single<&Window>,
    keys: Res<ButtonInput<KeyCode>>,
    scroll: Res<AccumulatedMouseScroll>,
    (focus, panel): (Res<UiFocus>, Res<PanelFocus>),
    time: Res<Time<Real>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    let Projection::Perspective(lens) = &mut *projection else { return };
    let axis = |less, more| (f32::from(keys.pressed(more)) - f32::from(keys.pressed(less))) * time.delta_secs();
    overhead.yaw += 1.6 * axis(KeyCode::KeyQ, KeyCode::KeyE);
    if !focus.pointer {
        let notches = scroll.delta.y / if scroll.unit == MouseScrollUnit::Line { 1.0 } else { 50.0 };
        overhead.zoom = (overhead.zoom * 0.9f32.powf(notches)).clamp(0.35, 1.4);
    }
    let heading = Quat::from_rotation_y(overhead.yaw);
    let pan = heading * Vec3::new(axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, axis(KeyCode::KeyW, KeyCode::KeyS));
    let bound = Vec3::splat(overhead.frame.x / 2.0);
    overhead.focus = (overhead.focus + pan * overhead.frame.y * overhead.zoom).clamp(-bound, bound);

    lens.fov = FIELD_OF_VIEW;
    // The lens is new with each match, and learns its aspect ratio only a frame later.
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(window.width(), window.height().max(1.0)));
    let room = room::beside(&panel, screen);
    let height = overhead.frame.y.max(overhead.frame.x * room.height() / room.width().max(1.0)) * overhead.zoom;
    transform.rotation = heading * Quat::from_rotation_x(-overhead.pitch);
    let aside = transform.right() * height * (screen.center().x - room.center().x) / screen.height();
    transform.translation = overhead.focus + aside + transform.back() * height / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
}

/// From the window to the world, and back.
#[derive(SystemParam)]
pub struct Lens<'w, 's> {
    camera: Single<'w, 's, (&'static Camera, &'static Transform), With<ArenaCamera>>,
    window: Single<'w, 's, &'static Window>,
    focus: Res<'w, UiFocus>,
}

impl Lens<'_, '_> {
    /// Where the pointer is, unless a panel has it.
    pub fn pointer(&self) -> Option<egui::Pos2> {
        self.window.cursor_position().filter(|_| !self.focus.pointer).map(|at| egui::pos2(at.x, at.y))
    }

    pub fn ray(&self) -> Option<Ray3d> {
        let at = self.pointer()?;
        self.camera.0.viewport_to_world(&(*self.camera.1).into(), Vec2::new(at.x, at.y)).ok()
    }

    pub fn project(&self, point: Vec3) -> Option<egui::Pos2> {
        to_screen(self.camera.0, &(*self.camera.1).into(), point)
    }

    /// The figure under the pointer. Each is given with its feet and its height.
    pub fn pick<T>(&self, figures: impl IntoIterator<Item = (T, Vec3, f32)>) -> Option<T> {
        let cast = RayCast3d::from_ray(self.ray()?, f32::MAX);
        let met = figures.into_iter().filter_map(|(figure, feet, height)| {
            let bounds = Aabb3d::new(feet + Vec3::Y * height / 2.0, Vec3::new(0.38, height / 2.0, 0.38));
            Some((figure, cast.aabb_intersection_at(&bounds)?))
        });
        met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(figure, _)| figure)
    }
}
