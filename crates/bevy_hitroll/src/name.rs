//! Names of things in a rule file.

use std::{fmt, ops::Deref};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// The name of a stat, ammo, material, zone or the like, in lower case as the rules keep it.
///
/// Cloning never allocates, and neither does making a name of up to 23 bytes.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct RuleName(SmolStr);

impl RuleName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for RuleName {
    fn from(name: &str) -> Self {
        Self(SmolStr::new(hitroll::fold(name)))
    }
}

impl From<&String> for RuleName {
    fn from(name: &String) -> Self {
        name.as_str().into()
    }
}

impl From<String> for RuleName {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl From<&RuleName> for RuleName {
    fn from(name: &RuleName) -> Self {
        name.clone()
    }
}

impl From<RuleName> for String {
    fn from(name: RuleName) -> Self {
        name.as_str().to_owned()
    }
}

impl Deref for RuleName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for RuleName {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for RuleName {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for RuleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for RuleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
