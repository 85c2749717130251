//! The world that bullets fly through.

mod frame;
mod mesh_wave;
mod movers;
mod objects;
mod query;
mod save;
mod sweep;
mod track;
mod view;

use rustc_hash::FxHashMap;

use crate::error::{Error, check_count};
use crate::label::Labels;
use crate::prefetch::prefetch;
use crate::tree::{DynamicTree, LeafId, Probe, Tree, Wave};
use crate::{Label, Layers, Motion, ObjectId, Pose, Shape, Target, slots};
use frame::{Change, Frame, Part};
pub(crate) use mesh_wave::MeshWave;
pub(crate) use movers::Coverage;
use movers::Movers;
pub use objects::{Actor, Hitbox, Solid};
pub use query::{Filter, FirstHit, Objects, QueryScratch, Segment};
pub(crate) use save::SavedSpace;
pub(crate) use sweep::{Course, PartInside};
pub(crate) use track::NEWEST;
use track::Track;
pub(crate) use view::Placement;
pub use view::{HitboxView, SolidView};

pub(crate) const MAX_HITBOXES: usize = 1024;
/// Seconds of history kept until rules with a longer rewind cap are seen.
const DEFAULT_HISTORY: f64 = 0.25;

/// The solids and actors of a [`Simulation`](crate::Simulation), with the actors' recent poses.
///
/// Poses that are set between steps are where things are at the *end* of the next step. A new
/// object is there for the whole of that step.
#[derive(Clone, Debug)]
pub struct Space {
    objects: Vec<Object>,
    free: Vec<u32>,
    slots: FxHashMap<ObjectId, u32>,
    fixed: DynamicTree,
    movers: Movers,
    pub(crate) labels: Labels,
    pub(crate) now: f64,
    /// Actors that are inserted before the first step have always been there.
    started: bool,
    history: f64,
}

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Object {
    pub form: Form,
    pub target: Target,
    /// Whose bullets ignore it. An actor owns itself.
    pub owner: Option<ObjectId>,
    pub layers: Layers,
    pub material: Label,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// A solid that has never moved.
    Fixed {
        pose: Pose,
        shape: Shape,
        leaf: LeafId,
    },
    Moving {
        mover: u32,
    },
    Actor {
        mover: u32,
    },
    /// A free slot. It is on no layer, so nothing meets it.
    Vacant,
}

impl Space {
    pub(crate) fn new(now: f64) -> Self {
        Self {
            objects: Vec::new(),
            free: Vec::new(),
            slots: FxHashMap::default(),
            fixed: DynamicTree::default(),
            movers: Movers::default(),
            labels: Labels::default(),
            now,
            started: false,
            history: DEFAULT_HISTORY,
        }
    }

    /// Adds a solid, in place of any object that has that id.
    pub fn insert_solid(&mut self, id: ObjectId, solid: Solid) -> Result<(), Error> {
        let Solid { shape, pose, material, layers, owner, tag } = solid;
        shape.check()?;
        let pose = pose.checked()?;
        let material = self.labels.add(&material)?;
        let slot = self.occupy(Target { id, tag }, owner, layers, material);
        self.fix(slot, shape, pose);
        Ok(())
    }

    /// Adds an actor with no history, in place of any object that has that id.
    ///
    /// A rewound shot does not meet it before now, unless no step has been taken yet.
    pub fn insert_actor(&mut self, id: ObjectId, actor: Actor) -> Result<(), Error> {
        let pose = actor.pose.checked()?;
        self.check_hitboxes(&actor.hitboxes)?;
        let parts = actor.hitboxes.iter().map(|hitbox| part(&mut self.labels, hitbox));
        let frame = Frame::new(parts.collect::<Result<_, _>>()?);
        let slot = self.occupy(Target { id, tag: actor.tag }, Some(id), actor.layers, Label::FLESH);
        let born = if self.started { self.now } else { f64::MIN };
        let mover = self.movers.insert(Track::new(pose, frame, self.now, born), slot, self.now);
        self.objects[slot as usize].form = Form::Actor { mover };
        Ok(())
    }

