//! Carries a batch of paths on from the world's index into the meshes that they come near.
//!
//! A level's mesh is far larger than the cache, so searching it for many paths at once matters
//! even more than it does for the world.

use super::{Form, Object, Space};
use crate::pose::ExactPose;
use crate::tree::{Probe, Wave};
use crate::{Shape, TriangleMesh};

#[derive(Debug, Default)]
pub(crate) struct MeshWave {
    /// A mesh's slot in the high half, and a path's index in the low.
    pairs: Vec<u64>,
    paths: Vec<u32>,
    wave: Wave,
}

/// One mesh, and the search of it.
pub(crate) struct MeshSearch<'a> {
    pub slot: u32,
    pub object: &'a Object,
    pub mesh: &'a TriangleMesh,
    pub pose: ExactPose,
    /// The paths that come near it.
    pub paths: &'a [u32],
    wave: &'a mut Wave,
}

impl MeshSearch<'_> {
    /// Finds the triangles whose boxes each probe meets. The probes are in the mesh's space.
    pub fn run(&mut self, probes: impl ExactSizeIterator<Item = Probe>) -> &Wave {
        self.wave.load(probes);
        self.wave.search(self.mesh.tree());
        self.wave
    }
}

impl MeshWave {
    /// Takes the pair if its object is a mesh that has never moved, and returns whether it did.
    #[inline]
    pub fn defer(&mut self, path: usize, slot: u32, object: &Object) -> bool {
        let is_mesh = matches!(object.form, Form::Fixed { shape: Shape::Mesh { .. }, .. });
        if is_mesh {
            self.pairs.push(u64::from(slot) << 32 | path as u64);
        }
        is_mesh
    }

    /// Visits each mesh that has been deferred since the last call.
    pub fn drain(&mut self, space: &Space, mut visit: impl FnMut(&mut MeshSearch)) {
        let Self { pairs, paths, wave } = self;
        pairs.sort_unstable_by_key(|pair| (pair >> 32) as u32);
        for group in pairs.chunk_by(|a, b| a >> 32 == b >> 32) {
            let slot = (group[0] >> 32) as u32;
            let object = space.object(slot);
            if let Form::Fixed { pose, shape: Shape::Mesh { mesh, .. }, .. } = &object.form {
                paths.clear();
                paths.extend(group.iter().map(|&pair| pair as u32));
                visit(&mut MeshSearch { slot, object, mesh, pose: pose.exact(), paths, wave });
            }
        }
        pairs.clear();
    }
}
