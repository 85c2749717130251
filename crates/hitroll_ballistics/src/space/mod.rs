//! The world that bullets fly through.

mod box_wave;
mod frame;
mod mesh_wave;
mod movers;
mod objects;
mod posing;
mod query;
mod save;
mod search;
mod sweep;
mod track;
mod view;

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::label::Labels;
use crate::tree::{DynamicTree, LeafId};
use crate::{Label, Layers, ObjectId, Pose, Shape, Target, slots};
pub(crate) use box_wave::{BoxWave, FixedBox};
use frame::Frame;
pub(crate) use mesh_wave::MeshWave;
pub(crate) use movers::Coverage;
use movers::Movers;
pub use objects::{Actor, Hitbox, Solid};
pub use query::{Filter, FirstHit, Objects, QueryScratch, Segment};
pub(crate) use save::SavedSpace;
pub(crate) use search::Singles;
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
        let parts = actor.hitboxes.iter().map(|hitbox| posing::part(&mut self.labels, hitbox));
        let frame = Frame::new(parts.collect::<Result<_, _>>()?);
        let slot = self.occupy(Target { id, tag: actor.tag }, Some(id), actor.layers, Label::FLESH);
        let born = if self.started { self.now } else { f64::MIN };
        let mover = self.movers.insert(id, Track::new(pose, frame, self.now, born), slot, self.now);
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
}

impl Object {
    #[inline]
    pub fn is_actor(&self) -> bool {
        matches!(self.form, Form::Actor { .. })
    }
}
