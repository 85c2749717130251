//! Takes out of a graph whatever follows from the registers that are held still.
//!
//! No step changes a result or a failure. Only the sign of a zero can differ, which nothing shows.

use super::{
    Register,
    graph::{Graph, Node, Operand, Use},
    kernel::Operation,
};

pub(super) struct Simplified<'a> {
    graph: &'a Graph,
    /// What each register comes to: a constant, an earlier register, or only itself.
    pub registers: Vec<Operand>,
    /// What each of the graph's nodes comes to.
    pub outcomes: Vec<Operand>,
    /// The graph's nodes, with simpler operands.
    pub nodes: Vec<Node>,
    /// By register and by node, whether it is finite whatever is given.
    sound_registers: Vec<bool>,
    sound_nodes: Vec<bool>,
}

impl<'a> Simplified<'a> {
    /// `held` gives the number of each input that does not vary.
    pub fn new(graph: &'a Graph, held: impl Fn(usize) -> Option<f64>) -> Self {
        let every = || (0..graph.uses.len()).map(|register| Operand::Register(register as Register));
        let registers = every().zip(&graph.uses).enumerate().map(|(index, (itself, purpose))| match purpose {
            Use::Constant => Operand::Constant(graph.defaults[index]),
            Use::Given => held(index).map_or(itself, Operand::Constant),
            Use::Result | Use::Bundle(_) => itself,
        });
        let mut this = Self {
            graph,
            registers: registers.collect(),
            outcomes: Vec::with_capacity(graph.nodes.len()),
            nodes: Vec::with_capacity(graph.nodes.len()),
            sound_registers: every().map(|register| graph.cannot_fail(register)).collect(),
            sound_nodes: Vec::with_capacity(graph.nodes.len()),
        };
        for block in &graph.blocks {
            graph.nodes[this.nodes.len()..=block.root].iter().for_each(|node| this.add(node));
            match this.outcomes[block.root] {
                Operand::Node(root) => this.sound_registers[usize::from(block.result)] = this.sound_nodes[root],
                known => this.registers[usize::from(block.result)] = known,
            }
        }
        this
    }

    fn add(&mut self, node: &Node) {
        let operands = node.operands.map(|operand| match operand {
            Operand::Constant(_) => operand,
            Operand::Register(register) => self.registers[usize::from(register)],
            Operand::Node(index) => self.outcomes[index],
        });
        let node = Node { operation: self.unchecked(node.operation, operands), operands };
        let known = node.fold(&self.graph.lookups).map(Operand::Constant).or_else(|| self.shortcut(&node));
        self.outcomes.push(known.unwrap_or(Operand::Node(self.nodes.len())));
        self.sound_nodes.push(self.stays_sound(&node));
        self.nodes.push(node);
    }

    /// Drops a check that cannot fail.
    fn unchecked(&self, operation: Operation, [a, b, c]: [Operand; 3]) -> Operation {
        match (operation, b) {
            (Operation::CheckedMin, _) if self.is_sound(b) => Operation::Min,
            (Operation::CheckedMax, _) if self.is_sound(b) => Operation::Max,
            (Operation::CheckedDivide, Operand::Constant(by)) if by.abs() >= 1.0 && self.is_sound(a) => {
                Operation::Divide
            }
            (Operation::Clamp, Operand::Constant(min)) if c.constant().is_some_and(|max| min <= max) => {
                Operation::Between
            }
            _ => operation,
        }
    }

    /// The operand or the constant that a node always equals.
    fn shortcut(&self, node: &Node) -> Option<Operand> {
        use {Operand::Constant, Operation::*};
        match (node.operation, node.operands) {
            (Select, [Constant(flag), yes, no]) if flag.is_finite() => Some(if flag != 0.0 { yes } else { no }),
            (Select, [flag, yes, no]) if yes == no && self.is_sound(flag) => Some(yes),
            (Add | Subtract, [x, Constant(0.0), _]) | (Add, [Constant(0.0), x, _]) => Some(x),
            (Multiply | Divide, [x, Constant(1.0), _]) | (Multiply, [Constant(1.0), x, _]) => Some(x),
            (Multiply, [x, Constant(0.0), _] | [Constant(0.0), x, _]) if self.is_sound(x) => Some(Constant(0.0)),
            _ => None,
        }
    }

    fn stays_sound(&self, node: &Node) -> bool {
        use Operation::*;
        // Even the largest number does not overflow when this is added.
        let is_small = |operand: &Operand| operand.constant().is_some_and(|number| number.abs() < 1e290);
        let cannot_overflow = match node.operation {
            Min | Max | Between | Divide | Floor | Ceil | Round | Abs | Equal | NotEqual | Less | LessOrEqual
            | Select => true,
            Add | Subtract => node.used().iter().any(is_small),
            _ => false,
        };
        cannot_overflow && node.used().iter().all(|&operand| self.is_sound(operand))
    }

    fn is_sound(&self, operand: Operand) -> bool {
        match operand {
            Operand::Constant(number) => number.is_finite(),
            Operand::Register(register) => self.sound_registers[usize::from(register)],
            Operand::Node(index) => self.sound_nodes[index],
        }
    }

    /// By node, whether some block's result still comes from it.
    pub fn live_nodes(&self) -> Vec<bool> {
        let mut live = vec![false; self.nodes.len()];
        let mark = |live: &mut [bool], operand: Operand| {
            if let Operand::Node(index) = operand {
                live[index] = true;
            }
        };
        self.graph.blocks.iter().for_each(|block| mark(&mut live, self.outcomes[block.root]));
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if live[index] {
                node.used().iter().for_each(|&operand| mark(&mut live, operand));
            }
        }
        live
    }
}