    /// Removes an object and its history. Returns whether there was one.
    pub fn remove(&mut self, id: ObjectId) -> bool {
        let Some(slot) = self.slots.remove(&id) else { return false };
        let object = &mut self.objects[slot as usize];
        object.layers = Layers::NONE;
        match std::mem::replace(&mut object.form, Form::Vacant) {
            Form::Fixed { leaf, .. } => self.fixed.remove(leaf),
            Form::Moving { mover } | Form::Actor { mover } => self.movers.remove(mover),
            Form::Vacant => {}
        }
        self.free.push(slot);
        true
    }

    /// Whether a solid or an actor has this id.
    pub fn contains(&self, id: ObjectId) -> bool {
        self.slots.contains_key(&id)
    }

    /// Changes which bullets and queries meet an object.
    pub fn set_layers(&mut self, id: ObjectId, layers: Layers) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.objects[slot as usize].layers = layers;
        Ok(())
    }

    /// Says where a solid or an actor is, and at what scale, at the end of the next step.
    #[inline]
    pub fn set_pose(&mut self, id: ObjectId, pose: Pose, motion: Motion) -> Result<(), Error> {
        let (slot, pose) = (self.slot(id)?, pose.checked()?);
        let mover = match self.objects[slot as usize].form {
            Form::Fixed { pose: old, .. } if old == pose => return Ok(()),
            Form::Moving { mover } | Form::Actor { mover } => mover,
            _ => self.set_moving(slot),
        };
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
        for (part, pose) in frame.parts.iter_mut().zip(poses) {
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
        let mut change = if frame.parts.len() == hitboxes.len() { Change::Posed } else { Change::Replaced };
        frame.parts.truncate(hitboxes.len());
        for (index, hitbox) in hitboxes.iter().enumerate() {
            let new = part(&mut self.labels, hitbox)?;
            let Some(old) = frame.parts.get_mut(index) else {
                frame.parts.push(new);
                continue;
            };
            if old.name != new.name {
                change = Change::Replaced;
            } else if old.shape != new.shape {
                change = change.max(Change::Reshaped);
            }
            *old = new;
        }
        frame.change = frame.change.max(change);
        frame.measure();
        Ok(())
    }

    /// Lets queries see the changes made since the last step, which a step also does.
    pub fn refresh(&mut self) {
        self.fixed.commit();
        self.movers.refresh();
    }

    /// Keeps at least this many seconds of poses from now on.
    ///
    /// A quarter of a second is kept by default, and firing extends it to the rules' rewind cap;
    /// call this beforehand if the very first shot may need more.
    pub fn keep_history(&mut self, seconds: f64) {
        self.history = self.history.max(seconds.min(f64::MAX));
    }

    /// Replaces each object's tag, as when entities are mapped after a restore.
    pub fn map_tags(&mut self, mut map: impl FnMut(u64) -> u64) {
        for object in self.objects.iter_mut().filter(|object| !matches!(object.form, Form::Vacant)) {
            object.target.tag = map(object.target.tag);
        }
    }

    /// Prepares for flight from now until `to`. The caller moves `now` on afterwards.
    pub(crate) fn advance(&mut self, to: f64, coverage: Coverage) {
        if to == self.now {
            // New poses wait for a step that has some length to be reached in.
            return self.refresh();
        }
        self.fixed.commit();
        self.movers.advance(self.now, to, self.history, coverage);
        self.started = true;
    }

    /// The trees whose values are objects' slots. One object may be found more than once.
    #[inline]
    pub(crate) fn trees(&self) -> [&Tree; 2] {
        [self.fixed.tree(), self.movers.tree()]
    }

    /// Replaces what `wave` has found with what the probes come near, and starts to load it.
    pub(crate) fn search(&self, probes: &[Probe], wave: &mut Wave) {
        wave.clear();
        wave.search(self.movers.tree(), probes);
        let movers = wave.found().len();
        wave.found().for_each(|(_, found)| prefetch(self.object(found.value)));
        wave.search(self.fixed.tree(), probes);
        wave.found().skip(movers).for_each(|(_, found)| prefetch(self.object(found.value)));
        // In a crowd most are never looked at, and the rest are in the cache already.
        for (_, found) in wave.found().take(movers.min(probes.len() / 4)) {
            if let Form::Moving { mover } | Form::Actor { mover } = self.object(found.value).form {
                let parts = &self.track(mover).frame.parts;
                prefetch(self.track(mover));
                prefetch(&parts[..parts.len().min(16)]);
            }
        }
    }

    #[inline]
    pub(crate) fn object(&self, slot: u32) -> &Object {
        &self.objects[slot as usize]
    }

    pub(crate) fn find(&self, id: ObjectId) -> Option<&Object> {
        self.slots.get(&id).map(|&slot| self.object(slot))
    }

    #[inline]
    pub(crate) fn track(&self, mover: u32) -> &Track {
        self.movers.track(mover)
    }

    /// When an actor was inserted. A solid has no history, so it has always been there.
    pub(crate) fn born(&self, object: &Object) -> f64 {
        if let Form::Actor { mover, .. } = object.form { self.track(mover).born } else { f64::MIN }
    }

    #[inline]
    fn slot(&self, id: ObjectId) -> Result<u32, Error> {
        self.slots.get(&id).copied().ok_or(Error::UnknownObject(id))
    }

    fn actor_mover(&self, id: ObjectId) -> Result<u32, Error> {
        match self.object(self.slot(id)?).form {
            Form::Actor { mover } => Ok(mover),
            _ => Err(Error::NotAnActor(id)),
        }
    }

    fn check_hitboxes(&mut self, hitboxes: &[Hitbox]) -> Result<(), Error> {
        check_count("hitboxes on one actor", hitboxes.len(), MAX_HITBOXES)?;
        hitboxes.iter().try_for_each(|hitbox| part(&mut self.labels, hitbox).map(drop))
    }

    fn occupy(&mut self, target: Target, owner: Option<ObjectId>, layers: Layers, material: Label) -> u32 {
        self.remove(target.id);
        let object = Object { form: Form::Vacant, target, owner, layers, material };
        let slot = slots::fill(&mut self.objects, &mut self.free, object);
        self.slots.insert(target.id, slot);
        slot
    }

    fn fix(&mut self, slot: u32, shape: Shape, pose: Pose) {
        let leaf = self.fixed.insert(shape.local_bounds().placed(&pose).padded(), slot);
        self.objects[slot as usize].form = Form::Fixed { pose, shape, leaf };
    }

    /// Gives a fixed solid a track, the first time that it moves.
    #[cold]
    fn set_moving(&mut self, slot: u32) -> u32 {
        let object = &mut self.objects[slot as usize];
        let Form::Fixed { pose, shape, leaf } = std::mem::replace(&mut object.form, Form::Vacant) else {
            unreachable!("an id leads to an occupied slot, and moving objects have a track")
        };
        self.fixed.remove(leaf);
        let frame = Frame::new(vec![Part::new(object.material, shape, Pose::IDENTITY)]);
        let track = Track::new(pose, frame, self.now, f64::MIN);
        let mover = self.movers.insert(track, slot, self.now);
        object.form = Form::Moving { mover };
        mover
    }
}

fn part(labels: &mut Labels, hitbox: &Hitbox) -> Result<Part, Error> {
    hitbox.shape.check()?;
    Ok(Part::new(labels.add(&hitbox.zone)?, hitbox.shape.clone(), hitbox.pose.checked()?))
}

impl Object {
    #[inline]
    pub fn is_actor(&self) -> bool {
        matches!(self.form, Form::Actor { .. })
    }
}
