//! Shapes, and where a line is inside them.

mod compound;
mod faces;
mod hull;
mod mesh;
mod primitives;
mod shells;
mod span;
mod triangle;
mod weld;

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3, Vec3A};
use hitroll::PartShape;
use serde::{Deserialize, Serialize};

use crate::Pose;
use crate::aabb::Aabb;
use crate::error::{Error, check_point, check_size};
use crate::line::{Line, touch_tolerance};
pub use compound::Compound;
pub use hull::ConvexHull;
pub(crate) use mesh::NearestTriangle;
pub use mesh::TriangleMesh;
pub(crate) use primitives::cuboid;
pub use span::Span;
pub(crate) use span::{Inside, Start, Surface, Window};

/// The form of a solid or a hitbox, centred on its own origin. Sizes are in metres.
///
/// Cloning is cheap: any number of solids can share one mesh, each at its own pose and scale.
///
/// ```
/// use glam::Vec3;
/// use hitroll_ballistics::{Pose, Shape};
///
/// let slab = Shape::Box { size: Vec3::new(2.0, 2.0, 0.1) };
/// let pose = Pose::at(Vec3::new(0.0, 0.0, -5.0)).turned(60.0, 0.0, 0.0);
/// let spans = slab.spans(pose, Vec3::ZERO, Vec3::new(0.0, 0.0, -10.0))?;
/// assert!((spans[0].exit - spans[0].entry - 0.2).abs() < 1e-6);
/// # Ok::<(), hitroll_ballistics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// A cuboid.
    Box {
        /// The full extent along each axis.
        size: Vec3,
    },
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A cylinder along Y with a half sphere at each end.
    Capsule {
        /// The radius of the cylinder and the caps.
        radius: f32,
        /// The length of the cylinder, without the caps.
        length: f32,
    },
    /// A cylinder along Y with flat ends.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its full height.
        height: f32,
    },
    /// A convex hull; see [`Shape::hull`].
    Hull(Arc<ConvexHull>),
    /// Triangles; see [`Shape::mesh`].
    Mesh {
        /// The triangles.
        mesh: Arc<TriangleMesh>,
        /// How thick its open surfaces are, at any scale. Closed shells are measured instead.
        thickness: Option<f32>,
    },
    /// The union of several shapes; see [`Shape::compound`].
    Compound(Arc<Compound>),
}

impl Shape {
    /// The smallest convex shape around `points`.
    pub fn hull(points: &[Vec3]) -> Result<Self, Error> {
        Ok(Self::Hull(Arc::new(ConvexHull::new(points)?)))
    }

