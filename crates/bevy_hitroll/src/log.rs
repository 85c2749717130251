//! An optional record of recent attacks and shots, with their terms and rolls.

use std::collections::VecDeque;

use bevy::{
    ecs::{message::MessageCursor, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};
use hitroll::AttackId;

use crate::{AttackResolved, Blast, BlastImpact, BulletEnded, BulletImpact, BulletSplash, Fired, Refused};

/// The latest attacks, shots and refusals. Insert it to start logging.
///
/// While it exists every result carries its [`explanation`](AttackResolved::explanation), which costs
/// far more than the attack itself.
#[derive(Resource, Debug)]
pub struct CombatLog {
    entries: VecDeque<LogEntry>,
    capacity: usize,
    total: u64,
    /// Each logged shot's place among all the entries there have been.
    shots: HashMap<AttackId, u64>,
}

/// One line of the [`CombatLog`].
#[derive(Clone, Debug)]
pub enum LogEntry {
    /// A rolled attack.
    Attack(AttackResolved),
    /// A shot, which fills in as its projectiles fly.
    Shot(ShotLog),
    /// A request that was refused.
    Refused(Refused),
}

/// All that the projectiles of one shot have done so far, each list in the order of time.
#[derive(Clone, Debug)]
pub struct ShotLog {
    /// The shot, and the rules that it was fired under.
    pub fired: Fired,
    /// What they met.
    pub impacts: Vec<BulletImpact>,
    /// Where they crossed water.
    pub splashes: Vec<BulletSplash>,
    /// Where they blew up.
    pub blasts: Vec<Blast>,
    /// What those blasts reached.
    pub blast_impacts: Vec<BlastImpact>,
    /// The damage that they and their blasts did.
    pub results: Vec<AttackResolved>,
    /// Where they ended.
    pub ends: Vec<BulletEnded>,
}

impl Default for CombatLog {
    fn default() -> Self {
        Self::with_capacity(200)
    }
}

impl CombatLog {
    /// A log of the latest `capacity` entries.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { entries: VecDeque::new(), capacity, total: 0, shots: default() }
    }

    /// The entries, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &LogEntry> + ExactSizeIterator {
        self.entries.iter()
    }

    /// How many entries there have ever been. The newest is number `total() - 1`.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The latest shot of this shooter.
    pub fn last_shot(&self, shooter: Entity) -> Option<&ShotLog> {
        self.iter().rev().find_map(|entry| match entry {
            LogEntry::Shot(shot) if shot.fired.shooter == shooter => Some(shot),
            _ => None,
        })
    }

    /// Forgets every entry.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.shots.clear();
    }

    fn push(&mut self, entry: LogEntry) {
        if let LogEntry::Shot(shot) = &entry {
            self.shots.insert(shot.fired.id, self.total);
        }
        self.entries.push_back(entry);
        self.total += 1;
        if self.entries.len() > self.capacity {
            let place = self.first();
            if let Some(LogEntry::Shot(shot)) = self.entries.pop_front()
                && self.shots.get(&shot.fired.id) == Some(&place)
            {
                self.shots.remove(&shot.fired.id);
            }
        }
    }

    fn first(&self) -> u64 {
        self.total - self.entries.len() as u64
    }

    fn add<M: Clone>(&mut self, id: AttackId, message: &M, list: fn(&mut ShotLog) -> &mut Vec<M>) {
        let index = self.shots.get(&id).map(|place| (place - self.first()) as usize);
        if let Some(LogEntry::Shot(shot)) = index.and_then(|index| self.entries.get_mut(index)) {
            list(shot).push(message.clone());
        }
    }
}

/// How far the log has read. Both of the plugin's schedules share it.
#[derive(Resource, Default)]
pub(crate) struct LogCursors {
    fired: MessageCursor<Fired>,
    impacts: MessageCursor<BulletImpact>,
    splashes: MessageCursor<BulletSplash>,
    blasts: MessageCursor<Blast>,
    blast_impacts: MessageCursor<BlastImpact>,
    results: MessageCursor<AttackResolved>,
    ends: MessageCursor<BulletEnded>,
    refused: MessageCursor<Refused>,
}

#[derive(SystemParam)]
pub(crate) struct Sources<'w> {
    fired: Res<'w, Messages<Fired>>,
    impacts: Res<'w, Messages<BulletImpact>>,
    splashes: Res<'w, Messages<BulletSplash>>,
    blasts: Res<'w, Messages<Blast>>,
    blast_impacts: Res<'w, Messages<BlastImpact>>,
    results: Res<'w, Messages<AttackResolved>>,
    ends: Res<'w, Messages<BulletEnded>>,
    refused: Res<'w, Messages<Refused>>,
}

pub(crate) fn keep_log(mut log: ResMut<CombatLog>, mut read: ResMut<LogCursors>, sources: Sources) {
    for fired in read.fired.read(&sources.fired).cloned() {
        log.push(LogEntry::Shot(ShotLog {
            fired,
            impacts: default(),
            splashes: default(),
            blasts: default(),
            blast_impacts: default(),
            results: default(),
            ends: default(),
        }));
    }
    for impact in read.impacts.read(&sources.impacts) {
        log.add(impact.bullet.attack(), impact, |shot| &mut shot.impacts);
    }
    for splash in read.splashes.read(&sources.splashes) {
        log.add(splash.bullet.attack(), splash, |shot| &mut shot.splashes);
    }
    for blast in read.blasts.read(&sources.blasts) {
        log.add(blast.bullet.attack(), blast, |shot| &mut shot.blasts);
    }
    for impact in read.blast_impacts.read(&sources.blast_impacts) {
        log.add(impact.bullet.attack(), impact, |shot| &mut shot.blast_impacts);
    }
    for result in read.results.read(&sources.results) {
        match result.bullet {
            Some(_) => log.add(result.id, result, |shot| &mut shot.results),
            None => log.push(LogEntry::Attack(result.clone())),
        }
    }
    for end in read.ends.read(&sources.ends) {
        log.add(end.bullet.attack(), end, |shot| &mut shot.ends);
    }
    for refused in read.refused.read(&sources.refused) {
        log.push(LogEntry::Refused(refused.clone()));
    }
}
