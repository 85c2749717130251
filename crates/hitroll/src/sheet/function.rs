//! One value as a function of a few inputs, for a hot loop that changes all of them on each call.

use super::{Sheet, compiled_value};
use crate::{Allowed, Error, InputId, ValueId, program::Op};

/// One value as a function of some inputs, with the rest held still. It skips a sheet's bookkeeping
/// of what has changed, and gives the same results and errors.
///
/// ```
/// let rules = hitroll::RuleSet::preset("fallout_tactics")?;
/// let inputs = [rules.input("attacker.skill")?, rules.input("distance")?];
/// let mut hit_chance = rules.sheet().function(rules.value("hit_chance")?, &inputs)?;
/// assert_eq!(hit_chance.call(&[80.0, 15.0])?, 60.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Function {
    arguments: Box<[(InputId, Allowed)]>,
    /// Those that the value or the requirements need, and that an argument affects.
    ops: Box<[Op]>,
    registers: Box<[f64]>,
    result: usize,
    valid: usize,
    value: ValueId,
    /// Does the call again when it fails, to say why.
    sheet: Sheet,
}

impl Sheet {
    /// Makes a function of `inputs`, with the other inputs as they stand on this sheet.
    pub fn function(&self, value: ValueId, inputs: &[InputId]) -> Result<Function, Error> {
        let mut sheet = self.clone();
        let arguments = inputs.iter().map(|&input| Ok((input, self.rules.input_info(input)?.allowed)));
        let arguments = arguments.collect::<Result<_, Error>>()?;
        let varied = sheet.state.vary(&self.rules, value, inputs.iter().copied())?;
        let ops = self.rules.compiled().program.ops_of(varied.groups).copied().collect();
        let registers = sheet.state.registers.clone();
        Ok(Function { arguments, ops, registers, result: varied.result, valid: varied.valid, value, sheet })
    }
}

impl Function {
    /// The value, given a number for each of the inputs.
    #[inline]
    pub fn call(&mut self, arguments: &[f64]) -> Result<f64, Error> {
        if arguments.len() != self.arguments.len() {
            return Err(Error::ArgumentCount { given: arguments.len(), expected: self.arguments.len() });
        }
        for (&(input, allowed), &number) in self.arguments.iter().zip(arguments) {
            if !allowed.contains(number) {
                return self.call_on_sheet(arguments);
            }
            self.registers[input.index()] = number;
        }
        self.sheet.rules.compiled().program.run_ops(&self.ops, &mut self.registers);
        let number = self.registers[self.result] + 0.0;
        if number.is_finite() && self.registers[self.valid] == 1.0 { Ok(number) } else { self.call_on_sheet(arguments) }
    }

    #[cold]
    fn call_on_sheet(&mut self, arguments: &[f64]) -> Result<f64, Error> {
        self.arguments.iter().zip(arguments).try_for_each(|(&(input, _), &number)| self.sheet.set(input, number))?;
        self.sheet.get(self.value)
    }
}

/// What has to run again when some inputs vary, and where its results are.
pub(super) struct Varied {
    pub groups: crate::program::Groups,
    pub result: usize,
    pub valid: usize,
}

impl super::State {
    /// Works out everything that `value` needs, so that only what `inputs` affect is left to run.
    pub(super) fn vary(
        &mut self,
        rules: &crate::RuleSet,
        value: ValueId,
        inputs: impl Iterator<Item = InputId>,
    ) -> Result<Varied, Error> {
        let (compiled, formula) = (rules.compiled(), &compiled_value(rules, value)?.formula);
        if self.spoilt {
            return Err(Error::ForeignId);
        } else if formula.rolls & !self.rolled != 0 {
            return Err(self.blame(rules, formula));
        }
        let affected = inputs.filter_map(|input| self.slot(input)).fold(0, |groups, slot| groups | slot.affects);
        let [result, valid] = [formula.register, compiled.valid.register].map(|register| {
            self.refresh(&compiled.program, register);
            usize::from(register)
        });
        Ok(Varied {
            groups: affected & (compiled.program.needs[result] | compiled.program.needs[valid]),
            result,
            valid,
        })
    }
}
