//! One value as a function of a few inputs, for a hot loop that changes all of them on each call.

use std::collections::{HashMap, HashSet};

use super::{Sheet, State, compiled_value};
use crate::{
    Error, InputId, RuleSet, ValueId,
    program::{Groups, HELD, Op, Register, WINDOW, run_ops},
    rules::is_whole,
};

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
    inputs: Box<[InputId]>,
    least: Box<[f64]>,
    most: Box<[f64]>,
    /// The positions of the arguments that must be whole.
    whole: Box<[usize]>,
    /// Those that the value or the requirements need, and that an argument affects.
    ops: Box<[Op]>,
    /// The arguments in order, then whatever else `ops` use.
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
        let allowed = inputs.iter().map(|&input| Ok(self.rules.input_info(input)?.allowed));
        let allowed = allowed.collect::<Result<Vec<_>, Error>>()?;
        let mut sheet = self.clone();
        let varying: HashSet<_> = inputs.iter().map(|input| input.index()).collect();
        sheet.state.hold(|input| !varying.contains(&input));
        let varied = sheet.state.vary(&self.rules, value, inputs.iter().copied())?;

        let mut registers = vec![0.0; inputs.len()];
        let mut renumbered: HashMap<_, usize> = inputs.iter().map(|input| input.index()).zip(0..).collect();
        if let Some((_, &input)) = (0..).zip(inputs).find(|(position, input)| renumbered[&input.index()] != *position) {
            return Err(Error::RepeatedInput { name: self.rules.input_info(input)?.name.clone() });
        }
        let mut renumber = |register: usize| {
            *renumbered.entry(register).or_insert_with(|| {
                registers.push(sheet.state.registers[register]);
                registers.len() - 1
            })
        };
        let ops = sheet.state.program.ops_of(varied.groups).map(|op| Op {
            out: renumber(op.out.into()) as Register,
            operands: op.operands.map(|operand| renumber(operand.into()) as Register),
            ..*op
        });
        let ops = ops.collect();
        let [result, valid] = [varied.result, varied.valid].map(usize::from).map(renumber);
        registers.resize(registers.len().max(WINDOW), 0.0);
        Ok(Function {
            inputs: inputs.into(),
            least: allowed.iter().map(|allowed| allowed.min).collect(),
            most: allowed.iter().map(|allowed| allowed.max).collect(),
            whole: (0..inputs.len()).filter(|&position| allowed[position].whole).collect(),
            ops,
            registers: registers.into(),
            result,
            valid,
            value,
            sheet,
        })
    }
}

impl Function {
    /// The value, given a number for each of the inputs.
    #[inline]
    pub fn call(&mut self, arguments: &[f64]) -> Result<f64, Error> {
        let count = arguments.len();
        if count != self.least.len() {
            return Err(Error::ArgumentCount { given: count, expected: self.least.len() });
        }
        self.registers[..count].copy_from_slice(arguments);
        let limits = self.least.iter().zip(&self.most[..count]);
        let strays =
            arguments.iter().zip(limits).fold(0, |strays, (&x, (&min, &max))| strays | stray_bits(x, min, max));
        if strays != 0 || !self.whole.iter().all(|&position| is_whole(arguments[position])) {
            return self.call_on_sheet(arguments);
        }
        run_ops(&self.ops, &mut self.registers, &self.sheet.state.program.graph.lookups);
        let number = self.registers[self.result] + 0.0;
        if number.is_finite() && self.registers[self.valid] == 1.0 { Ok(number) } else { self.call_on_sheet(arguments) }
    }

    #[cold]
    fn call_on_sheet(&mut self, arguments: &[f64]) -> Result<f64, Error> {
        self.inputs.iter().zip(arguments).try_for_each(|(&input, &number)| self.sheet.set(input, number))?;
        self.sheet.get(self.value)
    }
}

/// 0 if `number` is from `min` to `max`. It has no comparison to combine, so many can be checked at once.
#[inline(always)]
fn stray_bits(number: f64, min: f64, max: f64) -> u64 {
    let held = if number < max { number } else { max };
    let held = if held > min { held } else { min };
    // The difference is NaN for NaN. The shift drops the sign of a zero.
    (held - number).to_bits() << 1
}

/// What has to run again when some inputs vary, and where its results are.
pub(super) struct Varied {
    pub groups: Groups,
    pub result: Register,
    pub valid: Register,
}

impl State {
    /// Works out everything that `value` needs, so that only what `inputs` affect is left to run.
    pub(super) fn vary(
        &mut self,
        rules: &RuleSet,
        value: ValueId,
        inputs: impl Iterator<Item = InputId> + Clone,
    ) -> Result<Varied, Error> {
        let (compiled, formula) = (rules.compiled(), &compiled_value(rules, value)?.formula);
        if self.spoilt {
            return Err(Error::ForeignId);
        } else if formula.rolls & !self.rolled != 0 {
            return Err(self.blame(rules, formula));
        }
        let affected =
            |state: &Self| inputs.clone().filter_map(|input| state.slot(input)).fold(0, |all, slot| all | slot.affects);
        if affected(self) & HELD != 0 {
            self.release(|held| inputs.clone().any(|input| input.index() == held));
        }
        let (result, valid) = (formula.register, compiled.valid.register);
        self.catch_up(result);
        self.catch_up(valid);
        let needed = self.program.needs[usize::from(result)] | self.program.needs[usize::from(valid)];
        Ok(Varied { groups: affected(self) & needed, result, valid })
    }
}
