use std::fmt;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;

use super::faces::Faces;
use super::shells::{self, Side};
use super::triangle::{self, Projection};
use super::{Inside, Start, Surface, Window, span};
use crate::aabb::Aabb;
use crate::error::Error;
use crate::line::{Line, NO_LENGTH};
use crate::tree::{Found, Probe, Tree};

/// A path that skims an open surface is in it for at most this many times its thickness.
const MAX_SLANT: f64 = 50.0;

/// Triangles, indexed for bullets and sorted into closed shells and open surfaces.
///
/// Material is wherever a closed shell encloses it. Shells may touch or overlap, and one that
/// faces inward inside another is a cavity.
pub struct TriangleMesh {
    faces: Faces,
    /// For each triangle; empty for a height field, which is all open.
    sides: Vec<Side>,
    tree: Tree,
    bounds: Aabb,
    open_triangles: u32,
}

#[derive(Clone, Copy)]
struct Crossing {
    distance: f64,
    triangle: u32,
    /// 1 into material, -1 out of it, 0 through an open surface.
    change: i32,
}

type Crossings = SmallVec<Crossing, 64>;

impl TriangleMesh {
    /// Each triangle is three indices into `vertices`. Vertices that differ only by rounding count as one.
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        Self::from_faces(Faces::loose(vertices, triangles)?)
    }

    pub(super) fn from_faces(faces: Faces) -> Result<Self, Error> {
        faces.check()?;
        let leaf_bounds = |leaf| Aabb::of_points(faces.in_leaf(leaf).flat_map(|triangle| faces.corners(triangle)));
        let bounds = (0..faces.leaves()).fold(Aabb::EMPTY, |all, leaf| all.union(&leaf_bounds(leaf)));
        let margin = 2e-6 * bounds.far_corner().max_element();
        let mut mesh = Self {
            tree: Tree::of((0..faces.leaves()).map(|leaf| leaf_bounds(leaf).grown(margin))),
            bounds: bounds.grown(margin),
            sides: Vec::new(),
            open_triangles: faces.count(),
            faces,
        };
        mesh.orient();
        Ok(mesh)
    }

    /// Whether every triangle belongs to a closed shell, so that no thickness is needed.
    pub fn is_closed(&self) -> bool {
        self.open_triangles == 0
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.faces.count()).map(|triangle| self.faces.corners(triangle))
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn has_inside(&self) -> bool {
        self.open_triangles < self.faces.count()
    }

    /// Decides which side of each closed shell is material. Most of the volume sets the mesh's
    /// convention; a shell wound the other way is a cavity if it is buried, and else just mirrored.
    fn orient(&mut self) {
        let Faces::Loose(triangles) = &self.faces else { return };
        let shells::Shells { first, volumes } = shells::find(triangles);
        let total: f64 = volumes.iter().sum();
        let (usual, mirrored) = if total < 0.0 { (Side::Inward, Side::Outward) } else { (Side::Outward, Side::Inward) };
        let is_usual = |volume: f64| volume != 0.0 && (volume < 0.0) == (total < 0.0);
        let side = |&shell: &u32| if is_usual(volumes[shell as usize]) { usual } else { Side::Open };
        self.sides = first.iter().map(side).collect();

        let mut buried = vec![true; first.len()];
        for (corners, &shell) in triangles.iter().zip(&first) {
            let (shell, volume) = (shell as usize, volumes[shell as usize]);
            if volume != 0.0 && !is_usual(volume) && buried[shell] {
                let centre = corners.iter().map(|corner| corner.as_dvec3()).sum::<DVec3>() / 3.0;
                buried[shell] = self.depth_at(centre) > 0;
            }
        }
        for (side, &shell) in self.sides.iter_mut().zip(&first) {
            if *side == Side::Open && volumes[shell as usize] != 0.0 {
                *side = if buried[shell as usize] { usual } else { mirrored };
            }
        }
        self.open_triangles = self.sides.iter().filter(|&&side| side == Side::Open).count() as u32;
    }

    fn crossings(&self, line: &Line, from: f64, to: f64, crossings: &mut Crossings) {
        let projection = Projection::along(line);
        self.tree.each_on(&Probe::along(line, from, to), |found| {
            for triangle in self.faces.in_leaf(found.value) {
                let corners = self.faces.corners(triangle);
                if let Some(distance) = projection.crossing(&corners).filter(|at| (from..=to).contains(at)) {
                    let from_front = triangle::normal(&corners).dot(line.direction) < 0.0;
                    let change = match self.sides.get(triangle as usize) {
                        None | Some(Side::Open) => 0,
                        Some(&side) if from_front == (side == Side::Outward) => 1,
                        Some(_) => -1,
                    };
                    crossings.push(Crossing { distance, triangle, change });
                }
            }
        });
        crossings.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.triangle.cmp(&b.triangle)));
    }

    /// The line whose crossings tell if a point is inside. Up is the shortest way out of most levels.
    pub(crate) fn way_out(point: DVec3) -> Line {
        Line { origin: point, direction: DVec3::Y }
    }

    /// How many closed shells hold a point.
    fn depth_at(&self, point: DVec3) -> i32 {
        let mut crossings = Crossings::new();
        self.crossings(&Self::way_out(point), 0.0, f64::MAX, &mut crossings);
        -crossings.iter().map(|crossing| crossing.change).sum::<i32>()
    }

    pub(super) fn insides(&self, line: &Line, window: &Window, thickness: f32, found: &mut Vec<Inside>) {
        // Starting a little early keeps a surface at the very start from being half counted.
        let from = window.from - window.tolerance;
        let Some((_, limit)) = self.bounds.clip(line, from, 1e30) else { return };
        let may_be_buried = window.start == Start::Unknown && self.has_inside();
        let start_depth = if may_be_buried { self.depth_at(line.at(from)).max(0) } else { 0 };
        span::unite(window, limit, found, |to, found| {
            let mut crossings = Crossings::new();
            self.crossings(line, from, to, &mut crossings);
            let normal = |crossing: &Crossing| {
                let normal = triangle::normal(&self.faces.corners(crossing.triangle));
                if normal.dot(line.direction) > 0.0 { -normal } else { normal }
            };
            for crossing in crossings.iter().filter(|crossing| crossing.change == 0) {
                let (entry, normal) = (crossing.distance, normal(crossing));
                let slant = (normal / window.scale).length() / normal.dot(line.direction).abs();
                found.push(Inside { entry, exit: entry + f64::from(thickness) * slant.min(MAX_SLANT), normal });
            }

            let buried = Inside { entry: from - 1.0, exit: to, normal: DVec3::ZERO };
            let (mut depth, mut current) = (start_depth, buried);
            // Crossings at one point count together, since rounding may have put them in any order.
            for group in crossings.chunk_by(|a, b| b.distance - a.distance <= NO_LENGTH) {
                let change: i32 = group.iter().map(|crossing| crossing.change).sum();
                let exit = group[0].distance;
                if depth == 0 && change > 0 {
                    let face = group.iter().find(|crossing| crossing.change > 0).unwrap_or(&group[0]);
                    current = Inside { entry: face.distance, exit: to, normal: normal(face) };
                } else if depth + change < 0 {
                    found.push(Inside { exit, ..buried });
                } else if depth + change == 0 && change < 0 {
                    found.push(Inside { exit, ..current });
                }
                depth = (depth + change).max(0);
            }
            // With no way out by the end of the bounds, the line only ran along a face.
            if depth > 0 && to < limit {
                found.push(current);
            }
        });
    }

    pub(super) fn first_surface(&self, line: &Line, limit: f64) -> Option<Surface> {
        let mut nearest = NearestTriangle::new(*line, limit);
        self.tree.nearest_first(&nearest.probe(), &mut |found| nearest.offer(self, found));
        nearest.surface(self)
    }
}

