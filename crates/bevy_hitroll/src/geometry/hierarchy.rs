//! Poses composed from `Transform` and `ChildOf`, since `GlobalTransform` is stale in a fixed tick.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::Pose;

/// A cycle of parents, which Bevy does not forbid, ends here.
const DEEPEST: usize = 1024;

pub(crate) fn pose_of(&Transform { translation, rotation, scale }: &Transform) -> Pose {
    Pose { translation, rotation, scale }
}

pub(crate) fn transform_of(Pose { translation, rotation, scale }: Pose) -> Transform {
    Transform { translation, rotation, scale }
}

#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Poses<'_, '_> {
    /// The entity, then its parent, and so on.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&child| self.parents.get(child).ok().map(ChildOf::parent)).take(DEEPEST)
    }

    /// Where the entity is in the world, if it has a `Transform`.
    #[inline]
    pub fn world(&self, entity: Entity) -> Option<Pose> {
        let (transform, parent) = self.transforms.get(entity).ok()?;
        Some(self.compose(transform, parent, None))
    }

    /// Where the entity is relative to an ancestor, or to itself.
    pub fn within(&self, entity: Entity, ancestor: Entity) -> Pose {
        let below = self.transforms.get(entity).ok().filter(|_| entity != ancestor);
        below.map_or(Pose::IDENTITY, |(transform, parent)| self.compose(transform, parent, Some(ancestor)))
    }

    /// As in Bevy's own propagation, an ancestor with no `Transform` ends the chain.
    #[inline]
    pub fn compose(&self, transform: &Transform, parent: Option<&ChildOf>, until: Option<Entity>) -> Pose {
        let mut pose = pose_of(transform);
        let mut next = parent.map(ChildOf::parent);
        for _ in 0..DEEPEST {
            let above = next.filter(|_| next != until).and_then(|parent| self.transforms.get(parent).ok());
            let Some((transform, parent)) = above else { break };
            pose = pose_of(transform) * pose;
            next = parent.map(ChildOf::parent);
        }
        pose
    }
}
