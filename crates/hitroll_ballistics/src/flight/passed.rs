//! The objects that a bullet has dealt with and must not meet again.
//!
//! Few bullets have any, so the lists live together outside the bullets. A changed list is written
//! anew at the end, and the stale ones are swept out once they outnumber the rest.

use serde::{Deserialize, Serialize};

use super::Bullet;
use crate::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passed {
    pub id: ObjectId,
    /// Metres from the muzzle to where the bullet leaves it. An actor is never left.
    pub until: f64,
}

/// Where a bullet's list starts, counted from 1; 0 for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PassedList(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct PassedLists {
    /// Each entry, with how many of its list are left, itself included.
    entries: Vec<(Passed, u32)>,
    spare: Vec<(Passed, u32)>,
    sweep_at: usize,
}

impl PassedLists {
    #[inline]
    pub fn get(&self, list: PassedList) -> impl Iterator<Item = Passed> {
        slice(&self.entries, list).iter().map(|entry| entry.0)
    }

    pub fn add(&mut self, list: &[Passed]) -> PassedList {
        let start = self.entries.len() as u32 + 1;
        self.entries.extend(list.iter().copied().zip((1..=list.len() as u32).rev()));
        PassedList(if list.is_empty() { 0 } else { start })
    }

    pub fn sweep(&mut self, bullets: &mut [Bullet]) {
        if self.entries.len() <= self.sweep_at {
            return;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
        self.entries.clear();
        for bullet in bullets.iter_mut().filter(|bullet| bullet.passed != PassedList::default()) {
            let list = slice(&self.spare, bullet.passed);
            bullet.passed = PassedList(self.entries.len() as u32 + 1);
            self.entries.extend_from_slice(list);
        }
        // The walk over the bullets is paid for by the entries that are added before the next.
        self.sweep_at = self.entries.len() * 2 + bullets.len() / 4 + 64;
        if self.entries.capacity().min(self.spare.capacity()) < self.sweep_at * 3 / 2 {
            self.entries.reserve(self.sweep_at * 2);
            self.spare.reserve(self.sweep_at * 2);
        }
    }
}

#[inline]
fn slice(entries: &[(Passed, u32)], list: PassedList) -> &[(Passed, u32)] {
    match (list.0 as usize).checked_sub(1) {
        Some(start) => &entries[start..][..entries[start].1 as usize],
        None => &[],
    }
}
