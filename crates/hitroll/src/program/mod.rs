//! The compiled form of a rule set: a straight list of operations on numbered registers.
//!
//! The list is cut into at most 63 groups. Changing an input marks the groups that it affects as
//! stale, and reading a value runs only the stale groups that it needs, as a spreadsheet would.

mod assemble;
pub(crate) mod code;
pub(crate) mod columns;
pub(crate) mod graph;
mod groups;
pub(crate) mod kernel;
mod simplify;

use std::{ops::Range, sync::Arc};

use self::{
    code::{Code, Link},
    graph::Graph,
};
use crate::definition::Curve;

pub(crate) type Register = u16;

/// One bit for each group of operations.
pub(crate) type Groups = u64;
const GROUPS: usize = Groups::BITS as usize - 1;
/// The last bit stands for the inputs that a program takes for constants. Every register needs them unchanged.
pub(crate) const HELD: Groups = 1 << GROUPS;

/// The registers of a program that is small enough to index them by a byte, with no bounds check.
pub(crate) type Window = [f64; WINDOW];
pub(crate) const WINDOW: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub link: Link,
    pub out: Register,
    pub operands: [Register; 3],
    pub code: Code,
}

impl Op {
    /// `carried` is the register written by the operation that always runs just before this one.
    pub fn new(code: Code, out: Register, operands: [Register; 3], carried: Option<Register>) -> Self {
        let position = operands.iter().position(|&operand| Some(operand) == carried);
        Self { link: code.0.links[position.unwrap_or(operands.len())], out, operands, code }
    }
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
    pub graph: Arc<Graph>,
}

impl Program {
    #[inline(always)]
    pub fn run(&self, groups: Groups, registers: &mut [f64]) {
        for ops in self.stretches(groups) {
            run_ops(&self.ops[ops], registers, &self.graph.lookups);
        }
    }

    pub fn ops_of(&self, groups: Groups) -> impl Iterator<Item = &Op> {
        self.stretches(groups).flat_map(|ops| &self.ops[ops])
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

/// Runs whole groups: as a chain if the registers are a [`Window`], and otherwise one by one.
#[inline(always)]
pub(crate) fn run_ops(ops: &[Op], registers: &mut [f64], lookups: &Lookups) {
    // In a build that is not optimised, each link is a call and takes stack.
    const LONGEST_CHAIN: usize = 512;
    match (ops.split_first(), registers.as_mut_array()) {
        (Some((first, rest)), Some(window)) if rest.len() < LONGEST_CHAIN => {
            (first.link)(first, rest.iter(), window, lookups, 0.0)
        }
        _ => run_unchained(ops, registers, lookups),
    }
}

fn run_unchained(ops: &[Op], registers: &mut [f64], lookups: &Lookups) {
    for op in ops {
        let [a, b, c] = op.operands.map(|register| registers[usize::from(register)]);
        registers[usize::from(op.out)] = (op.code.0.alone)(a, b, c, lookups);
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
