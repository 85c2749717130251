//! What the hierarchy says about a solid or an actor: its owner, its layers, its limbs.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::Layers;

use super::{HitLayers, Hitbox, Hitboxes, ImpliedLayers, Poses, Solid, Surface, Watched};
use crate::{Combatant, actor::Identity};

#[derive(SystemParam)]
pub(super) struct Entities<'w, 's> {
    pub poses: Poses<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    pub solids: Query<'w, 's, &'static Solid>,
    pub hitboxes: Query<'w, 's, &'static Hitbox>,
    pub fixed_hitboxes: Query<'w, 's, &'static Hitboxes>,
    pub surfaces: Query<'w, 's, &'static Surface>,
    layers: Query<'w, 's, &'static HitLayers>,
    implied_layers: Query<'w, 's, &'static ImpliedLayers>,
    pub combatants: Query<'w, 's, (), With<Combatant>>,
    pub watched: Query<'w, 's, (), With<Watched>>,
    pub identities: Query<'w, 's, Identity>,
}

impl Entities<'_, '_> {
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.children.get(entity).map_or(&[], |children| children)
    }

    pub fn combatant_of(&self, entity: Entity) -> Option<Entity> {
        self.poses.lineage(entity).find(|&above| self.combatants.contains(above))
    }

    /// With no [`HitLayers`], an object is on the layers of all its parts.
    pub fn layers_of(&self, entity: Entity, parts: &[Entity]) -> Layers {
        let implied = |&part| self.implied_layers.get(part).map_or(HitLayers::ALL, |implied| implied.0).0;
        let given = self.poses.lineage(entity).find_map(|above| self.layers.get(above).ok()).map(|layers| layers.0);
        Layers(given.or_else(|| parts.iter().map(implied).reduce(|all, part| all | part)).unwrap_or(u32::MAX))
    }

    /// The entities with the actor's hitboxes, in the order of the hierarchy.
    pub fn limbs_of(&self, actor: Entity) -> Vec<Entity> {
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
