//! Builds one coloured mesh out of many shapes, so that the whole level is a handful of draws.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{PrimitiveTopology, VertexAttributeValues::Float32x3},
    prelude::*,
};
use bevy_hitroll::ballistics::Shape;

use super::paint::Paint;
use crate::bayou::SCOPED;

/// Metres that one repeat of a texture covers.
const TILE: f32 = 2.0;

#[derive(Default)]
pub struct Model {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colors: Vec<Vec4>,
}

impl Model {
    /// Each three corners in a row make a triangle.
    pub fn corner(&mut self, position: Vec3, normal: Vec3, color: Color) {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(position.xz() / TILE);
        self.colors.push(color.to_linear().to_vec4());
    }

    pub fn facet(&mut self, [a, b, c]: [Vec3; 3], color: Color) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        [a, b, c].into_iter().for_each(|position| self.corner(position, normal, color));
    }

    /// The texture is laid along the shape's own axes, and carries on across shapes that line up.
    pub fn add(&mut self, mesh: impl Into<Mesh>, transform: Transform, color: Color) -> &mut Self {
        let mesh = mesh.into().with_duplicated_vertices();
        let attributes = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL].map(|kind| mesh.attribute(kind));
        let [Some(Float32x3(positions)), Some(Float32x3(normals))] = attributes else { return self };
        for (&position, &normal) in positions.iter().zip(normals) {
            let (position, normal) = (transform * Vec3::from(position), Vec3::from(normal));
            let along = transform.rotation.inverse() * position / TILE;
            self.positions.push(position);
            self.normals.push(transform.rotation * (normal / transform.scale).normalize());
            self.uvs.push(match normal.abs().max_position() {
                0 => Vec2::new(along.z, -along.y),
                // The grain of a roof runs down its slope.
                1 if transform.forward().y.abs() > 0.1 => along.xz(),
                1 => along.zx(),
                _ => Vec2::new(along.x, -along.y),
            });
            self.colors.push(color.to_linear().to_vec4());
        }
        self
    }

    /// Adds another model, in its own colours.
    pub fn attach(&mut self, other: Self, transform: Transform) {
        self.positions.extend(other.positions.iter().map(|&position| transform * position));
        self.normals.extend(other.normals.iter().map(|&normal| transform.rotation * normal));
        self.uvs.extend(other.uvs);
        self.colors.extend(other.colors);
    }

    pub fn block(&mut self, size: [f32; 3], at: [f32; 3], color: Color) -> &mut Self {
        self.add(Cuboid::from_size(size.into()), Transform::from_translation(at.into()), color)
    }

    pub fn ball(&mut self, radii: [f32; 3], at: [f32; 3], color: Color) -> &mut Self {
        self.add(
            Sphere::new(1.0).mesh().uv(10, 7),
            Transform::from_translation(at.into()).with_scale(radii.into()),
            color,
        )
    }

    /// A rod, with its radius at each end.
    pub fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2], color: Color) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let rod = ConicalFrustum { radius_bottom: radii[0], radius_top: radii[1], height: from.distance(to) };
        let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        self.add(
            rod.mesh().resolution(8),
            Transform::from_translation(from.midpoint(to)).with_rotation(rotation),
            color,
        )
    }

    /// The very shape that bullets meet.
    pub fn shape(&mut self, shape: &Shape, transform: Transform, color: Color) -> &mut Self {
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
        self.add(mesh, transform, color)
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

/// Spawns models as scenery of the match.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Stage<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

impl Stage<'_, '_> {
    pub fn show(&mut self, model: Model, material: &Handle<Paint>) -> EntityCommands<'_> {
        let mut entity = self.commands.spawn((Transform::default(), Visibility::default(), SCOPED));
        if !model.is_empty() {
            entity.insert((Mesh3d(self.meshes.add(model)), MeshMaterial3d(material.clone())));
        }
        entity
    }
}

pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
    Color::srgb_u8(red, green, blue)
}
