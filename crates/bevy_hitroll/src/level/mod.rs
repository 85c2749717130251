//! Makes solids and hitboxes out of what a game already has: colliders and meshes.
//!
//! Each pass lists the entities that have changed in a [`Review`]. The sources offer a shape for
//! those that are theirs, and what was offered then replaces what was there.

mod components;
#[cfg(feature = "gltf")]
mod legend;
mod review;
mod role;
mod settle;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

pub use components::{Intangible, Thickness, Zone};
#[cfg(feature = "gltf")]
pub use legend::Legend;
pub(crate) use {
    review::{Offer, Review, mark},
    role::{Labels, Role},
};

use crate::{GeometrySystems, Hitbox, SyncGeometry};

/// The steps of a pass. All but the first run only when something has changed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LevelSystems {
    Notice,
    Label,
    /// Before colliders, since the first offer stands and a mesh is the finer shape.
    OfferMeshes,
    OfferColliders,
    Settle,
}

pub(crate) fn plugin(app: &mut App) {
    use LevelSystems::{Label, Notice, OfferColliders, OfferMeshes, Settle};
    let steps = (Label, OfferMeshes, OfferColliders, Settle).chain().run_if(|review: Res<Review>| !review.is_empty());
    app.register_type::<Zone>()
        .register_type::<Thickness>()
        .register_type::<Intangible>()
        .register_type::<settle::Derived>()
        .init_resource::<Review>()
        .configure_sets(SyncGeometry, (GeometrySystems::Collect, Notice, steps, GeometrySystems::Mirror).chain())
        .add_systems(SyncGeometry, (review::list_stale.in_set(Notice), settle::settle.in_set(Settle)))
        .add_observer(mark::<Insert<(ChildOf, Disabled)>>)
        .add_observer(mark::<Remove<(ChildOf, Disabled)>>)
        .add_observer(review::mark_owner::<Hitbox>)
        .add_observer(review::mark_owner::<Zone>);
    #[cfg(feature = "gltf")]
    legend::plugin(app);
}
