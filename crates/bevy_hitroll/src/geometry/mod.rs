//! Keeps the ballistics crate's space in step with the entities that bullets can meet.

mod body;
mod components;
mod entities;
mod hierarchy;
mod mirror;
mod motion;
mod place;
mod register;
mod stale;

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::ScheduleLabel},
    prelude::*,
};

pub use components::{Body, HitLayers, Hitbox, Hitboxes, Immobile, IntoShape, Solid, Surface, Teleported};
pub(crate) use {
    body::fit_bodies,
    components::ImpliedLayers,
    hierarchy::{Poses, pose_of, transform_of},
    mirror::Mirror,
    place::{LACKS_SURFACE, NO_SURFACE},
    stale::{Stale, Watched},
};

use crate::{Ballistics, Rulebook, attack::Places};

/// The schedule in which solids and hitboxes are brought up to date.
///
/// It runs inside [`HitrollSystems::Prepare`](crate::HitrollSystems::Prepare): before each tick of flight,
/// and before attacks when their rules ask about cover or crowds, or while time is paused.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SyncGeometry;

/// The steps of [`SyncGeometry`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GeometrySystems {
    /// For systems that make [`Solid`]s and [`Hitbox`]es out of other components, such as colliders.
    Collect,
    /// The plugin reads the components.
    Mirror,
}

/// Whether any live rule set asks about cover or crowds.
#[derive(Resource, Default)]
pub(crate) struct Queried(pub bool);

/// Notes what the rules want of the geometry, when they or the materials in use have changed.
fn follow_rules(
    rulebook: Res<Rulebook>,
    mut ballistics: ResMut<Ballistics>,
    mut queried: ResMut<Queried>,
    mut generation: Local<u64>,
) {
    let reloaded = rulebook.has_changed_since(&mut generation);
    if reloaded {
        queried.0 = rulebook.iter().filter_map(|entry| entry.rules()).any(|rules| Places::of(rules).need_geometry());
    }
    if std::mem::take(&mut ballistics.mirror.new_solids) || reloaded {
        ballistics.learn(&rulebook);
    }
}

pub(crate) fn plugin(app: &mut App) {
    // Motion comes first, since it can make an entity that was refused worth another try.
    let mirror = (motion::follow, register::register, follow_rules).chain().in_set(GeometrySystems::Mirror);
    app.init_resource::<Stale>()
        .init_resource::<Queried>()
        .configure_sets(SyncGeometry, (GeometrySystems::Collect, GeometrySystems::Mirror).chain())
        .add_systems(SyncGeometry, mirror)
        .add_observer(stale::mark::<Insert<ChildOf>>)
        .add_observer(stale::mark::<Add<(Transform, Disabled)>>)
        .add_observer(stale::mark::<Remove<(ChildOf, Transform, Disabled)>>);
}
