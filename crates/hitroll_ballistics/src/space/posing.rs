//! Moving the things that are in the world.

use std::sync::Arc;

use super::frame::{Change, Frame, Part};
use super::track::Track;
use super::{Form, Hitbox, MAX_HITBOXES, Space};
use crate::error::{Error, check_count};
use crate::label::Labels;
use crate::{Motion, ObjectId, Pose};

impl Space {
    /// Says where a solid or an actor is, and at what scale, at the end of the next step.
    #[inline]
    pub fn set_pose(&mut self, id: ObjectId, pose: Pose, motion: Motion) -> Result<(), Error> {
        let pose = pose.checked()?;
        let mover = if let Some(mover) = self.movers.expected(id) {
            mover
        } else {
            let slot = self.slot(id)?;
            match self.object(slot).form {
                Form::Fixed { pose: old, .. } if old == pose => return Ok(()),
                Form::Moving { mover } | Form::Actor { mover } => mover,
                _ => self.set_moving(slot),
            }
        };
        self.movers.pose_next(mover);
        if motion == Motion::Teleport || self.movers.track(mover).last.pose != pose {
            let key = self.movers.track_mut(mover).pending(self.now);
            key.pose = pose;
            if motion == Motion::Teleport {
                key.arrival = motion;
            }
        }
        Ok(())
    }

    /// Says where each of an actor's hitboxes is, relative to it, at the end of the next step.
    pub fn pose_hitboxes(&mut self, id: ObjectId, poses: &[Pose]) -> Result<(), Error> {
        let mover = self.actor_mover(id)?;
        let parts = &self.movers.track(mover).frame.parts;
        if parts.len() != poses.len() {
            return Err(Error::PoseCount { hitboxes: parts.len(), poses: poses.len() });
        }
        if parts.iter().zip(poses).all(|(part, pose)| part.pose == *pose) {
            return Ok(());
        }
        poses.iter().try_for_each(|pose| pose.checked().map(drop))?;
        let frame = self.movers.track_mut(mover).pending_frame(self.now);
        for (part, pose) in Arc::make_mut(&mut frame.parts).iter_mut().zip(poses) {
            part.pose = pose.checked()?;
        }
        frame.measure();
        Ok(())
    }

    /// Gives an actor other hitboxes. Rewound shots still meet the old ones.
    ///
    /// If the zones are the same as before, the hitboxes move smoothly and take their new shapes at
    /// the end of the next step. Otherwise the new ones are there for the whole of it.
    pub fn set_hitboxes(&mut self, id: ObjectId, hitboxes: &[Hitbox]) -> Result<(), Error> {
        let mover = self.actor_mover(id)?;
        self.check_hitboxes(hitboxes)?;
        let frame = self.movers.track_mut(mover).pending_frame(self.now);
        let new = hitboxes.iter().map(|hitbox| part(&mut self.labels, hitbox));
        let mut change = Change::Posed;
        if frame.parts.len() != hitboxes.len() {
            (frame.parts, change) = (new.collect::<Result<_, _>>()?, Change::Replaced);
        } else {
            for (old, new) in Arc::make_mut(&mut frame.parts).iter_mut().zip(new) {
                let new = new?;
                if old.name != new.name {
                    change = Change::Replaced;
                } else if old.shape != new.shape {
                    change = change.max(Change::Reshaped);
                }
                *old = new;
            }
        }
        frame.change = frame.change.max(change);
        frame.measure();
        Ok(())
    }

    fn actor_mover(&self, id: ObjectId) -> Result<u32, Error> {
        match self.object(self.slot(id)?).form {
            Form::Actor { mover } => Ok(mover),
            _ => Err(Error::NotAnActor(id)),
        }
    }

    pub(super) fn check_hitboxes(&mut self, hitboxes: &[Hitbox]) -> Result<(), Error> {
        check_count("hitboxes on one actor", hitboxes.len(), MAX_HITBOXES)?;
        hitboxes.iter().try_for_each(|hitbox| part(&mut self.labels, hitbox).map(drop))
    }

    /// Gives a fixed solid a track, the first time that it moves.
    #[cold]
    fn set_moving(&mut self, slot: u32) -> u32 {
        let object = &mut self.objects[slot as usize];
        let Form::Fixed { pose, shape, leaf } = std::mem::replace(&mut object.form, Form::Vacant) else {
            unreachable!("an id leads to an occupied slot, and moving objects have a track")
        };
        self.fixed.remove(leaf);
        let frame = Frame::new([Part::new(object.material, shape, Pose::IDENTITY)].into());
        let track = Track::new(pose, frame, self.now, f64::MIN);
        let mover = self.movers.insert(object.target.id, track, slot, self.now);
        object.form = Form::Moving { mover };
        mover
    }
}

pub(super) fn part(labels: &mut Labels, hitbox: &Hitbox) -> Result<Part, Error> {
    hitbox.shape.check()?;
    Ok(Part::new(labels.add(&hitbox.zone)?, hitbox.shape.clone(), hitbox.pose.checked()?))
}
