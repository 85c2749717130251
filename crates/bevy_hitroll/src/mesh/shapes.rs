//! Indexes each mesh once, however many entities show it.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};
use hitroll_ballistics::TriangleMesh;

use super::triangles::{Unusable, triangles_of};

type Built = Result<Arc<TriangleMesh>, Unusable>;

/// Every mesh that some solid has asked for, until its last handle is dropped.
#[derive(Resource, Default)]
pub(super) struct MeshShapes(HashMap<AssetId<Mesh>, Entry>);

#[derive(Default)]
struct Entry {
    built: Option<Built>,
    is_current: bool,
}

impl MeshShapes {
    /// `None` until it has loaded. A mesh that has since left the main world keeps its last shape.
    pub fn get(&mut self, id: AssetId<Mesh>, assets: Option<&Assets<Mesh>>) -> Option<&Built> {
        let entry = self.0.entry(id).or_default();
        if let Some(mesh) = assets.filter(|_| !entry.is_current).and_then(|assets| assets.get(id)) {
            let built = triangles_of(mesh).map(Arc::new);
            if entry.built.is_none() || !matches!(built, Err(Unusable::OnlyInRenderWorld)) {
                entry.built = Some(built);
            }
            entry.is_current = true;
        }
        entry.built.as_ref()
    }

    pub fn is_wanted(&self, id: AssetId<Mesh>) -> bool {
        self.0.contains_key(&id)
    }

    /// Returns the mesh if it has new data.
    pub fn follow(&mut self, event: &AssetEvent<Mesh>) -> Option<AssetId<Mesh>> {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = event
            && let Some(entry) = self.0.get_mut(id)
        {
            entry.is_current = false;
        }
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => return Some(id),
            AssetEvent::Unused { id } => _ = self.0.remove(&id),
            AssetEvent::Removed { .. } | AssetEvent::LoadedWithDependencies { .. } => {}
        }
        None
    }
}
