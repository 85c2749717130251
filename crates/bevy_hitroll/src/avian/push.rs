//! Hits and blasts push dynamic bodies.

use avian3d::prelude::*;
use bevy::{
    ecs::{entity::EntityIndexSet, system::SystemParam},
    prelude::*,
};
use hitroll_ballistics::ShotRole;
use serde::{Deserialize, Serialize};

use crate::{BlastImpact, BulletImpact, Combatant, Hitbox};

/// How hard hits and blasts push Avian's dynamic bodies. Cosmetic bullets push nothing.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource, Default, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pushes {
    /// Multiplies the momentum that a projectile loses to a body. 1, the default, is physical; 0 is off.
    pub bullet_scale: f32,
    /// Newton seconds at the centre of a blast, falling evenly to none at its radius. The default is 400.
    pub blast_impulse: f32,
    /// The most metres a second that one push adds, which keeps light bodies in the level. The default is 20.
    pub max_speed_change: f32,
}

impl Default for Pushes {
    fn default() -> Self {
        Self { bullet_scale: 1.0, blast_impulse: 400.0, max_speed_change: 20.0 }
    }
}

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    combatants: Query<'w, 's, (), With<Combatant>>,
    hitboxes: Query<'w, 's, (), With<Hitbox>>,
    kinds: Query<'w, 's, &'static RigidBody>,
    forces: Query<'w, 's, (Forces, &'static ComputedMass), Without<RigidBodyDisabled>>,
}

impl Bodies<'_, '_> {
    /// Not `ColliderOf`, since a plain `Solid` or `Hitbox` on a body has none.
    fn dynamic_body_of(&self, entity: Entity) -> Option<Entity> {
        let mut lineage = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let (body, kind) = lineage.find_map(|above| Some((above, self.kinds.get(above).ok()?)))?;
        kind.is_dynamic().then_some(body)
    }

    /// The bodies behind a solid or an actor. A ragdoll has many, which share a blast by their masses.
    fn shares_of(&self, entity: Entity) -> Vec<(Entity, f32)> {
        let is_actor = self.combatants.contains(entity);
        let below = is_actor.then(|| self.children.iter_descendants(entity)).into_iter().flatten();
        let parts = below.filter(|&part| self.hitboxes.contains(part)).chain([entity]);
        let bodies: EntityIndexSet = parts.filter_map(|part| self.dynamic_body_of(part)).collect();
        let masses = bodies.iter().filter_map(|&body| Some((body, self.forces.get(body).ok()?.1.value())));
        let total: f32 = masses.clone().map(|(_, mass)| mass).sum();
        masses.map(|(body, mass)| (body, mass / total)).collect()
    }

    /// With no point, it pushes the centre of mass.
    fn push(&mut self, body: Entity, impulse: Vec3, point: Option<Vec3>, pushes: &Pushes) {
        let Ok((mut forces, mass)) = self.forces.get_mut(body) else { return };
        let impulse = impulse.clamp_length_max((mass.value() * pushes.max_speed_change).max(0.0));
        match point {
            _ if !impulse.is_finite() => {}
            Some(point) => forces.apply_linear_impulse_at_point(impulse, point),
            None => forces.apply_linear_impulse(impulse),
        }
    }
}

pub(super) fn push_bodies(
    mut impacts: MessageReader<BulletImpact>,
    mut blast_impacts: MessageReader<BlastImpact>,
    pushes: Res<Pushes>,
    mut bodies: Bodies,
) {
    if bodies.forces.is_empty() {
        impacts.clear();
    }
    for impact in impacts.read().filter(|impact| impact.role == ShotRole::Live) {
        if let Some(body) = bodies.dynamic_body_of(impact.hitbox.unwrap_or(impact.entity)) {
            bodies.push(body, impact.impulse * pushes.bullet_scale, Some(impact.point), &pushes);
        }
    }

    let mut reached = Vec::new();
    for impact in blast_impacts.read().filter(|impact| impact.role == ShotRole::Live) {
        reached.extend(bodies.shares_of(impact.entity).into_iter().map(|(body, share)| (body, share, impact)));
    }
    // A body of many colliders is pushed once, at the nearest.
    reached.sort_by(|(a_body, _, a), (b_body, _, b)| {
        (a.bullet, a_body).cmp(&(b.bullet, b_body)).then(a.distance.total_cmp(&b.distance))
    });
    reached.dedup_by_key(|(body, _, impact)| (impact.bullet, *body));
    for (body, share, impact) in reached {
        let falloff = (1.0 - impact.distance as f32 / impact.radius).max(0.0);
        // The point is on only one of a ragdoll's limbs.
        let point = (share == 1.0).then_some(impact.point);
        bodies.push(body, impact.direction * pushes.blast_impulse * falloff * share, point, &pushes);
    }
}
