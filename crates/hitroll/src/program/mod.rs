//! The compiled form of a rule set: a straight list of operations on numbered registers.
//!
//! The list is cut into at most 64 groups. Changing an input marks the groups that it affects as
//! stale, and reading a value runs only the stale groups that it needs, as a spreadsheet would.

pub(crate) mod builder;
pub(crate) mod kernel;

use std::ops::Range;

use self::kernel::Code;
use crate::definition::Curve;

pub(crate) type Register = u16;

/// One bit for each group of operations.
pub(crate) type Groups = u64;

/// The rows that a batch works on at a time.
pub(crate) const LANES: usize = 64;

/// One register of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; LANES]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub code: Code,
    pub out: Register,
    pub operands: [Register; 3],
}

/// The cells of every table, and every curve.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookups {
    pub cells: Vec<f64>,
    pub curves: Vec<Curve>,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub ops: Vec<Op>,
    /// Where each group starts in `ops`, and last where they all end.
    pub starts: [usize; Groups::BITS as usize + 1],
    /// Each register before anything runs: constants, and the inputs' defaults.
    pub registers: Vec<f64>,
    /// For each register, the groups that must have run for it to be right.
    pub needs: Vec<Groups>,
    /// For each register that the caller sets, the groups that a change makes stale.
    pub affects: Vec<Groups>,
    pub lookups: Lookups,
}

impl Program {
    #[inline]
    pub fn run(&self, groups: Groups, registers: &mut [f64]) {
        for ops in self.stretches(groups) {
            for op in &self.ops[ops] {
                let [a, b, c] = op.operands.map(|register| registers[usize::from(register)]);
                registers[usize::from(op.out)] = (op.code.row)(a, b, c, &self.lookups);
            }
        }
    }

    pub fn run_columns(&self, groups: Groups, registers: &mut [Lanes]) {
        for op in self.stretches(groups).flat_map(|ops| &self.ops[ops]) {
            (op.code.column)(op, registers, &self.lookups);
        }
    }

    /// The operations of `groups`, with neighbouring groups joined.
    #[inline]
    fn stretches(&self, mut groups: Groups) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            (groups != 0).then(|| {
                let first = groups.trailing_zeros();
                let carried = groups.wrapping_add(1 << first);
                groups &= carried;
                self.starts[first as usize]..self.starts[carried.trailing_zeros() as usize]
            })
        })
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let position = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            position
        })
    })
}
