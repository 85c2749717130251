//! Hitboxes from the `bodies` of a rule file.

use bevy::prelude::*;

use super::{Body, Hitboxes};
use crate::{Problems, Rulebook, Rules};

/// Whether a body has been looked at. `Changed` misses an entity that was spawned disabled.
#[derive(Component, Default)]
pub(crate) struct Fitted(bool);

pub(crate) fn fit_bodies(
    mut bodies: Query<(Entity, Ref<Body>, Option<Ref<Rules>>, &mut Fitted)>,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut problems: Problems,
    mut commands: Commands,
) {
    let reloaded = rulebook.has_changed_since(&mut generation);
    for (entity, body, choice, mut fitted) in &mut bodies {
        if !(reloaded || !fitted.0 || body.is_changed() || choice.as_ref().is_some_and(Ref::is_changed)) {
            continue;
        }
        fitted.0 = true;
        match rulebook.select(choice.as_deref()).map(|rules| rules.body(&body)) {
            Ok(Ok(parts)) => drop(commands.entity(entity).try_insert(Hitboxes(parts.iter().map(Into::into).collect()))),
            Ok(Err(unknown)) => problems.report(entity, unknown),
            Err(refusal) if refusal.is_mistake() => {
                problems.report(entity, format!("its body is unknown, since {refusal}"))
            }
            Err(_) => {}
        }
    }
}
