//! Takes bullets and blasts that reached a combatant through the damage stage.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::{BlastHit, Event, Hit};

use super::{Ballistics, Loadout, Origin};
use crate::{
    BulletHit, Refusal, Request, RuleName,
    damage::{Binder, Blow, Desks, Pending, Stage},
    geometry::Mirror,
    request::Refusals,
};

#[derive(SystemParam)]
pub(crate) struct Hits<'w, 's> {
    stage: Stage<'w, 's>,
    binder: Binder<'w, 's>,
    desks: ResMut<'w, Desks>,
    pending: ResMut<'w, Pending>,
}

/// Where on its target, and from where, a bullet or a blast struck.
pub(super) struct Contact {
    /// The solid or the actor.
    pub entity: Entity,
    pub hitbox: Option<u16>,
    pub zone: Option<RuleName>,
    pub direction: Vec3,
}

impl Contact {
    pub fn of_blast(blast: &BlastHit) -> Self {
        Self { entity: Ballistics::entity(blast.target), hitbox: blast.hitbox, zone: None, direction: blast.direction }
    }

    /// The actor, or the combatant that the solid belongs to.
    #[inline]
    pub fn victim(&self, mirror: &Mirror) -> Option<Entity> {
        if self.hitbox.is_some() { Some(self.entity) } else { mirror.victim(self.entity) }
    }
}

impl Hits<'_, '_> {
    #[inline]
    pub(super) fn resolve(
        &mut self,
        event: &Event<Origin>,
        contact: Contact,
        mirror: &Mirror,
        refusals: &mut Refusals,
    ) {
        let Some((target, (_, hit))) = contact.victim(mirror).zip(event.hit()) else { return };
        match self.strike(event, hit, target, contact) {
            // Corpses, teammates and bare hitboxes take the impact and nothing else.
            Ok(()) | Err(Refusal::Dead(_) | Refusal::FriendlyFire | Refusal::NotACombatant(_) | Refusal::Gone(_)) => {}
            Err(reason) => refusals.refuse(Request::Impact { bullet: event.bullet, target }, reason),
        }
    }

    fn strike(&mut self, event: &Event<Origin>, hit: &Hit, target: Entity, contact: Contact) -> Result<(), Refusal> {
        let (&Origin { shooter: attacker, tag, .. }, plain) = (event.payload, Loadout::default());
        let loadout = event.payload.loadout.as_deref().unwrap_or(&plain);
        let desk = self.desks.of(event.rules);
        // One's own bomb is not friendly fire.
        let team = loadout.team.filter(|_| target != attacker);
        let health = self.stage.face(target, team, &self.binder, desk, &self.pending)?;
        if let (Some(zone), None) = (&contact.zone, hit.zone) {
            event.rules.zone(zone)?;
        }
        desk.unload(&loadout.bindings, hit)?;

        let bullet = BulletHit {
            id: event.bullet,
            ammo: desk.ammo_name(hit.ammo),
            zone: contact.zone,
            point: event.point,
            direction: contact.direction,
            distance: hit.distance,
            objects_passed: hit.objects_passed,
            cause: hit.cause,
        };
        let (id, explained) = (event.bullet.attack(), loadout.explained);
        let blow = Blow { id, attacker, target, health, tag, explained, bullet: Some(bullet) };
        self.stage.strike(blow, desk, event.roller(self.stage.settings.seed), &mut self.pending)
    }
}
