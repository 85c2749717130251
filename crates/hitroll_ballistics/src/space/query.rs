//! Questions about straight lines through the world as it is now.

use glam::{DVec3, Vec3, Vec3A};

use super::frame::each_near;
use super::{Form, MeshWave, Object, Space};
use crate::line::Line;
use crate::shape::{NearestTriangle, Surface};
use crate::tree::{Probe, Wave};
use crate::{Label, Layers, ObjectId, Target};

/// Segments that are searched for together: enough to fill the processor, few enough for its cache.
const BATCH: usize = 512;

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
    #[inline]
    fn probe(&self) -> Probe {
        let (from, offset) = (Vec3A::from(self.from), Vec3A::from(self.to - self.from));
        if offset.is_finite() { Probe::new(from, offset, 1.0) } else { Probe::NONE }
    }

    #[inline]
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
#[derive(Clone, Debug, Default)]
pub struct QueryScratch {
    probes: Vec<Probe>,
    wave: Wave,
    meshes: MeshWave,
    triangles: Vec<NearestTriangle>,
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
                self.offer(self.object(found.value), &line, length, filter, &mut nearest);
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
        hits.resize(segments.len(), None);
        let QueryScratch { probes, wave, meshes, triangles } = scratch;
        for (segments, hits) in segments.chunks(BATCH).zip(hits.chunks_mut(BATCH)) {
            probes.clear();
            probes.extend(segments.iter().map(Segment::probe));
            self.search(probes, wave);
            for (index, found) in wave.found() {
                let object = self.object(found.value);
                if !meshes.defer(index, found.value, object)
                    && let Some((line, length)) = segments[index].line()
                    && f64::from(found.entry) * length <= reach(hits[index].as_ref(), length)
                {
                    self.offer(object, &line, length, filter, &mut hits[index]);
                }
            }
            meshes.drain(self, |search| {
                let (object, mesh, pose, paths) = (search.object, search.mesh, search.pose, search.paths);
                if !filter.admits(object) {
                    return;
                }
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
                        keep_nearer(&mut hits[index as usize], object, &line, (surface, 0, object.material));
                    }
                }
            });
        }
    }

    /// The actors with a hitbox on a segment, nearest first, whatever solids are in the way.
    pub fn actors_between(&self, segment: Segment, filter: &Filter) -> Vec<Target> {
        let Some((line, length)) = segment.line() else { return Vec::new() };
        let filter = Filter { objects: Objects::Actors, ..*filter };
        let mut hits = Vec::new();
        self.movers.tree().each_on(&Probe::along(&line, 0.0, length), |found| {
            let mut hit = None;
            self.offer(self.object(found.value), &line, length, &filter, &mut hit);
            hits.extend(hit);
        });
        hits.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.target.id.cmp(&b.target.id)));
        hits.dedup();
        hits.iter().map(|hit| hit.target).collect()
    }

    #[inline(always)]
    fn offer(&self, object: &Object, line: &Line, length: f64, filter: &Filter, nearest: &mut Option<FirstHit>) {
        if !filter.admits(object) {
            return;
        }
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
        if let Some(found) = found {
            keep_nearer(nearest, object, line, found);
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

/// Replaces `nearest` if the object's surface is nearer, or as near with a lower id.
#[inline(always)]
fn keep_nearer(
    nearest: &mut Option<FirstHit>,
    object: &Object,
    line: &Line,
    (surface, part, name): (Surface, u16, Label),
) {
    let distance = surface.distance as f32;
    if nearest.as_ref().is_none_or(|old| (distance, object.target.id) < (old.distance, old.target.id)) {
        *nearest = Some(FirstHit {
            target: object.target,
            hitbox: object.is_actor().then_some(part),
            name,
            distance,
            point: line.at(surface.distance).as_vec3(),
            normal: surface.normal.normalize_or(-line.direction).as_vec3(),
        });
    }
}

/// How far to look for something that is no farther than `nearest` once its distance is rounded.
#[inline]
fn reach(nearest: Option<&FirstHit>, length: f64) -> f64 {
    nearest.map_or(length, |hit| f64::from(hit.distance.next_up()).min(length))
}
