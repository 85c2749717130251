//! The recent paths of projectiles, and marks where they met things.

use std::collections::{BTreeMap, VecDeque};

use bevy::{color::palettes::tailwind, prelude::*};
use hitroll_ballistics::{BulletId, BulletState, Passage};

use super::{CombatGizmoGroup, CombatGizmos};
use crate::{Ballistics, Blast, BulletEnded, BulletImpact, BulletSplash, Fired};

pub(super) const WATER: Srgba = tailwind::SKY_400;
/// Paths, and marks, kept at once. More would be a blur, and a storm of bullets would stall the frame.
const MOST: usize = 2_000;

#[derive(Resource, Default)]
pub(super) struct Trails {
    paths: BTreeMap<BulletId, Trail>,
    /// Oldest first, each with the time at which it was made.
    marks: VecDeque<(f64, Mark)>,
}

struct Trail {
    /// Each with its metres from the muzzle, in that order.
    points: Vec<(f64, Vec3)>,
    /// When it last grew.
    time: f64,
}

enum Mark {
    Impact(BulletImpact),
    Splash(Vec3),
    Blast(Blast),
}

pub(super) fn record(
    mut trails: ResMut<Trails>,
    settings: Res<CombatGizmos>,
    ballistics: Res<Ballistics>,
    mut fired: MessageReader<Fired>,
    mut impacts: MessageReader<BulletImpact>,
    mut splashes: MessageReader<BulletSplash>,
    mut ends: MessageReader<BulletEnded>,
    mut blasts: MessageReader<Blast>,
) {
    let (Trails { paths, marks }, now) = (&mut *trails, ballistics.time());
    // A restored save can turn the clock back.
    let is_fresh = |time: f64| (0.0..=f64::from(settings.linger)).contains(&(now - time));
    paths.retain(|_, trail| settings.paths && is_fresh(trail.time));
    marks.retain(|&(time, _)| settings.impacts && is_fresh(time));

    for shot in fired.read().filter(|_| settings.paths) {
        for pellet in (0..shot.pellets as u16).take(MOST.saturating_sub(paths.len())) {
            let bullet = BulletId { attacker: shot.id.attacker, count: shot.id.count, pellet };
            paths.insert(bullet, Trail { points: vec![(0.0, shot.muzzle)], time: now });
        }
    }
    let is_drawing = !paths.is_empty();
    let mut reach = |bullet: BulletId, distance: f64, point: Vec3| {
        if let Some(trail) =
            paths.get_mut(&bullet).filter(|trail| trail.points.last().is_none_or(|last| last.1 != point))
        {
            trail.points.insert(trail.points.partition_point(|before| before.0 <= distance), (distance, point));
            trail.time = now;
        }
    };
    let mut mark = |mark: Mark| marks.extend((settings.impacts && marks.len() < MOST).then_some((now, mark)));
    for impact in impacts.read() {
        reach(impact.bullet, impact.distance, impact.point);
        mark(Mark::Impact(impact.clone()));
    }
    for splash in splashes.read() {
        reach(splash.bullet, splash.distance, splash.point);
        mark(Mark::Splash(splash.point));
    }
    ends.read().for_each(|end| reach(end.bullet, end.distance, end.point));
    blasts.read().for_each(|blast| mark(Mark::Blast(*blast)));
    if is_drawing {
        let flying = ballistics.bullets().filter(|bullet| matches!(bullet.state, BulletState::Flying));
        flying.for_each(|bullet| reach(bullet.id, bullet.distance, bullet.position));
    }
}

pub(super) fn draw(
    mut gizmos: Gizmos<CombatGizmoGroup>,
    trails: Res<Trails>,
    settings: Res<CombatGizmos>,
    ballistics: Res<Ballistics>,
) {
    const SIZE: f32 = 0.06;
    // Full strength for the first half of its stay.
    let alpha = |time: f64| (2.0 - 2.0 * (ballistics.time() - time) as f32 / settings.linger.max(1e-3)).min(1.0);
    for trail in trails.paths.values() {
        gizmos.linestrip(
            trail.points.iter().map(|&(_, point)| point),
            tailwind::AMBER_200.with_alpha(0.8 * alpha(trail.time)),
        );
    }
    for (time, mark) in &trails.marks {
        let faded = |color: Srgba| color.with_alpha(alpha(*time));
        let facing = |point: Vec3, normal: Vec3| {
            Isometry3d::new(point, Quat::from_rotation_arc(Vec3::Z, normal.normalize_or(Vec3::Y)))
        };
        match mark {
            Mark::Impact(impact) if impact.passage == Passage::Penetrated => {
                gizmos.circle(facing(impact.point, impact.normal), SIZE, faded(tailwind::GREEN_400)).resolution(12);
                gizmos.line_gradient(impact.point, impact.exit, faded(tailwind::GREEN_400), faded(tailwind::CYAN_300));
                gizmos.cross(facing(impact.exit, impact.direction), SIZE, faded(tailwind::CYAN_300));
            }
            Mark::Impact(impact) => {
                let color =
                    if impact.passage == Passage::Ricocheted { tailwind::YELLOW_300 } else { tailwind::RED_500 };
                gizmos.circle(facing(impact.point, impact.normal), SIZE, faded(color)).resolution(12);
            }
            Mark::Splash(point) => {
                drop(gizmos.circle(facing(*point, Vec3::Y), 3.0 * SIZE, faded(WATER)).resolution(12))
            }
            Mark::Blast(blast) => drop(gizmos.sphere(blast.centre, blast.radius, faded(tailwind::ORANGE_500))),
        }
    }
}
