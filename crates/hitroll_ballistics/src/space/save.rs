//! The world as plain data. The index is left out and rebuilt, since no result depends on it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::frame::{Change, Frame, Part};
use super::track::{Key, NEWEST, Track};
use super::{Form, MAX_HITBOXES, Object, Space};
use crate::aabb::Aabb;
use crate::error::{Error, check_count};
use crate::{Label, Layers, ObjectId, Pose, Shape, Target};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSpace {
    now: f64,
    started: bool,
    history: f64,
    names: Vec<Arc<str>>,
    /// Each shape once, so that a mesh with many instances is saved and rebuilt once.
    shapes: Vec<Shape>,
    /// In order of id, so that equal worlds save equally.
    objects: Vec<SavedObject>,
}

#[derive(Serialize, Deserialize)]
struct SavedObject {
    target: Target,
    owner: Option<ObjectId>,
    layers: Layers,
    material: Label,
    form: SavedForm,
}

#[derive(Serialize, Deserialize)]
enum SavedForm {
    Fixed(SavedPart),
    Moving(SavedTrack),
    Actor(SavedTrack),
}

#[derive(Serialize, Deserialize)]
struct SavedPart {
    name: Label,
    shape: usize,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct SavedTrack {
    born: f64,
    /// Their frames are numbered from 0.
    keys: Vec<Key>,
    frames: Vec<SavedFrame>,
}

#[derive(Serialize, Deserialize)]
struct SavedFrame {
    change: Change,
    bounds: Aabb,
    parts: Vec<SavedPart>,
}

#[derive(Default)]
struct ShapeTable {
    shapes: Vec<Shape>,
    by_identity: FxHashMap<(u8, usize, [u32; 3]), usize>,
}

impl ShapeTable {
    fn part(&mut self, name: Label, shape: &Shape, pose: Pose) -> SavedPart {
        let (kind, address, figures) = match *shape {
            Shape::Box { size } => (0, 0, size.to_array()),
            Shape::Sphere { radius } => (1, 0, [radius; 3]),
            Shape::Capsule { radius, length } => (2, 0, [radius, length, 0.0]),
            Shape::Cylinder { radius, height } => (3, 0, [radius, height, 0.0]),
            Shape::Hull(ref hull) => (4, Arc::as_ptr(hull).addr(), [0.0; 3]),
            Shape::Mesh { ref mesh, thickness } => (5, Arc::as_ptr(mesh).addr(), [thickness.unwrap_or(0.0); 3]),
            Shape::Compound(ref compound) => (6, Arc::as_ptr(compound).addr(), [0.0; 3]),
        };
        let index = self.by_identity.entry((kind, address, figures.map(f32::to_bits))).or_insert_with(|| {
            self.shapes.push(shape.clone());
            self.shapes.len() - 1
        });
        SavedPart { name, shape: *index, pose }
    }

