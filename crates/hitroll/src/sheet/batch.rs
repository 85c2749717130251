//! One value for many rows at once, for AI scoring and sweeps.

use fearless_simd::{Level, dispatch};

use super::{Sheet, function::Varied};
use crate::{
    Allowed, Error, InputId, ValueId,
    program::{LANES, Lanes},
    rules::is_whole,
};

/// The working space of a batch, which grows when the first is run.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    lanes: Vec<Lanes>,
    /// Which registers have been copied to every lane.
    spread: Vec<bool>,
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
        if out.len() < LANES / 8 {
            return self.row_by_row(value, columns, 0, out);
        }

        let program = &rules.compiled().program;
        let Varied { groups, result, valid } = state.vary(rules, value, columns.iter().map(|&(input, _)| input))?;
        let Batch { lanes, spread, .. } = &mut self.batch;
        lanes.resize(program.needs.len(), Lanes([0.0; LANES]));
        spread.clear();
        spread.resize(lanes.len(), false);
        for register in program.ops_of(groups).flat_map(|op| op.operands).map(usize::from).chain([result, valid]) {
            if !std::mem::replace(&mut spread[register], true) {
                lanes[register].0.fill(state.registers[register]);
            }
        }

        for start in (0..out.len()).step_by(LANES) {
            let rows = start..out.len().min(start + LANES);
            let mut sound = true;
            for &(input, column) in columns {
                let (allowed, lanes) = (state.slots[input.index()].allowed, &mut lanes[input.index()]);
                sound &= dispatch!(Level::new(), _ => load(&column[rows.clone()], allowed, lanes));
            }
            program.run_columns(groups, lanes);
            sound &= dispatch!(Level::new(), _ => unload(&lanes[result], &lanes[valid], &mut out[rows]));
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

/// Copies part of a column into a register, and says whether all of it is allowed. It has no early
/// exit, so that it vectorises.
#[inline(always)]
fn load(column: &[f64], allowed: Allowed, lanes: &mut Lanes) -> bool {
    let mut refused = 0;
    for (lane, &number) in lanes.0.iter_mut().zip(column) {
        *lane = number;
        refused |= u64::from(!((number >= allowed.min) & (number <= allowed.max)));
    }
    if allowed.whole {
        refused |= column.iter().fold(0, |refused, &number| refused | u64::from(!is_whole(number)));
    }
    refused == 0
}

/// Copies results out, and says whether all are finite and met the requirements.
#[inline(always)]
fn unload(results: &Lanes, valid: &Lanes, out: &mut [f64]) -> bool {
    let mut failed = 0;
    for ((out, &number), &valid) in out.iter_mut().zip(&results.0).zip(&valid.0) {
        *out = number + 0.0;
        failed |= u64::from(!((number.abs() <= f64::MAX) & (valid == 1.0)));
    }
    failed == 0
}
