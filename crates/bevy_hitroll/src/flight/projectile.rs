//! Entities for the bullets that a game wants to see.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hitroll_ballistics::{BulletId, BulletState, Event, EventKind, Tracking};

use super::{Ballistics, Origin};
use crate::AmmoType;

/// On the entity of each projectile of a [`visible`](crate::Fire::visible) shot, with its [`AmmoType`]
/// and a `Transform` whose forward is the way it points. Give it a mesh in an observer of `Add`.
///
/// The plugin moves it each tick. It spends one tick at the place where the bullet ended, and is then
/// despawned; a sticky munition's lasts until that is picked up, blows up or is lost.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Projectile {
    /// Which projectile it shows.
    pub id: BulletId,
    /// Who fired it.
    pub shooter: Entity,
    /// Metres a second, for drawing it between ticks; zero once it has ended.
    pub velocity: Vec3,
    /// Flying, stuck or falling.
    pub state: BulletState,
    /// When it was fired, on the clock of [`Ballistics::time`]; when it was last dropped, if it has no fuse.
    pub fired_at: f64,
    /// When its fuse runs out, on the same clock.
    pub explodes_at: Option<f64>,
    /// The request's tag.
    pub tag: u64,
}

/// A projectile's entity, and where this tick has seen it.
#[derive(Default)]
struct Shown {
    entity: Option<Entity>,
    ammo: Option<AmmoType>,
    rotation: Quat,
    seen: Option<(Projectile, Vec3)>,
}

#[derive(Resource, Default)]
pub(crate) struct Projectiles(BTreeMap<BulletId, Shown>);

impl Projectiles {
    /// A bullet that lived for less than a tick is known only by its events.
    #[inline]
    pub fn note(&mut self, event: &Event<Origin>) {
        if event.tracking == Tracking::Untracked {
            return;
        }
        let (id, origin) = (event.bullet, event.payload);
        let entry = self.0.entry(id).or_default();
        entry.ammo.get_or_insert_with(|| AmmoType::new(event.rules.ammo_name(event.ammo)));
        match event.kind {
            EventKind::Impact(impact) => {
                entry.rotation = Transform::IDENTITY.looking_to(impact.direction, Vec3::Y).rotation
            }
            EventKind::End(_) => {
                let fired_at = event.time - event.age;
                let ended = Projectile {
                    id,
                    shooter: origin.shooter(),
                    velocity: Vec3::ZERO,
                    state: BulletState::Flying,
                    fired_at,
                    explodes_at: event.rules[event.ammo].fuse.map(|fuse| fired_at + fuse),
                    tag: origin.tag,
                };
                entry.seen = Some((ended, event.point));
            }
            _ => {}
        }
    }
}

pub(crate) fn follow_bullets(
    ballistics: Res<Ballistics>,
    mut projectiles: ResMut<Projectiles>,
    mut entities: Query<(&mut Projectile, &mut Transform)>,
    mut commands: Commands,
) {
    let shown = &mut projectiles.0;
    for bullet in ballistics.simulation.tracked_bullets() {
        let (id, origin) = (bullet.id, bullet.payload);
        let entry = shown.entry(id).or_default();
        entry.ammo.get_or_insert_with(|| AmmoType::new(bullet.rules.ammo_name(bullet.ammo)));
        entry.rotation = bullet.rotation;
        let projectile = Projectile {
            id,
            shooter: origin.shooter(),
            velocity: bullet.velocity,
            state: bullet.state,
            fired_at: bullet.fired_at,
            explodes_at: bullet.explodes_at(),
            tag: origin.tag,
        };
        entry.seen = Some((projectile, bullet.position));
    }
    shown.retain(|_, entry| {
        let (Some((projectile, position)), Some(ammo)) = (entry.seen.take(), &entry.ammo) else {
            if let Some(mut entity) = entry.entity.and_then(|entity| commands.get_entity(entity).ok()) {
                entity.try_despawn();
            }
            return false;
        };
        let placed = Transform::from_translation(position).with_rotation(entry.rotation);
        match entry.entity.map(|entity| entities.get_mut(entity)) {
            None => entry.entity = Some(commands.spawn((projectile, ammo.clone(), placed)).id()),
            Some(Ok((mut old, mut transform))) => {
                old.set_if_neq(projectile);
                transform.set_if_neq(placed.with_scale(transform.scale));
            }
            // The game has despawned it, and does not want it back.
            Some(Err(_)) => {}
        }
        true
    });
}
