//! What a collider or a mesh is to bullets, going by the components at and above it.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};

use super::{Intangible, Thickness, Zone, components::AwaitingLabels, settle::Derived};
use crate::{Body, Combatant, Hitbox, Hitboxes, RuleName, Surface, geometry::Poses};

/// The material of bodies. On a character it describes the hitboxes, and is no armour around them.
const FLESH: &str = "flesh";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    /// With its material, if it has one.
    Solid(Option<RuleName>),
    Hitbox(RuleName),
    /// Deep inside a character that has hitboxes, yet with no label: most likely a forgotten limb.
    Stray,
}

#[derive(SystemParam)]
pub(crate) struct Labels<'w, 's> {
    poses: Poses<'w, 's>,
    labels: Query<'w, 's, (Option<&'static Zone>, Option<&'static Surface>, Has<Intangible>, Has<Combatant>)>,
    thicknesses: Query<'w, 's, &'static Thickness>,
    awaiting: Query<'w, 's, (), With<AwaitingLabels>>,
    children: Query<'w, 's, &'static Children>,
    body_parts: Query<'w, 's, (), Or<(With<Zone>, With<Hitboxes>, With<Body>, (With<Hitbox>, Without<Derived>))>>,
}

/// Which combatants have hitboxes, as far as one pass has had to ask.
pub(crate) type Bodies = EntityHashMap<bool>;

impl Labels<'_, '_> {
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.poses.lineage(entity)
    }

    /// `None` for what bullets ignore: the intangible, and the capsule that a character moves with.
    pub fn role(&self, entity: Entity, bodies: &mut Bodies) -> Option<Role> {
        let mut within_owner = true;
        for (depth, above) in self.lineage(entity).enumerate() {
            let Ok((zone, surface, intangible, combatant)) = self.labels.get(above) else { continue };
            if intangible {
                return None;
            }
            if let Some(zone) = zone.filter(|_| within_owner) {
                return Some(Role::Hitbox(zone.0.clone()));
            }
            if combatant && std::mem::take(&mut within_owner) {
                let armoured = surface.is_some_and(|surface| surface.0 != FLESH);
                if !armoured && *bodies.entry(above).or_insert_with(|| self.has_hitboxes(above)) {
                    return (depth > 1).then_some(Role::Stray);
                }
            }
            if let Some(surface) = surface {
                return Some(Role::Solid(Some(surface.0.clone())));
            }
        }
        Some(Role::Solid(None))
    }

    pub fn thickness(&self, entity: Entity) -> Option<f32> {
        self.lineage(entity).find_map(|above| self.thicknesses.get(above).ok()).map(|thickness| thickness.0)
    }

    pub(super) fn are_awaited(&self, entity: Entity) -> bool {
        self.lineage(entity).any(|above| self.awaiting.contains(above))
    }

    pub(super) fn owner(&self, entity: Entity) -> Option<Entity> {
        self.lineage(entity).find(|&above| self.is_combatant(above))
    }

    pub(super) fn is_body_part(&self, entity: Entity) -> bool {
        self.body_parts.contains(entity)
    }

    pub(super) fn children(&self, entity: Entity) -> &[Entity] {
        self.children.get(entity).map_or(&[], |children| children)
    }

    fn is_combatant(&self, entity: Entity) -> bool {
        self.labels.get(entity).is_ok_and(|(.., combatant)| combatant)
    }

    fn has_hitboxes(&self, combatant: Entity) -> bool {
        let mut below = vec![combatant];
        while let Some(entity) = below.pop() {
            if self.is_body_part(entity) {
                return true;
            }
            below.extend(self.children(entity).iter().filter(|&&child| !self.is_combatant(child)));
        }
        false
    }
}
