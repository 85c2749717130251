//! The components that give bullets something to meet.
//!
//! They are immutable, so that a change is noticed when it is made and never searched for.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use hitroll_ballistics::{Layers, Shape};
use serde::{Deserialize, Serialize};

use super::{Stale, Watched};
use crate::{Combatant, RuleName};

/// One of Bevy's primitives, or any [`Shape`]: a hull, a mesh, a height field, a compound.
pub trait IntoShape {
    /// The shape, centred on its entity.
    fn into_shape(self) -> Shape;
}

impl IntoShape for Shape {
    fn into_shape(self) -> Shape {
        self
    }
}

impl IntoShape for Cuboid {
    fn into_shape(self) -> Shape {
        Shape::Box { size: self.size() }
    }
}

impl IntoShape for Sphere {
    fn into_shape(self) -> Shape {
        Shape::Sphere { radius: self.radius }
    }
}

impl IntoShape for Capsule3d {
    fn into_shape(self) -> Shape {
        Shape::Capsule { radius: self.radius, length: 2.0 * self.half_length }
    }
}

impl IntoShape for Cylinder {
    fn into_shape(self) -> Shape {
        Shape::Cylinder { radius: self.radius, height: 2.0 * self.half_height }
    }
}

/// A wall, door or body of water, made of the nearest [`Surface`] at or above it.
///
/// It follows its `Transform` and those of its ancestors. It takes damage if it, or an ancestor up to
/// the one with its `Surface`, is a [`Combatant`].
#[derive(Component, Clone, Debug, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(Transform, Watched)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Solid {
    /// Its shape, before its scale.
    pub shape: Shape,
}

impl Solid {
    /// A solid of this shape.
    pub fn new(shape: impl IntoShape) -> Self {
        Self { shape: shape.into_shape() }
    }
}

/// The material of every [`Solid`] at or below this entity, by its name in the rules. The nearest wins.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Surface(pub RuleName);

impl Surface {
    /// A material such as `"wood"` or `"water"`.
    pub fn new(material: impl Into<RuleName>) -> Self {
        Self(material.into())
    }
}

/// A part of the body of the nearest [`Combatant`] at or above it. Put it on a bone and it follows the animation.
///
/// With no `Combatant` there, it is a body of its own, which bullets meet but do not damage.
#[derive(Component, Clone, Debug, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Serialize, Deserialize)]
#[require(Transform, Watched)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Hitbox {
    /// One of the rules' zones.
    pub zone: RuleName,
    /// Its shape, before its scale.
    pub shape: Shape,
}

impl Hitbox {
    /// A hitbox of this zone and shape.
    pub fn new(zone: impl Into<RuleName>, shape: impl IntoShape) -> Self {
        Self { zone: zone.into(), shape: shape.into_shape() }
    }
}

/// Hitboxes that are fixed to the actor itself, with no entity for each.
#[derive(Component, Clone, Debug, Default, Deref, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Default, Debug, Serialize, Deserialize)]
#[require(Combatant, Watched)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Hitboxes(pub Vec<hitroll_ballistics::Hitbox>);

impl Hitboxes {
    /// Adds a hitbox, placed relative to the actor.
    #[must_use]
    pub fn with(mut self, zone: impl Into<RuleName>, shape: impl IntoShape, transform: Transform) -> Self {
        self.0.push(hitroll_ballistics::Hitbox::new(
            zone.into().as_str(),
            shape.into_shape(),
            super::pose_of(&transform),
        ));
        self
    }
}

/// Gives the actor the [`Hitboxes`] of one of the `bodies` in its [`Rules`](crate::Rules).
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant, super::body::Fitted)]
#[component(on_remove = drop_hitboxes)]
pub struct Body(pub RuleName);

impl Body {
    /// The body of this name.
    pub fn new(name: impl Into<RuleName>) -> Self {
        Self(name.into())
    }
}

fn drop_hitboxes(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Hitboxes>();
}

/// A mask for the solids and actors at or below this entity. A shot meets those that share a bit with its own.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct HitLayers(pub u32);

impl HitLayers {
    /// Every layer: what has no `HitLayers` is on all of them.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer: nothing meets it.
    pub const NONE: Self = Self(0);
}

impl Default for HitLayers {
    fn default() -> Self {
        Self::ALL
    }
}

impl From<HitLayers> for Layers {
    fn from(layers: HitLayers) -> Self {
        Self(layers.0)
    }
}

/// The layers of the collider that this entity's solid or hitbox was made from. They are not inherited,
/// and any [`HitLayers`] overrides them.
#[derive(Component, Clone, Copy, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct ImpliedLayers(pub HitLayers);

/// Promises that this entity's own `Transform` will not change, which spares a look at it on every tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, Serialize, Deserialize)]
#[component(on_remove = Stale::on_change)]
pub struct Immobile;

/// Says that the entity jumped to its new `Transform`, so that nothing is hit on the way between.
///
/// Insert it with the jump. The plugin removes it once it has taken note.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub struct Teleported;
