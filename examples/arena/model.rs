//! Builds one mesh, coloured by vertex, out of many shapes, so that a whole scene is a handful of draws.

use std::sync::LazyLock;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{PrimitiveTopology, VertexAttributeValues::Float32x3},
    prelude::*,
};
use bevy_egui::egui::Color32;
use bevy_hitroll::ballistics;

use crate::theme;

/// Metres that one repeat of a texture covers.
const TILE: f32 = 2.0;

/// Each fills a cube of one metre about its centre, except the plate, which is flat. Only the globe has no facets.
#[derive(Clone, Copy)]
pub enum Shape {
    Block,
    Ball,
    Drum,
    Cone,
    Plate,
    Globe,
}

/// Positions with their normals. Each three in a row make a triangle.
type Corners = Vec<(Vec3, Vec3)>;

static SHAPES: LazyLock<[Corners; 6]> = LazyLock::new(|| {
    let faceted = |mesh: Mesh| corners(mesh.with_duplicated_vertices().with_computed_flat_normals());
    [
        corners(Cuboid::default()),
        faceted(Sphere::default().mesh().ico(1).expect("one subdivision is within the limit")),
        faceted(Cylinder::default().mesh().resolution(10).build()),
        faceted(Cone::default().mesh().resolution(7).build()),
        corners(Plane3d::default()),
        corners(Sphere::default().mesh().uv(10, 7)),
    ]
});

fn corners(mesh: impl Into<Mesh>) -> Corners {
    let mesh = mesh.into().with_duplicated_vertices();
    let attributes = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].map(|kind| mesh.attribute(kind));
    let [Some(Float32x3(positions)), Some(Float32x3(normals))] = attributes else { return Corners::new() };
    positions.iter().zip(normals).map(|(&position, &normal)| (position.into(), normal.into())).collect()
}

/// A colour of the world's, or one that a model shares with the HUD.
pub trait Tint: Copy {
    fn linear(self) -> Vec4;
}

impl Tint for Color {
    fn linear(self) -> Vec4 {
        self.to_linear().to_vec4()
    }
}

impl Tint for Color32 {
    fn linear(self) -> Vec4 {
        theme::color(self).linear()
    }
}

#[derive(Default)]
pub struct Model {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Vec4>,
}

impl Model {
    pub fn of(shape: Shape, color: impl Tint, size: impl Into<Vec3>) -> Self {
        let mut model = Self::default();
        model.add(shape, color, Vec3::ZERO, size);
        model
    }

    pub fn add(&mut self, shape: Shape, color: impl Tint, at: impl Into<Vec3>, size: impl Into<Vec3>) -> &mut Self {
        self.place(shape, color, Transform::from_translation(at.into()).with_scale(size.into()))
    }

    /// A shape whose axis runs from one point to another. A cone points at the second.
    pub fn span(
        &mut self,
        shape: Shape,
        color: impl Tint,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        width: f32,
    ) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        self.place(shape, color, between(from, to).with_scale(vec3(width, from.distance(to), width)))
    }

    /// A smooth rod, with its radius at each end.
    pub fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2], color: impl Tint) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let rod = ConicalFrustum { radius_bottom: radii[0], radius_top: radii[1], height: from.distance(to) };
        self.mesh(rod.mesh().resolution(8), between(from, to), color)
    }

    pub fn place(&mut self, shape: Shape, color: impl Tint, transform: Transform) -> &mut Self {
        self.extend(&SHAPES[shape as usize], transform, color)
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>, transform: Transform, color: impl Tint) -> &mut Self {
        self.extend(&corners(mesh), transform, color)
    }

    /// The very shape that bullets meet.
    pub fn solid(&mut self, shape: &ballistics::Shape, transform: Transform, color: impl Tint) -> &mut Self {
        use ballistics::Shape;
        let mesh = match *shape {
            Shape::Box { size } => Cuboid::from_size(size).into(),
            Shape::Sphere { radius } => Sphere::new(radius).mesh().uv(12, 8),
            Shape::Capsule { radius, length } => {
                Capsule3d::new(radius, length).mesh().longitudes(10).latitudes(6).build()
            }
            Shape::Cylinder { radius, height } => Cylinder::new(radius, height).mesh().resolution(10).build(),
            Shape::Hull(ref hull) => {
                let mut facets = Self::default();
                hull.triangles().iter().for_each(|&triangle| facets.facet(triangle, color));
                facets.into()
            }
            // Neither a level nor a body can have these.
            Shape::Mesh { .. } | Shape::Compound(_) => return self,
        };
        self.mesh(mesh, transform, color)
    }

    /// Each three corners in a row make a triangle.
    pub fn corner(&mut self, position: Vec3, normal: Vec3, color: impl Tint) {
        self.push(position, normal, position.xz() / TILE, color.linear());
    }

    pub fn facet(&mut self, [a, b, c]: [Vec3; 3], color: impl Tint) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        [a, b, c].into_iter().for_each(|position| self.corner(position, normal, color));
    }

    /// A triangle that is seen from both sides.
    pub fn sail(&mut self, color: impl Tint, [a, b, c]: [Vec3; 3]) {
        self.facet([a, b, c], color);
        self.facet([c, b, a], color);
    }

    /// Adds another model, in its own colours.
    pub fn attach(&mut self, other: Self, transform: Transform) {
        self.positions.extend(other.positions.iter().map(|&position| transform * position));
        self.normals.extend(other.normals.iter().map(|&normal| transform.rotation * normal));
        self.uvs.extend(other.uvs);
        self.colors.extend(other.colors);
    }

    /// Multiplies each corner's colour by a brightness that depends on where it is.
    pub fn shade(&mut self, brightness: impl Fn(Vec3) -> f32) {
        for (color, &position) in self.colors.iter_mut().zip(&self.positions) {
            *color *= Vec3::splat(brightness(position)).extend(1.0);
        }
    }

    /// A renderer cannot take a mesh of nothing.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// The texture is laid along the shape's own axes, and carries on across shapes that line up.
    fn extend(&mut self, corners: &[(Vec3, Vec3)], transform: Transform, color: impl Tint) -> &mut Self {
        let color = color.linear();
        for &(position, normal) in corners {
            let position = transform * position;
            let along = transform.rotation.inverse() * position / TILE;
            let uv = match normal.abs().max_position() {
                0 => vec2(along.z, -along.y),
                // The grain of a roof runs down its slope.
                1 if transform.forward().y.abs() > 0.1 => along.xz(),
                1 => along.zx(),
                _ => vec2(along.x, -along.y),
            };
            self.push(position, transform.rotation * (normal / transform.scale).normalize_or(normal), uv, color);
        }
        self
    }

    fn push(&mut self, position: Vec3, normal: Vec3, uv: Vec2, color: Vec4) {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
        self.colors.push(color);
    }
}

/// Midway between two points, with Y towards the second.
fn between(from: Vec3, to: Vec3) -> Transform {
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    Transform::from_translation(from.midpoint(to)).with_rotation(rotation)
}

impl From<Model> for Mesh {
    fn from(model: Model) -> Self {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, model.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, model.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, model.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, model.colors)
    }
}
