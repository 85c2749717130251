//! A designer's file that gives materials and zones to a glTF scene by the names in it.

mod apply;
mod file;
mod pattern;
mod proofread;

use std::collections::BTreeMap;

use bevy::prelude::*;
use hitroll::Source;
use serde::{Deserialize, Serialize};

use self::file::Table;
use super::{LevelSystems, components::AwaitingLabels};
use crate::{
    Problems, Rulebook, SyncGeometry,
    geometry::Stale,
    rules::{File, Watcher},
};

/// The asset path of a file that labels the nodes and glTF materials at and below this entity.
///
/// ```ron
/// (
///     nodes: {"Pond": (material: "water"), "Bush*": (intangible: true), "Head": (zone: "head")},
///     materials: {"Planks": (material: "wood"), "Tin": (material: "metal", thickness: 0.001)},
///     otherwise: (material: "stone"),
/// )
/// ```
///
/// It inserts [`Surface`](crate::Surface), [`Zone`](crate::Zone), [`Intangible`](crate::Intangible) and
/// [`Thickness`](crate::Thickness) where the game has not. It is hot-reloaded, and a broken file is reported
/// as a [`SetupError`](crate::SetupError) while the last good one stays in use. So is a name that the glTF
/// scene lacks, unless the file says `shared: true`.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(AwaitingLabels)]
#[component(immutable, on_insert = Stale::on_change, on_discard = Stale::on_change)]
pub struct Legend(pub String);

impl Legend {
    /// A path such as `"levels/bayou.legend.ron"`.
    pub fn new(path: impl Into<String>) -> Self {
        Self(path.into())
    }
}

/// Every legend that has been asked for, by its path.
#[derive(Resource, Default)]
struct Legends(BTreeMap<String, Loaded>);

#[derive(Default)]
struct Loaded {
    file: File,
    good: Option<Good>,
    error: Option<String>,
}

/// The last text of a legend that had no errors.
struct Good {
    table: Table,
    source: Source,
    /// Differs for each legend, and for each change of its table.
    revision: u64,
}

pub(super) fn plugin(app: &mut App) {
    let follow = follow_files.after(crate::rules::follow_files).before(crate::scene::load_scenes);
    app.register_type::<Legend>()
        .init_resource::<Legends>()
        .add_systems(PreUpdate, follow.run_if(any_with_component::<Legend>))
        .add_systems(
            SyncGeometry,
            (apply::apply, proofread::proofread)
                .chain_ignore_deferred()
                .in_set(LevelSystems::Label)
                .run_if(apply::is_needed),
        )
        .add_observer(|removed: On<Remove<Legend>>, mut commands: Commands| {
            commands.entity(removed.entity).try_remove::<AwaitingLabels>();
        });
}

fn follow_files(
    newcomers: Query<(Entity, &Legend), Changed<Legend>>,
    roots: Query<(Entity, &Legend)>,
    mut legends: ResMut<Legends>,
    watcher: Watcher,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut revisions: Local<u64>,
    mut stale: ResMut<Stale>,
    mut problems: Problems,
) {
    for (entity, legend) in &newcomers {
        if let Some(error) = &legends.0.entry(legend.0.clone()).or_default().error {
            problems.report(entity, error);
        }
    }
    let new_rules = rulebook.has_changed_since(&mut generation);
    for (path, loaded) in &mut legends.0 {
        // Its names are checked against the rules, so new rules can mend it or break it.
        if !(watcher.read(path, &mut loaded.file) || new_rules) {
            continue;
        }
        let Some(source) = loaded.file.saved.clone() else { continue };
        let users = roots.iter().filter(|(_, legend)| legend.0 == *path).map(|(entity, _)| entity);
        match source.and_then(|source| Ok((Table::parse(source.clone(), &rulebook)?, source))) {
            Ok((table, source)) => {
                let unchanged = loaded.good.as_ref().filter(|good| good.table == table).map(|good| good.revision);
                let revision = unchanged.unwrap_or_else(|| {
                    users.for_each(|entity| stale.mark(entity));
                    *revisions += 1;
                    *revisions
                });
                (loaded.good, loaded.error) = (Some(Good { table, source, revision }), None);
            }
            Err(errors) => {
                let error =
                    format!("the legend `{path}` did not load; the last good one, if any, stays in use\n{errors}");
                if loaded.error.as_ref() != Some(&error) {
                    users.for_each(|entity| problems.report(entity, &error));
                }
                loaded.error = Some(error);
            }
        }
    }
}
