//! Which colliders bullets meet.

use avian3d::{physics_transform::PhysicsTransformConfig, prelude::*};
use bevy::prelude::*;

use super::shapes::Shapes;
use crate::{
    Rulebook,
    level::{Labels, Offer, Review, Role},
};

/// `Collider` is mutable, so no hook tells of a change to it.
pub(super) fn notice_changes(
    changed: Query<(Entity, &Collider), Changed<Collider>>,
    sensors: Query<Entity, (With<Collider>, With<Sensor>)>,
    config: Option<Res<PhysicsTransformConfig>>,
    shapes: Res<Shapes>,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut review: ResMut<Review>,
) {
    let scaled_by_hand = scales_by_hand(config);
    for (entity, collider) in &changed {
        if scaled_by_hand || !shapes.still_fit(entity, collider) {
            review.add(entity);
        }
    }
    // Other rules may have other water.
    if rulebook.has_changed_since(&mut generation) {
        sensors.iter().for_each(|entity| review.add(entity));
    }
}

pub(super) fn offer(
    colliders: Query<(&Collider, Option<&CollisionLayers>, Has<Sensor>), Without<ColliderDisabled>>,
    roots: Query<&Transform, Without<ChildOf>>,
    config: Option<Res<PhysicsTransformConfig>>,
    labels: Labels,
    rulebook: Res<Rulebook>,
    mut shapes: ResMut<Shapes>,
    mut review: ResMut<Review>,
) {
    let scaled_by_hand = scales_by_hand(config);
    review.collect(|entity, bodies| {
        shapes.release(entity);
        let (collider, layers, sensor) = colliders.get(entity).ok()?;
        let memberships = layers.copied().unwrap_or_default().memberships;
        let role = labels.role(entity, bodies).filter(|role| !sensor || counts_as_sensor(role, &rulebook))?;
        if memberships == LayerMask::NONE {
            return None;
        }
        // The pose will apply the transform's scale, which is the collider's unless the game has unlinked them.
        let posed_scale = roots.get(entity).ok().filter(|_| scaled_by_hand).map_or(collider.scale(), |root| root.scale);
        let converted = shapes.of(entity, collider, posed_scale, labels.thickness(entity));
        Some(Offer {
            shape: converted.shape,
            layers: memberships.into(),
            fault: converted.fault,
            lacks_thickness: converted.lacks_thickness,
            ..Offer::nothing(role)
        })
    });
}

fn scales_by_hand(config: Option<Res<PhysicsTransformConfig>>) -> bool {
    config.is_some_and(|config| !config.transform_to_collider_scale)
}

/// Hitboxes and water are often sensors. Any other sensor is a trigger, whatever material it inherits.
fn counts_as_sensor(role: &Role, rulebook: &Rulebook) -> bool {
    match role {
        Role::Hitbox(_) => true,
        Role::Solid(Some(material)) => {
            let mut rules = rulebook.iter().filter_map(|entry| entry.rules());
            rules.any(|rules| rules.definition().materials.get(material.as_str()).is_some_and(|found| found.water))
        }
        Role::Solid(None) | Role::Stray => false,
    }
}