    fn track(&mut self, track: &Track) -> SavedTrack {
        let key = |key: &Key| Key {
            frame: key.frame.wrapping_sub(track.oldest().frame),
            // A pending key's bounds depend on whether there has been a refresh.
            swept: if key.time == NEWEST { Aabb::EMPTY } else { key.swept },
            ..*key
        };
        let frame = |frame: &Frame| SavedFrame {
            change: frame.change,
            bounds: frame.bounds,
            parts: frame.parts.iter().map(|part| self.part(part.name, &part.shape, part.pose)).collect(),
        };
        SavedTrack {
            born: track.born,
            keys: track.keys().map(key).collect(),
            frames: track.frames().map(frame).collect(),
        }
    }
}

impl From<&Space> for SavedSpace {
    fn from(space: &Space) -> Self {
        let mut objects: Vec<&Object> = space.objects.iter().collect();
        objects.sort_unstable_by_key(|object| object.target.id);
        let mut table = ShapeTable::default();
        let objects = objects.into_iter().filter_map(|&Object { ref form, target, owner, layers, material }| {
            let form = match *form {
                Form::Fixed { pose, ref shape, .. } => SavedForm::Fixed(table.part(material, shape, pose)),
                Form::Moving { mover } => SavedForm::Moving(table.track(space.track(mover))),
                Form::Actor { mover } => SavedForm::Actor(table.track(space.track(mover))),
                Form::Vacant => return None,
            };
            Some(SavedObject { target, owner, layers, material, form })
        });
        Self {
            now: space.now,
            started: space.started,
            history: space.history,
            names: space.labels.names().to_vec(),
            objects: objects.collect(),
            shapes: table.shapes,
        }
    }
}

impl SavedSpace {
    /// Checks what a damaged save could turn into a panic.
    pub fn restore(&self) -> Result<Space, Error> {
        require(self.now.is_finite())?;
        let mut space = Space::new(self.now);
        space.started = self.started;
        space.keep_history(self.history);
        for (index, name) in self.names.iter().enumerate() {
            require(space.labels.add(name)?.index() == index)?;
        }
        self.shapes.iter().try_for_each(Shape::check)?;
        for object in &self.objects {
            require(object.material.index() < self.names.len())?;
            let slot = space.occupy(object.target, object.owner, object.layers, object.material);
            match &object.form {
                SavedForm::Fixed(part) => {
                    let part = self.part(part)?;
                    space.fix(slot, part.shape, part.pose);
                }
                SavedForm::Moving(track) | SavedForm::Actor(track) => {
                    let mover = space.movers.insert(object.target.id, self.track(track)?, slot, self.now);
                    let is_actor = matches!(object.form, SavedForm::Actor(_));
                    space.objects[slot as usize].form =
                        if is_actor { Form::Actor { mover } } else { Form::Moving { mover } };
                }
            }
        }
        space.refresh();
        Ok(space)
    }

    fn part(&self, part: &SavedPart) -> Result<Part, Error> {
        require(part.name.index() < self.names.len())?;
        let shape = self.shapes.get(part.shape).ok_or(Error::DamagedSave)?;
        Ok(Part::new(part.name, shape.clone(), part.pose.checked()?))
    }

    fn track(&self, saved: &SavedTrack) -> Result<Track, Error> {
        let SavedTrack { born, keys, frames } = saved;
        require(keys.first().is_some_and(|first| first.frame == 0 && first.time <= self.now))?;
        require(keys.last().is_some_and(|last| last.frame as usize + 1 == frames.len()))?;
        require(keys.iter().rev().skip(1).all(|key| key.time <= self.now))?;
        for pair in keys.windows(2) {
            require(pair[0].time <= pair[1].time && pair[0].frame <= pair[1].frame)?;
            let sizes = [0, 1].map(|end| frames.get(pair[end].frame as usize).map(|frame| frame.parts.len()));
            let replaced = frames.get(pair[1].frame as usize).is_some_and(|frame| frame.change == Change::Replaced);
            require(sizes[0] == sizes[1] || replaced)?;
        }
        keys.iter().try_for_each(|key| key.pose.checked().map(drop))?;
        let frames = frames.iter().map(|&SavedFrame { change, bounds, ref parts }| {
            check_count("hitboxes on one actor", parts.len(), MAX_HITBOXES)?;
            let mut frame = Frame::new(parts.iter().map(|part| self.part(part)).collect::<Result<_, _>>()?);
            (frame.change, frame.bounds) = (change, bounds);
            Ok(frame)
        });
        let mut frames = frames.collect::<Result<VecDeque<_>, Error>>()?;
        let ((older, &newest), frame) = keys.split_last_chunk().zip(frames.pop_back()).ok_or(Error::DamagedSave)?;
        Ok(Track::from_parts(newest, frame, older.to_vec().into(), frames, *born))
    }
}

fn require(holds: bool) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::DamagedSave) }
}
