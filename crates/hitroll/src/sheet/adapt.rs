//! Fits a sheet's program to the inputs that are really in use.

use std::sync::Arc;

use super::{Sheet, State};
use crate::program::{HELD, Program};

/// A sheet whose inputs keep surprising it gives up after this many programs.
const MOST_PROGRAMS: u32 = 64;

impl Sheet {
    /// Makes a sheet that will serve many attacks faster, with the same results and errors.
    ///
    /// It then takes each input as a constant until that input changes, so terms and branches that a game
    /// never uses cost nothing. The first change of an input costs some microseconds, and allocates.
    ///
    /// ```
    /// let mut sheet = hitroll::RuleSet::preset("fallout_tactics")?.sheet().adaptive();
    /// sheet.set_named("distance", 15)?;
    /// assert_eq!(sheet.get_named("hit_chance")?, 30.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn adaptive(mut self) -> Self {
        self.state.hold(|_| true);
        self
    }
}

impl State {
    /// Changes to a program that takes these inputs, as they stand, for constants.
    pub(super) fn hold(&mut self, held: impl Fn(usize) -> bool) {
        self.programs += 1;
        let held = |input| input < self.slots.len() && self.programs <= MOST_PROGRAMS && held(input);
        let program = Program::assemble(self.program.graph.clone(), &self.registers, held);
        self.slots.iter_mut().zip(&program.affects).for_each(|(slot, &affects)| slot.affects = affects);
        (self.registers, self.stale) = (program.registers.as_slice().into(), !HELD);
        self.program = Arc::new(program);
    }

    /// Lets the held inputs vary that have changed, and those that are `wanted`.
    #[cold]
    pub(super) fn release(&mut self, wanted: impl Fn(usize) -> bool) {
        let is_held = |input: &usize| self.slots[*input].affects == HELD;
        let stays = |input: usize| self.registers[input] == self.program.registers[input] && !wanted(input);
        if (0..self.slots.len()).filter(is_held).all(stays) {
            self.stale &= !HELD;
        } else {
            let held: Vec<_> = (0..self.slots.len()).map(|input| is_held(&input) && stays(input)).collect();
            self.hold(|input| held[input]);
        }
    }
}
