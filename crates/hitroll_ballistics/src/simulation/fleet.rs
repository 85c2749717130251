//! Every projectile, and the stages of a step.

use std::sync::{Mutex, PoisonError};

use super::order::{MAX_WORKERS, Order};
use crate::book::Books;
use crate::flight::{BATCH, Blast, Bullet, Bullets, Flight, Leg, Lodged, Moment, PassedLists, Phase, Record, Worker};
use crate::space::{Coverage, NEWEST};
use crate::{EndReason, EventKind, Space};

/// Batches that a thread takes at a time.
const SHARE: usize = 4;
/// Fewer bullets are flown sooner than other threads would wake.
const WORTH_SHARING: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(super) struct Fleet {
    pub bullets: Bullets,
    pub lodged: Vec<Lodged>,
    /// Taken out by the caller, and still owed their last event.
    pub removed: Vec<Bullet>,
    /// The payloads and books of projectiles that only the last step's events still name.
    pub gone: Vec<(u32, u16)>,
    pub books: Books,
    pub passed: PassedLists,
    /// The first holds what happens before flight and the last what happens after, which is also
    /// the order of one bullet's events at one time.
    pub workers: Vec<Worker>,
    pub order: Order,
}

impl Fleet {
    pub fn step(&mut self, space: &mut Space, to: f64, run: &mut dyn FnMut(&(dyn Fn() + Sync))) {
        let from = space.now;
        let wanted = if self.bullets.len() < WORTH_SHARING { 2 } else { MAX_WORKERS };
        self.workers.resize_with(wanted.max(self.workers.len()), Worker::default);
        self.workers.iter_mut().for_each(|worker| worker.outcome.records.restart(from, to));
        self.books.learn(&space.labels);
        space.advance(to, if self.bullets.any_rewound() { Coverage::History } else { Coverage::Step });

        self.see_off_removed(from);
        self.drop_orphans(space, from);
        self.fly(space, from, to, run);
        self.collect();
        self.tend_lodged(space, to);
        self.order.sort(&self.workers);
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
            if round.fuse.is_infinite() {
                // It may have been stuck for days, and its clock is most exact when young.
                bullet.identity.fired_at = now;
            }
            bullet.turn(round, moment.point, glam::DVec3::ZERO, now, 0.0);
            self.bullets.add(bullet);
        }
    }

    fn fly(&mut self, space: &Space, from: f64, to: f64, run: &mut dyn FnMut(&(dyn Fn() + Sync))) {
        let bullets = self.bullets.packed();
        self.passed.sweep(bullets);
        let flight = Flight { space, books: &self.books, passed: &self.passed, from, to };
        let share_out = bullets.len() >= WORTH_SHARING;
        let flyers = self.workers.len() - 1;
        let workers = Mutex::new(self.workers[..flyers].iter_mut());
        let shares = Mutex::new(bullets.chunks_mut(BATCH * SHARE).enumerate());
        let work = || {
            let Some(worker) = next(&workers) else { return };
            while let Some((share, bullets)) = next(&shares) {
                worker.fly(&flight, bullets, share * SHARE * BATCH);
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
        let bullets = self.bullets.packed();
        for Worker { outcome, .. } in &mut self.workers {
            let mut lists = &outcome.passed[..];
            for (bullet, count) in outcome.passers.drain(..) {
                let (list, rest) = lists.split_at(count as usize);
                bullets[bullet as usize].passed = self.passed.add(list);
                lists = rest;
            }
            outcome.passed.clear();
        }
        let already_lodged = self.lodged.len();
        for Worker { outcome, .. } in &mut self.workers {
            outcome.finished.drain(..).for_each(|vacancy| self.bullets.vacate(vacancy));
            self.gone.append(&mut outcome.gone);
            self.lodged.append(&mut outcome.lodged);
        }
        self.lodged[already_lodged..].sort_unstable_by_key(|lodged| lodged.bullet.identity.id());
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
