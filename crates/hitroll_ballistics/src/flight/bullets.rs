use super::Bullet;
use crate::bits::set_bits;
use crate::prefetch::prefetch;
use crate::{Tracking, slots};

/// The projectiles in flight, packed.
///
/// One that ends leaves a hole for the next shot to fill. Only the holes that are left when a step
/// starts are closed, so under steady fire few bullets are ever moved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bullets {
    slots: Vec<Bullet>,
    /// One bit for each slot.
    holes: Vec<u64>,
    hole_count: usize,
    /// No word of `holes` before this one has a bit set.
    first_hole: usize,
    rewound: usize,
    tracked: usize,
}

/// What [`Bullets`] must know of one that has ended, noted while it was in the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vacancy {
    slot: u32,
    rewound: bool,
    tracked: bool,
}

impl Vacancy {
    #[inline]
    pub fn of(bullet: &Bullet, slot: u32) -> Self {
        Self { slot, rewound: bullet.identity.is_rewound(), tracked: bullet.identity.tracking() == Tracking::Tracked }
    }
}

impl Bullets {
    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len() - self.hole_count
    }

    pub fn any_rewound(&self) -> bool {
        self.rewound > 0
    }

    pub fn tracked(&self) -> usize {
        self.tracked
    }

    /// Each bullet, with its slot.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &Bullet)> {
        (0..).zip(&self.slots).filter(|&(slot, _)| !self.is_hole(slot as usize))
    }

    #[inline(always)]
    pub fn add(&mut self, bullet: Bullet) {
        let counted = Vacancy::of(&bullet, 0);
        self.rewound += usize::from(counted.rewound);
        self.tracked += usize::from(counted.tracked);
        match self.take_hole() {
            Some(hole) => self.slots[hole] = bullet,
            None => slots::push(&mut self.slots, bullet),
        }
    }

    #[inline]
    pub fn vacate(&mut self, vacancy: Vacancy) {
        let word = vacancy.slot as usize / 64;
        if word >= self.holes.len() {
            self.holes.resize(self.slots.capacity().div_ceil(64), 0);
        }
        self.holes[word] |= 1 << (vacancy.slot % 64);
        self.hole_count += 1;
        self.first_hole = self.first_hole.min(word);
        self.rewound -= usize::from(vacancy.rewound);
        self.tracked -= usize::from(vacancy.tracked);
    }

    pub fn take(&mut self, slot: u32) -> Bullet {
        let bullet = self.slots[slot as usize];
        self.vacate(Vacancy::of(&bullet, slot));
        bullet
    }

    /// Closes the holes, and gives every bullet. Their slots last until the next call.
    pub fn packed(&mut self) -> &mut [Bullet] {
        while self.hole_count > 0
            && let Some(last) = self.slots.pop()
        {
            let slot = self.slots.len();
            if self.is_hole(slot) {
                self.holes[slot / 64] ^= 1 << (slot % 64);
                self.hole_count -= 1;
            } else if let Some(hole) = self.take_hole() {
                self.slots[hole] = last;
            }
        }
        &mut self.slots
    }

    #[inline]
    fn is_hole(&self, slot: usize) -> bool {
        self.holes.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    #[inline]
    fn take_hole(&mut self) -> Option<usize> {
        self.hole_count = self.hole_count.checked_sub(1)?;
        while self.holes[self.first_hole] == 0 {
            self.first_hole += 1;
            // Filling a hole that is not in the cache would hold up every store after it.
            let later = self.holes.get(self.first_hole + 1).copied().unwrap_or(0);
            set_bits(later).for_each(|bit| prefetch(&self.slots[(self.first_hole + 1) * 64 + bit]));
        }
        let word = &mut self.holes[self.first_hole];
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(self.first_hole * 64 + bit)
    }
}
