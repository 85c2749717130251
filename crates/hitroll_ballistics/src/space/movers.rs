//! Keeps the index of actors and moving solids in step with their tracks.

use super::frame::Builds;
use super::track::Track;
use crate::aabb::Aabb;
use crate::prefetch::prefetch;
use crate::tree::{DynamicTree, LeafId, Tree};
use crate::{Motion, ObjectId, slots};

/// Which poses the index must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// Those of the current step, which makes for the tightest boxes.
    Step,
    /// The whole history, because some bullet is rewound.
    History,
}

/// The bounds of a track's history, in two halves so that the older can be dropped whole.
#[derive(Clone, Debug)]
struct Trail {
    older: Aabb,
    recent: Aabb,
    recent_since: f64,
}

impl Trail {
    fn new(bounds: Aabb, now: f64) -> Self {
        Self { older: bounds, recent: bounds, recent_since: now }
    }

    fn bounds(&self) -> Aabb {
        self.older.union(&self.recent)
    }
}

#[derive(Clone, Debug)]
struct Mover {
    id: ObjectId,
    track: Track,
    trail: Trail,
    leaf: LeafId,
    /// The object's slot, which is what searches find.
    slot: u32,
    /// Whether it is in [`Movers::restless`].
    listed: bool,
}

/// Where an object was before a teleport. One box around both places could span the world.
#[derive(Clone, Debug)]
struct Ghost {
    leaf: LeafId,
    left_at: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Movers {
    movers: Vec<Option<Mover>>,
    free: Vec<u32>,
    /// Those that have changed within the history; the rest need no upkeep.
    restless: Vec<u32>,
    ghosts: Vec<Ghost>,
    index: DynamicTree,
    builds: Builds,
    /// The last to be given a pose.
    posed: u32,
}

impl Movers {
    #[inline]
    pub fn tree(&self) -> &Tree {
        self.index.tree()
    }

    pub fn insert(&mut self, id: ObjectId, mut track: Track, slot: u32, now: f64) -> u32 {
        self.builds.share(&mut track.frame.parts);
        let past = track.keys().fold(track.bounds, |all, key| all.union(&key.swept));
        let leaf = self.index.insert(past, slot);
        let mover = Mover { id, trail: Trail::new(past, now), track, leaf, slot, listed: false };
        let index = slots::fill(&mut self.movers, &mut self.free, Some(mover));
        self.track_mut(index);
        index
    }

    pub fn remove(&mut self, index: u32) {
        if let Some(mover) = self.movers[index as usize].take() {
            self.index.remove(mover.leaf);
            // A listed slot is freed when the list drops it, so that it is never listed twice.
            if !mover.listed {
                self.free.push(index);
            }
        }
    }

    #[inline]
    pub fn track(&self, index: u32) -> &Track {
        &self.movers[index as usize].as_ref().expect("an object's mover lives as long as it").track
    }

    #[inline]
    pub fn track_mut(&mut self, index: u32) -> &mut Track {
        let mover = self.movers[index as usize].as_mut().expect("an object's mover lives as long as it");
        if !std::mem::replace(&mut mover.listed, true) {
            self.restless.push(index);
        }
        &mut mover.track
    }

    /// The mover after the last that was posed, if it has this id. Games pose their actors in the same
    /// order on each tick, which is mostly that of their making.
    #[inline]
    pub fn expected(&self, id: ObjectId) -> Option<u32> {
        let next = self.posed + 1;
        self.movers.get(next as usize)?.as_ref().is_some_and(|mover| mover.id == id).then_some(next)
    }

    /// Notes that a mover is being posed, and starts to load those that are expected after it.
    #[inline]
    pub fn pose_next(&mut self, index: u32) {
        self.posed = index;
        if let Some([_, _, soon, _, _, later]) = self.movers[index as usize..].first_chunk() {
            prefetch(later);
            soon.iter().for_each(|mover| mover.track.prefetch_newest());
        }
    }

    /// Lets searches find the newest poses, without touching the history.
    pub fn refresh(&mut self) {
        for &index in &self.restless {
            if let Some(mover) = &mut self.movers[index as usize]
                && mover.track.is_pending()
            {
                mover.track.measure();
                self.index.update(mover.leaf, mover.track.bounds);
            }
        }
        self.index.commit();
    }

    /// Dates the pending poses at `to`, and indexes the motion from `now` until then.
    pub fn advance(&mut self, now: f64, to: f64, history: f64, coverage: Coverage) {
        let horizon = now - history;
        let Self { movers, free, restless, ghosts, index, .. } = self;
        ghosts.retain(|ghost| {
            let needed = ghost.left_at > horizon;
            if !needed {
                index.remove(ghost.leaf);
            }
            needed
        });
        for &listed in &*restless {
            movers[listed as usize].iter().for_each(|mover| mover.track.prefetch_oldest());
        }
        restless.retain(|&listed| {
            let Some(mover) = &mut movers[listed as usize] else {
                free.push(listed);
                return false;
            };
            let Mover { track, trail, .. } = mover;
            let mut current = track.bounds;
            if track.is_pending() {
                track.measure();
                let last = track.last;
                if last.arrival == Motion::Teleport {
                    index.update(mover.leaf, trail.bounds());
                    ghosts.push(Ghost { leaf: mover.leaf, left_at: to });
                    mover.leaf = index.insert(track.bounds, mover.slot);
                    (*trail, current) = (Trail::new(track.bounds, now), track.bounds);
                } else if trail.recent_since <= horizon {
                    *trail = Trail { older: trail.recent, recent: last.swept, recent_since: now };
                    current = last.swept;
                } else {
                    trail.recent = trail.recent.union(&last.swept);
                    current = last.swept;
                }
                track.last.time = to;
                track.forget(horizon);
            } else if track.last.time <= horizon {
                track.forget(horizon);
                *trail = Trail::new(track.bounds, now);
                mover.listed = false;
            }
            index.update(mover.leaf, if coverage == Coverage::History { trail.bounds() } else { current });
            mover.listed
        });
        index.commit();
    }
}
