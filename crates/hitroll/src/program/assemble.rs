//! Makes a program of a graph: joins pairs of operations, and reuses scratch registers.

use std::{collections::HashMap, sync::Arc};

use super::{
    HELD, Op, Program, Register,
    code::Code,
    graph::{Graph, Node, Operand, Use},
    kernel::Operation,
    simplify::Simplified,
};

/// Where a node's result is.
#[derive(Clone, Copy)]
enum Emitted {
    In(Register),
    /// Not emitted yet, in case the operation that uses it can absorb it.
    Pending(Operation, Register, Register),
}

struct Assembler {
    ops: Vec<Op>,
    /// The graph's registers, then new constants and scratch.
    registers: Vec<f64>,
    is_scratch: Vec<bool>,
    free: Vec<Register>,
    constants: HashMap<u64, Register>,
    nodes: Vec<Emitted>,
    /// Where each block that has operations ends in `ops`.
    block_ends: Vec<usize>,
}

impl Program {
    /// A program that starts from `given`, and is right only while the inputs that are `held` stay so.
    pub fn assemble(graph: Arc<Graph>, given: &[f64], held: impl Fn(usize) -> bool) -> Self {
        let simplified = Simplified::new(&graph, |input| held(input).then(|| given[input]));
        let mut assembler = Assembler::new(&simplified, given);
        let (live, mut start) = (simplified.live_nodes(), 0);
        for block in &graph.blocks {
            for index in (start..=block.root).filter(|&index| live[index]) {
                assembler.nodes[index] = assembler.node(&simplified.nodes[index]);
            }
            assembler.keep(simplified.outcomes[block.root], block.result);
            start = block.root + 1;
        }
        let mut program = assembler.finish(graph.clone());
        for (register, purpose) in graph.uses.iter().enumerate() {
            match purpose {
                Use::Given if held(register) => program.affects[register] = HELD,
                Use::Bundle(members) => {
                    program.needs[register] =
                        members.iter().fold(HELD, |all, &one| all | program.needs[usize::from(one)]);
                }
                _ => {}
            }
        }
        program
    }
}

impl Assembler {
    fn new(simplified: &Simplified, given: &[f64]) -> Self {
        let known = || simplified.registers.iter().map(Operand::constant);
        Self {
            ops: Vec::new(),
            registers: known().zip(given).map(|(known, &given)| known.unwrap_or(given)).collect(),
            is_scratch: vec![false; simplified.registers.len()],
            free: Vec::new(),
            constants: known().enumerate().filter_map(|(at, known)| Some((known?.to_bits(), at as Register))).collect(),
            nodes: vec![Emitted::In(0); simplified.nodes.len()],
            block_ends: Vec::new(),
        }
    }

    fn node(&mut self, node: &Node) -> Emitted {
        let outer = node.operation;
        let [first, second, _] = node.operands.map(|operand| self.find(operand));
        match (first, second) {
            (Emitted::Pending(inner, a, b), _) if let Some(code) = outer.of_first(inner) => {
                let c = self.load(second);
                self.emit(code, &[a, b, c])
            }
            (Emitted::In(c), Emitted::Pending(inner, a, b)) if let Some(code) = outer.of_second(inner) => {
                self.emit(code, &[a, b, c])
            }
            (Emitted::In(a), Emitted::In(b)) if outer.is_arithmetic() => Emitted::Pending(outer, a, b),
            _ => {
                let used: Vec<_> = node.used().iter().map(|&operand| self.load_operand(operand)).collect();
                self.emit(outer.code(), &used)
            }
        }
    }

    /// Ends a block with its result in `result`, unless that holds a constant already.
    fn keep(&mut self, operand: Operand, result: Register) {
        if operand.constant().is_some() {
            return;
        }
        let register = self.load_operand(operand);
        if !self.is_scratch[usize::from(register)] || self.ops.last().is_none_or(|last| last.out != register) {
            self.emit(Operation::Same.code(), &[register]);
        }
        self.free.extend(self.ops.last_mut().map(|last| std::mem::replace(&mut last.out, result)));
        self.block_ends.push(self.ops.len());
    }

    fn find(&mut self, operand: Operand) -> Emitted {
        match operand {
            Operand::Node(index) => self.nodes[index],
            Operand::Register(register) => Emitted::In(register),
            Operand::Constant(number) => {
                Emitted::In(self.constants.get(&number.to_bits()).copied().unwrap_or_else(|| {
                    let register = self.register(number, false);
                    self.constants.insert(number.to_bits(), register);
                    register
                }))
            }
        }
    }

    fn load_operand(&mut self, operand: Operand) -> Register {
        let emitted = self.find(operand);
        self.load(emitted)
    }

    fn load(&mut self, emitted: Emitted) -> Register {
        match emitted {
            Emitted::In(register) => register,
            Emitted::Pending(operation, a, b) => {
                let emitted = self.emit(operation.code(), &[a, b]);
                self.load(emitted)
            }
        }
    }

    fn emit(&mut self, code: Code, used: &[Register]) -> Emitted {
        // Taken before the operands are freed, so that a column is never both read and written.
        let out = self.free.pop().unwrap_or_else(|| self.register(0.0, true));
        let is_scratch = |register: &Register| self.is_scratch[usize::from(*register)];
        self.free.extend(used.iter().copied().filter(is_scratch));
        let operands = std::array::from_fn(|index| *used.get(index).unwrap_or(&used[0]));
        // The end of a block has a register of its own, so a scratch result is from this block.
        let carried = self.ops.last().map(|last| last.out).filter(is_scratch);
        self.ops.push(Op::new(code, out, operands, carried));
        Emitted::In(out)
    }

    fn register(&mut self, initial: f64, is_scratch: bool) -> Register {
        self.registers.push(initial);
        self.is_scratch.push(is_scratch);
        (self.registers.len() - 1) as Register
    }

    fn finish(self, graph: Arc<Graph>) -> Program {
        let starts = [0].into_iter().chain(self.block_ends.iter().copied());
        let blocks: Vec<_> = starts.zip(&self.block_ends).map(|(start, &end)| &self.ops[start..end]).collect();
        Program::of_blocks(&blocks, self.registers, graph)
    }
}
