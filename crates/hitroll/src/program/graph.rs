//! A rule set's formulas as trees of operations, from which its [programs](super::Program) are assembled.

use std::collections::HashMap;

use super::{Lookups, Register, kernel::Operation};
use crate::limits;

/// A number that a later operation can use. A node is used once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operand {
    Constant(f64),
    Register(Register),
    Node(usize),
}

/// An operation, with its first operand in the place of any that it does not have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub operation: Operation,
    pub operands: [Operand; 3],
}

/// What a register is for. These have the same number in every program of the graph.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Use {
    Constant,
    /// An input or a roll, which is checked when it is set.
    Given,
    /// The result of a block.
    Result,
    /// Holds nothing. Bringing it up to date does so for all of these, which is faster than one by one.
    Bundle(Vec<Register>),
}

/// One formula, which is run whole or not at all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    /// The last of its nodes, which start after those of the block before.
    pub root: usize,
    pub result: Register,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub lookups: Lookups,
    /// What each register starts at.
    pub defaults: Vec<f64>,
    /// What an attack brings up to date.
    pub attack_needs: Vec<Register>,
    pub(super) uses: Vec<Use>,
    pub(super) nodes: Vec<Node>,
    pub(super) blocks: Vec<Block>,
    constants: HashMap<u64, Register>,
}

impl Graph {
    /// Once this is true, registers are no longer distinct and the graph must be thrown away.
    /// Until then, there is a register to spare for each node.
    pub fn is_too_large(&self) -> bool {
        self.uses.len() + self.nodes.len() > limits::PROGRAM
    }

    /// A register that the caller sets.
    pub fn slot(&mut self, default: f64) -> Register {
        self.register(default, Use::Given)
    }

    pub fn bundle(&mut self, members: impl IntoIterator<Item = Register>) -> Register {
        self.register(0.0, Use::Bundle(members.into_iter().collect()))
    }

    /// Applies an operation to one, two or three operands.
    pub fn apply(&mut self, operation: Operation, operands: &[Operand]) -> Operand {
        use Operation::{CheckedDivide, CheckedMax, CheckedMin, Divide, Max, Min};
        let node = match (operation, operands) {
            (Divide, &[a, b @ Operand::Constant(divisor)]) if divisor.abs() >= 1.0 => Node::new(Divide, &[a, b]),
            (Divide, _) => Node::new(CheckedDivide, operands),
            (Min | Max, &[_, b]) if self.cannot_fail(b) => Node::new(operation, operands),
            (Min | Max, &[a, b]) if self.cannot_fail(a) => Node::new(operation, &[b, a]),
            (Min, _) => Node::new(CheckedMin, operands),
            (Max, _) => Node::new(CheckedMax, operands),
            _ => Node::new(operation, operands),
        };
        if let Some(number) = node.fold(&self.lookups) {
            return Operand::Constant(number);
        }
        node.operands.iter().filter_map(Operand::constant).for_each(|number| _ = self.constant(number));
        self.nodes.push(node);
        Operand::Node(self.nodes.len() - 1)
    }

    /// Ends a formula, and returns the register in which its result stays.
    pub fn keep(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Constant(number) => self.constant(number),
            Operand::Register(register) => register,
            Operand::Node(root) => {
                let result = self.register(0.0, Use::Result);
                self.blocks.push(Block { root, result });
                result
            }
        }
    }

    /// The registers that an attack reads, in or out of a bundle.
    pub(super) fn attack_reads(&self) -> impl Iterator<Item = usize> {
        let reads = self.attack_needs.iter().flat_map(|register| match &self.uses[usize::from(*register)] {
            Use::Bundle(members) => members,
            _ => std::slice::from_ref(register),
        });
        reads.map(|&register| register.into())
    }

    /// Whether `operand` is a finite constant, an input or a roll.
    pub(super) fn cannot_fail(&self, operand: Operand) -> bool {
        match operand {
            Operand::Constant(number) => number.is_finite(),
            Operand::Register(register) => {
                self.uses[usize::from(register)] != Use::Result && self.defaults[usize::from(register)].is_finite()
            }
            Operand::Node(_) => false,
        }
    }

    fn constant(&mut self, number: f64) -> Register {
        self.constants.get(&number.to_bits()).copied().unwrap_or_else(|| {
            let register = self.register(number, Use::Constant);
            self.constants.insert(number.to_bits(), register);
            register
        })
    }

    fn register(&mut self, default: f64, purpose: Use) -> Register {
        self.defaults.push(default);
        self.uses.push(purpose);
        Register::try_from(self.uses.len() - 1).unwrap_or(0)
    }
}

impl Operand {
    pub(super) fn constant(&self) -> Option<f64> {
        if let Self::Constant(number) = *self { Some(number) } else { None }
    }
}

impl Node {
    pub fn new(operation: Operation, operands: &[Operand]) -> Self {
        Self { operation, operands: std::array::from_fn(|index| *operands.get(index).unwrap_or(&operands[0])) }
    }

    /// The operands that the operation reads.
    pub fn used(&self) -> &[Operand] {
        &self.operands[..self.operation.arity()]
    }

    /// Its result, if every operand is a constant.
    pub fn fold(&self, lookups: &Lookups) -> Option<f64> {
        let [a, b, c] = self.operands.each_ref().map(Operand::constant);
        Some((self.operation.code().0.alone)(a?, b?, c?, lookups))
    }
}
