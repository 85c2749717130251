//! Names, once bound. An id is valid for the rule set that gave it out.

use serde::{Deserialize, Serialize};

macro_rules! tagged_ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name {
            pub(crate) index: u32,
            /// Tells an id of other rules, or of these before a reload, from a good one.
            pub(crate) tag: u32,
        }

        impl $name {
            /// Its position in the rules' list.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }
        }
    )*};
}

tagged_ids! {
    /// An input or a parameter.
    InputId;
    /// A named value.
    ValueId;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            /// The entry at this position in its section of the [`Definition`](crate::Definition).
            #[inline]
            pub fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its position in its section of the [`Definition`](crate::Definition).
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A kind of ammunition.
    AmmoId;
    /// A material.
    MaterialId;
    /// A hit zone.
    ZoneId;
    /// A way in which an attack fails.
    MissId;
    /// An injury.
    InjuryId;
}
