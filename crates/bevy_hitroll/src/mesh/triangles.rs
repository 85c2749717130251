//! Reads a mesh's triangles.
//!
//! `Mesh::triangles` will not do: it refuses a mesh without indices, and drops a triangle with a bad one.

use bevy::{
    mesh::{Indices, MeshAccessError, PrimitiveTopology},
    prelude::*,
};
use hitroll_ballistics::TriangleMesh;

#[derive(Debug, thiserror::Error)]
pub(super) enum Unusable {
    #[error("its vertices have gone to the renderer; give it `RenderAssetUsages::MAIN_WORLD` too")]
    OnlyInRenderWorld,
    #[error("it has no positions of three `f32`s")]
    NoPositions,
    #[error("it is a `{0:?}`, and has no triangles")]
    Topology(PrimitiveTopology),
    #[error(transparent)]
    Triangles(#[from] hitroll_ballistics::Error),
}

impl From<MeshAccessError> for Unusable {
    fn from(error: MeshAccessError) -> Self {
        match error {
            MeshAccessError::ExtractedToRenderWorld => Self::OnlyInRenderWorld,
            MeshAccessError::NotFound => Self::NoPositions,
        }
    }
}

pub(super) fn triangles_of(mesh: &Mesh) -> Result<TriangleMesh, Unusable> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3().ok_or(Unusable::NoPositions)?;
    let vertices: Vec<_> = positions.iter().copied().map(Vec3::from).collect();
    // In a strip, the greatest index of its type starts a new one.
    let (indices, restart): (Vec<u32>, _) = match mesh.try_indices_option()? {
        Some(Indices::U16(indices)) => (indices.iter().copied().map(u32::from).collect(), u16::MAX.into()),
        Some(Indices::U32(indices)) => (indices.clone(), u32::MAX),
        None => ((0..vertices.len() as u32).collect(), u32::MAX),
    };
    let built = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => TriangleMesh::new(&vertices, indices.as_chunks().0),
        PrimitiveTopology::TriangleStrip => {
            let strips = indices.split(|&index| index == restart).flat_map(|strip| strip.array_windows().enumerate());
            let wound = strips.map(|(place, &[a, b, c])| if place % 2 == 0 { [a, b, c] } else { [b, a, c] });
            TriangleMesh::new(&vertices, &wound.collect::<Vec<_>>())
        }
        other => return Err(Unusable::Topology(other)),
    };
    Ok(built?)
}
