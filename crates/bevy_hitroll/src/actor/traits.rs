//! The stats that most games have, each as a component of its own.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Combatant, RuleName};

/// An actor's skills. The one that its weapon uses feeds `attacker.skill`, and each skill `x` feeds
/// `attacker.x` and `target.x` where the rules have them.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Skill(BTreeMap<RuleName, f64>);

impl Skill {
    /// One skill. Add more with [`and`](Self::and).
    pub fn new(name: impl Into<RuleName>, level: impl Into<f64>) -> Self {
        Self::default().and(name, level)
    }

    /// Adds a skill.
    #[must_use]
    pub fn and(mut self, name: impl Into<RuleName>, level: impl Into<f64>) -> Self {
        self.set(name, level);
        self
    }

    /// Adds or changes a skill.
    pub fn set(&mut self, name: impl Into<RuleName>, level: impl Into<f64>) {
        self.0.insert(name.into(), level.into());
    }

    /// The level of a skill, if the actor has it.
    pub fn get(&self, name: impl Into<RuleName>) -> Option<f64> {
        self.0.get(&name.into()).copied()
    }

    /// Every skill, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&RuleName, f64)> {
        self.0.iter().map(|(name, level)| (name, *level))
    }
}

/// Feeds `target.armor_class`.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct ArmorClass(pub f64);

/// Feeds the choices `attacker.stance` and `target.stance`.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, Reflect, Serialize, Deserialize)]
#[reflect(Component, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Stance(pub RuleName);

impl Stance {
    /// One of the rules' stances, such as `"crouching"`.
    pub fn new(name: impl Into<RuleName>) -> Self {
        Self(name.into())
    }
}

/// Perks and other flags that are true of an actor. A trait `x` feeds `attacker.x` and `target.x`.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[require(Combatant)]
pub struct Traits(BTreeSet<RuleName>);

impl Traits {
    /// These traits.
    pub fn new(names: impl IntoIterator<Item: Into<RuleName>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }

    /// Adds a trait.
    pub fn insert(&mut self, name: impl Into<RuleName>) {
        self.0.insert(name.into());
    }

    /// Takes a trait away.
    pub fn remove(&mut self, name: impl Into<RuleName>) {
        self.0.remove(&name.into());
    }

    /// Whether the actor has a trait.
    pub fn contains(&self, name: impl Into<RuleName>) -> bool {
        self.0.contains(&name.into())
    }

    /// Every trait, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = &RuleName> {
        self.0.iter()
    }
}