/// The search for the first triangle on a line, in a mesh's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NearestTriangle {
    line: Line,
    distance: f64,
    triangle: u32,
}

impl NearestTriangle {
    #[inline]
    pub fn new(line: Line, limit: f64) -> Self {
        Self { line, distance: limit, triangle: u32::MAX }
    }

    #[inline]
    pub fn probe(&self) -> Probe {
        Probe::along(&self.line, 0.0, self.distance)
    }

    /// Returns how far along the line is still of interest.
    #[inline]
    pub fn offer(&mut self, mesh: &TriangleMesh, found: Found) -> f64 {
        if f64::from(found.entry) <= self.distance {
            let projection = Projection::along(&self.line);
            for triangle in mesh.faces.in_leaf(found.value) {
                if let Some(distance) = projection.crossing(&mesh.faces.corners(triangle))
                    && distance >= 0.0
                    && (distance, triangle) < (self.distance, self.triangle)
                {
                    (self.distance, self.triangle) = (distance, triangle);
                }
            }
        }
        self.distance
    }

    #[inline]
    pub fn surface(&self, mesh: &TriangleMesh) -> Option<Surface> {
        let normal = (self.triangle != u32::MAX).then(|| triangle::normal(&mesh.faces.corners(self.triangle)))?;
        Some(Surface { distance: self.distance, normal: normal * -normal.dot(self.line.direction).signum() })
    }
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.faces == other.faces
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "TriangleMesh({} triangles)", self.faces.count())
    }
}

impl Serialize for TriangleMesh {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.faces.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TriangleMesh {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_faces(Faces::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
