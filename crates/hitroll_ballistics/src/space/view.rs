//! Reading the world back: names, poses and shapes.

use glam::{DQuat, DVec3};
use hitroll::RuleSet;

use super::{Form, NEWEST, Object, Space};
use crate::line::Line;
use crate::pose::ExactPose;
use crate::shape::Surface;
use crate::{Label, ObjectId, Pose, Shape, Target};

/// A solid at its newest pose.
#[derive(Clone, Copy, Debug)]
pub struct SolidView<'a> {
    /// Which solid it is.
    pub target: Target,
    /// The shooter whose bullets ignore it.
    pub owner: Option<ObjectId>,
    /// Its material.
    pub material: Label,
    /// Its form.
    pub shape: &'a Shape,
    /// Where it is.
    pub pose: Pose,
}

/// A hitbox at some moment.
#[derive(Clone, Copy, Debug)]
pub struct HitboxView<'a> {
    /// Its zone.
    pub zone: Label,
    /// Its form.
    pub shape: &'a Shape,
    /// Where it is in the world.
    pub pose: Pose,
}

/// A solid or one hitbox, frozen at some moment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement<'a> {
    pub shape: &'a Shape,
    /// The material or the zone.
    pub name: Label,
    root: ExactPose,
    part: ExactPose,
}

impl Placement<'_> {
    pub fn point_to_local(&self, point: DVec3) -> DVec3 {
        self.part.point_to_local(self.root.point_to_local(point))
    }

    pub fn vector_to_local(&self, vector: DVec3) -> DVec3 {
        self.part.vector_to_local(self.root.vector_to_local(vector))
    }

    pub fn point_to_world(&self, point: DVec3) -> DVec3 {
        self.root.point_to_parent(self.part.point_to_parent(point))
    }

    pub fn rotation(&self) -> DQuat {
        self.root.rotation * self.part.rotation
    }

    pub fn first_surface(&self, line: &Line, limit: f64) -> Option<Surface> {
        let local = Line { origin: self.point_to_local(line.origin), direction: self.vector_to_local(line.direction) };
        self.shape.first_surface(&local, limit)
    }
}

impl Space {
    /// The name, in lower case, of a material or a zone; empty for a label from another world.
    pub fn name(&self, label: Label) -> &str {
        self.labels.names().get(label.index()).map_or("", |name| name)
    }

    /// Every label's name, in order. New ones are added at the end.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.labels.names().iter().map(|name| &**name)
    }

    /// The label of a material or a zone, if any object has had that name.
    pub fn label(&self, name: &str) -> Option<Label> {
        self.labels.find(name)
    }

    /// The materials in this world that `rules` call water, for [`Filter::see_through`](super::Filter).
    pub fn water_labels(&self, rules: &RuleSet) -> Vec<Label> {
        let is_water = |name| rules.material(name).is_ok_and(|(_, material)| material.water);
        self.labels.iter().filter(|&(_, name)| is_water(name)).map(|(label, _)| label).collect()
    }

    /// The newest pose of a solid or an actor.
    pub fn pose(&self, id: ObjectId) -> Option<Pose> {
        match self.find(id)?.form {
            Form::Fixed { pose, .. } => Some(pose),
            Form::Moving { mover } | Form::Actor { mover } => Some(self.track(mover).last.pose),
            Form::Vacant => None,
        }
    }

    /// Every solid, in no particular order.
    pub fn solids(&self) -> impl Iterator<Item = SolidView<'_>> {
        let solids = self.objects.iter().filter(|object| !object.is_actor());
        solids.filter_map(|object| {
            let Placement { shape, name, root, .. } = self.placement(object, 0, NEWEST)?;
            Some(SolidView { target: object.target, owner: object.owner, material: name, shape, pose: root.rounded() })
        })
    }

    /// Every actor, in no particular order.
    pub fn actors(&self) -> impl Iterator<Item = Target> {
        let actors = self.objects.iter().filter(|object| object.is_actor());
        actors.map(|object| object.target)
    }

    /// An actor's hitboxes as a shot meets them at `time`, such as the present less a lag.
    ///
    /// Times beyond the history give its oldest poses; an id that is no actor's gives nothing.
    pub fn hitboxes_at(&self, id: ObjectId, time: f64) -> impl Iterator<Item = HitboxView<'_>> {
        let actor = self.find(id).filter(|object| object.is_actor());
        actor.into_iter().flat_map(move |actor| self.placements(actor, time)).map(|placed| HitboxView {
            zone: placed.name,
            shape: placed.shape,
            pose: placed.root.compose(&placed.part),
        })
    }

    pub(crate) fn placements<'a>(&'a self, object: &'a Object, time: f64) -> impl Iterator<Item = Placement<'a>> {
        (0..).map_while(move |part| self.placement(object, part, time))
    }

    pub(crate) fn placement<'a>(&'a self, object: &'a Object, part: usize, time: f64) -> Option<Placement<'a>> {
        match object.form {
            Form::Fixed { ref pose, ref shape, .. } => (part == 0).then(|| Placement {
                shape,
                name: object.material,
                root: pose.exact(),
                part: Pose::IDENTITY.exact(),
            }),
            Form::Moving { mover } | Form::Actor { mover } => {
                let stretch = self.track(mover).stretch(time);
                let fraction = stretch.fraction(time);
                stretch.parts[0].get(part).map(|found| Placement {
                    shape: &found.shape,
                    name: found.name,
                    root: stretch.root(fraction),
                    part: stretch.part(part, fraction),
                })
            }
            Form::Vacant => None,
        }
    }
}
