//! Mistakes in how a game's entities are set up.

mod logged;
mod naming;

use std::fmt::Display;

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};

pub(crate) use {logged::Logged, naming::Naming};

/// A level with one mistake all over names only this many entities in the log.
const MOST_LOGGED: usize = 16;
/// A cause that quotes a figure can differ on every tick.
const MOST_FAULTS: usize = 8;

/// An entity cannot take part as it is set up: an unknown material, template or body, a bad shape.
///
/// It is also logged, for the first 16 entities that share a cause.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct SetupError {
    /// The entity at fault.
    pub entity: Entity,
    /// The entity with its `Name`, or that of its nearest named ancestor, and then the cause.
    pub message: String,
}

/// The lasting faults that each entity has been reported for.
#[derive(Resource, Default)]
pub(crate) struct Faults(EntityHashMap<Vec<String>>);

/// Writes [`SetupError`]s.
#[derive(SystemParam)]
pub(crate) struct Problems<'w, 's> {
    errors: MessageWriter<'w, SetupError>,
    logged: ResMut<'w, Logged<SetupError>>,
    faults: ResMut<'w, Faults>,
    naming: Naming<'w, 's>,
}

impl Problems<'_, '_> {
    /// Reports what has just gone wrong with `entity`.
    pub fn report(&mut self, entity: Entity, cause: impl Display) {
        let cause = cause.to_string();
        let message = format!("{}: {cause}", self.naming.of(entity));
        if self.logged.admit(&cause, entity, MOST_LOGGED) {
            error!("{message}");
        }
        self.errors.write(SetupError { entity, message });
    }

    /// Reports a fault that is met again and again, as by every bullet, unless it is known already.
    pub fn report_once(&mut self, entity: Entity, cause: impl Display) {
        let faults = &mut self.faults.0;
        if faults.len() == faults.capacity() {
            faults.retain(|&entity, _| self.naming.exists(entity));
            let kept = faults.len();
            faults.reserve(kept + 1);
        }
        let (known, cause) = (faults.entry(entity).or_default(), cause.to_string());
        if known.len() < MOST_FAULTS && !known.contains(&cause) {
            known.push(cause.clone());
            self.report(entity, cause);
        }
    }

    /// The entity has been mended, so a fault that comes back is news.
    #[cfg(any(feature = "avian3d", feature = "mesh"))]
    pub fn forget(&mut self, entity: Entity) {
        self.faults.0.remove(&entity);
    }
}
