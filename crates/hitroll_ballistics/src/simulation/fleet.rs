//! Every projectile, and the stages of a step.

use std::sync::{Mutex, PoisonError};

use super::order::{MAX_WORKERS, Order};
use crate::book::Books;
use crate::flight::{BATCH, Blast, Bullet, Flight, Leg, Lodged, Moment, PassedLists, Phase, Record, Worker};
use crate::space::{Coverage, NEWEST};
use crate::{EndReason, EventKind, Space, Tracking, slots};

/// Batches that a thread takes at a time.
const SHARE: usize = 2;
/// Fewer bullets are flown sooner than other threads would wake.
const WORTH_SHARING: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Fleet {
    pub bullets: Vec<Bullet>,
    pub lodged: Vec<Lodged>,
    /// Taken out by the caller, and still owed their last event.
    pub removed: Vec<Bullet>,
    /// The payloads and books of projectiles that only the last step's events still name.
    pub gone: Vec<(u32, u16)>,
    pub books: Books,
    pub passed: PassedLists,
    /// How many of `bullets` are rewound, and how many are tracked.
    rewound: usize,
    pub tracked: usize,
    /// The first holds what happens before flight and the last what happens after, which is also
    /// the order of one bullet's events at one time.
    pub workers: Vec<Worker>,
    pub order: Order,
    /// One bit for each bullet that flies no more.
    finished: Vec<u64>,
}

impl Fleet {
    #[inline]
    pub fn launch(&mut self, bullet: Bullet) {
        self.rewound += usize::from(bullet.identity.is_rewound());
        self.tracked += usize::from(bullet.identity.tracking() == Tracking::Tracked);
        slots::push(&mut self.bullets, bullet);
    }

    #[inline]
    pub fn ground(&mut self, index: usize) -> Bullet {
        let bullet = self.bullets.swap_remove(index);
        self.rewound -= usize::from(bullet.identity.is_rewound());
        self.tracked -= usize::from(bullet.identity.tracking() == Tracking::Tracked);
        bullet
    }

    pub fn step(&mut self, space: &mut Space, to: f64, run: &mut dyn FnMut(&(dyn Fn() + Sync))) {
        let from = space.now;
        let wanted = if self.bullets.len() < WORTH_SHARING { 2 } else { MAX_WORKERS };
        self.workers.resize_with(wanted.max(self.workers.len()), Worker::default);
        self.workers.iter_mut().for_each(|worker| worker.outcome.records.clear());
        self.books.learn(&space.labels);
        space.advance(to, if self.rewound > 0 { Coverage::History } else { Coverage::Step });

        self.see_off_removed(from);
        self.drop_orphans(space, from);
        self.fly(space, from, to, run);
        self.collect();
        self.tend_lodged(space, to);
        self.order.sort(&self.workers, from, to);
        space.now = to;
    }

    fn see_off_removed(&mut self, now: f64) {
        for bullet in self.removed.drain(..) {
            let leg = Leg::of(&bullet, self.books[bullet.identity.book].round(&bullet.identity));
            let along = leg.along_at(now);
            let moment = Moment { time: now, distance: f64::from(bullet.distance) + along, point: leg.line.at(along) };
            let kind = if bullet.phase == Phase::Fired { EventKind::End(EndReason::Removed) } else { EventKind::Lost };
            self.workers[0].outcome.records.push(Record::new(&bullet.identity, &moment, kind));
            self.gone.push((bullet.identity.payload, bullet.identity.book));
        }
    }

    /// Lets fall whatever was stuck in something that has gone.
    fn drop_orphans(&mut self, space: &Space, now: f64) {
        for index in (0..self.lodged.len()).rev() {
            if self.lodged[index].follow(space, now) {
                continue;
            }
            let mut bullet = self.lodged.swap_remove(index).bullet;
            let moment = Moment { time: now, distance: 0.0, point: bullet.origin.as_dvec3() };
            self.workers[0].outcome.records.push(Record::new(&bullet.identity, &moment, EventKind::Dropped));
            let round = self.books[bullet.identity.book].round(&bullet.identity);
            bullet.turn(round, moment.point, glam::DVec3::ZERO, now, 0.0);
            self.launch(bullet);
        }
    }

    fn fly(&mut self, space: &Space, from: f64, to: f64, run: &mut dyn FnMut(&(dyn Fn() + Sync))) {
        let flight = Flight { space, books: &self.books, passed: &self.passed, from, to };
        let share_out = self.bullets.len() >= WORTH_SHARING;
        let flyers = self.workers.len() - 1;
        let workers = Mutex::new(self.workers[..flyers].iter_mut());
        let shares = Mutex::new(self.bullets.chunks_mut(BATCH * SHARE).enumerate());
        let work = || {
            let Some(worker) = next(&workers) else { return };
            while let Some((share, bullets)) = next(&shares) {
                for (batch, bullets) in bullets.chunks_mut(BATCH).enumerate() {
                    worker.fly(&flight, bullets, (share * SHARE + batch) * BATCH);
                }
            }
        };
        if share_out {
            run(&work);
        }
        // Whatever the caller's threads have left, which may be all of it.
        work();
    }

    /// Applies what the workers found, in an order that does not depend on which found what.
    fn collect(&mut self) {
        self.finished.clear();
        self.finished.resize(self.bullets.len().div_ceil(64), 0);
        let already_lodged = self.lodged.len();
        for Worker { outcome, .. } in &mut self.workers {
            let mut lists = &outcome.passed[..];
            for (bullet, count) in outcome.passers.drain(..) {
                let (list, rest) = lists.split_at(count as usize);
                self.bullets[bullet as usize].passed = self.passed.add(list);
                lists = rest;
            }
            outcome.passed.clear();
            for bullet in outcome.finished.drain(..) {
                self.finished[bullet as usize / 64] |= 1 << (bullet % 64);
            }
            self.gone.append(&mut outcome.gone);
            self.lodged.append(&mut outcome.lodged);
        }
        self.lodged[already_lodged..].sort_unstable_by_key(|lodged| lodged.bullet.identity.id());
        for word in (0..self.finished.len()).rev() {
            let mut bits = self.finished[word];
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                self.ground(word * 64 + bit as usize);
            }
        }
        self.passed.sweep(&mut self.bullets);
    }

    /// Carries stuck projectiles along with their hosts, and sets off those whose fuse has run out.
    fn tend_lodged(&mut self, space: &Space, to: f64) {
        let Some(Worker { outcome, .. }) = self.workers.last_mut() else { return };
        self.lodged.retain_mut(|lodged| {
            let identity = lodged.bullet.identity;
            let book = &self.books[identity.book];
            let fuse = identity.fired_at + book.round(&identity).fuse;
            lodged.follow(space, if fuse <= to { fuse } else { NEWEST });
            if fuse <= to {
                let bullet = &lodged.bullet;
                let moment = Moment { time: fuse, distance: bullet.distance.into(), point: bullet.origin.as_dvec3() };
                Blast { space, book, bullet, moment: &moment, normal: lodged.normal }.record(&mut outcome.records);
                self.gone.push((identity.payload, identity.book));
            }
            fuse > to
        });
    }
}

/// A panic on another thread reaches the caller through its pool; the queue itself is still sound.
fn next<I: Iterator>(queue: &Mutex<I>) -> Option<I::Item> {
    queue.lock().unwrap_or_else(PoisonError::into_inner).next()
}
