//! Turns the events of a step into messages.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll_ballistics::{Event, EventKind, Impact};

use super::{
    Ballistics, Blast, BlastImpact, BulletEnded, BulletImpact, BulletSplash, Origin, StickyChange, StickyMoved,
};
use crate::{CombatCounts, Problems, geometry::NO_SURFACE};

#[derive(SystemParam)]
pub(crate) struct Writers<'w> {
    impacts: MessageWriter<'w, BulletImpact>,
    splashes: MessageWriter<'w, BulletSplash>,
    ends: MessageWriter<'w, BulletEnded>,
    blasts: MessageWriter<'w, Blast>,
    blast_impacts: MessageWriter<'w, BlastImpact>,
    sticky: MessageWriter<'w, StickyMoved>,
}

pub(crate) fn report_events(
    ballistics: Res<Ballistics>,
    mut writers: Writers,
    mut counts: ResMut<CombatCounts>,
    mut problems: Problems,
) {
    for event in ballistics.simulation.events() {
        let Event { bullet, point, distance, age, role, .. } = event;
        let (shooter, tag) = (event.payload.shooter(), event.payload.tag);
        let splash = |water, speed| BulletSplash { bullet, water, point, speed, distance, age };
        let sticky = |change| StickyMoved { bullet, point, change };
        match *event.kind {
            EventKind::Impact(ref impact) => {
                let message = describe(&event, impact, &ballistics);
                if impact.material_id.is_none() || (impact.zone.is_some() && impact.hit.zone.is_none()) {
                    report_unknown_name(&event, &message, &mut problems);
                }
                counts.impacts += 1;
                writers.impacts.write(message);
            }
            EventKind::EnteredWater { water, speed, .. } => {
                _ = writers.splashes.write(splash(Some(Ballistics::entity(water)), speed))
            }
            EventKind::LeftWater { speed } => _ = writers.splashes.write(splash(None, speed)),
            EventKind::End(reason) => {
                _ = writers.ends.write(BulletEnded { bullet, shooter, reason, point, distance, age, tag })
            }
            EventKind::Blast { radius } => _ = writers.blasts.write(Blast { bullet, shooter, centre: point, radius }),
            EventKind::BlastHit(ref blast) => {
                let (entity, distance) = (Ballistics::entity(blast.target), blast.hit.distance);
                writers.blast_impacts.write(BlastImpact {
                    bullet,
                    entity,
                    point,
                    direction: blast.direction,
                    distance,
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

fn describe(event: &Event<Origin>, impact: &Impact, ballistics: &Ballistics) -> BulletImpact {
    let entity = Ballistics::entity(impact.target);
    BulletImpact {
        bullet: event.bullet,
        shooter: event.payload.shooter(),
        entity,
        hitbox: impact.hitbox.and_then(|index| ballistics.mirror.limb(entity, index)),
        material: ballistics.space().name(impact.material).into(),
        zone: impact.zone.map(|zone| ballistics.space().name(zone).into()),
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
        problems.report(
            impact.entity,
            "this solid stopped a bullet because it has no `Surface`; add one to it or to an ancestor",
        );
    } else if let Err(unknown) = event.rules.material(&impact.material) {
        problems.report(impact.entity, format!("this stopped a bullet because of an {unknown}"));
    }
    if let Some(Err(unknown)) = impact.zone.as_ref().map(|zone| event.rules.zone(zone)) {
        problems.report(impact.hitbox.unwrap_or(impact.entity), format!("a bullet hit an {unknown}"));
    }
}
