//! One value for many rows at once, for AI scoring and sweeps.

use super::{Sheet, compiled_value};
use crate::{
    Allowed, Error, InputId, ValueId,
    program::{Groups, LANES, Lanes},
    rules::is_whole,
};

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
        let (program, formula) = (&rules.compiled().program, &compiled_value(rules, value)?.formula);
        let mut varied: Groups = 0;
        for &(input, column) in columns {
            let name = &rules.input_info(input)?.name;
            if column.len() != out.len() {
                return Err(Error::ColumnLength { name: name.clone(), rows: column.len(), expected: out.len() });
            }
            varied |= program.affects[input.index()];
        }
        // Spreading the registers over the lanes costs more than a few rows do.
        if out.len() < LANES / 4 || formula.rolls & !state.rolled != 0 || state.spoilt {
            return self.row_by_row(value, columns, 0, out);
        }

        let results = [formula.register, rules.compiled().valid.register];
        let groups = varied & results.iter().fold(0, |needs, &register| needs | program.needs[usize::from(register)]);
        let [result, valid] = results.map(|register| {
            state.refresh(program, register);
            usize::from(register)
        });
        self.lanes.clear();
        self.lanes.extend(state.registers.iter().map(|&number| Lanes([number; LANES])));

        for start in (0..out.len()).step_by(LANES) {
            let rows = start..out.len().min(start + LANES);
            let mut sound = true;
            for &(input, column) in columns {
                sound &=
                    load(&column[rows.clone()], state.slots[input.index()].allowed, &mut self.lanes[input.index()]);
            }
            program.run_columns(groups, &mut self.lanes);
            for ((out, &number), &valid) in out[rows].iter_mut().zip(&self.lanes[result].0).zip(&self.lanes[valid].0) {
                *out = number + 0.0;
                sound &= (number.abs() <= f64::MAX) & (valid == 1.0);
            }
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
        let mut before = std::mem::take(&mut self.displaced);
        before.clear();
        before.extend(columns.iter().map(|(input, _)| self.state.registers[input.index()]));
        let done = out.iter_mut().enumerate().skip(first).try_for_each(|(row, out)| {
            columns.iter().try_for_each(|&(input, column)| self.set(input, column[row]))?;
            self.get(value).map(|number| *out = number)
        });
        let restored = columns.iter().zip(&before).try_for_each(|(&(input, _), &number)| self.set(input, number));
        self.displaced = before;
        done.and(restored)
    }
}

/// Copies part of a column into a register, and says whether all of it is allowed. It has no early
/// exit, so that it vectorises.
fn load(column: &[f64], allowed: Allowed, lanes: &mut Lanes) -> bool {
    let mut sound = true;
    for (lane, &number) in lanes.0.iter_mut().zip(column) {
        *lane = number;
        sound &= (number >= allowed.min) & (number <= allowed.max);
    }
    sound && (!allowed.whole || column.iter().fold(true, |whole, &number| whole & is_whole(number)))
}
