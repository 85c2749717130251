//! The live rule sets: which there are, where their text comes from, and which one an entity uses.

mod files;
mod loader;
mod recheck;
mod rulebook;
mod watch;

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use hitroll::Diagnostics;
use serde::{Deserialize, Serialize};

pub use loader::SourceFile;
pub use rulebook::{Rulebook, RulesEntry};
pub(crate) use {
    files::File,
    loader::register_loader,
    watch::{Watcher, follow_files},
};

/// Selects a rule set by a preset's name or an asset's path, and starts loading it.
///
/// An attack uses the `Rules` beside its weapon, else its attacker's, else the default that
/// [`HitrollPlugin::new`](crate::HitrollPlugin::new) names.
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable, on_insert = load_on_insert)]
pub struct Rules(String);

impl Rules {
    /// A preset such as `"hunt"`, a path such as `"rules/fort.ron"`, or a name given to [`Rulebook::insert`].
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    /// The name under which the [`Rulebook`] holds these rules.
    pub fn name(&self) -> &str {
        &self.0
    }
}

/// A run condition: every rule set that has been named has loaded. Errors in later edits do not undo that.
pub fn rules_ready(rulebook: Res<Rulebook>) -> bool {
    rulebook.iter().all(|entry| entry.rules().is_some())
}

/// As in `extends`, a name with no folder and no extension is a preset's.
pub(crate) fn names_a_preset(name: &str) -> bool {
    !name.contains(['.', '/', '\\'])
}

fn load_on_insert(mut world: DeferredWorld, context: HookContext) {
    let name = world.get::<Rules>(context.entity).map(|rules| rules.0.clone());
    if let (Some(name), Some(mut rulebook)) = (name, world.get_resource_mut::<Rulebook>()) {
        rulebook.load(&name);
    }
}

/// A rule set was loaded or reloaded, or failed to.
#[derive(Message, Clone, Debug)]
pub struct RulesChanged {
    /// Its name in the [`Rulebook`].
    pub name: String,
    /// Why the new text is not in use. The last good rules, if any, still are.
    pub error: Option<Diagnostics>,
}
