//! Randomness that has an address: (seed, attack, purpose). No draw depends on how many came before
//! it, so previews, spawn order and threads never change a roll.

pub(crate) mod distribution;
pub(crate) mod roller;

use rand_philox::{Philox, splitmix64};
use serde::{Deserialize, Serialize};

use crate::name::StableHash;

/// Which attack this is, in terms that survive a save and are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AttackId {
    /// The attacker's stable id.
    pub attacker: u64,
    /// How many attacks it made before this one.
    pub count: u64,
}

/// The random numbers for one purpose in one attack, from the Philox4x32-10 generator.
#[derive(Clone, Debug)]
pub struct Stream(Philox);

impl Stream {
    /// The stream at an address.
    pub fn new(seed: u64, attack: AttackId, purpose: &str) -> Self {
        Self::at(seed, attack, StableHash::of(purpose))
    }

    #[inline]
    pub(crate) fn at(seed: u64, attack: AttackId, purpose: u64) -> Self {
        // The counter's low bits count blocks within the stream. What they displace goes into the key.
        const BLOCK_BITS: u32 = 24;
        let displaced = attack.count >> (u64::BITS - BLOCK_BITS);
        let key = splitmix64(seed) ^ purpose.wrapping_add(displaced.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let counter = u128::from(attack.attacker) << u64::BITS | u128::from(attack.count << BLOCK_BITS);
        Self(Philox::new([key as u32, (key >> 32) as u32], counter))
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from 0 up to, but not including, `bound`; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.bounded(bound.max(1))
    }
}
