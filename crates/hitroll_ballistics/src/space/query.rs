//! Questions about straight lines through the world as it is now.

use glam::{DVec3, Vec3};

use super::frame::each_near;
use super::{BoxWave, FixedBox, Form, MeshWave, Object, Singles, Space};
use crate::line::{Line, unit_or};
use crate::prefetch::Sequel;
use crate::shape::{NearestTriangle, Surface};
use crate::tree::{MAX_PROBES, Probe, Wave};
use crate::{Label, Layers, ObjectId, Target};

const NOWHERE: Line = Line { origin: DVec3::ZERO, direction: DVec3::ONE };

/// A straight path between two points. One of no length, or with a NaN, meets nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

impl Segment {
    /// Its parameter runs from 0 to 1.
    #[inline(always)]
    fn probe(&self) -> Probe {
        let direction = self.to - self.from;
        let finite = direction.x.is_finite() & direction.y.is_finite() & direction.z.is_finite();
        if finite { Probe { origin: self.from, direction, length: 1.0 } } else { Probe::NONE }
    }

    #[inline(always)]
    fn line(&self) -> Option<(Line, f64)> {
        Line::between(self.from.as_dvec3(), self.to.as_dvec3())
    }
}

/// The kinds of object that a query meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objects {
    /// Solids and actors.
    #[default]
    All,
    /// Solids only.
    Solids,
    /// Actors only.
    Actors,
}

/// What a query meets. The default is everything, water included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter<'a> {
    /// It meets objects on any of these layers.
    pub layers: Layers,
    /// It meets these kinds of object.
    pub objects: Objects,
    /// It passes through these objects, and the solids that they own.
    pub ignore: &'a [ObjectId],
    /// It passes through these materials.
    pub see_through: &'a [Label],
}

impl Filter<'_> {
    #[inline]
    fn admits(&self, object: &Object) -> bool {
        let unwanted = if object.is_actor() { Objects::Solids } else { Objects::Actors };
        self.layers.meets(object.layers)
            && self.objects != unwanted
            && !self.ignore.iter().any(|&id| id == object.target.id || Some(id) == object.owner)
            && !self.see_through.contains(&object.material)
    }
}

/// The nearest thing on a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FirstHit {
    /// What was hit.
    pub target: Target,
    /// Which of an actor's hitboxes; `None` for a solid.
    pub hitbox: Option<u16>,
    /// The solid's material, or the hitbox's zone.
    pub name: Label,
    /// Metres from the segment's start; 0 if that is inside.
    pub distance: f32,
    /// Where it was hit.
    pub point: Vec3,
    /// The surface's normal, facing the segment's start.
    pub normal: Vec3,
}

/// Buffers that [`Space::first_hits`] reuses, so that it need not allocate.
#[derive(Debug, Default)]
pub struct QueryScratch {
    wave: Wave,
    boxes: BoxWave,
    singles: Singles,
    meshes: MeshWave,
    triangles: Vec<NearestTriangle>,
}

/// Where a line meets a surface, as it is reported.
#[derive(Clone, Copy)]
struct Meeting {
    distance: f64,
    point: DVec3,
    normal: DVec3,
}

impl Meeting {
    /// The surface's normal is in world space.
    #[inline(always)]
    fn new(line: &Line, Surface { distance, normal }: Surface) -> Self {
        Self { distance, point: line.at(distance), normal: unit_or(normal, -line.direction) }
    }

    /// Replaces `nearest` if this is nearer, or as near with a lower id.
    #[inline(always)]
    fn keep_if_nearer(self, nearest: &mut Option<FirstHit>, object: &Object, part: u16, name: Label) {
        let distance = self.distance as f32;
        if nearest.as_ref().is_none_or(|old| (distance, object.target.id) < (old.distance, old.target.id)) {
            let (point, normal) = (self.point.as_vec3(), self.normal.as_vec3());
            let hitbox = object.is_actor().then_some(part);
            *nearest = Some(FirstHit { target: object.target, hitbox, name, distance, point, normal });
        }
    }
}

impl Space {
    /// The nearest solid or hitbox on a segment, at the newest poses.
    ///
    /// A segment that starts inside a shape hits it at once, except that a mesh is met only at its
    /// triangles. Changes are seen after a step or a [`Space::refresh`].
    pub fn first_hit(&self, segment: Segment, filter: &Filter) -> Option<FirstHit> {
        let (line, length) = segment.line()?;
        let mut nearest = None;
        for tree in self.trees() {
            let probe = Probe::along(&line, 0.0, reach(nearest.as_ref(), length));
            tree.nearest_first(&probe, &mut |found| {
                let object = self.object(found.value);
                if filter.admits(object) {
                    self.offer(object, &line, length, &mut nearest);
                }
                reach(nearest.as_ref(), length)
            });
        }
        nearest
    }

    /// Replaces `hits` with [`Space::first_hit`] of each segment; several times as fast for many
    /// short ones.
    pub fn first_hits(
        &self,
        segments: &[Segment],
        filter: &Filter,
        scratch: &mut QueryScratch,
        hits: &mut Vec<Option<FirstHit>>,
    ) {
        hits.clear();
        hits.reserve(segments.len());
        let mut next_batches = segments.chunks(MAX_PROBES).skip(1);
        for segments in segments.chunks(MAX_PROBES) {
            let (mut sequel, first) = (Sequel::new(next_batches.next().unwrap_or_default()), hits.len());
            hits.resize(first + segments.len(), None);
            let hits = &mut hits[first..];
            let QueryScratch { wave, boxes, singles, meshes, .. } = scratch;
            wave.load(segments.iter().map(Segment::probe));
            self.each_near(wave, |index, found, object| {
                sequel.load::<2>();
                let Segment { from, to } = segments[index];
                if filter.admits(object)
                    && !boxes.defer(index, found, object, [from, to])
                    && !meshes.defer(index, found.value, object)
                {
                    singles.defer(index, found, object, self);
                }
            });
            self.offer_boxes(boxes, hits);
            singles.drain(self, |index, found, object| {
                if let Some((line, length)) = segments[index].line()
                    && f64::from(found.entry) * length <= reach(hits[index].as_ref(), length)
                {
                    self.offer(object, &line, length, &mut hits[index]);
                }
            });
            self.offer_meshes(segments, scratch, hits);
        }
    }

