//! The recent poses of one actor or moving solid.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::frame::{Change, Frame, Part};
use crate::aabb::Aabb;
use crate::pose::ExactPose;
use crate::prefetch::{prefetch, prefetch_beyond};
use crate::{Motion, Pose};

/// The time of a key whose step has not been taken yet. Looking it up gives the newest poses.
pub(crate) const NEWEST: f64 = f64::MAX;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Key {
    pub pose: Pose,
    /// Holds the object from the key before up to this one.
    pub swept: Aabb,
    pub time: f64,
    /// Frames are numbered from the object's first, and keys share one until it changes.
    pub frame: u32,
    pub arrival: Motion,
}

/// Keys are added only on change, so an object that stands still costs nothing.
///
/// The last two keys and the last frame are held in place, since all but rewound shots read only those.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    previous: Key,
    pub last: Key,
    /// The last key's frame.
    pub frame: Frame,
    /// Holds the object at its last key.
    pub bounds: Aabb,
    /// Holds it at the key before, while the last is pending.
    previous_bounds: Aabb,
    /// No shot meets it before this time.
    pub born: f64,
    /// Both in order of time.
    older_keys: VecDeque<Key>,
    older_frames: VecDeque<Frame>,
    /// Expired frames, kept for their memory.
    spare_frames: Vec<Frame>,
}

/// How an object moves between two keys, or holds one.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub poses: [&'a Pose; 2],
    /// The same parts at each end, with the shapes taken from the first.
    pub parts: [&'a [Part]; 2],
    pub bounds: &'a Aabb,
    start: f64,
    /// The inverse of its duration, or 0 if it holds still.
    rate: f64,
    pub end: f64,
}

impl Stretch<'_> {
    #[inline]
    pub fn fraction(&self, time: f64) -> f64 {
        if self.rate == 0.0 { 0.0 } else { (time - self.start) * self.rate }
    }

    #[inline(always)]
    pub fn root(&self, fraction: f64) -> ExactPose {
        self.poses[0].blend(self.poses[1], fraction)
    }

    #[inline(always)]
    pub fn part(&self, index: usize, fraction: f64) -> ExactPose {
        self.parts[0][index].pose.blend(&self.parts[1][index].pose, fraction)
    }
}

impl Track {
    pub fn new(pose: Pose, frame: Frame, now: f64, born: f64) -> Self {
        let swept = frame.bounds.placed(&pose).padded();
        let key = Key { pose, swept, time: now, frame: 0, arrival: Motion::Smooth };
        Self::from_parts([key; 2], frame, VecDeque::new(), VecDeque::new(), born)
    }

    pub fn from_parts(
        [previous, last]: [Key; 2],
        frame: Frame,
        older_keys: VecDeque<Key>,
        older_frames: VecDeque<Frame>,
        born: f64,
    ) -> Self {
        let (bounds, spare_frames) = (frame.bounds.placed(&last.pose).padded(), Vec::new());
        let mut track = Self {
            previous,
            last,
            frame,
            bounds,
            previous_bounds: bounds,
            born,
            older_keys,
            older_frames,
            spare_frames,
        };
        track.previous_bounds = track.frame_of(&previous).bounds.placed(&previous.pose).padded();
        track
    }

