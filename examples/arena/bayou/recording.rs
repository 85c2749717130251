//! Keeps the player's last shot: the log's account of it, its path, and where everyone was meanwhile.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_hitroll::{
    ballistics::{BulletId, BulletState},
    prelude::*,
};
use hitroll::RuleSet;

use super::{player::Player, tape::Tape};

#[derive(Resource, Default)]
pub struct LastShot(pub Option<Recording>);

#[derive(Clone)]
pub struct Recording {
    pub log: ShotLog,
    pub rules: RuleSet,
    pub tape: Tape,
    /// The blast, and the seconds from the throw to it.
    pub blast: Option<(f64, Blast)>,
    /// Each projectile's age and place at the end of each tick.
    samples: BTreeMap<BulletId, Vec<(f64, Vec3)>>,
    finished: bool,
}

impl Recording {
    /// Whether every projectile has come to rest. A bomb may still be burning.
    pub fn has_landed(&self) -> bool {
        self.log.ends.len() >= self.log.fired.pellets as usize
    }

    pub fn damage(&self) -> f64 {
        self.log.results.iter().fold(0.0, |sum, result| sum + result.damage)
    }

    pub fn path(&self, bullet: BulletId) -> Path {
        let log = &self.log;
        let mut points = vec![(0.0, log.fired.muzzle)];
        points.extend(self.samples.get(&bullet).into_iter().flatten());
        points.extend(log.impacts.iter().filter(|met| met.bullet == bullet).map(|met| (met.age, met.point)));
        points.extend(log.splashes.iter().filter(|met| met.bullet == bullet).map(|met| (met.age, met.point)));
        points.extend(log.ends.iter().filter(|end| end.bullet == bullet).map(|end| (end.age, end.point)));
        points.extend(self.blast.map(|(age, blast)| (age, blast.centre)));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Path(points)
    }

    /// The moment of the actors that the shot met at this age.
    pub fn actors_time(&self, age: f64) -> f64 {
        self.log.fired.time + age - self.log.fired.rewind
    }
}

/// A projectile's ages and places, in order. It is never empty.
pub struct Path(pub Vec<(f64, Vec3)>);

impl Path {
    pub fn at(&self, age: f64) -> Vec3 {
        let next = self.0.partition_point(|point| point.0 <= age);
        let (before, from) = self.0[next.saturating_sub(1)];
        self.0.get(next).map_or(from, |&(after, to)| from.lerp(to, ((age - before) / (after - before)) as f32))
    }
}

pub fn begin(mut commands: Commands) {
    commands.insert_resource(LastShot::default());
}

pub fn record(
    mut last: ResMut<LastShot>,
    player: Single<Entity, With<Player>>,
    (log, ballistics, rulebook, tape): (Res<CombatLog>, Res<Ballistics>, Res<Rulebook>, Res<Tape>),
    mut blasts: MessageReader<Blast>,
) {
    let (Some(shot), Some(rules)) = (log.last_shot(*player), rulebook.default_rules()) else { return };
    let recording = match &mut last.0 {
        Some(recording) if recording.log.fired.id == shot.fired.id => {
            if recording.finished {
                return;
            }
            recording.log = shot.clone();
            recording.tape.0.extend(tape.0.back().cloned());
            recording
        }
        other => other.insert(Recording {
            log: shot.clone(),
            rules: rules.clone(),
            tape: tape.clone(),
            blast: None,
            samples: default(),
            finished: false,
        }),
    };
    let (id, age) = (shot.fired.id, ballistics.time() - shot.fired.time);
    recording.finished = true;
    for bullet in ballistics.bullets().filter(|bullet| bullet.id.attack() == id) {
        if bullet.state == BulletState::Flying || bullet.rules[bullet.ammo].fuse.is_some() {
            recording.samples.entry(bullet.id).or_default().push((age, bullet.position));
            recording.finished = false;
        }
    }
    recording.blast = blasts.read().filter(|blast| blast.bullet.attack() == id).last().map(|blast| (age, *blast));
}
