//! Reports the entries of a legend that match nothing in its scene.

use std::collections::BTreeSet;

use bevy::{
    ecs::entity::EntityIndexSet,
    gltf::{GltfMaterialName, GltfMeshName},
    prelude::*,
};
use hitroll::{Document, Problem, fold, path};

use super::{
    Legend, Legends,
    file::Table,
    pattern::{covers, stem},
};
use crate::{Problems, geometry::Poses, level::Review};

/// The revision of its legend that a scene was last compared with. Once is all, since play may destroy nodes.
#[derive(Component, PartialEq)]
pub(super) struct Proofread(u64);

/// A scene is spawned whole, so it is all there once one of its meshes is.
pub(super) fn proofread(
    review: Res<Review>,
    legends: Res<Legends>,
    roots: Query<(&Legend, Option<&Proofread>)>,
    names: Query<(Option<&Name>, Option<&GltfMaterialName>, Has<GltfMeshName>)>,
    children: Query<&Children>,
    poses: Poses,
    mut problems: Problems,
    mut commands: Commands,
) {
    let meshes = review.offers.keys().filter(|&&entity| names.get(entity).is_ok_and(|(.., is_mesh)| is_mesh));
    let arrived: EntityIndexSet =
        meshes.filter_map(|&mesh| poses.lineage(mesh).find(|&above| roots.contains(above))).collect();
    for root in arrived {
        let Ok((legend, done)) = roots.get(root) else { continue };
        let Some(good) = legends.0.get(&legend.0).and_then(|loaded| loaded.good.as_ref()) else { continue };
        if good.table.shared || done == Some(&Proofread(good.revision)) {
            continue;
        }
        commands.entity(root).try_insert(Proofread(good.revision));
        let (mut nodes, mut materials) = (BTreeSet::new(), BTreeSet::new());
        for named in names.iter_many(children.iter_descendants(root).chain([root])).matched() {
            match named {
                (_, Some(material), _) => _ = materials.insert(fold(&material.0).into_owned()),
                (Some(node), None, false) => _ = nodes.insert(fold(node).into_owned()),
                _ => {}
            }
        }
        let unmatched = unmatched(&good.table, &nodes, &materials);
        if !unmatched.is_empty()
            && let Ok(document) = Document::parse(good.source.clone())
        {
            let advice = "its legend has names that the scene lacks; if other scenes have them, add `shared: true`";
            problems.report(root, format!("{advice}\n{}", document.diagnose(unmatched)));
        }
    }
}

fn unmatched(table: &Table, nodes: &BTreeSet<String>, materials: &BTreeSet<String>) -> hitroll::Problems {
    let mut problems = hitroll::Problems::default();
    for (kind, section, entries, names) in
        [("node", "nodes", &table.nodes, nodes), ("material", "materials", &table.materials, materials)]
    {
        let stems: BTreeSet<_> = names.iter().map(|name| stem(name)).collect();
        for key in entries.keys().filter(|key| !names.iter().any(|name| covers(key, name))) {
            if !problems.is_full() {
                let problem = Problem::at(path![section, key], format!("this matches no {kind} of the scene"));
                problems.push(problem.on_key().warning().suggest(key, stems.iter().copied()));
            }
        }
    }
    problems
}
