//! Adds, replaces and removes the space's objects as their components come and go.

use bevy::{
    ecs::{
        entity::{EntityHashSet, EntityIndexSet},
        system::SystemParam,
    },
    prelude::*,
};
use hitroll_ballistics::{self as ballistics, Layers, Motion, ObjectId, Pose, Space};

use super::{
    HitLayers, Hitbox, Hitboxes, ImpliedLayers, Mirror, Poses, Solid, Stale, Surface, Watched,
    mirror::{ActorRecord, SolidRecord},
};
use crate::{
    Ballistics, Combatant, Problems, RuleName,
    actor::{Identity, Ids},
};

/// The material of a solid with no [`Surface`]. No rules have it, so it stops bullets, which is reported.
pub(crate) const NO_SURFACE: &str = "(no surface)";
/// One text wherever that is noticed, so that it is reported once.
pub(crate) const LACKS_SURFACE: &str =
    "it has no material, so it stops every bullet; add a `Surface` to it or to an ancestor";

#[derive(SystemParam)]
pub(super) struct Entities<'w, 's> {
    poses: Poses<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    solids: Query<'w, 's, &'static Solid>,
    hitboxes: Query<'w, 's, &'static Hitbox>,
    fixed_hitboxes: Query<'w, 's, &'static Hitboxes>,
    surfaces: Query<'w, 's, &'static Surface>,
    layers: Query<'w, 's, &'static HitLayers>,
    implied_layers: Query<'w, 's, &'static ImpliedLayers>,
    combatants: Query<'w, 's, (), With<Combatant>>,
    watched: Query<'w, 's, (), With<Watched>>,
    identities: Query<'w, 's, Identity>,
}

impl Entities<'_, '_> {
    fn children(&self, entity: Entity) -> &[Entity] {
        self.children.get(entity).map_or(&[], |children| children)
    }

    fn combatant_of(&self, entity: Entity) -> Option<Entity> {
        self.poses.lineage(entity).find(|&above| self.combatants.contains(above))
    }

    /// With no [`HitLayers`], an object is on the layers of all its parts.
    fn layers_of(&self, entity: Entity, parts: &[Entity]) -> Layers {
        let implied = |&part| self.implied_layers.get(part).map_or(HitLayers::ALL, |implied| implied.0).0;
        let given = self.poses.lineage(entity).find_map(|above| self.layers.get(above).ok()).map(|layers| layers.0);
        Layers(given.or_else(|| parts.iter().map(implied).reduce(|all, part| all | part)).unwrap_or(u32::MAX))
    }

    /// The entities with the actor's hitboxes, in the order of the hierarchy.
    fn limbs_of(&self, actor: Entity) -> Vec<Entity> {
        let mut found = vec![actor];
        let mut next = 0;
        while let Some(&entity) = found.get(next).filter(|_| self.combatants.contains(actor)) {
            found.extend(self.children(entity).iter().filter(|&&child| !self.combatants.contains(child)));
            next += 1;
        }
        found.retain(|&entity| self.hitboxes.contains(entity) && self.combatant_of(entity).unwrap_or(entity) == actor);
        found
    }
}

struct Registry<'a, 'w, 's> {
    entities: Entities<'w, 's>,
    mirror: &'a mut Mirror,
    ids: &'a mut Ids,
    problems: Problems<'w, 's>,
    commands: Commands<'w, 's>,
}

pub(super) fn register(
    params: (Entities, Problems, Commands),
    mut ids: ResMut<Ids>,
    mut stale: ResMut<Stale>,
    mut ballistics: ResMut<Ballistics>,
) {
    if stale.trees.is_empty() {
        return;
    }
    let (Ballistics { simulation, mirror, .. }, (entities, problems, commands)) = (&mut *ballistics, params);
    let (mut registry, space) =
        (Registry { entities, mirror, ids: &mut ids, problems, commands }, simulation.space_mut());
    for actor in stale.reborn.drain(..) {
        registry.remove_actor(actor, space);
    }

    // Everything is removed before anything is added, since a newcomer may have inherited an id.
    let mut seen = EntityHashSet::new();
    let mut actors = EntityIndexSet::new();
    let mut solids = Vec::new();
    while let Some(entity) = stale.trees.pop() {
        if seen.insert(entity) {
            stale.trees.extend(registry.entities.children(entity));
            registry.review(entity, space, &mut actors, &mut solids);
        }
    }
    for actor in actors {
        let placed = registry.place_actor(actor, space);
        registry.settle(actor, placed);
    }
    for solid in solids {
        let placed = registry.place_solid(solid, space);
        registry.settle(solid, placed);
    }
}

impl Registry<'_, '_, '_> {
    /// Removes what the entity no longer is, and lists what must be placed because of it.
    fn review(&mut self, entity: Entity, space: &mut Space, actors: &mut EntityIndexSet, solids: &mut Vec<Entity>) {
        let id = self.ids.get(entity).map(ObjectId);
        let is_solid = self.entities.solids.contains(entity);
        let owner =
            self.entities.hitboxes.contains(entity).then(|| self.entities.combatant_of(entity).unwrap_or(entity));
        self.mirror.victims.remove(&entity);
        self.mirror.any_limbs |= owner.is_some();
        if let Some(node) = self.mirror.nodes.get_mut(&entity) {
            actors.extend(node.hitbox_of.take().into_iter().chain(node.actor.as_ref().map(|_| entity)));
            actors.extend(node.refused.then_some(entity));
            node.refused = false;
            let renamed = node.actor.as_ref().is_some_and(|actor| Some(actor.id) != id);
            if let Some(solid) =
                node.solid.take_if(|solid| !is_solid || ![solid.id, beside(solid.id)].map(Some).contains(&id))
            {
                space.remove(solid.id);
                self.mirror.solids -= 1;
            }
            // Despawned, or disabled.
            let gone = !self.entities.identities.contains(entity);
            if renamed || gone {
                self.remove_actor(entity, space);
            }
            if gone {
                self.mirror.nodes.remove(&entity);
            }
        }
        if owner.is_some() {
            self.mirror.nodes.entry(entity).or_default().hitbox_of = owner;
        }
        actors.extend(owner.into_iter().chain(self.entities.fixed_hitboxes.contains(entity).then_some(entity)));
        solids.extend(is_solid.then_some(entity));
    }

    fn settle(&mut self, entity: Entity, placed: Result<(), ballistics::Error>) {
        if let Err(error) = placed {
            self.mirror.nodes.entry(entity).or_default().refused = true;
            self.problems.report_once(entity, format!("bullets cannot meet this entity: {error}"));
        }
    }

    fn remove_actor(&mut self, entity: Entity, space: &mut Space) {
        if let Some(actor) = self.mirror.nodes.get_mut(&entity).and_then(|node| node.actor.take()) {
            space.remove(actor.id);
            self.mirror.actors -= 1;
        }
    }

    fn place_actor(&mut self, entity: Entity, space: &mut Space) -> Result<(), ballistics::Error> {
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

    fn place_solid(&mut self, entity: Entity, space: &mut Space) -> Result<(), ballistics::Error> {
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
fn beside(id: ObjectId) -> ObjectId {
    ObjectId(!id.0)
}
