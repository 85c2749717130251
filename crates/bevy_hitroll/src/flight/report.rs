//! Turns the events of a step into messages.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use hitroll_ballistics::{BlastHit, Event, EventKind, Impact};

use super::{
    Ballistics, Blast, BlastImpact, BulletEnded, BulletImpact, BulletSplash, Origin, Projectiles, StickyChange,
    StickyMoved,
    hits::{Contact, Hits},
};
use crate::{
    Problems,
    geometry::{LACKS_SURFACE, NO_SURFACE},
    request::Refusals,
};

#[derive(SystemParam)]
pub(crate) struct Writers<'w> {
    impacts: MessageWriter<'w, BulletImpact>,
    splashes: MessageWriter<'w, BulletSplash>,
    ends: MessageWriter<'w, BulletEnded>,
    blasts: MessageWriter<'w, Blast>,
    blast_impacts: MessageWriter<'w, BlastImpact>,
    sticky: MessageWriter<'w, StickyMoved>,
}

/// A tick has thousands of events, so this one pass also takes them to the damage stage.
pub(crate) fn report_events(
    ballistics: Res<Ballistics>,
    mut writers: Writers,
    mut hits: Hits,
    mut projectiles: ResMut<Projectiles>,
    mut refusals: Refusals,
    mut problems: Problems,
    mut nearest: Local<EntityHashMap<BlastHit>>,
) {
    for (index, event) in ballistics.simulation.events().enumerate() {
        projectiles.note(&event);
        let Event { bullet, point, distance, age, role, .. } = event;
        let (shooter, tag) = (event.payload.shooter(), event.payload.tag);
        let splash = |water, speed| BulletSplash { bullet, water, point, speed, distance, age, tag };
        let sticky = |change| StickyMoved { bullet, point, change };
        match *event.kind {
            EventKind::Impact(ref impact) => {
                let message = describe(&event, impact, &ballistics);
                if impact.material_id.is_none() || (impact.zone.is_some() && impact.hit.zone.is_none()) {
                    report_unknown_name(&event, &message, &mut problems);
                }
                let (entity, zone, direction) = (message.entity, message.zone.clone(), impact.direction);
                hits.resolve(
                    &event,
                    Contact { entity, hitbox: impact.hitbox, zone, direction },
                    &ballistics.mirror,
                    &mut refusals,
                );
                refusals.counts.impacts += 1;
                writers.impacts.write(message);
            }
            EventKind::EnteredWater { water, speed, .. } => {
                _ = writers.splashes.write(splash(Some(Ballistics::entity(water)), speed))
            }
            EventKind::LeftWater { speed } => _ = writers.splashes.write(splash(None, speed)),
            EventKind::End(reason) => {
                _ = writers.ends.write(BulletEnded { bullet, shooter, reason, point, distance, age, tag })
            }
            EventKind::Blast { radius } => {
                find_nearest_parts(&ballistics, index, &mut nearest);
                writers.blasts.write(Blast { bullet, shooter, centre: point, radius });
            }
            EventKind::BlastHit(ref blast) => {
                let (entity, distance) = (Ballistics::entity(blast.target), blast.hit.distance);
                let contact = Contact::of_blast(blast);
                let part = contact.victim(&ballistics.mirror).and_then(|victim| nearest.get(&victim));
                if part.is_some_and(|part| part.target.id == blast.target.id) {
                    hits.resolve(&event, contact, &ballistics.mirror, &mut refusals);
                }
                writers.blast_impacts.write(BlastImpact {
                    bullet,
                    entity,
                    point,
                    direction: blast.direction,
                    distance,
                    radius: event.rules[event.ammo].blast_radius as f32,
                    role,
                });
            }
            EventKind::Dropped => _ = writers.sticky.write(sticky(StickyChange::Dropped)),
            EventKind::Landed { host } => {
                _ = writers.sticky.write(sticky(StickyChange::Landed(Ballistics::entity(host))))
            }
            EventKind::Lost => _ = writers.sticky.write(sticky(StickyChange::Lost)),
        }
    }
}

/// A blast reaches every solid of a combatant that has several, and hurts it once, through the nearest.
#[cold]
fn find_nearest_parts(ballistics: &Ballistics, blast: usize, nearest: &mut EntityHashMap<BlastHit>) {
    nearest.clear();
    for event in (blast + 1..).map_while(|index| ballistics.simulation.event(index)) {
        let EventKind::BlastHit(part) = *event.kind else { break };
        if let Some(victim) = Contact::of_blast(&part).victim(&ballistics.mirror) {
            let best = nearest.entry(victim).or_insert(part);
            if part.hit.distance < best.hit.distance {
                *best = part;
            }
        }
    }
}

#[inline]
fn describe(event: &Event<Origin>, impact: &Impact, ballistics: &Ballistics) -> BulletImpact {
    let entity = Ballistics::entity(impact.target);
    BulletImpact {
        bullet: event.bullet,
        shooter: event.payload.shooter(),
        entity,
        hitbox: impact.hitbox.and_then(|index| ballistics.mirror.limb(entity, index)),
        material: ballistics.name(impact.material),
        zone: impact.zone.map(|zone| ballistics.name(zone)),
        point: event.point,
        exit: impact.exit,
        normal: impact.normal,
        direction: impact.direction,
        distance: event.distance,
        age: event.age,
        thickness: impact.thickness,
        speed: impact.speed,
        impulse: impact.impulse,
        passage: impact.outcome,
        role: event.role,
        tag: event.payload.tag,
    }
}

#[cold]
fn report_unknown_name(event: &Event<Origin>, impact: &BulletImpact, problems: &mut Problems) {
    if impact.material == NO_SURFACE {
        problems.report_once(impact.entity, LACKS_SURFACE);
    } else if let Err(unknown) = event.rules.material(&impact.material) {
        problems.report_once(impact.entity, format!("it stopped a bullet because of an {unknown}"));
    }
    if let Some(Err(unknown)) = impact.zone.as_ref().map(|zone| event.rules.zone(zone)) {
        problems.report_once(impact.hitbox.unwrap_or(impact.entity), format!("a bullet hit an {unknown}"));
    }
}
