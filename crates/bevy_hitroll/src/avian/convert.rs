//! From each of parry's shapes to ours.

use std::sync::Arc;

use avian3d::parry::shape::{self as parry, SharedShape, TypedShape};
use bevy::prelude::*;
use hitroll_ballistics::{Error, Pose, Shape, TriangleMesh};

use super::round::{self, SEGMENTS, capsule_between};
use crate::Thickness;

/// The box that stands for a half-space. A deeper one would lose its surface to rounding.
const HALF_SPACE: Vec3 = Vec3::new(200_000.0, 1024.0, 200_000.0);
/// A hull that is thinner than this share of its size is a plane with rounding errors.
const FLAT: f32 = 1e-5;
/// The least side of the box that stands in for a shape of an unknown kind.
const THINNEST_STAND_IN: f32 = 0.001;

#[derive(Clone, Default)]
pub(super) struct Converted {
    pub shape: Option<Shape>,
    pub fault: Option<String>,
    pub lacks_thickness: bool,
}

impl Converted {
    pub fn and_then(mut self, change: impl FnOnce(Shape) -> Result<Shape, Error>) -> Self {
        let changed = self.shape.take().map(change).transpose();
        self.shape = self.or_fault(changed);
        self
    }

    fn or_fault(&mut self, shape: Result<Option<Shape>, Error>) -> Option<Shape> {
        shape.unwrap_or_else(|error| {
            self.fault = Some(format!("has a collider that bullets cannot meet: {error}"));
            None
        })
    }
}

pub(super) fn convert(source: &SharedShape, thickness: Option<f32>) -> Converted {
    let mut converter = Converter { thickness, notes: default() };
    let shape = converter.shape(source);
    Converted { shape: converter.notes.or_fault(shape), ..converter.notes }
}

struct Converter {
    thickness: Option<f32>,
    notes: Converted,
}