    /// In order of time; at least two.
    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.older_keys.iter().chain([&self.previous, &self.last])
    }

    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.older_frames.iter().chain([&self.frame])
    }

    #[inline]
    pub fn oldest(&self) -> &Key {
        self.older_keys.front().unwrap_or(&self.previous)
    }

    #[inline]
    fn frame_of(&self, key: &Key) -> &Frame {
        match self.last.frame.wrapping_sub(key.frame) {
            0 => &self.frame,
            back => &self.older_frames[self.older_frames.len() - back as usize],
        }
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        self.last.time == NEWEST
    }

    /// Starts to load what [`Track::forget`] will read.
    #[inline]
    pub fn prefetch_oldest(&self) {
        (0..3).filter_map(|index| self.older_keys.get(index)).for_each(|key| prefetch(&key.time));
    }

    /// Starts to load what [`Track::pending`] will write.
    #[inline]
    pub fn prefetch_newest(&self) {
        self.older_keys.back().into_iter().for_each(|key| prefetch_beyond(key, 1));
    }

    /// Starts to load its parts if they have just moved. Those that keep still are shared, and in the cache.
    #[inline]
    pub fn prefetch_limbs(&self) {
        if self.previous.frame != self.last.frame {
            prefetch(&self.frame.parts[..self.frame.parts.len().min(16)]);
        }
    }

    /// The key for the end of the coming step.
    #[inline]
    pub fn pending(&mut self, now: f64) -> &mut Key {
        if !self.is_pending() {
            if self.last.time < now {
                self.hold_until(now);
            }
            self.hold_until(NEWEST);
            self.previous_bounds = self.bounds;
        }
        &mut self.last
    }

    #[inline(always)]
    fn hold_until(&mut self, time: f64) {
        self.older_keys.push_back(self.previous);
        self.previous = self.last;
        (self.last.swept, self.last.time, self.last.arrival) = (self.bounds, time, Motion::Smooth);
    }

    /// The frame for the end of the coming step, which starts as a copy of the one before.
    pub fn pending_frame(&mut self, now: f64) -> &mut Frame {
        if self.pending(now).frame == self.previous.frame {
            let mut frame = self.spare_frames.pop().unwrap_or_else(|| Frame::new(Arc::default()));
            match Arc::get_mut(&mut frame.parts).filter(|parts| parts.len() == self.frame.parts.len()) {
                Some(parts) => parts.clone_from_slice(&self.frame.parts),
                None => frame.parts = Arc::from(&*self.frame.parts),
            }
            frame.change = Change::Posed;
            self.older_frames.push_back(std::mem::replace(&mut self.frame, frame));
            self.last.frame = self.last.frame.wrapping_add(1);
        }
        &mut self.frame
    }

    /// Brings the bounds of the pending key up to date.
    #[inline]
    pub fn measure(&mut self) {
        let (from, to) = (&self.previous.pose, &self.last.pose);
        self.bounds = self.frame.bounds.placed(to).padded();
        let (local, swept) = if self.previous.frame == self.last.frame {
            (self.frame.bounds, self.previous_bounds.union(&self.bounds))
        } else {
            let local = self.frame_of(&self.previous).bounds_toward(&self.frame);
            (local, local.placed(from).union(&local.placed(to)).padded())
        };
        // A turning object bulges out of the box that holds both of its ends.
        let scale = Vec3A::from(from.scale).abs().max(Vec3A::from(to.scale).abs());
        let radius = Vec3::from(local.far_corner() * scale).length();
        self.last.swept = swept.grown(radius * from.distortion(to) as f32 / 2.0);
    }

    /// Drops what no look-up after `horizon` needs.
    #[inline]
    pub fn forget(&mut self, horizon: f64) {
        while self.older_keys.get(1).unwrap_or(&self.previous).time <= horizon && self.older_keys.pop_front().is_some()
        {
        }
        if self.last.time <= horizon {
            self.previous = self.last;
        }
        while self.older_frames.len() > self.last.frame.wrapping_sub(self.oldest().frame) as usize {
            self.spare_frames.extend(self.older_frames.pop_front());
        }
    }

    /// The keys on each side of `time`; the same one twice before the first.
    #[inline(always)]
    fn keys_around(&self, time: f64) -> (&Key, Option<&Key>) {
        if time >= self.last.time {
            return (&self.last, None);
        }
        if time >= self.previous.time {
            return (&self.previous, Some(&self.last));
        }
        // Steps are usually even, so a guess is mostly right, and reads fewer keys than a bisection.
        let keys = &self.older_keys;
        let back = (self.previous.time - time) / (self.last.time - self.previous.time);
        let guess = keys.len().saturating_sub(back as usize);
        let fits = |next: usize| {
            keys.get(next).is_none_or(|key| key.time > time)
                && next.checked_sub(1).is_none_or(|before| keys[before].time <= time)
        };
        let next = if fits(guess) { guess } else { keys.partition_point(|key| key.time <= time) };
        let key = |index: usize| keys.get(index).unwrap_or(&self.previous);
        (key(next.saturating_sub(1)), Some(key(next)))
    }

    /// Holds the object from one time to a later one.
    #[inline]
    pub fn bounds_during(&self, mut from: f64, to: f64) -> Aabb {
        let mut bounds = Aabb::EMPTY;
        while from <= to {
            let Some(next) = self.keys_around(from).1 else { return bounds.union(&self.bounds) };
            (bounds, from) = (bounds.union(&next.swept), next.time);
        }
        bounds
    }

    /// The stretch that holds `time`. It ends after `time`, unless that is [`NEWEST`].
    #[inline(always)]
    pub fn stretch(&self, time: f64) -> Stretch<'_> {
        let (key, next) = self.keys_around(time);
        let parts = &self.frame_of(key).parts[..];
        let hold =
            |bounds, end| Stretch { poses: [&key.pose; 2], parts: [parts; 2], bounds, start: 0.0, rate: 0.0, end };
        let Some(next) = next else { return hold(&self.bounds, f64::INFINITY) };
        if std::ptr::eq(key, next) || next.arrival == Motion::Teleport || next.time == NEWEST {
            return hold(&next.swept, next.time);
        }
        let next_frame = self.frame_of(next);
        // New hitboxes are there for the whole of their first step, as new objects are.
        let first = if next_frame.change == Change::Replaced { &next_frame.parts[..] } else { parts };
        Stretch {
            poses: [&key.pose, &next.pose],
            parts: [first, &next_frame.parts],
            bounds: &next.swept,
            start: key.time,
            rate: (next.time - key.time).recip(),
            end: next.time,
        }
    }
}
