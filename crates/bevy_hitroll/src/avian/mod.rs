//! Avian's colliders as solids and hitboxes, and its bodies as things to push.

mod colliders;
mod convert;
mod push;
mod round;
mod shapes;

use std::time::Duration;

use avian3d::prelude::{Collider, ColliderDisabled, CollisionLayers, LayerMask, Sensor};
use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*, time::common_conditions::on_real_timer};

pub use push::Pushes;

use crate::{
    HitLayers, HitrollSystems, SyncGeometry,
    level::{LevelSystems, mark},
};

impl From<LayerMask> for HitLayers {
    fn from(mask: LayerMask) -> Self {
        Self(mask.0)
    }
}

pub(crate) fn plugin(app: &mut App, flight: InternedScheduleLabel) {
    let notice = colliders::notice_changes.in_set(LevelSystems::Notice).ambiguous_with(LevelSystems::Notice);
    app.register_type::<Pushes>()
        .init_resource::<Pushes>()
        .init_resource::<shapes::Shapes>()
        .add_systems(SyncGeometry, (notice, colliders::offer.in_set(LevelSystems::OfferColliders)))
        .add_systems(flight, push::push_bodies.after(HitrollSystems::Resolve).before(HitrollSystems::Apply))
        .add_systems(Last, shapes::forget_unused.run_if(on_real_timer(Duration::from_secs(1))))
        .add_observer(mark::<Insert<(CollisionLayers, ColliderDisabled, Sensor)>>)
        .add_observer(mark::<Remove<(Collider, ColliderDisabled, Sensor)>>);
}
