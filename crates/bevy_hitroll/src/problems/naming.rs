//! Entities as a person would look for them in an editor.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

/// A name from further up says little, and parents can form a cycle.
const MOST_ANCESTORS: usize = 16;

#[derive(SystemParam)]
pub(crate) struct Naming<'w, 's> {
    entities: Query<'w, 's, (Option<&'static Name>, Option<&'static ChildOf>), Allow<Disabled>>,
}

impl Naming<'_, '_> {
    /// As "5v0 `Door`", as "6v0 in `Door`" for an unnamed collider below it, or else as "5v0".
    pub fn of(&self, entity: Entity) -> String {
        let lineage = std::iter::successors(self.entities.get(entity).ok(), |&(_, parent)| {
            self.entities.get(parent?.parent()).ok()
        });
        match lineage.take(MOST_ANCESTORS).enumerate().find_map(|(depth, (name, _))| Some((depth, name?))) {
            Some((0, name)) => format!("{entity} `{name}`"),
            Some((_, name)) => format!("{entity} in `{name}`"),
            None => entity.to_string(),
        }
    }

    pub fn exists(&self, entity: Entity) -> bool {
        self.entities.contains(entity)
    }
}