    /// A mesh of any number of shells. `thickness` is needed only if some are open.
    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]], thickness: Option<f32>) -> Result<Self, Error> {
        let shape = Self::Mesh { mesh: Arc::new(TriangleMesh::new(vertices, triangles)?), thickness };
        shape.check()?;
        Ok(shape)
    }

    /// Terrain: an open surface, `thickness` metres thick, centred on the origin.
    ///
    /// `rows` run from -Z to +Z and each holds heights from -X to +X. `size` is the full extent
    /// along X and Z. Each cell is cut along the diagonal from its (+X, -Z) corner.
    pub fn height_field(rows: &[Vec<f32>], size: Vec2, thickness: f32) -> Result<Self, Error> {
        check_size("a thickness", thickness)?;
        let mesh = TriangleMesh::from_faces(faces::Faces::grid(rows, size)?)?;
        Ok(Self::Mesh { mesh: Arc::new(mesh), thickness: Some(thickness) })
    }

    /// Several shapes as one object: where they touch or overlap, a path is inside it once.
    pub fn compound(parts: Vec<(Pose, Self)>) -> Result<Self, Error> {
        Ok(Self::Compound(Arc::new(Compound::new(parts)?)))
    }

    /// The least and greatest corners of an axis-aligned box around the shape at `pose`.
    pub fn bounds(&self, pose: Pose) -> (Vec3, Vec3) {
        let bounds = self.local_bounds().placed(&pose);
        (bounds.min.into(), bounds.max.into())
    }

    /// Each stretch of material that the segment reaches, nearest first, as a bullet would meet it.
    ///
    /// A span's exit may lie beyond `to`. A segment of no length meets nothing.
    pub fn spans(&self, pose: Pose, from: Vec3, to: Vec3) -> Result<Vec<Span>, Error> {
        self.check()?;
        check_point("a segment's start", from)?;
        check_point("a segment's end", to)?;
        let pose = pose.checked()?.exact();
        let Some((line, length)) = Line::between(from.as_dvec3(), to.as_dvec3()) else {
            return Ok(Vec::new());
        };
        let window = Window::new(0.0, length, Start::Unknown, touch_tolerance(line.origin));
        let mut found = Vec::new();
        self.insides(&pose.line_to_local(&line), &window.scaled(pose.scale), &mut found);
        let spans = found.iter().filter(|inside| window.reaches(inside)).map(|inside| Span {
            entry: inside.entry.max(0.0),
            exit: inside.exit,
            normal: window.entry_normal(inside.entry, pose.normal_to_parent(inside.normal), &line),
        });
        Ok(spans.collect())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match *self {
            Self::Box { size } => size.to_array().into_iter().try_for_each(|side| check_size("a box's size", side)),
            Self::Sphere { radius } => check_size("a sphere's radius", radius),
            Self::Capsule { radius, length } => {
                check_size("a capsule's radius", radius)?;
                if length == 0.0 { Ok(()) } else { check_size("a capsule's length", length) }
            }
            Self::Cylinder { radius, height } => {
                check_size("a cylinder's radius", radius)?;
                check_size("a cylinder's height", height)
            }
            Self::Mesh { thickness: Some(thickness), .. } => check_size("a thickness", thickness),
            Self::Mesh { ref mesh, .. } if !mesh.is_closed() => Err(Error::OpenMesh),
            Self::Mesh { .. } | Self::Hull(_) | Self::Compound(_) => Ok(()),
        }
    }

    pub(crate) fn local_bounds(&self) -> Aabb {
        let centred = |half| Aabb::around(Vec3A::ZERO, half);
        match *self {
            Self::Box { size } => centred(Vec3A::from(size) / 2.0),
            Self::Sphere { radius } => centred(Vec3A::splat(radius)),
            Self::Capsule { radius, length } => centred(Vec3A::new(radius, radius + length / 2.0, radius)),
            Self::Cylinder { radius, height } => centred(Vec3A::new(radius, height / 2.0, radius)),
            Self::Hull(ref hull) => hull.bounds(),
            Self::Mesh { ref mesh, .. } => mesh.bounds(),
            Self::Compound(ref compound) => compound.bounds(),
        }
    }

    /// The radius of a sphere about the origin that holds the shape.
    pub(crate) fn radius(&self) -> f32 {
        let exact = match *self {
            Self::Sphere { radius } => radius,
            Self::Capsule { radius, length } => radius + length / 2.0,
            _ => Vec3::from(self.local_bounds().far_corner()).length(),
        };
        exact * 1.0001
    }

    /// Appends, in order, the stretches of a local line that are inside the shape: whole, and at
    /// least all those that overlap the window.
    fn insides(&self, line: &Line, window: &Window, found: &mut Vec<Inside>) {
        match self {
            Self::Mesh { mesh, thickness } => mesh.insides(line, window, thickness.unwrap_or(0.0), found),
            Self::Compound(compound) => compound.insides(line, window, found),
            _ => found.extend(self.convex_inside(line)),
        }
    }

    /// Visits, in order, the stretches of a local line that the window reaches.
    #[inline(always)]
    pub(crate) fn each_inside(
        &self,
        line: &Line,
        window: &Window,
        scratch: &mut Vec<Inside>,
        mut visit: impl FnMut(Inside),
    ) {
        if !self.is_convex() {
            scratch.clear();
            self.insides(line, window, scratch);
            scratch.iter().copied().filter(|inside| window.reaches(inside)).for_each(visit);
        } else if let Some(inside) = self.convex_inside(line).filter(|inside| window.reaches(inside)) {
            visit(inside);
        }
    }

    /// The first point of a local line, from 0 to `limit`, that is in the shape or on a triangle.
    #[inline(always)]
    pub(crate) fn first_surface(&self, line: &Line, limit: f64) -> Option<Surface> {
        match self {
            Self::Mesh { mesh, .. } => mesh.first_surface(line, limit),
            Self::Compound(compound) => compound.first_surface(line, limit),
            _ => self.convex_inside(line).filter(|inside| inside.is_met(limit)).map(|inside| inside.surface()),
        }
    }

    #[inline]
    pub(crate) fn is_convex(&self) -> bool {
        !matches!(self, Self::Mesh { .. } | Self::Compound(_))
    }

    /// The one stretch of a whole local line that is inside a convex shape.
    #[inline(always)]
    pub(crate) fn convex_inside(&self, line: &Line) -> Option<Inside> {
        let inside = match *self {
            Self::Box { size } => Some(cuboid(line, size)),
            Self::Sphere { radius } => primitives::sphere(line, radius.into()),
            Self::Capsule { radius, length } => primitives::capsule(line, radius.into(), f64::from(length) / 2.0),
            Self::Cylinder { radius, height } => primitives::cylinder(line, radius.into(), f64::from(height) / 2.0),
            Self::Hull(ref hull) => hull.inside(line),
            Self::Mesh { .. } | Self::Compound(_) => None,
        };
        inside.filter(Inside::has_length)
    }
}

impl From<&PartShape> for Shape {
    fn from(shape: &PartShape) -> Self {
        match *shape {
            PartShape::Sphere { radius } => Self::Sphere { radius: radius as f32 },
            PartShape::Capsule { radius, length } => Self::Capsule { radius: radius as f32, length: length as f32 },
            PartShape::Box { size } => Self::Box { size: DVec3::from(size).as_vec3() },
        }
    }
}
