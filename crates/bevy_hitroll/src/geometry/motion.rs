//! Tells the space what has moved. Nothing is done for an entity that has not.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::{Motion, Pose, Space};

use super::{Immobile, Mirror, Poses, Stale, Teleported, Watched, mirror::Node};
use crate::{Ballistics, Problems};

#[derive(SystemParam)]
pub(super) struct Mover<'w, 's> {
    poses: Poses<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    stale: ResMut<'w, Stale>,
    problems: Problems<'w, 's>,
    below: Local<'s, Vec<Entity>>,
    animated: Local<'s, Vec<Entity>>,
    limb_poses: Local<'s, Vec<Pose>>,
}

pub(super) fn follow(
    moved: Query<(Entity, &Transform, Option<&ChildOf>), (Changed<Transform>, With<Watched>, Without<Immobile>)>,
    teleported: Query<Entity, With<Teleported>>,
    mut mover: Mover,
    mut ballistics: ResMut<Ballistics>,
    mut commands: Commands,
) {
    let Ballistics { simulation, mirror, .. } = &mut *ballistics;
    let space = simulation.space_mut();
    for entity in &teleported {
        commands.entity(entity).try_remove::<Teleported>();
        if let Some((node, pose)) = mirror.nodes.get(&entity).zip(mover.poses.world(entity)) {
            mover.carry(entity, node, pose, Motion::Teleport, mirror, space);
        }
    }
    for (entity, transform, parent) in &moved {
        let Some(node) = mirror.nodes.get(&entity) else { continue };
        if let Some(actor) = node.limb_of.filter(|actor| mover.animated.last() != Some(actor)) {
            mover.animated.push(actor);
        }
        if node.is_placed() {
            let pose = mover.poses.compose(transform, parent, None);
            mover.carry(entity, node, pose, Motion::Smooth, mirror, space);
        }
    }
    mover.animate(mirror, space);
}

impl Node {
    /// Whether its place in the world matters, and not only its place within an actor.
    fn is_placed(&self) -> bool {
        self.actor.is_some() || self.solid.is_some() || self.carries || self.refused
    }
}

impl Mover<'_, '_> {
    /// Moves the entity's own objects, and every object below it.
    fn carry(&mut self, entity: Entity, node: &Node, pose: Pose, motion: Motion, mirror: &Mirror, space: &mut Space) {
        self.place(entity, node, pose, motion, space);
        while let Some(child) = self.below.pop() {
            let node = mirror.nodes.get(&child).filter(|node| node.is_placed() && child != entity);
            if let Some((node, pose)) = node.and_then(|node| Some((node, self.poses.world(child)?))) {
                self.place(child, node, pose, motion, space);
            }
        }
    }

    fn place(&mut self, entity: Entity, node: &Node, pose: Pose, motion: Motion, space: &mut Space) {
        for id in node.actor.iter().map(|actor| actor.id).chain(node.solid.iter().map(|solid| solid.id)) {
            if let Err(error) = space.set_pose(id, pose, motion) {
                self.problems.report_once(entity, format!("bullets meet this entity where it last was: {error}"));
            }
        }
        if node.refused {
            self.stale.mark(entity);
        }
        if node.carries {
            self.below.extend(self.children.get(entity).into_iter().flatten());
        }
    }

    fn animate(&mut self, mirror: &Mirror, space: &mut Space) {
        self.animated.sort_unstable();
        self.animated.dedup();
        for entity in self.animated.drain(..) {
            let Some(node) = mirror.nodes.get(&entity) else { continue };
            if node.refused {
                self.stale.mark(entity);
            }
            let Some(actor) = &node.actor else { continue };
            let fixed = actor.parts.iter().take(actor.parts.len() - actor.limbs.len()).map(|part| part.pose);
            self.limb_poses.clear();
            self.limb_poses.extend(fixed.chain(actor.limbs.iter().map(|&limb| self.poses.within(limb, entity))));
            if let Err(error) = space.pose_hitboxes(actor.id, &self.limb_poses) {
                self.problems.report_once(entity, format!("bullets meet its hitboxes where they last were: {error}"));
            }
        }
    }
}
