//! Keeps a mistake that is made on every tick from filling the log.

use std::marker::PhantomData;

use bevy::{platform::collections::HashMap, prelude::*};

/// A client can cause any number of different refusals, and must not fill a server's log or memory.
const MOST_CAUSES: usize = 256;

/// The causes of messages of type `M` that have been logged, and for which entities.
#[derive(Resource)]
pub(crate) struct Logged<M: Message>(HashMap<String, Vec<Entity>>, PhantomData<M>);

impl<M: Message> Default for Logged<M> {
    fn default() -> Self {
        Self(default(), default())
    }
}

impl<M: Message> Logged<M> {
    /// Whether to log this now: once for each of the first `most` entities that have the cause.
    pub fn admit(&mut self, cause: &str, entity: Entity, most: usize) -> bool {
        if self.0.len() == MOST_CAUSES && !self.0.contains_key(cause) {
            return false;
        }
        let entities = self.0.entry_ref(cause).or_default();
        let is_new = entities.len() < most && !entities.contains(&entity);
        entities.extend(is_new.then_some(entity));
        is_new
    }
}
