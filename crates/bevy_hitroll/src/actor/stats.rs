//! Named numbers, flags and choices.

use std::collections::BTreeMap;

use bevy::prelude::*;
use hitroll::Setting;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Combatant, RuleName};

/// What a stat or an input is set to.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Debug, PartialEq, Serialize, Deserialize)]
pub enum StatValue {
    /// A number.
    Number(f64),
    /// True or false.
    Flag(bool),
    /// One of a choice's options.
    Choice(RuleName),
}

macro_rules! stat_value_from {
    ($variant:ident: $($from:ty),*) => {$(
        impl From<$from> for StatValue {
            #[inline]
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
stat_value_from!(Number: f64, f32, i32, u32);
stat_value_from!(Flag: bool);
stat_value_from!(Choice: &str, String, &String, RuleName, &RuleName);

impl From<&Setting> for StatValue {
    fn from(setting: &Setting) -> Self {
        match setting {
            Setting::Number(number) => Self::Number(*number),
            Setting::Flag(flag) => Self::Flag(*flag),
            Setting::Choice(option) => option.into(),
        }
    }
}

impl From<&StatValue> for Setting {
    fn from(value: &StatValue) -> Self {
        match value {
            StatValue::Number(number) => Self::Number(*number),
            StatValue::Flag(flag) => Self::Flag(*flag),
            StatValue::Choice(option) => option.as_str().into(),
        }
    }
}

/// Any stats of an actor. A stat `x` feeds the inputs `attacker.x` and `target.x`.
///
/// A name that no live rule set knows gets the actor's attacks refused, with a suggestion.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<RuleName, StatValue>", into = "BTreeMap<RuleName, StatValue>")]
#[require(Combatant)]
// Requests hold their inputs in this too, and most have one or two.
pub struct Stats(SmallVec<[(RuleName, StatValue); 2]>);

impl Stats {
    /// One stat. Add more with [`and`](Self::and).
    pub fn new(name: impl Into<RuleName>, value: impl Into<StatValue>) -> Self {
        Self::default().and(name, value)
    }

    /// Adds a stat.
    #[must_use]
    pub fn and(mut self, name: impl Into<RuleName>, value: impl Into<StatValue>) -> Self {
        self.set(name, value);
        self
    }

    /// Adds or replaces a stat.
    #[inline]
    pub fn set(&mut self, name: impl Into<RuleName>, value: impl Into<StatValue>) {
        let name = name.into();
        if self.0.last().is_none_or(|(last, _)| last.as_str() < name.as_str()) {
            return self.0.push((name, value.into()));
        }
        match self.0.binary_search_by(|(known, _)| known.cmp(&name)) {
            Ok(index) => self.0[index].1 = value.into(),
            Err(index) => self.0.insert(index, (name, value.into())),
        }
    }

    /// A stat, if it is set.
    pub fn get(&self, name: impl Into<RuleName>) -> Option<&StatValue> {
        let name = name.into();
        self.iter().find_map(|(known, value)| (*known == name).then_some(value))
    }

    /// A stat, if it is set to a number.
    pub fn number(&self, name: impl Into<RuleName>) -> Option<f64> {
        match self.get(name)? {
            StatValue::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Unsets a stat, which leaves its inputs at their defaults.
    pub fn remove(&mut self, name: impl Into<RuleName>) {
        let name = name.into();
        self.0.retain(|(known, _)| *known != name);
    }

    /// Unsets every stat.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Every stat, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&RuleName, &StatValue)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    /// Whether no stat is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<N: Into<RuleName>, V: Into<StatValue>> FromIterator<(N, V)> for Stats {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(stats: I) -> Self {
        stats.into_iter().fold(Self::default(), |stats, (name, value)| stats.and(name, value))
    }
}

impl From<BTreeMap<RuleName, StatValue>> for Stats {
    fn from(stats: BTreeMap<RuleName, StatValue>) -> Self {
        Self(stats.into_iter().collect())
    }
}

impl From<Stats> for BTreeMap<RuleName, StatValue> {
    fn from(stats: Stats) -> Self {
        stats.0.into_iter().collect()
    }
}
