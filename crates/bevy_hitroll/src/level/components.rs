//! What a game adds to its colliders and meshes, besides a [`Surface`](crate::Surface).

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{RuleName, geometry::Stale};

/// Makes the colliders and solid meshes at or below this entity hitboxes of this zone.
///
/// Of `Zone`, [`Surface`](crate::Surface) and [`Intangible`], the nearest wins. A helmet with a `Surface`
/// can therefore hang from a head bone with a `Zone`.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Zone(pub RuleName);

impl Zone {
    /// A zone such as `"head"`.
    pub fn new(zone: impl Into<RuleName>) -> Self {
        Self(zone.into())
    }
}

/// How thick, in metres, the open surfaces at or below this entity are. The nearest wins.
///
/// Closed shapes are measured instead. For a segment or a polyline it is the wire's diameter.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Thickness(pub f32);

impl Thickness {
    /// What an open surface has when none is declared: enough to stop any ammo of the `hunt` preset.
    pub const UNDECLARED: Self = Self(2.0);
}

/// Bullets ignore the colliders and meshes at or below this entity: invisible walls, foliage, decals.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Intangible;

/// Holds back reports of missing labels below an entity whose labels are still on their way.
#[derive(Component, Clone, Copy, Default)]
#[component(on_remove = Stale::on_change)]
pub(crate) struct AwaitingLabels;
