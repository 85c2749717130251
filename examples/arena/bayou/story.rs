//! Tells a recorded shot as a list of what it met.

use bevy::prelude::*;
use bevy_hitroll::{
    ballistics::{BulletId, Cause, EndReason, Passage},
    prelude::*,
};

use super::recording::{Path, Recording};

/// A miss by more than this many metres was not meant for anyone.
const NEAR_MISS: f32 = 2.5;

/// The way of one projectile: of a shotgun's pellets, the one that did the most.
pub struct Story {
    pub bullet: BulletId,
    pub path: Path,
    pub beats: Vec<Beat>,
    /// The last beat that concerns anyone, or else the last of all.
    pub climax: usize,
}

pub struct Beat {
    /// Seconds since the shot.
    pub age: f64,
    pub distance: f64,
    pub point: Vec3,
    pub kind: BeatKind,
    pub title: String,
    pub detail: String,
    /// The damage that it did here.
    pub results: Vec<AttackResolved>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BeatKind {
    Solid { entity: Entity, exit: Option<Vec3> },
    Body,
    Water,
    NearMiss,
    Blast { radius: f32 },
    End,
}

impl Story {
    /// `None` until a projectile has ended.
    pub fn of(shot: &Recording, name: &dyn Fn(Entity) -> String) -> Option<Self> {
        let log = &shot.log;
        let results = |bullet: BulletId, cause: Cause| {
            let is_own = move |hit: &BulletHit| hit.id == bullet && hit.cause == cause;
            log.results.iter().filter(move |result| result.bullet.as_ref().is_some_and(is_own))
        };
        let damage = |bullet| results(bullet, Cause::Impact).map(|result| result.damage).sum::<f64>();
        let end = log.ends.iter().max_by(|a, b| damage(a.bullet).total_cmp(&damage(b.bullet)))?;
        let (bullet, path) = (end.bullet, shot.path(end.bullet));
        let beat = |age, distance, point, kind, title: &str, detail: String| Beat {
            age,
            distance,
            point,
            kind,
            title: title.to_owned(),
            detail,
            results: Vec::new(),
        };

        let mut beats = Vec::new();
        for impact in log.impacts.iter().filter(|impact| impact.bullet == bullet) {
            let exit = (impact.passage == Passage::Penetrated).then_some(impact.exit);
            let (kind, title) = match &impact.zone {
                Some(zone) => (BeatKind::Body, format!("{}: {}", name(impact.entity), &**zone)),
                None => (BeatKind::Solid { entity: impact.entity, exit }, name(impact.entity)),
            };
            let results = results(bullet, Cause::Impact).filter(|result| result.target == impact.entity).cloned();
            let met = beat(impact.age, impact.distance, impact.point, kind, &title, passage(shot, impact));
            beats.push(Beat { results: results.collect(), ..met });
        }
        for splash in log.splashes.iter().filter(|splash| splash.bullet == bullet) {
            let title = if splash.water.is_some() { "Into the water" } else { "Out of the water" };
            let detail = format!("At {:.0} m/s", splash.speed);
            beats.push(beat(splash.age, splash.distance, splash.point, BeatKind::Water, title, detail));
        }
        let ending = match end.reason {
            EndReason::Range => Some(("Out of range", "It flew as far as its ammo goes")),
            EndReason::Spent => Some(("Spent", "Too slow to do harm")),
            _ => None,
        };
        if let Some((title, detail)) = ending {
            beats.push(beat(end.age, end.distance, end.point, BeatKind::End, title, detail.to_owned()));
        }
        if let Some((age, Blast { centre, radius, .. })) = shot.blast {
            let detail = format!("It reaches {radius} m, but not through walls");
            let blast = beat(age, end.distance, centre, BeatKind::Blast { radius }, "Blast", detail);
            beats.push(Beat { results: results(bullet, Cause::Blast).cloned().collect(), ..blast });
        } else if let (true, Some(miss)) = (log.results.is_empty(), nearest_miss(shot, &path)) {
            let (point, title) = (path.at(miss.age), format!("Missed {}", name(miss.actor)));
            let distance = f64::from(point.distance(log.fired.muzzle));
            beats.push(beat(miss.age, distance, point, BeatKind::NearMiss, &title, miss.describe()));
        }
        beats.sort_by(|a, b| a.age.total_cmp(&b.age));
        let concerns_someone = |beat: &Beat| !beat.results.is_empty() || beat.kind == BeatKind::NearMiss;
        let climax = beats.iter().rposition(concerns_someone).or(beats.len().checked_sub(1))?;
        Some(Self { bullet, path, beats, climax })
    }
}

/// How a projectile fared in one object, and what that cost it.
fn passage(shot: &Recording, impact: &BulletImpact) -> String {
    let material = &*impact.material;
    let depth = match impact.thickness {
        metres @ ..0.01 => format!("{:.1} mm", metres * 1000.0),
        metres => format!("{:.0} cm", metres * 100.0),
    };
    let hardness = shot.rules.material(material).map_or(f64::INFINITY, |(_, material)| material.cost_per_metre());
    let power = shot.rules.ammo(&shot.log.fired.ammo).map_or(0.0, |(_, ammo)| ammo.power);
    let cost = format!("which takes {:.2} of its {power:.2} power", impact.thickness * hardness);
    match impact.passage {
        Passage::Penetrated => format!("Through {depth} of {material}, {cost}"),
        Passage::Stopped if hardness.is_finite() => format!("Stopped in {depth} of {material}, {cost}"),
        Passage::Stopped => format!("Stopped: nothing goes through {material}"),
        Passage::Stuck => format!("Stuck in {material}"),
        Passage::Ricocheted => format!("Glanced off {material}"),
    }
}

struct Miss {
    actor: Entity,
    age: f64,
    /// From the actor's chest to the projectile.
    gap: Vec3,
    forward: Vec3,
}

impl Miss {
    fn describe(&self) -> String {
        let ahead = self.gap.dot(self.forward);
        let side = match (self.gap.y, ahead) {
            (rise, _) if rise.abs() > self.gap.xz().length() => ["below", "above"][usize::from(rise > 0.0)],
            _ if ahead.abs() < self.gap.xz().length() / 2.0 => "beside",
            (_, ..0.0) => "behind",
            _ => "ahead of",
        };
        format!("It passed {:.2} m {side} the middle of the chest", self.gap.length())
    }
}

/// Where the path came closest to someone that it flew past.
fn nearest_miss(shot: &Recording, path: &Path) -> Option<Miss> {
    let others = shot.tape.actors().filter(|&actor| actor != shot.log.fired.shooter);
    let passes = others.flat_map(|actor| {
        path.0.windows(2).filter_map(move |leg| {
            let [(start, from), (end, to)] = [leg[0], leg[1]];
            let posture = |age| shot.tape.posture(actor, shot.actors_time(age)).filter(|posture| posture.fall == 0.0);
            // Both move evenly through a leg, so the gap between them does too.
            let (first, last) = (from - posture(start)?.chest(), to - posture(end)?.chest());
            let fraction = -first.dot(last - first) / first.distance_squared(last);
            let (age, gap) = (start + (end - start) * f64::from(fraction), first.lerp(last, fraction));
            (0.0..=1.0).contains(&fraction).then_some(Miss { actor, age, gap, forward: posture(start)?.forward() })
        })
    });
    passes.filter(|miss| miss.gap.length() < NEAR_MISS).min_by(|a, b| a.gap.length().total_cmp(&b.gap.length()))
}
