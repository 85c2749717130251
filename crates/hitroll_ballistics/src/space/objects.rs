use std::sync::Arc;

use glam::DVec3;
use hitroll::BodyPart;
use serde::{Deserialize, Serialize};

use crate::{Layers, ObjectId, Pose, Shape};

/// A wall, a door, a vehicle or a body of water.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    /// Its form.
    pub shape: Shape,
    /// Where it is.
    pub pose: Pose,
    /// The name of a material. A bullet whose rules lack that name is stopped.
    pub material: Arc<str>,
    /// Which bullets and queries meet it.
    pub layers: Layers,
    /// A shooter whose own bullets ignore it, as for a shield or a character's collider.
    pub owner: Option<ObjectId>,
    /// Any number of the caller's; it comes back in each [`Target`](crate::Target).
    pub tag: u64,
}

impl Solid {
    /// A solid on every layer, with no owner.
    pub fn new(material: impl Into<Arc<str>>, shape: Shape, pose: Pose) -> Self {
        Self { shape, pose, material: material.into(), layers: Layers::ALL, owner: None, tag: 0 }
    }
}

/// One part of an actor's body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hitbox {
    /// The name of a zone.
    pub zone: Arc<str>,
    /// Its form.
    pub shape: Shape,
    /// Where it is, relative to the actor.
    pub pose: Pose,
}

impl Hitbox {
    /// A hitbox at `pose` relative to its actor.
    pub fn new(zone: impl Into<Arc<str>>, shape: Shape, pose: Pose) -> Self {
        Self { zone: zone.into(), shape, pose }
    }
}

impl From<&BodyPart> for Hitbox {
    fn from(part: &BodyPart) -> Self {
        let pose = Pose::at(DVec3::from(part.at).as_vec3()).turned(part.yaw, part.pitch, part.roll);
        Self::new(part.zone.as_str(), Shape::from(&part.shape), pose)
    }
}

/// A body of the material `flesh`. It takes one result from each projectile, and it is what lag
/// compensation rewinds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    /// Where it is.
    pub pose: Pose,
    /// Its parts.
    pub hitboxes: Vec<Hitbox>,
    /// Which bullets and queries meet it.
    pub layers: Layers,
    /// Any number of the caller's; it comes back in each [`Target`](crate::Target).
    pub tag: u64,
}

impl Actor {
    /// An actor on every layer.
    pub fn new(pose: Pose, hitboxes: Vec<Hitbox>) -> Self {
        Self { pose, hitboxes, layers: Layers::ALL, tag: 0 }
    }
}
