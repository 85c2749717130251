//! Actors that a designer describes in a rule file.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Body, Combatant, Dead, Health, Problems, RuleName, Rulebook, Rules, Weapon};

/// Makes the entity one of the `actors` of its [`Rules`].
///
/// The template gives stats, and a [`Health`], [`Weapon`] and [`Body`] once the rules have loaded.
/// Components that the game adds itself win over it. Whatever it gave follows the file when that changes.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant, Given)]
pub struct ActorTemplate(pub RuleName);

impl ActorTemplate {
    /// The template of this name.
    pub fn new(name: impl Into<RuleName>) -> Self {
        Self(name.into())
    }
}

/// What the template last gave, to tell that from what the game put there.
#[derive(Component, Default)]
pub(crate) struct Given {
    /// `Changed` misses an entity that was spawned disabled.
    seen: bool,
    pub applied: bool,
    max_health: Option<f64>,
    weapon: Option<Weapon>,
    body: Option<Body>,
}

pub(crate) fn apply_templates(
    mut actors: Query<(
        Entity,
        Ref<ActorTemplate>,
        &mut Given,
        Option<Ref<Rules>>,
        Option<&Health>,
        Has<Dead>,
        Option<&Weapon>,
        Option<&Body>,
    )>,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut problems: Problems,
    mut commands: Commands,
) {
    let reloaded = rulebook.has_changed_since(&mut generation);
    for (entity, name, mut given, choice, health, dead, weapon, body) in &mut actors {
        if !(reloaded || name.is_changed() || !given.seen || choice.as_ref().is_some_and(Ref::is_changed)) {
            continue;
        }
        given.seen = true;
        // Rules that are missing or broken are reported where they load, and refuse the actor's requests.
        let Ok(rules) = rulebook.select(choice.as_deref()) else { continue };
        let template = match rules.actor(&name) {
            Ok(template) => template,
            Err(unknown) => {
                problems.report(entity, unknown);
                continue;
            }
        };
        given.applied = true;
        let mut actor = commands.entity(entity);
        let outdated =
            |&max: &f64| health.is_none_or(|health| Some(health.max) == given.max_health && health.max != max);
        if let Some(max) = template.health.filter(outdated) {
            given.max_health = Some(max);
            let left = health.map_or(if dead { 0.0 } else { 1.0 }, Health::fraction);
            actor.try_insert(Health { current: max * left, max });
        }
        give(&mut actor, weapon, &mut given.weapon, template.weapon.as_ref().map(Weapon::new));
        give(&mut actor, body, &mut given.body, template.body.as_ref().map(Body::new));
    }
}

fn give<C: Component + Clone + PartialEq>(
    actor: &mut EntityCommands,
    present: Option<&C>,
    given: &mut Option<C>,
    wanted: Option<C>,
) {
    let games_own = present.is_some() && present != given.as_ref();
    if games_own || present == wanted.as_ref() {
        return;
    }
    given.clone_from(&wanted);
    match wanted {
        Some(component) => actor.try_insert(component),
        None => actor.try_remove::<C>(),
    };
}
