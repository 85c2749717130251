//! The forms in which one kernel runs: alone, in a chain, and over a column.

use std::slice::Iter;

use fearless_simd::{Level, dispatch};

use super::{Lookups, Op, Window, kernel::Kernel};

/// Runs an operation and then jumps to the next, passing its result along in a machine register.
pub(crate) type Link = fn(&Op, Iter<'_, Op>, &mut Window, &Lookups, f64);

/// The rows that a batch works on at a time: enough to pay for each operation's call, and few enough to stay in the cache.
pub(crate) const LANES: usize = 512;

/// Some rows of a column. A number that is the same in every row takes one chunk, to spare the cache.
pub(crate) type Chunk = [f64; CHUNK];
pub(crate) const CHUNK: usize = 32;

/// Runs an operation on each row of three columns, into a fourth.
pub(crate) type Column = fn(&[&[Chunk]; 3], &mut [f64; LANES], &Lookups, Level);

/// A kernel in every form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Code(pub &'static Forms);

#[derive(Debug)]
pub(crate) struct Forms {
    pub alone: fn(f64, f64, f64, &Lookups) -> f64,
    /// By which operand is the result of the operation before; the last is for none of them.
    pub links: [Link; 4],
    pub column: Column,
}

impl Code {
    pub fn of<K: Kernel>() -> Self {
        Self(
            &const {
                Forms {
                    alone: K::apply,
                    links: [link::<K, 0>, link::<K, 1>, link::<K, 2>, link::<K, 3>],
                    column: column::<K>,
                }
            },
        )
    }
}

fn link<K: Kernel, const CARRIED: usize>(
    op: &Op,
    mut rest: Iter<'_, Op>,
    window: &mut Window,
    lookups: &Lookups,
    carried: f64,
) {
    let operand = |index| if index == CARRIED { carried } else { window[usize::from(op.operands[index] as u8)] };
    let result = K::apply(operand(0), operand(1), operand(2), lookups);
    window[usize::from(op.out as u8)] = result;
    if let Some(next) = rest.next() {
        (next.link)(next, rest, window, lookups, result);
    }
}

fn column<K: Kernel>(operands: &[&[Chunk]; 3], out: &mut [f64; LANES], lookups: &Lookups, level: Level) {
    dispatch!(level, _ => {
        for (index, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let [a, b, c] = *operands;
            apply_all::<K>(chunk(a, index), chunk(b, index), chunk(c, index), out, lookups);
        }
    });
}

#[inline(always)]
fn apply_all<K: Kernel>(a: &Chunk, b: &Chunk, c: &Chunk, out: &mut Chunk, lookups: &Lookups) {
    for lane in 0..CHUNK {
        out[lane] = K::apply(a[lane], b[lane], c[lane], lookups);
    }
}

/// The chunk at `index` of a column that has either one or a block's worth.
#[inline(always)]
fn chunk(column: &[Chunk], index: usize) -> &Chunk {
    &column[index & (column.len() - 1)]
}
