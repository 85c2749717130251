//! Runs part of a program over many rows at once, a block of rows and an operation at a time.

use fearless_simd::Level;

use super::{
    Groups, Lookups, Program, Register,
    code::{CHUNK, Chunk, Column, LANES},
};
use crate::InputId;

/// The caller's columns, which are all of one length and not empty.
type Given<'a> = &'a [(InputId, &'a [f64])];

/// One register, for each row of a block.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Lanes([f64; LANES]);

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Still(Chunk);

/// Where a register is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// The caller's column at this position, which is read where it is.
    Given(u32),
    Lanes(u32),
    Still(u32),
}

/// An operation, with its registers found.
#[derive(Clone, Copy, Debug)]
struct Pass {
    run: Column,
    operands: [Place; 3],
    out: usize,
}

/// A plan of passes, and their working space. Once it has grown, planning again allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    /// By register.
    places: Vec<Option<Place>>,
    passes: Vec<Pass>,
    lanes: Vec<Lanes>,
    lanes_used: usize,
    still: Vec<Still>,
}

impl Columns {
    /// Plans to run `groups`. Whatever they read that is not `given` is as it stands in `registers`.
    pub fn plan(&mut self, program: &Program, groups: Groups, registers: &[f64], given: Given<'_>) {
        self.places.clear();
        self.places.resize(program.needs.len(), None);
        self.passes.clear();
        self.still.clear();
        self.lanes_used = 0;
        for (position, &(input, column)) in (0..).zip(given) {
            let mut place = Place::Given(position);
            if column.len() < LANES {
                let index = self.next_lanes();
                self.lanes[index].0[..column.len()].copy_from_slice(column);
                place = Place::Lanes(index as u32);
            }
            self.places[input.index()] = Some(place);
        }
        for op in program.ops_of(groups) {
            let [a, b, c] = op.operands;
            let operands = [self.place(a, registers), self.place(b, registers), self.place(c, registers)];
            let out = match self.places[usize::from(op.out)] {
                Some(Place::Lanes(index)) => index as usize,
                _ => self.next_lanes(),
            };
            self.places[usize::from(op.out)] = Some(Place::Lanes(out as u32));
            self.passes.push(Pass { run: op.code.0.column, operands, out });
        }
    }

    /// Where a register is. One that is neither given nor written is spread over a chunk.
    pub fn place(&mut self, register: Register, registers: &[f64]) -> Place {
        let register = usize::from(register);
        self.places[register].unwrap_or_else(|| {
            self.still.push(Still([registers[register]; CHUNK]));
            *self.places[register].insert(Place::Still(self.still.len() as u32 - 1))
        })
    }

    fn next_lanes(&mut self) -> usize {
        self.lanes_used += 1;
        self.lanes.resize_with(self.lanes.len().max(self.lanes_used), || Lanes([0.0; LANES]));
        self.lanes_used - 1
    }

    /// Runs the block of rows from `start`. Past the end of short columns, its results mean nothing.
    #[inline(always)]
    pub fn run<'a>(&'a mut self, given: Given<'a>, start: usize, lookups: &Lookups, level: Level) -> Block<'a> {
        for &Pass { run, operands: [a, b, c], out } in &self.passes {
            // The assembler never has an operation write to one of its own operands.
            let (below, rest) = self.lanes.split_at_mut(out);
            let (out, above) = rest.split_at_mut(1);
            let block = Block { given, start, below, above, still: &self.still };
            run(&[block.read(a), block.read(b), block.read(c)], &mut out[0].0, lookups, level);
        }
        Block { given, start, below: &self.lanes, above: &[], still: &self.still }
    }
}

/// What can be read of one block of rows, while the lanes between `below` and `above` are written.
pub(crate) struct Block<'a> {
    given: Given<'a>,
    start: usize,
    below: &'a [Lanes],
    above: &'a [Lanes],
    still: &'a [Still],
}

impl<'a> Block<'a> {
    #[inline(always)]
    pub fn read(&self, place: Place) -> &'a [Chunk] {
        let rows: &[f64] = match place {
            Place::Given(position) => &self.given[position as usize].1[self.start..][..LANES],
            Place::Lanes(index) => {
                let index = index as usize;
                &self.below.get(index).unwrap_or_else(|| &self.above[index - self.below.len() - 1]).0
            }
            Place::Still(index) => &self.still[index as usize].0,
        };
        rows.as_chunks().0
    }
}
