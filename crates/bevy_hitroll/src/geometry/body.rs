//! Hitboxes from the `bodies` of a rule file.

use bevy::prelude::*;

use super::{Body, Hitboxes};
use crate::{Problems, Rulebook, Rules};

pub(crate) fn fit_bodies(
    bodies: Query<(Entity, Ref<Body>, Option<Ref<Rules>>)>,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut problems: Problems,
    mut commands: Commands,
) {
    let reloaded = rulebook.has_changed_since(&mut generation);
    for (entity, body, choice) in &bodies {
        if !(reloaded || body.is_changed() || choice.as_ref().is_some_and(Ref::is_changed)) {
            continue;
        }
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
