//! Mistakes in how a game's entities are set up.

use std::fmt::Display;

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};

/// An entity cannot take part as it is set up: an unknown material, template or body, a bad shape.
///
/// Each different message is also logged, once.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct SetupError {
    /// The entity at fault.
    pub entity: Entity,
    /// The cause.
    pub message: String,
}

/// Writes [`SetupError`]s.
#[derive(SystemParam)]
pub(crate) struct Problems<'w> {
    errors: MessageWriter<'w, SetupError>,
    logged: ResMut<'w, Logged<SetupError>>,
}

impl Problems<'_> {
    /// Reports what is wrong with `entity`.
    pub fn report(&mut self, entity: Entity, message: impl Display) {
        let message = message.to_string();
        if self.logged.is_new(&message) {
            error!("{entity}: {message}");
        }
        self.errors.write(SetupError { entity, message });
    }
}

/// What has been logged about messages of type `M`, so that a mistake made on every tick shows once.
#[derive(Resource)]
pub(crate) struct Logged<M: Message> {
    texts: HashSet<String>,
    about: std::marker::PhantomData<M>,
}

impl<M: Message> Default for Logged<M> {
    fn default() -> Self {
        Self { texts: default(), about: default() }
    }
}

impl<M: Message> Logged<M> {
    /// A client can cause any number of different refusals, and must not fill a server's log or memory.
    const MOST: usize = 256;

    pub fn is_new(&mut self, text: &str) -> bool {
        self.texts.len() < Self::MOST && !self.texts.contains(text) && self.texts.insert(text.to_owned())
    }
}
