//! Randomness that has an address: (seed, attack, purpose). No draw depends on how many came before
//! it, so previews, spawn order and threads never change a roll.

pub(crate) mod distribution;
pub(crate) mod roller;

use rand_philox::{philox4x32_10, splitmix64};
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
pub struct Stream {
    key: u64,
    counter: u128,
    /// The words at `counter` that are `left`, the next in the lowest bits.
    block: u128,
    left: u32,
}

impl Stream {
    /// The stream at an address.
    pub fn new(seed: u64, attack: AttackId, purpose: &str) -> Self {
        Self::at(seed, attack, StableHash::of(purpose))
    }

    #[inline(always)]
    pub(crate) fn at(seed: u64, attack: AttackId, purpose: u64) -> Self {
        // The counter's low bits count blocks within the stream. What they displace goes into the key.
        const BLOCK_BITS: u32 = 24;
        let displaced = attack.count >> (u64::BITS - BLOCK_BITS);
        let key = splitmix64(seed) ^ purpose.wrapping_add(displaced.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let counter = u128::from(attack.attacker) << u64::BITS | u128::from(attack.count << BLOCK_BITS);
        // Every use of a stream draws from it, so the first block is made at once.
        Self { key, counter, block: block(key, counter), left: 4 }
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        if self.left == 0 {
            self.counter = self.counter.wrapping_add(1);
            (self.block, self.left) = (block(self.key, self.counter), 4);
        }
        let word = self.block as u32;
        (self.block, self.left) = (self.block >> 32, self.left - 1);
        word.into()
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        let bits = self.word() | self.word() << 32;
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from 0 up to, but not including, `bound`; 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: scale a word, and draw again for the few that would favour some results.
        let bound = bound.max(1);
        loop {
            let scaled = self.word() * u64::from(bound);
            if scaled as u32 >= bound || scaled as u32 >= bound.wrapping_neg() % bound {
                return (scaled >> 32) as u32;
            }
        }
    }
}

/// Four words, the first in the lowest bits. Whole numbers pass in registers, where an array would stall in memory.
#[inline(never)]
fn block(key: u64, counter: u128) -> u128 {
    let counter = [counter as u32, (counter >> 32) as u32, (counter >> 64) as u32, (counter >> 96) as u32];
    let words = philox4x32_10(counter, [key as u32, (key >> 32) as u32]);
    words.iter().rev().fold(0, |block, &word| block << 32 | u128::from(word))
}
