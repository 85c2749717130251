//! The recent poses of one actor or moving solid.

use std::collections::VecDeque;

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::frame::{Change, Frame, Part};
use crate::aabb::Aabb;
use crate::pose::ExactPose;
use crate::prefetch::prefetch;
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
#[derive(Clone, Debug)]
pub(crate) struct Track {
    /// In order of time, and never empty.
    pub keys: VecDeque<Key>,
    pub frames: VecDeque<Frame>,
    /// The number of `frames[0]`.
    pub first_frame: u32,
    /// Holds the object at its last key.
    pub bounds: Aabb,
    /// No shot meets it before this time.
    pub born: f64,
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

    #[inline]
    pub fn root(&self, fraction: f64) -> ExactPose {
        self.poses[0].blend(self.poses[1], fraction)
    }

    #[inline]
    pub fn part(&self, index: usize, fraction: f64) -> ExactPose {
        self.parts[0][index].pose.blend(&self.parts[1][index].pose, fraction)
    }
}

impl Track {
    pub fn new(pose: Pose, frame: Frame, now: f64, born: f64) -> Self {
        let swept = frame.bounds.placed(&pose).padded();
        let key = Key { pose, swept, time: now, frame: 0, arrival: Motion::Smooth };
        Self::from_keys([key].into(), [frame].into(), 0, born)
    }

    pub fn from_keys(keys: VecDeque<Key>, frames: VecDeque<Frame>, first_frame: u32, born: f64) -> Self {
        let mut track = Self { keys, frames, first_frame, bounds: Aabb::EMPTY, born, spare_frames: Vec::new() };
        track.bounds = track.last_frame().bounds.placed(&track.last().pose).padded();
        track
    }

    #[inline]
    pub fn last(&self) -> &Key {
        &self.keys[self.keys.len() - 1]
    }

    #[inline]
    pub fn last_frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline]
    fn frame(&self, key: &Key) -> &Frame {
        &self.frames[key.frame.wrapping_sub(self.first_frame) as usize]
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        self.last().time == NEWEST
    }

    /// Starts to load what a shot with no rewind will read.
    #[inline]
    pub fn prefetch_newest(&self) {
        self.keys.iter().rev().take(2).for_each(prefetch);
        let parts = &self.last_frame().parts;
        prefetch(&parts[..parts.len().min(16)]);
    }

    /// Starts to load what dating a key will read.
    #[inline]
    pub fn prefetch_ends(&self) {
        self.keys.iter().take(2).for_each(prefetch);
    }

    /// The key for the end of the coming step.
    #[inline]
    pub fn pending(&mut self, now: f64) -> &mut Key {
        let last = *self.last();
        if last.time != NEWEST {
            let held = Key { swept: self.bounds, arrival: Motion::Smooth, ..last };
            if last.time < now {
                self.keys.push_back(Key { time: now, ..held });
            }
            self.keys.push_back(Key { time: NEWEST, ..held });
        }
        let index = self.keys.len() - 1;
        &mut self.keys[index]
    }

    /// The frame for the end of the coming step, which starts as a copy of the one before.
    pub fn pending_frame(&mut self, now: f64) -> &mut Frame {
        let number = self.pending(now).frame;
        if self.keys[self.keys.len() - 2].frame == number {
            let mut frame = self.spare_frames.pop().unwrap_or_else(|| Frame::of_hitboxes(Vec::new()));
            frame.parts.clone_from(&self.last_frame().parts);
            frame.change = Change::Posed;
            self.frames.push_back(frame);
            self.pending(now).frame = number.wrapping_add(1);
        }
        let index = self.frames.len() - 1;
        &mut self.frames[index]
    }

    /// Brings the bounds of the pending key up to date.
    #[inline]
    pub fn measure(&mut self) {
        let count = self.keys.len();
        let (previous, last) = (&self.keys[count - 2], &self.keys[count - 1]);
        let frame = self.last_frame();
        let bounds = frame.bounds.placed(&last.pose).padded();
        let (local, swept) = if previous.frame == last.frame {
            (frame.bounds, frame.bounds.placed(&previous.pose).padded().union(&bounds))
        } else {
            let local = self.frame(previous).bounds_toward(frame);
            (local, local.placed(&previous.pose).union(&local.placed(&last.pose)).padded())
        };
        // A turning object bulges out of the box that holds both of its ends.
        let distortion = previous.pose.distortion(&last.pose) as f32;
        let swept = if distortion > 0.0 {
            let scale = Vec3A::from(previous.pose.scale.abs().max(last.pose.scale.abs()));
            swept.grown(Vec3::from(local.far_corner() * scale).length() * distortion / 2.0)
        } else {
            swept
        };
        self.keys[count - 1].swept = swept;
        self.bounds = bounds;
    }

    /// Dates the pending key, and forgets what no look-up after `horizon` needs.
    #[inline]
    pub fn stamp(&mut self, time: f64, horizon: f64) {
        let count = self.keys.len();
        self.keys[count - 1].time = time;
        // Steps of no length would pile up keys; of those at one time, the outer two matter.
        if count > 2 && self.keys[count - 3].time == time {
            self.drop_key_before_last();
        }
        self.forget(horizon);
    }

    #[cold]
    fn drop_key_before_last(&mut self) {
        let count = self.keys.len();
        let [before, middle, last] = [3, 2, 1].map(|back| self.keys[count - back].frame);
        if middle != before && middle != last {
            self.spare_frames.extend(self.frames.remove(self.frames.len() - 2));
            self.keys[count - 1].frame = middle;
        }
        self.keys.remove(count - 2);
    }

    #[inline]
    pub fn forget(&mut self, horizon: f64) {
        while self.keys.get(1).is_some_and(|next| next.time <= horizon) {
            self.keys.pop_front();
        }
        while self.first_frame != self.keys[0].frame {
            self.spare_frames.extend(self.frames.pop_front());
            self.first_frame = self.first_frame.wrapping_add(1);
        }
    }

    /// The stretch that holds `time`. It ends after `time`, unless that is [`NEWEST`].
    #[inline]
    pub fn stretch(&self, time: f64) -> Stretch<'_> {
        let count = self.keys.len();
        let recent = count > 1 && self.keys[count - 2].time <= time;
        let next = if recent {
            count - usize::from(self.last().time > time)
        } else {
            self.keys.partition_point(|key| key.time <= time)
        };
        let key = &self.keys[next.saturating_sub(1)];
        let parts = &self.frame(key).parts[..];
        let hold =
            |bounds, end| Stretch { poses: [&key.pose; 2], parts: [parts; 2], bounds, start: 0.0, rate: 0.0, end };
        let Some(next_key) = self.keys.get(next) else { return hold(&self.bounds, f64::INFINITY) };
        if next == 0 || next_key.arrival == Motion::Teleport || next_key.time == NEWEST {
            return hold(&next_key.swept, next_key.time);
        }
        let next_frame = self.frame(next_key);
        // New hitboxes are there for the whole of their first step, as new objects are.
        let first = if next_frame.change == Change::Replaced { &next_frame.parts } else { parts };
        Stretch {
            poses: [&key.pose, &next_key.pose],
            parts: [first, &next_frame.parts],
            bounds: &next_key.swept,
            start: key.time,
            rate: (next_key.time - key.time).recip(),
            end: next_key.time,
        }
    }
}
