//! Puts one actor or solid into the space, or brings the one that is there up to date.

use bevy::prelude::*;
use hitroll_ballistics::{self as ballistics, Layers, Motion, ObjectId, Pose, Space};

use super::{
    Solid, Watched,
    entities::Entities,
    mirror::{ActorRecord, SolidRecord},
    register::Registry,
};
use crate::RuleName;

/// The material of a solid with no [`Surface`]. No rules have it, so it stops bullets, which is reported.
pub(crate) const NO_SURFACE: &str = "(no surface)";
/// One text wherever that is noticed, so that it is reported once.
pub(crate) const LACKS_SURFACE: &str =
    "it has no material, so it stops every bullet; add a `Surface` to it or to an ancestor";

impl Registry<'_, '_, '_> {
    pub fn place_actor(&mut self, entity: Entity, space: &mut Space) -> Result<(), ballistics::Error> {
        let limbs = self.entities.limbs_of(entity);
        let mut parts = self.entities.fixed_hitboxes.get(entity).map_or_else(|_| Vec::new(), |fixed| fixed.0.clone());
        for (&limb, hitbox) in limbs.iter().filter_map(|limb| Some((limb, self.entities.hitboxes.get(*limb).ok()?))) {
            parts.push(ballistics::Hitbox::new(
                hitbox.zone.as_str(),
                hitbox.shape.clone(),
                self.entities.poses.within(limb, entity),
            ));
            for bone in self.entities.poses.lineage(limb).take_while(|&bone| bone != entity) {
                self.mirror.nodes.entry(bone).or_default().limb_of = Some(entity);
                watch(bone, &self.entities, &mut self.commands);
            }
        }
        if !parts.is_empty() {
            self.watch_lineage(entity);
        }
        let Some(pose) = self.entities.poses.world(entity).filter(|_| !parts.is_empty()) else {
            self.remove_actor(entity, space);
            if !limbs.is_empty() {
                self.problems.report_once(entity, "its hitboxes are nowhere, since it has no `Transform`");
            }
            return Ok(());
        };

        let id = self.claim(entity);
        let layers = self.entities.layers_of(entity, if parts.len() == limbs.len() { &limbs } else { &[] });
        let node = self.mirror.nodes.entry(entity).or_default();
        match &node.actor {
            Some(old) => {
                let alike = |(old, new): (&ballistics::Hitbox, &ballistics::Hitbox)| {
                    old.zone == new.zone && old.shape == new.shape
                };
                if old.parts.len() == parts.len() && old.parts.iter().zip(&parts).all(alike) {
                    space.pose_hitboxes(id, &parts.iter().map(|part| part.pose).collect::<Vec<_>>())?;
                } else {
                    space.set_hitboxes(id, &parts)?;
                }
                node.actor = Some(ActorRecord { id, parts, limbs });
                update(space, id, pose, layers)
            }
            None => {
                space.insert_actor(
                    id,
                    ballistics::Actor { pose, hitboxes: parts.clone(), layers, tag: entity.to_bits() },
                )?;
                node.actor = Some(ActorRecord { id, parts, limbs });
                // The actor has taken the id of the entity's own solid, which must make way.
                let displaced = node.solid.take_if(|solid| solid.id == id).is_some();
                self.mirror.actors += 1;
                self.mirror.solids -= usize::from(displaced);
                if displaced { self.place_solid(entity, space) } else { Ok(()) }
            }
        }
    }

    pub fn place_solid(&mut self, entity: Entity, space: &mut Space) -> Result<(), ballistics::Error> {
        let (Ok(Solid { shape }), Some(pose)) =
            (self.entities.solids.get(entity).cloned(), self.entities.poses.world(entity))
        else {
            return Ok(());
        };
        self.watch_lineage(entity);
        let mut victim = None;
        let surface = self.entities.poses.lineage(entity).find_map(|above| {
            victim = victim.or(self.entities.combatants.contains(above).then_some(above));
            self.entities.surfaces.get(above).ok()
        });
        self.mirror.victims.extend(victim.map(|victim| (entity, victim)));
        let material = surface.map_or_else(|| RuleName::from(NO_SURFACE), |surface| surface.0.clone());
        let owner = self.entities.combatant_of(entity).and_then(|owner| self.ids.get(owner)).map(ObjectId);
        let layers = self.entities.layers_of(entity, &[entity]);

        let own_id = self.claim(entity);
        let node = self.mirror.nodes.entry(entity).or_default();
        if let Some(old) =
            node.solid.as_mut().filter(|old| old.material == material && old.owner == owner && old.shape == shape)
        {
            return update(space, old.id, pose, layers);
        }
        if let Some(old) = node.solid.take() {
            space.remove(old.id);
            self.mirror.solids -= 1;
        }
        let node = self.mirror.nodes.entry(entity).or_default();
        let id = if node.actor.is_some() { beside(own_id) } else { own_id };
        let solid = ballistics::Solid {
            layers,
            owner,
            tag: entity.to_bits(),
            ..ballistics::Solid::new(material.as_str(), shape.clone(), pose)
        };
        space.insert_solid(id, solid)?;
        node.solid = Some(Box::new(SolidRecord { id, shape, material, owner }));
        self.mirror.solids += 1;
        self.mirror.new_solids = true;
        Ok(())
    }

    fn claim(&mut self, entity: Entity) -> ObjectId {
        let identity = self.entities.identities.get(entity).ok();
        let given = identity.as_ref().and_then(|identity| identity.given.copied());
        let derived = identity.map_or(0, |identity| identity.place_hash());
        ObjectId(self.ids.claim(entity, given, &[derived], &mut self.problems))
    }

    fn watch_lineage(&mut self, entity: Entity) {
        for above in self.entities.poses.lineage(entity) {
            self.mirror.nodes.entry(above).or_default().carries |= above != entity;
            watch(above, &self.entities, &mut self.commands);
        }
    }
}

fn watch(entity: Entity, entities: &Entities, commands: &mut Commands) {
    if !entities.watched.contains(entity) {
        commands.entity(entity).try_insert_if_new(Watched);
    }
}

fn update(space: &mut Space, id: ObjectId, pose: Pose, layers: Layers) -> Result<(), ballistics::Error> {
    space.set_layers(id, layers)?;
    space.set_pose(id, pose, Motion::Smooth)
}

/// The id for the solid of an entity that is an actor too.
pub(super) fn beside(id: ObjectId) -> ObjectId {
    ObjectId(!id.0)
}
