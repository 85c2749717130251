//! Takes bullets and blasts that reached a combatant through the damage stage.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::{Event, EventKind, Hit};

use super::{Ballistics, Origin};
use crate::{
    BulletHit, Refusal, Request,
    damage::{Binder, Blow, Desks, Pending, Stage},
    request::Refusals,
};

#[derive(SystemParam)]
pub(crate) struct Hits<'w, 's> {
    stage: Stage<'w, 's>,
    binder: Binder<'w, 's>,
    desks: ResMut<'w, Desks>,
    pending: ResMut<'w, Pending>,
}

pub(crate) fn resolve_hits(ballistics: Res<Ballistics>, mut hits: Hits, mut refusals: Refusals) {
    for event in ballistics.simulation.events() {
        let Some((object, hit)) = event.hit() else { continue };
        let (hitbox, zone, direction) = match event.kind {
            EventKind::Impact(impact) => (impact.hitbox, impact.zone, impact.direction),
            EventKind::BlastHit(blast) => (blast.hitbox, None, blast.direction),
            _ => continue,
        };
        let entity = Ballistics::entity(object);
        let Some(target) = hitbox.map_or_else(|| ballistics.mirror.victim(entity), |_| Some(entity)) else { continue };
        let zone = zone.map(|zone| ballistics.space().name(zone));
        match hits.strike(&event, hit, target, zone, direction) {
            // Corpses, teammates and bare hitboxes take the impact and nothing else.
            Ok(()) | Err(Refusal::Dead(_) | Refusal::FriendlyFire | Refusal::NotACombatant(_) | Refusal::Gone(_)) => {}
            Err(reason) => refusals.refuse(Request::Impact { bullet: event.bullet, target }, reason),
        }
    }
}

impl Hits<'_, '_> {
    fn strike(
        &mut self,
        event: &Event<Origin>,
        hit: &Hit,
        target: Entity,
        zone: Option<&str>,
        direction: Vec3,
    ) -> Result<(), Refusal> {
        let Origin { loadout, tag } = event.payload;
        let desk = self.desks.of(event.rules);
        // One's own bomb is not friendly fire.
        let team = loadout.team.filter(|_| target != loadout.shooter);
        let health = self.stage.face(target, team, &self.binder, desk, &self.pending)?;
        if let (Some(zone), None) = (zone, hit.zone) {
            event.rules.zone(zone)?;
        }
        desk.unload(&loadout.bindings, hit)?;

        let bullet = BulletHit {
            id: event.bullet,
            ammo: desk.ammo_name(hit.ammo),
            zone: zone.map(Into::into),
            point: event.point,
            direction,
            distance: hit.distance,
            objects_passed: hit.objects_passed,
            cause: hit.cause,
        };
        let (id, attacker, explained) = (event.bullet.attack(), loadout.shooter, loadout.explained);
        let blow = Blow { id, attacker, target, health, tag: *tag, explained, bullet: Some(bullet) };
        let struck = self.stage.roll(blow, desk, event.roller(self.stage.settings.seed))?;
        self.stage.announce(struck, &mut self.pending);
        Ok(())
    }
}
