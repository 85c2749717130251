//! The one material. It does far less than `StandardMaterial`, so that a weak GPU keeps up.

use std::collections::BTreeMap;

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
};

use super::{sky::HAZE, textures};
use crate::{bayou::level::Pattern, camera::Quality};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Variant)]
pub struct Paint {
    /// It is see-through if this is.
    #[uniform(0)]
    pub tint: LinearRgba,
    #[uniform(0)]
    haze: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    pattern: Option<Handle<Image>>,
    variant: Variant,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    finish: Finish,
    quality: Quality,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Finish {
    Plain,
    Patterned,
    /// Seen from both sides.
    Leaves,
    Polished,
    Water,
    /// Touched by neither light nor haze.
    Glowing,
}

impl Paint {
    fn new(finish: Finish, quality: Quality) -> Self {
        Self { tint: LinearRgba::WHITE, haze: HAZE.into(), pattern: None, variant: Variant { finish, quality } }
    }

    pub fn glowing(color: Color) -> Self {
        Self { tint: color.into(), ..Self::new(Finish::Glowing, Quality::Low) }
    }
}

impl From<&Paint> for Variant {
    fn from(paint: &Paint) -> Self {
        paint.variant
    }
}

impl Material for Paint {
    fn fragment_shader() -> ShaderRef {
        "arena/bayou.wesl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.tint.alpha < 1.0 || self.variant.finish == Finish::Water { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    /// All the water is one mesh, and whatever else is see-through is in front of it.
    fn depth_bias(&self) -> f32 {
        if self.variant.finish == Finish::Water { -1e4 } else { 0.0 }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant { finish, quality } = key.bind_group_data;
        if finish == Finish::Leaves {
            descriptor.primitive.cull_mode = None;
        }
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(format!("{finish:?}").to_uppercase().into());
            fragment.shader_defs.extend(quality.shadows().then(|| "SHADOWED".into()));
        }
        Ok(())
    }
}

/// The materials that models share. Colour comes from the models.
#[derive(Resource)]
pub struct Finishes {
    /// For buildings, which a replay sees through.
    pub patterned: BTreeMap<Pattern, Handle<Paint>>,
    pub ground: Handle<Paint>,
    pub plain: Handle<Paint>,
    pub leaves: Handle<Paint>,
    pub polished: Handle<Paint>,
    pub water: Handle<Paint>,
    pub glowing: Handle<Paint>,
}

pub fn mix(
    mut commands: Commands,
    quality: Res<Quality>,
    mut paints: ResMut<Assets<Paint>>,
    mut images: ResMut<Assets<Image>>,
) {
    use Pattern::*;
    let mut patterned = |pattern| {
        let pattern = Some(images.add(textures::draw(pattern)));
        paints.add(Paint { pattern, ..Paint::new(Finish::Patterned, *quality) })
    };
    commands.insert_resource(Finishes {
        patterned: [Planks, Corrugated, Bricks, Stones, Rough].map(|pattern| (pattern, patterned(pattern))).into(),
        ground: patterned(Rough),
        plain: paints.add(Paint::new(Finish::Plain, *quality)),
        leaves: paints.add(Paint::new(Finish::Leaves, *quality)),
        polished: paints.add(Paint::new(Finish::Polished, *quality)),
        water: paints.add(Paint::new(Finish::Water, *quality)),
        glowing: paints.add(Paint::glowing(Color::WHITE)),
    });
}
