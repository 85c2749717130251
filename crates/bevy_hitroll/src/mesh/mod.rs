//! Bevy's meshes as solids and hitboxes.

mod shapes;
mod triangles;

use bevy::{
    asset::{AssetLoadFailedEvent, LoadState, RenderAssetUsages},
    mesh::skinning::SkinnedMesh,
    platform::collections::HashSet,
    prelude::*,
};
use hitroll_ballistics::Shape;
use serde::{Deserialize, Serialize};

use self::shapes::MeshShapes;
use crate::{
    SyncGeometry, Thickness,
    geometry::{Poses, Stale},
    level::{Labels, LevelSystems, Offer, Review, Role, mark},
};

/// Bullets meet every `Mesh3d` at or below this entity, triangle for triangle.
///
/// Put it on a scene's root, with a [`Surface`](crate::Surface). Closed shells are measured, and open surfaces
/// take a [`Thickness`]. A mesh counts once it has loaded, and follows changes to its asset.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct SolidMeshes;

pub(crate) fn plugin(app: &mut App) {
    let in_use = || any_with_component::<SolidMeshes>;
    let notice = notice_changes.in_set(LevelSystems::Notice).ambiguous_with(LevelSystems::Notice);
    app.register_type::<SolidMeshes>()
        .init_resource::<MeshShapes>()
        .add_systems(SyncGeometry, (notice, offer.in_set(LevelSystems::OfferMeshes)).run_if(in_use()))
        .add_systems(Last, follow_assets.run_if(resource_exists::<Messages<AssetEvent<Mesh>>>))
        .add_observer(mark::<Remove<Mesh3d>>);
}

fn notice_changes(changed: Query<Entity, Changed<Mesh3d>>, mut review: ResMut<Review>) {
    changed.iter().for_each(|entity| review.add(entity));
}

fn offer(
    meshes: Query<(&Mesh3d, Has<SkinnedMesh>)>,
    roots: Query<(), With<SolidMeshes>>,
    labels: Labels,
    assets: Option<Res<Assets<Mesh>>>,
    server: Option<Res<AssetServer>>,
    mut shapes: ResMut<MeshShapes>,
    mut review: ResMut<Review>,
) {
    review.collect(|entity, bodies| {
        let (handle, skinned) = meshes.get(entity).ok()?;
        labels.lineage(entity).find(|&above| roots.contains(above))?;
        // A character with hitboxes is expected to have a model as well.
        let nothing = Offer::nothing(labels.role(entity, bodies).filter(|role| *role != Role::Stray)?);
        let refuse = |cause: &str| Some(format!("has a mesh that bullets cannot meet: {cause}"));
        if skinned {
            return Some(Offer { fault: refuse("it is skinned; put hitboxes on its bones"), ..nothing });
        }
        Some(match shapes.get(handle.id(), assets.as_deref()) {
            Some(Ok(mesh)) => {
                let thickness = labels.thickness(entity);
                let shape = Shape::Mesh { mesh: mesh.clone(), thickness: thickness.or(Some(Thickness::UNDECLARED.0)) };
                Offer { shape: Some(shape), lacks_thickness: thickness.is_none() && !mesh.is_closed(), ..nothing }
            }
            Some(Err(cause)) => Offer { fault: refuse(&cause.to_string()), ..nothing },
            None => match server.as_ref().map(|server| server.load_state(handle.id())) {
                Some(LoadState::Failed(cause)) => Offer { fault: refuse(&cause.to_string()), ..nothing },
                _ => nothing,
            },
        })
    });
}

/// Runs in every frame, since a mesh that is only for the renderer loses its vertices when the frame ends.
fn follow_assets(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut failures: MessageReader<AssetLoadFailedEvent<Mesh>>,
    assets: Res<Assets<Mesh>>,
    meshes: Query<(Entity, &Mesh3d)>,
    roots: Query<(), With<SolidMeshes>>,
    poses: Poses,
    mut shapes: ResMut<MeshShapes>,
    mut stale: ResMut<Stale>,
) {
    let mut changed: HashSet<_> = failures.read().map(|failure| failure.id).collect();
    changed.extend(events.read().filter_map(|event| shapes.follow(event)));
    let fleeting = |id| assets.get(id).is_some_and(|mesh| !mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD));
    changed.retain(|&id| shapes.is_wanted(id) || fleeting(id));
    if changed.is_empty() || roots.is_empty() {
        return;
    }
    for (entity, handle) in meshes.iter().filter(|(_, handle)| changed.contains(&handle.id())) {
        if poses.lineage(entity).any(|above| roots.contains(above)) {
            stale.mark(entity);
            if fleeting(handle.id()) {
                shapes.get(handle.id(), Some(&assets));
            }
        }
    }
}
