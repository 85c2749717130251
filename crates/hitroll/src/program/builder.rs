//! Assembles a program: folds constants, joins pairs of operations, reuses scratch registers, and
//! works out which groups depend on which.

use std::collections::HashMap;

use super::{
    Groups, Lookups, Op, Program, Register, WINDOW, bits,
    code::Code,
    kernel::{Arithmetic, CheckedDivide, CheckedMax, CheckedMin, Same},
};
use crate::limits;

/// A number that a later operation can use, once.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand {
    Constant(f64),
    Register(Register),
    /// Not emitted yet, in case the operation that uses it can absorb it.
    Pending(Arithmetic, Register, Register),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Use {
    /// A constant, or set by the caller.
    Given,
    /// Holds a partial result within one formula.
    Scratch,
    /// Holds the result of the block with this number.
    Result(usize),
}

#[derive(Default)]
pub(crate) struct Builder {
    pub lookups: Lookups,
    ops: Vec<Op>,
    registers: Vec<(f64, Use)>,
    constants: HashMap<u64, Register>,
    free: Vec<Register>,
    /// Where each block ends in `ops`. A block is one formula, and is run whole or not at all.
    block_ends: Vec<usize>,
}

impl Builder {
    /// Once this is true, registers are no longer distinct and the program must be thrown away.
    pub fn is_too_large(&self) -> bool {
        self.registers.len() + self.ops.len() > limits::PROGRAM
    }

    /// A register that the caller sets.
    pub fn slot(&mut self, default: f64) -> Register {
        self.register(default, Use::Given)
    }

    pub fn arithmetic(&mut self, outer: Arithmetic, first: Operand, second: Operand) -> Operand {
        let safe_divisor = matches!(second, Operand::Constant(divisor) if divisor.abs() >= 1.0);
        match outer {
            Arithmetic::Divide if !safe_divisor => self.apply(Code::of::<CheckedDivide>(), &[first, second]),
            Arithmetic::Min | Arithmetic::Max if self.cannot_fail(second) => self.join(outer, first, second),
            Arithmetic::Min | Arithmetic::Max if self.cannot_fail(first) => self.join(outer, second, first),
            Arithmetic::Min => self.apply(Code::of::<CheckedMin>(), &[first, second]),
            Arithmetic::Max => self.apply(Code::of::<CheckedMax>(), &[first, second]),
            _ => self.join(outer, first, second),
        }
    }

    /// Whether `operand` is a finite constant, or an input, which is checked when it is set.
    fn cannot_fail(&self, operand: Operand) -> bool {
        match operand {
            Operand::Constant(number) => number.is_finite(),
            Operand::Register(register) => {
                matches!(self.registers[usize::from(register)], (start, Use::Given) if start.is_finite())
            }
            Operand::Pending(..) => false,
        }
    }

    fn join(&mut self, outer: Arithmetic, first: Operand, second: Operand) -> Operand {
        match (first, second) {
            (Operand::Constant(_), Operand::Constant(_)) => self.apply(outer.code(), &[first, second]),
            (Operand::Pending(inner, a, b), other) => {
                let c = self.load(other);
                self.emit(outer.of_first(inner), &[a, b, c])
            }
            (other, Operand::Pending(inner, a, b)) => {
                let c = self.load(other);
                self.emit(outer.of_second(inner), &[a, b, c])
            }
            _ => Operand::Pending(outer, self.load(first), self.load(second)),
        }
    }

    /// Applies `code` to one, two or three operands.
    pub fn apply(&mut self, code: Code, operands: &[Operand]) -> Operand {
        let constant = |index| match operands.get(index) {
            Some(&Operand::Constant(number)) => Some(number),
            Some(_) => None,
            None => Some(0.0),
        };
        if let (Some(a), Some(b), Some(c)) = (constant(0), constant(1), constant(2)) {
            return Operand::Constant((code.0.alone)(a, b, c, &self.lookups));
        }
        let registers: Vec<_> = operands.iter().map(|&operand| self.load(operand)).collect();
        self.emit(code, &registers)
    }

    /// Ends a block, and returns the register in which its result stays.
    pub fn keep(&mut self, operand: Operand) -> Register {
        let mut register = self.load(operand);
        if self.registers[usize::from(register)].1 == Use::Scratch {
            if self.ops.last().is_none_or(|last| last.out != register) {
                self.emit(Code::of::<Same>(), &[register]);
            }
            register = self.register(0.0, Use::Result(self.block_ends.len()));
            self.block_ends.push(self.ops.len());
            if let Some(last) = self.ops.last_mut() {
                self.free.push(std::mem::replace(&mut last.out, register));
            }
        }
        register
    }

    fn load(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Register(register) => register,
            Operand::Constant(number) => match self.constants.get(&number.to_bits()) {
                Some(&register) => register,
                None => {
                    let register = self.slot(number);
                    self.constants.insert(number.to_bits(), register);
                    register
                }
            },
            Operand::Pending(arithmetic, a, b) => {
                let result = self.emit(arithmetic.code(), &[a, b]);
                self.load(result)
            }
        }
    }

    fn emit(&mut self, code: Code, used: &[Register]) -> Operand {
        // Taken before the operands are freed, so that a column is never both read and written.
        let out = self.free.pop().unwrap_or_else(|| self.register(0.0, Use::Scratch));
        let is_scratch = |register: &Register| self.registers[usize::from(*register)].1 == Use::Scratch;
        self.free.extend(used.iter().copied().filter(is_scratch));
        let operands = std::array::from_fn(|index| *used.get(index).unwrap_or(&used[0]));
        // The end of a block has a register of its own, so a scratch result is from this block.
        let carried = self.ops.last().map(|last| last.out).filter(is_scratch);
        self.ops.push(Op::new(code, out, operands, carried));
        Operand::Register(out)
    }

    fn register(&mut self, initial: f64, purpose: Use) -> Register {
        self.registers.push((initial, purpose));
        Register::try_from(self.registers.len() - 1).unwrap_or(0)
    }

    pub fn finish(self) -> Program {
        const GROUPS: usize = Groups::BITS as usize;
        // Past 64 blocks, neighbours share a group: more runs than must, but never less.
        let group_of = |block: usize| block * GROUPS / self.block_ends.len().max(GROUPS);
        let mut starts = [self.ops.len(); GROUPS + 1];
        let mut group_needs: [Groups; GROUPS] = std::array::from_fn(|group| 1 << group);
        let mut readers: Vec<Groups> = vec![0; self.registers.len()];
        let mut start = 0;
        for (block, &end) in self.block_ends.iter().enumerate() {
            let group = group_of(block);
            starts[group] = starts[group].min(start);
            for register in self.ops[start..end].iter().flat_map(|op| op.operands).map(usize::from) {
                readers[register] |= 1 << group;
                if let Use::Result(earlier) = self.registers[register].1 {
                    group_needs[group] |= group_needs[group_of(earlier)];
                }
            }
            start = end;
        }
        let dependents = |direct: &Groups| {
            bits(Groups::MAX).filter(|&group| group_needs[group] & direct != 0).map(|group| 1 << group).sum()
        };
        let needs = self.registers.iter().map(|&(_, purpose)| match purpose {
            Use::Result(block) => group_needs[group_of(block)],
            _ => 0,
        });
        let mut registers: Vec<_> = self.registers.iter().map(|&(initial, _)| initial).collect();
        registers.resize(registers.len().max(WINDOW), 0.0);
        Program {
            needs: needs.collect(),
            affects: readers.iter().map(dependents).collect(),
            registers,
            ops: self.ops,
            starts,
            lookups: self.lookups,
        }
    }
}