    fn offer_boxes(&self, boxes: &mut BoxWave, hits: &mut [Option<FirstHit>]) {
        boxes.drain(
            #[inline(always)]
            |solid: &FixedBox, [from, to]| {
                let (line, length) = Line::toward(from.as_dvec3(), to.as_dvec3());
                let inside = solid.inside(&line);
                let Meeting { distance, point, normal } = Meeting::new(&line, inside.surface());
                let figures = [distance, point.x, point.y, point.z, normal.x, normal.y, normal.z];
                ((length > 0.0) & inside.has_length() & inside.is_met(length), figures)
            },
            |index, found, figures| {
                let (point, normal) = (DVec3::from_slice(&figures[1..]), DVec3::from_slice(&figures[4..]));
                let (meeting, object) = (Meeting { distance: figures[0], point, normal }, self.object(found.value));
                meeting.keep_if_nearer(&mut hits[index], object, 0, object.material);
            },
        );
    }

    fn offer_meshes(&self, segments: &[Segment], scratch: &mut QueryScratch, hits: &mut [Option<FirstHit>]) {
        let QueryScratch { meshes, triangles, .. } = scratch;
        meshes.drain(self, |search| {
            let (object, mesh, pose, paths) = (search.object, search.mesh, search.pose, search.paths);
            triangles.clear();
            triangles.extend(paths.iter().map(|&index| {
                let (line, length) = segments[index as usize].line().unwrap_or((NOWHERE, -1.0));
                NearestTriangle::new(pose.line_to_local(&line), reach(hits[index as usize].as_ref(), length))
            }));
            for (path, found) in search.run(triangles.iter().map(NearestTriangle::probe)).found() {
                triangles[path].offer(mesh, found);
            }
            for (nearest, &index) in triangles.iter().zip(paths) {
                if let Some(surface) = nearest.surface(mesh)
                    && let Some((line, _)) = segments[index as usize].line()
                {
                    let surface = Surface { normal: pose.normal_to_parent(surface.normal), ..surface };
                    Meeting::new(&line, surface).keep_if_nearer(&mut hits[index as usize], object, 0, object.material);
                }
            }
        });
    }

    /// The actors with a hitbox on a segment, nearest first, whatever solids are in the way.
    pub fn actors_between(&self, segment: Segment, filter: &Filter) -> Vec<Target> {
        let Some((line, length)) = segment.line() else { return Vec::new() };
        let filter = Filter { objects: Objects::Actors, ..*filter };
        let mut hits = Vec::new();
        self.movers.tree().each_on(&Probe::along(&line, 0.0, length), |found| {
            let (object, mut hit) = (self.object(found.value), None);
            if filter.admits(object) {
                self.offer(object, &line, length, &mut hit);
            }
            hits.extend(hit);
        });
        hits.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.target.id.cmp(&b.target.id)));
        hits.dedup();
        hits.iter().map(|hit| hit.target).collect()
    }

    #[inline(always)]
    fn offer(&self, object: &Object, line: &Line, length: f64, nearest: &mut Option<FirstHit>) {
        let limit = reach(nearest.as_ref(), length);
        let found = match object.form {
            Form::Fixed { ref pose, ref shape, .. } => {
                let pose = pose.exact();
                shape.first_surface(&pose.line_to_local(line), limit).map(|surface| {
                    (Surface { normal: pose.normal_to_parent(surface.normal), ..surface }, 0, object.material)
                })
            }
            Form::Moving { mover } | Form::Actor { mover } => self.nearest_part(mover, line, limit),
            Form::Vacant => None,
        };
        if let Some((surface, part, name)) = found {
            Meeting::new(line, surface).keep_if_nearer(nearest, object, part, name);
        }
    }

    fn nearest_part(&self, mover: u32, line: &Line, mut limit: f64) -> Option<(Surface, u16, Label)> {
        let track = self.track(mover);
        let root = track.last.pose.exact();
        let line = root.line_to_local(line);
        let mut nearest: Option<(DVec3, u16, Label)> = None;
        let parts = &track.frame.parts[..];
        let near = |index: usize| {
            let (part, pose) = (&parts[index], &parts[index].pose);
            Line { origin: line.origin - pose.translation.as_dvec3(), ..line }.passes_within(part.reach(pose).into())
        };
        each_near(parts.len(), near, |index| {
            let (part, pose) = (&parts[index], parts[index].pose.exact());
            if let Some(surface) = part.shape.first_surface(&pose.line_to_local(&line), limit)
                && (nearest.is_none() || surface.distance < limit)
            {
                limit = surface.distance;
                nearest = Some((pose.normal_to_parent(surface.normal), index as u16, part.name));
            }
        });
        nearest.map(|(normal, part, name)| {
            (Surface { distance: limit, normal: root.normal_to_parent(normal) }, part, name)
        })
    }
}

/// How far to look for something that is no farther than `nearest` once its distance is rounded.
#[inline]
fn reach(nearest: Option<&FirstHit>, length: f64) -> f64 {
    nearest.map_or(length, |hit| f64::from(hit.distance.next_up()).min(length))
}
