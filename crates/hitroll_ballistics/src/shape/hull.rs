use glam::{DVec3, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Inside;
use crate::aabb::Aabb;
use crate::error::{Error, check_count, check_point};
use crate::line::Line;

const MAX_FACES: usize = 8192;
/// Points are snapped to this many steps across their extent. Every side-of-plane test is then
/// exact in `i128`, so coplanar points cannot break the hull.
const GRID_STEPS: f64 = (1u64 << 38) as f64;

/// A convex polyhedron; made by [`Shape::hull`](super::Shape::hull).
#[derive(Debug, PartialEq)]
pub struct ConvexHull {
    /// Kept whole, so that a restored hull has the very same planes.
    points: Vec<Vec3>,
    triangles: Vec<[Vec3; 3]>,
    /// Each face's outward unit normal, and its distance from the origin along it.
    planes: Vec<(DVec3, f64)>,
    bounds: Aabb,
}

type GridPoint = [i128; 3];

struct Face {
    corners: [usize; 3],
    normal: GridPoint,
    offset: i128,
    /// Points not yet in the hull that lie above this face.
    above: Vec<usize>,
}

impl Face {
    fn new(grid: &[GridPoint], corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| grid[corner]);
        let (u, v) = ([0, 1, 2].map(|axis| b[axis] - a[axis]), [0, 1, 2].map(|axis| c[axis] - a[axis]));
        let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
        Self { corners, normal, offset: dot(normal, a), above: Vec::new() }
    }

    fn height(&self, point: GridPoint) -> i128 {
        dot(self.normal, point) - self.offset
    }
}

fn dot(a: GridPoint, b: GridPoint) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

impl ConvexHull {
    pub(super) fn new(points: &[Vec3]) -> Result<Self, Error> {
        points.iter().try_for_each(|&point| check_point("a hull's point", point))?;
        let bounds = Aabb::of_points(points.iter().copied());
        let corner = bounds.min.as_dvec3();
        let step = (bounds.max.as_dvec3() - corner).max_element() / GRID_STEPS;
        let snap = |point: &Vec3| ((point.as_dvec3() - corner) / step).to_array().map(|x| x as i128);
        let grid: Vec<GridPoint> = points.iter().map(snap).collect();
        let faces = wrap(&grid)?;
        let plane = |face: &Face| {
            let normal = DVec3::from(face.normal.map(|x| x as f64)).normalize();
            (normal, normal.dot(points[face.corners[0]].as_dvec3()))
        };
        Ok(Self {
            points: points.to_vec(),
            triangles: faces.iter().map(|face| face.corners.map(|corner| points[corner])).collect(),
            planes: faces.iter().map(plane).collect(),
            bounds,
        })
    }

    /// The corners of each face, anticlockwise from outside.
    pub fn triangles(&self) -> &[[Vec3; 3]] {
        &self.triangles
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub(super) fn inside(&self, line: &Line) -> Option<Inside> {
        let mut inside = Inside { entry: f64::NEG_INFINITY, exit: f64::INFINITY, normal: DVec3::ZERO };
        for &(normal, offset) in &self.planes {
            let (depth, approach) = (offset - normal.dot(line.origin), normal.dot(line.direction));
            if approach > 0.0 {
                inside.exit = inside.exit.min(depth / approach);
            } else if approach < 0.0 && depth / approach > inside.entry {
                (inside.entry, inside.normal) = (depth / approach, normal);
            }
            if inside.entry >= inside.exit || (approach == 0.0 && depth < 0.0) {
                return None;
            }
        }
        Some(inside)
    }
}

/// Quickhull: starts from a tetrahedron and keeps adding the point farthest above some face.
fn wrap(grid: &[GridPoint]) -> Result<Vec<Face>, Error> {
    let [a, b, c, d] = tetrahedron(grid).ok_or(Error::FlatHull)?;
    let mut faces = Vec::from([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| Face::new(grid, corners)));
    let share_out = |faces: &mut [Face], point: usize| {
        if let Some(face) = faces.iter_mut().find(|face| face.height(grid[point]) > 0) {
            face.above.push(point);
        }
    };
    (0..grid.len()).for_each(|point| share_out(&mut faces, point));

    let farthest = |face: &Face| face.above.iter().copied().max_by_key(|&point| face.height(grid[point]));
    while let Some(apex) = faces.iter().find_map(farthest) {
        let seen: Vec<Face> = faces.extract_if(.., |face| face.height(grid[apex]) > 0).collect();
        let edges = || seen.iter().flat_map(|&Face { corners: [a, b, c], .. }| [(a, b), (b, c), (c, a)]);
        let all_edges: FxHashSet<_> = edges().collect();
        let horizon = edges().filter(|&(from, to)| !all_edges.contains(&(to, from)));
        let kept = faces.len();
        faces.extend(horizon.map(|(from, to)| Face::new(grid, [from, to, apex])));
        check_count("faces on a hull", faces.len(), MAX_FACES)?;
        for &point in seen.iter().flat_map(|face| &face.above) {
            share_out(&mut faces[kept..], point);
        }
    }
    Ok(faces)
}

/// Four far-apart points, the last of them below the face of the first three.
fn tetrahedron(grid: &[GridPoint]) -> Option<[usize; 4]> {
    let most = |score: &dyn Fn(usize) -> i128| (0..grid.len()).max_by_key(|&point| score(point));
    let a = most(&|point| grid[point][0])?;
    let b = most(&|point| (0..3).map(|axis| (grid[point][axis] - grid[a][axis]).abs()).sum())?;
    let c = most(&|point| Face::new(grid, [a, b, point]).normal.iter().map(|x| x.abs()).sum())?;
    let base = Face::new(grid, [a, b, c]);
    let d = most(&|point| base.height(grid[point]).abs())?;
    // Snapping can lift a point of a tilted plane off it by a few steps.
    let snapping_error = 4 * base.normal.iter().map(|x| x.abs()).sum::<i128>();
    let height = base.height(grid[d]);
    (height.abs() > snapping_error).then_some(if height < 0 { [a, b, c, d] } else { [b, a, c, d] })
}

impl Serialize for ConvexHull {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ConvexHull {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
