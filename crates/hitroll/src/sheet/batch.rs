//! One value for many rows at once, for AI scoring and sweeps.

use fearless_simd::{Level, dispatch};

use super::{Sheet, function::Varied};
use crate::{
    Allowed, Error, InputId, ValueId,
    program::{
        code::{Chunk, LANES},
        columns::Columns,
    },
    rules::is_whole,
};

/// The working space of a batch, which grows when the first is run.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    columns: Columns,
    /// The inputs that have been overwritten, to be put back.
    displaced: Vec<f64>,
}

impl Sheet {
    /// Works out `value` for each row of `columns`, into `out`. Other inputs are as they stand on the
    /// sheet, which is left unchanged. Each result is what [`get`](Self::get) would give, and the first
    /// row that fails gives its error.
    ///
    /// ```
    /// let rules = hitroll::RuleSet::preset("fallout_tactics")?;
    /// let columns = [(rules.input("distance")?, &[3.0, 10.0, 15.0][..])];
    /// let mut chances = [0.0; 3];
    /// rules.sheet().batch(rules.value("hit_chance")?, &columns, &mut chances)?;
    /// assert_eq!(chances, [65.0, 50.0, 30.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn batch(&mut self, value: ValueId, columns: &[(InputId, &[f64])], out: &mut [f64]) -> Result<(), Error> {
        let (rules, state) = (&self.rules, &mut self.state);
        for &(input, column) in columns {
            let name = &rules.input_info(input)?.name;
            if column.len() != out.len() {
                return Err(Error::ColumnLength { name: name.clone(), rows: column.len(), expected: out.len() });
            }
        }
        // Spreading the registers over the lanes costs more than a few rows do.
        if out.len() < LANES / 16 {
            return self.row_by_row(value, columns, 0, out);
        }

        let Varied { groups, result, valid } = state.vary(rules, value, columns.iter().map(|&(input, _)| input))?;
        let program = &*state.program;
        let work = &mut self.batch.columns;
        work.plan(program, groups, &state.registers, columns);
        let [result, valid] = [result, valid].map(|register| work.place(register, &state.registers));

        let level = Level::new();
        let last = out.len().saturating_sub(LANES);
        // The last block overlaps the one before, so that it is whole.
        for start in (0..last).step_by(LANES).chain([last]) {
            let rows = start..out.len().min(start + LANES);
            let sound = dispatch!(level, _ => {
                let block = work.run(columns, start, &program.graph.lookups, level);
                let mut sound = unload(block.read(result), block.read(valid), &mut out[rows.clone()]);
                // Checked last, when the operations have brought them into the cache. No number can upset an operation.
                for &(input, column) in columns {
                    sound &= all_allowed(&column[rows.clone()], state.slots[input.index()].allowed);
                }
                sound
            });
            if !sound {
                return self.row_by_row(value, columns, start, out);
            }
        }
        Ok(())
    }

    fn row_by_row(
        &mut self,
        value: ValueId,
        columns: &[(InputId, &[f64])],
        first: usize,
        out: &mut [f64],
    ) -> Result<(), Error> {
        let mut before = std::mem::take(&mut self.batch.displaced);
        before.clear();
        before.extend(columns.iter().map(|(input, _)| self.state.registers[input.index()]));
        let done = out.iter_mut().enumerate().skip(first).try_for_each(|(row, out)| {
            columns.iter().try_for_each(|&(input, column)| self.set(input, column[row]))?;
            self.get(value).map(|number| *out = number)
        });
        let restored = columns.iter().zip(&before).try_for_each(|(&(input, _), &number)| self.set(input, number));
        self.batch.displaced = before;
        done.and(restored)
    }
}

#[inline(always)]
fn all_allowed(numbers: &[f64], Allowed { min, max, whole }: Allowed) -> bool {
    // Numbers that are not negative are in the order of their bits, and subtracting those is quicker than comparing.
    let (least, most) = (min.to_bits(), max.to_bits());
    let signs = |least: u64| {
        let bits = numbers.iter().map(|number| number.to_bits());
        bits.fold(0, |signs, bits| signs | bits.wrapping_sub(least) | most.wrapping_sub(bits)).cast_signed()
    };
    // Most ranges start at 0, which then need not be subtracted.
    let plainly_within =
        min.is_sign_positive() && max.is_sign_positive() && (if least == 0 { signs(0) } else { signs(least) }) >= 0;
    (plainly_within || all(numbers, |number| (number >= min) & (number <= max))) && (!whole || all(numbers, is_whole))
}

/// Copies results out, and says whether all are finite and met the requirements.
#[inline(always)]
fn unload(results: &[Chunk], valid: &[Chunk], out: &mut [f64]) -> bool {
    let rows = out.len();
    match results {
        [still] => out.fill(still[0] + 0.0),
        _ => out.iter_mut().zip(results.as_flattened()).for_each(|(out, number)| *out = number + 0.0),
    }
    let valid = valid.as_flattened();
    all(out, |number| number.abs() <= f64::MAX) && all(valid.get(..rows).unwrap_or(valid), |valid| valid == 1.0)
}

/// It has no early exit, so that it vectorises.
#[inline(always)]
fn all(numbers: &[f64], holds: impl Fn(f64) -> bool) -> bool {
    numbers.iter().fold(true, |all, &number| all & holds(number))
}
