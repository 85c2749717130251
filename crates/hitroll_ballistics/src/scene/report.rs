//! What each shot of a scene did.

use serde::{Deserialize, Serialize};

use super::{Scene, name_in};
use crate::{EndReason, Event, EventKind, Hit, ObjectId, Passage, Space, Target};

/// The result of a scene. As JSON it is the output of `hitroll shoot --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// In file order.
    pub shots: Vec<ShotReport>,
}

/// What one shot did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotReport {
    /// The ammo's name.
    pub ammo: String,
    /// The seconds of lag that were granted.
    pub rewind: f64,
    /// In order of time, for all of its pellets.
    pub impacts: Vec<ImpactReport>,
    /// How its first pellet's flight ended.
    pub end: EndReport,
    /// Its first pellet's blast, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blast: Option<BlastReport>,
}

/// One object that a shot met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImpactReport {
    /// The name of the solid or the actor.
    pub target: String,
    /// The zone, for an actor.
    pub zone: Option<String>,
    /// The material.
    pub material: String,
    /// Metres of path from the muzzle to the entry.
    pub distance: f64,
    /// Seconds since firing.
    pub time: f64,
    /// The entry.
    pub point: [f32; 3],
    /// The object's full depth along the path.
    pub thickness: f64,
    /// Not rounded.
    pub damage: f64,
    /// Whether it went through.
    pub penetrated: bool,
    /// Whether it glanced off.
    pub ricocheted: bool,
    /// Which of the shot's pellets.
    pub pellet: u16,
    /// Feed this to a sheet to explain the damage. It is not serialised.
    #[serde(skip)]
    pub hit: Option<Hit>,
}

/// Where a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EndReport {
    /// Why.
    pub reason: EndReason,
    /// Metres of path from the muzzle.
    pub distance: f64,
    /// Seconds since firing.
    pub time: f64,
    /// Where.
    pub point: [f32; 3],
}

/// An explosion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlastReport {
    /// Seconds since firing.
    pub time: f64,
    /// Its centre.
    pub point: [f32; 3],
    /// What it reached, in order of name.
    pub hits: Vec<BlastHitReport>,
}

/// One object that a blast reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlastHitReport {
    /// The name of the solid or the actor.
    pub target: String,
    /// Metres from the centre.
    pub distance: f64,
    /// Not rounded.
    pub damage: f64,
}

/// Turns the events of a scene's shots into a [`Report`], for a runner other than [`Scene::run`].
#[derive(Clone, Debug)]
pub struct Recorder {
    names: Vec<String>,
    id_offset: u64,
    shots: Vec<ShotReport>,
    /// Projectiles that have yet to end, and fuses that are still burning in stuck ones.
    outstanding: usize,
}

impl Recorder {
    /// Ready for the scene's shots and objects, under the ids that the scene gives them.
    pub fn new(scene: &Scene) -> Self {
        let shots = scene.shots.iter().map(|shot| ShotReport {
            ammo: scene.rules.ammo_name(shot.ammo).to_owned(),
            rewind: 0.0,
            impacts: Vec::new(),
            end: EndReport { reason: EndReason::Removed, distance: 0.0, time: 0.0, point: shot.muzzle.into() },
            blast: None,
        });
        let outstanding = scene.shots.iter().map(|shot| shot.pellets as usize).sum();
        Self { names: scene.names.clone(), id_offset: 0, shots: shots.collect(), outstanding }
    }

    /// For a runner that has added `id_offset` to the id of each object, to share a world with others.
    #[must_use]
    pub fn offset_ids(self, id_offset: u64) -> Self {
        Self { id_offset, ..self }
    }

    /// Notes an event, with the damage that its hit did, if it has one.
    pub fn record<P>(&mut self, event: &Event<P>, space: &Space, damage: Option<f64>) {
        let Some(shot) = self.shots.get_mut(event.bullet.count as usize) else { return };
        let own_id = |target: Target| ObjectId(target.id.0.wrapping_sub(self.id_offset));
        let name = |target| name_in(&self.names, own_id(target)).unwrap_or_default().to_owned();
        let (distance, time, point) = (event.distance, event.age, event.point.into());
        let (damage, first_pellet) = (damage.unwrap_or(0.0), event.bullet.pellet == 0);
        let has_fuse = event.rules[event.ammo].fuse.is_some();
        shot.rewind = event.rewind;
        match *event.kind {
            EventKind::Impact(impact) => shot.impacts.push(ImpactReport {
                target: name(impact.target),
                zone: impact.zone.map(|zone| space.name(zone).to_owned()),
                material: space.name(impact.material).to_owned(),
                distance,
                time,
                point,
                thickness: impact.thickness,
                damage,
                penetrated: impact.outcome == Passage::Penetrated,
                ricocheted: impact.outcome == Passage::Ricocheted,
                pellet: event.bullet.pellet,
                hit: Some(impact.hit),
            }),
            EventKind::End(reason) if first_pellet => shot.end = EndReport { reason, distance, time, point },
            EventKind::Blast { .. } if first_pellet => shot.blast = Some(BlastReport { time, point, hits: Vec::new() }),
            EventKind::BlastHit(hit) if first_pellet => {
                if let Some(blast) = &mut shot.blast {
                    blast.hits.push(BlastHitReport { target: name(hit.target), distance: hit.hit.distance, damage });
                }
            }
            _ => {}
        }
        let is_last = match *event.kind {
            EventKind::End(EndReason::Stuck) => !has_fuse,
            EventKind::End(reason) => reason != EndReason::Exploded,
            EventKind::Blast { .. } | EventKind::Lost => has_fuse,
            _ => false,
        };
        self.outstanding = self.outstanding.saturating_sub(is_last.into());
    }

    /// Whether every projectile has ended and every fuse has run out. Ask between steps.
    pub fn is_complete(&self) -> bool {
        self.outstanding == 0
    }

    /// The report so far.
    pub fn finish(self) -> Report {
        Report { shots: self.shots }
    }
}
