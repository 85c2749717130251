//! Hits and blasts push dynamic bodies.

use avian3d::prelude::*;
use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::Role;
use serde::{Deserialize, Serialize};

use crate::{Blast, BlastImpact, BulletImpact};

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

    fn push(&mut self, body: Entity, impulse: Vec3, point: Vec3, pushes: &Pushes) {
        let Ok((mut forces, mass)) = self.forces.get_mut(body) else { return };
        let impulse = impulse.clamp_length_max((mass.value() * pushes.max_speed_change).max(0.0));
        if impulse.is_finite() {
            forces.apply_linear_impulse_at_point(impulse, point);
        }
    }
}

pub(super) fn push_bodies(
    mut impacts: MessageReader<BulletImpact>,
    mut blasts: MessageReader<Blast>,
    mut blast_impacts: MessageReader<BlastImpact>,
    pushes: Res<Pushes>,
    mut bodies: Bodies,
) {
    if bodies.forces.is_empty() {
        impacts.clear();
    }
    for impact in impacts.read().filter(|impact| impact.role == Role::Live) {
        if let Some(body) = bodies.dynamic_body_of(impact.hitbox.unwrap_or(impact.entity)) {
            bodies.push(body, impact.impulse * pushes.bullet_scale, impact.point, &pushes);
        }
    }

    let mut blasts: Vec<_> = blasts.read().collect();
    blasts.sort_unstable_by_key(|blast| blast.bullet);
    let live = blast_impacts.read().filter(|impact| impact.role == Role::Live);
    let mut reached: Vec<_> =
        live.filter_map(|impact| Some((bodies.dynamic_body_of(impact.entity)?, impact))).collect();
    // A body of many colliders is pushed once, at the nearest.
    reached.sort_by(|(a_body, a), (b_body, b)| {
        (a.bullet, a_body).cmp(&(b.bullet, b_body)).then(a.distance.total_cmp(&b.distance))
    });
    reached.dedup_by_key(|(body, impact)| (impact.bullet, *body));
    for (body, impact) in reached {
        let Ok(index) = blasts.binary_search_by_key(&impact.bullet, |blast| blast.bullet) else { continue };
        let share = (1.0 - impact.distance as f32 / blasts[index].radius).max(0.0);
        bodies.push(body, impact.direction * pushes.blast_impulse * share, impact.point, &pushes);
    }
}