impl Converter {
    fn shape(&mut self, source: &SharedShape) -> Result<Option<Shape>, Error> {
        let shape = match source.as_typed_shape() {
            TypedShape::Ball(ball) => Shape::Sphere { radius: ball.radius },
            TypedShape::Cuboid(flat) if flat.half_extents.min_element() == 0.0 => self.sheet(flat.to_trimesh())?,
            TypedShape::Cuboid(cuboid) => Shape::Box { size: cuboid.half_extents * 2.0 },
            TypedShape::Capsule(capsule) => match capsule_between(capsule.segment.a, capsule.segment.b, capsule.radius)
            {
                (pose, upright) if pose == Pose::IDENTITY => upright,
                placed => Shape::compound(vec![placed])?,
            },
            TypedShape::Cylinder(disc) if disc.half_height == 0.0 => self.sheet(disc.to_trimesh(SEGMENTS))?,
            TypedShape::Cylinder(&parry::Cylinder { radius, half_height }) => {
                Shape::Cylinder { radius, height: half_height * 2.0 }
            }
            TypedShape::Cone(cone) => round::sharp_cone(cone)?,
            TypedShape::Triangle(triangle) => self.sheet((triangle.vertices().to_vec(), vec![[0, 1, 2]]))?,
            TypedShape::TriMesh(mesh) => self.mesh(mesh.vertices(), mesh.indices())?,
            TypedShape::HeightField(field) => {
                let (vertices, triangles) = field.to_trimesh();
                // The ground needs no thickness to be right, since nothing goes through it.
                Shape::mesh(&vertices, &triangles, self.thickness.or(Some(Thickness::UNDECLARED.0)))?
            }
            TypedShape::ConvexPolyhedron(hull) => self.hull(hull)?,
            TypedShape::HalfSpace(half_space) => {
                let up = half_space.normal.normalize();
                let pose = Pose::at(up * -HALF_SPACE.y / 2.0).rotated(Quat::from_rotation_arc(Vec3::Y, up));
                Shape::compound(vec![(pose, Shape::Box { size: HALF_SPACE })])?
            }
            TypedShape::RoundCuboid(round) => round::cuboid(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundTriangle(round) => round::triangle(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundConvexPolyhedron(round) => round::hull(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundCylinder(round) => round::cylinder(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundCone(round) => round::cone(&round.inner_shape, round.border_radius)?,
            TypedShape::Voxels(voxels) => return self.voxels(voxels),
            TypedShape::Segment(&segment) => return self.wire([segment]),
            TypedShape::Polyline(polyline) => return self.wire(polyline.segments()),
            TypedShape::Compound(compound) => return self.compound(compound),
            TypedShape::Custom(custom) => self.stand_in(custom)?,
        };
        Ok(Some(shape))
    }

    fn mesh(&mut self, vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Shape, Error> {
        let mesh = Arc::new(TriangleMesh::new(vertices, triangles)?);
        self.notes.lacks_thickness |= self.thickness.is_none() && !mesh.is_closed();
        Ok(Shape::Mesh { mesh, thickness: self.thickness.or(Some(Thickness::UNDECLARED.0)) })
    }

    fn sheet(&mut self, (vertices, triangles): (Vec<Vec3>, Vec<[u32; 3]>)) -> Result<Shape, Error> {
        self.mesh(&vertices, &triangles)
    }

    /// A hull that is flat, or has too many faces, still makes a mesh.
    fn hull(&mut self, hull: &parry::ConvexPolyhedron) -> Result<Shape, Error> {
        let (points, size) = (hull.points(), hull.local_aabb().extents().max_element());
        let in_plane = |normal: Vec3| points.iter().all(|&point| (point - points[0]).dot(normal).abs() <= size * FLAT);
        let is_flat = round::faces(hull).any(|(_, normal)| in_plane(normal));
        (!is_flat).then(|| Shape::hull(points).ok()).flatten().map_or_else(|| self.sheet(hull.to_trimesh()), Ok)
    }

    fn voxels(&mut self, voxels: &parry::Voxels) -> Result<Option<Shape>, Error> {
        let ((mut vertices, triangles), size) = (voxels.to_trimesh(), voxels.voxel_size());
        // Each voxel's corners are worked out from its own centre, so neighbours' differ by rounding.
        vertices.iter_mut().for_each(|vertex| *vertex = (*vertex / size).round() * size);
        (!triangles.is_empty()).then(|| self.mesh(&vertices, &triangles)).transpose()
    }

    fn wire(&mut self, segments: impl IntoIterator<Item = parry::Segment>) -> Result<Option<Shape>, Error> {
        let Some(diameter) = self.thickness else {
            let fault = "has a collider that is only a line, which bullets cannot meet; \
                add a `Thickness` to make it a wire, or `Intangible`";
            self.notes.fault = Some(fault.to_owned());
            return Ok(None);
        };
        union(segments.into_iter().map(|segment| capsule_between(segment.a, segment.b, diameter / 2.0)).collect())
    }

    /// One bad part leaves the others to be hit.
    fn compound(&mut self, compound: &parry::Compound) -> Result<Option<Shape>, Error> {
        let parts = compound.shapes().iter().filter_map(|(pose, part)| {
            let pose = Pose::at(pose.translation).rotated(pose.rotation);
            // An empty cast is how a shape's sizes and pose are checked.
            let checked = |shape: Shape| shape.spans(pose, Vec3::ZERO, Vec3::ZERO).map(|_| shape);
            let shape = self.shape(part).and_then(|shape| shape.map(checked).transpose());
            Some((pose, self.notes.or_fault(shape)?))
        });
        union(parts.collect())
    }

    fn stand_in(&mut self, custom: &dyn parry::Shape) -> Result<Shape, Error> {
        self.notes.fault = Some(
            "has a collider of a custom kind, so bullets meet its bounding box; give it a `Solid` or a `Hitbox`".into(),
        );
        let bounds = custom.compute_local_aabb();
        let size = bounds.extents().max(Vec3::splat(THINNEST_STAND_IN));
        Shape::compound(vec![(Pose::at(bounds.center()), Shape::Box { size })])
    }
}

fn union(parts: Vec<(Pose, Shape)>) -> Result<Option<Shape>, Error> {
    (!parts.is_empty()).then(|| Shape::compound(parts)).transpose()
}
