//! Many simple shapes in one flat-shaded mesh, coloured by vertex, so that a whole scene is a few draws.

use std::sync::LazyLock;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    light::{NotShadowCaster, NotShadowReceiver},
    mesh::PrimitiveTopology,
    prelude::*,
};
use bevy_egui::egui::Color32;

use crate::theme;

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// From 0 to 1, and always the same for the same numbers, so that scenery looks alike in every run.
pub fn scatter([x, y]: [i32; 2], salt: i32) -> f32 {
    let mut bits = (x.wrapping_mul(73_856_093) ^ y.wrapping_mul(19_349_663) ^ salt.wrapping_mul(83_492_791)) as u32;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Darker below 1, and lighter above.
pub fn shade(color: Color32, factor: f32) -> Color32 {
    let [red, green, blue] = [color.r(), color.g(), color.b()].map(|channel| (f32::from(channel) * factor) as u8);
    Color32::from_rgb(red, green, blue)
}

/// Each fills a cube of one metre about its centre, except the plate, which is flat.
#[derive(Clone, Copy)]
pub enum Shape {
    Block,
    Ball,
    Drum,
    Cone,
    Plate,
}

static TRIANGLES: LazyLock<[Vec<Triangle3d>; 5]> = LazyLock::new(|| {
    let meshes = [
        Cuboid::default().mesh().build(),
        Sphere::default().mesh().ico(1).expect("one subdivision is within the limit"),
        Cylinder::default().mesh().resolution(10).build(),
        Cone::default().mesh().resolution(7).build(),
        Plane3d::default().mesh().build(),
    ];
    meshes.map(|mesh| mesh.triangles().expect("primitives are lists of triangles").collect())
});

#[derive(Default)]
pub struct Model {
    positions: Vec<Vec3>,
    colors: Vec<[f32; 4]>,
}

impl Model {
    pub fn of(shape: Shape, color: Color32, size: impl Into<Vec3>) -> Self {
        let mut model = Self::default();
        model.add(shape, color, Vec3::ZERO, size);
        model
    }

    pub fn add(&mut self, shape: Shape, color: Color32, at: impl Into<Vec3>, size: impl Into<Vec3>) -> &mut Self {
        self.place(shape, color, Transform::from_translation(at.into()).with_scale(size.into()))
    }

    /// A shape whose axis runs from one point to another. A cone points at the second.
    pub fn span(
        &mut self,
        shape: Shape,
        color: Color32,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        width: f32,
    ) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.place(
            shape,
            color,
            Transform { translation: from.midpoint(to), rotation, scale: Vec3::new(width, from.distance(to), width) },
        )
    }

    pub fn place(&mut self, shape: Shape, color: Color32, transform: Transform) -> &mut Self {
        let corners = TRIANGLES[shape as usize].iter().flat_map(|triangle| triangle.vertices);
        self.positions.extend(corners.map(|corner| transform * corner));
        self.colors.resize(self.positions.len(), theme::color(color).to_linear().to_f32_array());
        self
    }

    /// A triangle that is seen from both sides.
    pub fn sail(&mut self, color: Color32, [a, b, c]: [Vec3; 3]) -> &mut Self {
        self.positions.extend([a, b, c, c, b, a]);
        self.colors.resize(self.positions.len(), theme::color(color).to_linear().to_f32_array());
        self
    }

    pub fn mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_computed_flat_normals()
    }
}

#[derive(Resource)]
pub struct Paints {
    matt: Handle<StandardMaterial>,
    glow: Handle<StandardMaterial>,
    wash: Handle<StandardMaterial>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
        // Above white, to stay bright through tone mapping.
        let base_color = Color::linear_rgb(2.0, 2.0, 2.0);
        let glow = StandardMaterial { base_color, unlit: true, fog_enabled: false, ..default() };
        let wash = StandardMaterial {
            base_color: Color::WHITE.with_alpha(0.17),
            alpha_mode: AlphaMode::Blend,
            ..glow.clone()
        };
        Self {
            matt: materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }),
            glow: materials.add(glow),
            wash: materials.add(wash),
        }
    }
}

/// Turns models into components.
#[derive(SystemParam)]
pub struct Studio<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    paints: Res<'w, Paints>,
}

impl Studio<'_> {
    pub fn matt(&mut self, model: Model) -> impl Bundle + use<> {
        (Mesh3d(self.meshes.add(model.mesh())), MeshMaterial3d(self.paints.matt.clone()))
    }

    pub fn glowing(&mut self, model: Model) -> impl Bundle + Clone + use<> {
        (Mesh3d(self.meshes.add(model.mesh())), MeshMaterial3d(self.paints.glow.clone()), NotShadowCaster)
    }

    /// Unlit and translucent.
    pub fn washed(&mut self, model: Model) -> impl Bundle + use<> {
        (
            Mesh3d(self.meshes.add(model.mesh())),
            MeshMaterial3d(self.paints.wash.clone()),
            NotShadowCaster,
            NotShadowReceiver,
        )
    }
}
