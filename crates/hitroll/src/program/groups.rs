//! Cuts a program's blocks into groups, and works out which groups depend on which.

use std::sync::Arc;

use super::{GROUPS, Groups, HELD, Op, Program, WINDOW, bits, graph::Graph};

/// The groups that are kept for formulas which no attack needs.
const SPARE_GROUPS: usize = 16;

impl Program {
    /// Each of `blocks` comes after those that it reads, and ends with the operation that writes its result.
    pub(super) fn of_blocks(blocks: &[&[Op]], mut registers: Vec<f64>, graph: Arc<Graph>) -> Self {
        let mut ops = Vec::new();
        let mut starts = [blocks.iter().map(|block| block.len()).sum::<usize>(); Groups::BITS as usize + 1];
        let mut group_needs: [Groups; GROUPS] = std::array::from_fn(|group| 1 << group);
        let mut readers: Vec<Groups> = vec![0; registers.len()];
        let mut writers = vec![None; registers.len()];
        for (group, block) in grouped(blocks, registers.len(), &graph) {
            starts[group] = starts[group].min(ops.len());
            for register in operands(block) {
                readers[register] |= 1 << group;
                group_needs[group] |= writers[register].map_or(0, |earlier: usize| group_needs[earlier]);
            }
            writers[result(block)] = Some(group);
            ops.extend_from_slice(block);
        }
        let mut dependents = [0; GROUPS];
        for (group, &needs) in group_needs.iter().enumerate() {
            bits(needs).for_each(|needed| dependents[needed] |= 1 << group);
        }
        registers.resize(registers.len().max(WINDOW), 0.0);
        Self {
            needs: writers.iter().map(|writer| HELD | writer.map_or(0, |group| group_needs[group])).collect(),
            affects: readers.iter().map(|&direct| bits(direct).fold(0, |all, group| all | dependents[group])).collect(),
            registers,
            ops,
            starts,
            graph,
        }
    }
}

/// The blocks in the order in which they run, each with its group.
///
/// Where there are more blocks than groups, neighbours share one: more runs than must, but never less.
/// Those that an attack needs come first and share only with each other, so that the rest cost it nothing.
fn grouped<'a>(
    blocks: &[&'a [Op]],
    registers: usize,
    graph: &Graph,
) -> impl Iterator<Item = (usize, &'a [Op])> + use<'a> {
    let mut needed = vec![false; registers];
    graph.attack_reads().for_each(|register| needed[register] = true);
    for block in blocks.iter().rev() {
        if needed[result(block)] {
            operands(block).for_each(|register| needed[register] = true);
        }
    }
    let (first, rest): (Vec<_>, Vec<_>) = blocks.iter().partition(|block| needed[result(block)]);
    let split = first.len().min(GROUPS - rest.len().min(SPARE_GROUPS));
    [(first, 0..split), (rest, split..GROUPS)].into_iter().flat_map(|(blocks, groups)| {
        let count = blocks.len().max(groups.len());
        blocks.into_iter().enumerate().map(move |(index, block)| (groups.start + index * groups.len() / count, block))
    })
}

fn operands(block: &[Op]) -> impl Iterator<Item = usize> {
    block.iter().flat_map(|op| op.operands).map(usize::from)
}

fn result(block: &[Op]) -> usize {
    block.last().map_or(0, |last| last.out.into())
}
