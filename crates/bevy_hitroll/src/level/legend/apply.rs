//! Inserts the components that a legend asks for, and takes back those that it no longer does.

use bevy::{
    ecs::system::SystemParam,
    gltf::{GltfMaterialName, GltfMeshName},
    prelude::*,
};

use super::{
    Legend, Legends,
    file::{Entry, Label, Table},
    pattern::best_match,
};
use crate::{
    Intangible, Surface, Thickness, Zone,
    geometry::Poses,
    level::{Review, components::AwaitingLabels},
};

/// What a legend has put on an entity. Anything else there is the game's, and stays.
#[derive(Component, Clone, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
pub(super) struct Given {
    label: Option<Label>,
    thickness: Option<f32>,
}

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    poses: Poses<'w, 's>,
    roots: Query<'w, 's, &'static Legend>,
    names: Query<'w, 's, (Option<&'static Name>, Option<&'static GltfMaterialName>, Has<GltfMeshName>)>,
    labels: Query<'w, 's, (Option<&'static Surface>, Option<&'static Zone>, Has<Intangible>)>,
    thicknesses: Query<'w, 's, &'static Thickness>,
    given: Query<'w, 's, &'static Given>,
}

pub(super) fn is_needed(labelled: Query<(), Or<(With<Legend>, With<Given>)>>) -> bool {
    !labelled.is_empty()
}

pub(super) fn apply(review: Res<Review>, legends: Res<Legends>, scene: Scene, mut commands: Commands) {
    for &entity in review.offers.keys().filter(|&&entity| scene.names.contains(entity)) {
        let legend = scene.poses.lineage(entity).find_map(|above| scene.roots.get(above).ok());
        let table = legend.and_then(|legend| legends.0.get(&legend.0)?.good.as_ref()).map(|good| &good.table);
        let mut commands = commands.entity(entity);
        if table.is_some() && scene.roots.contains(entity) {
            commands.try_remove::<AwaitingLabels>();
        }
        let (own, old) = (scene.own(entity), scene.given.get(entity).cloned().unwrap_or_default());
        let wanted = table.map(|table| scene.wanted(entity, table)).unwrap_or_default();
        let new = Given {
            label: wanted.label.filter(|_| own.label.is_none()),
            thickness: wanted.thickness.filter(|_| own.thickness.is_none()),
        };
        if new == old {
            continue;
        }
        match old.label.filter(|old| scene.present(entity).any(|present| present == *old)) {
            Some(Label::Surface(_)) => commands.try_remove::<Surface>(),
            Some(Label::Zone(_)) => commands.try_remove::<Zone>(),
            Some(Label::Intangible) => commands.try_remove::<Intangible>(),
            None => &mut commands,
        };
        match new.label.clone() {
            Some(Label::Surface(material)) => commands.try_insert(Surface(material)),
            Some(Label::Zone(zone)) => commands.try_insert(Zone(zone)),
            Some(Label::Intangible) => commands.try_insert(Intangible),
            None => &mut commands,
        };
        match new.thickness {
            Some(metres) => commands.try_insert(Thickness(metres)),
            None if own.thickness.is_none() => commands.try_remove::<Thickness>(),
            None => &mut commands,
        };
        commands.try_insert(new);
    }
}

impl Given {
    fn of(entry: Option<&Entry>) -> Self {
        Self { label: entry.and_then(Entry::label), thickness: entry.and_then(|entry| entry.thickness) }
    }

    fn or(self, other: Self) -> Self {
        Self { label: self.label.or(other.label), thickness: self.thickness.or(other.thickness) }
    }
}

impl Scene<'_, '_> {
    fn present(&self, entity: Entity) -> impl Iterator<Item = Label> {
        let (surface, zone, intangible) = self.labels.get(entity).unwrap_or_default();
        let (zone, surface) = (zone.map(|zone| zone.0.clone()), surface.map(|surface| surface.0.clone()));
        [intangible.then_some(Label::Intangible), zone.map(Label::Zone), surface.map(Label::Surface)]
            .into_iter()
            .flatten()
    }

    /// What the game has put on the entity.
    fn own(&self, entity: Entity) -> Given {
        let given = self.given.get(entity).cloned().unwrap_or_default();
        let thickness = self.thicknesses.get(entity).ok().map(|thickness| thickness.0);
        Given {
            label: self.present(entity).find(|label| Some(label) != given.label.as_ref()),
            thickness: thickness.filter(|_| thickness != given.thickness),
        }
    }

    /// Bevy gives each primitive of a node's mesh a child entity, and that child has the material.
    fn wanted(&self, entity: Entity, table: &Table) -> Given {
        let Ok((_, Some(material), _)) = self.names.get(entity) else { return self.by_name(entity, table) };
        let mut above = self.poses.lineage(entity).skip(1).map(|node| self.own(node).or(self.by_name(node, table)));
        let node = above.next().unwrap_or_default();
        // A group's material is only a default, but nothing within a hitbox or an intangible group is a wall.
        let overruled = node.label.is_some()
            || above.find_map(|group| group.label).is_some_and(|label| !matches!(label, Label::Surface(_)));
        let Given { label, thickness } = Given::of(best_match(&table.materials, &material.0));
        Given { label: label.filter(|_| !overruled), thickness: thickness.filter(|_| node.thickness.is_none()) }
    }

    fn by_name(&self, entity: Entity, table: &Table) -> Given {
        let named = match self.names.get(entity) {
            Ok((Some(name), None, false)) => best_match(&table.nodes, name),
            _ => None,
        };
        Given::of(named).or(Given::of(self.roots.contains(entity).then_some(&table.otherwise)))
    }
}
