//! Names of things in a rule file.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// The most bytes that a `SmolStr` holds in place.
const INLINE: usize = 23;

/// The name of a stat, ammo, material, zone or the like, in lower case as the rules keep it.
///
/// Cloning never allocates, and neither does making a name of up to 23 bytes.
#[derive(Clone, Default, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct RuleName(SmolStr);

impl RuleName {
    /// The name as text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for RuleName {
    #[inline]
    fn from(name: &str) -> Self {
        // For a literal, the compiler does all of this.
        let is_folded = name.len() <= INLINE && name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        Self(if is_folded { SmolStr::new_inline(name) } else { SmolStr::new(hitroll::fold(name)) })
    }
}

// `SmolStr`'s own comparison and hash are calls into another crate, and each attack makes several.
impl PartialEq for RuleName {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Hash for RuleName {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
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

    #[inline]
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
