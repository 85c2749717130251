//! One attack's inputs, and everything that follows from them.

mod adapt;
mod batch;
mod blame;
mod explain;
mod function;
mod odds;
mod resolve;

use std::sync::Arc;

pub(crate) use self::resolve::HIT;
pub use self::{
    explain::{ExplainedRoll, ExplainedValue, Explanation, Term},
    function::Function,
    odds::Odds,
    resolve::{InjurySet, Outcome, Resolution},
};
use crate::{
    Allowed, Binding, Error, InputId, RuleSet, Setting, ValueId,
    compile::{CompiledValue, Formula},
    program::{Groups, HELD, Program, Register, bits},
};

/// A spreadsheet for one attack: set its inputs, then read values or resolve it.
///
/// Keep a sheet and reuse it. It works out only what a change has affected, and once its names are
/// bound it does no look-up and no allocation.
///
/// ```
/// let rules = hitroll::RuleSet::preset("fallout_tactics")?;
/// let (distance, hit_chance) = (rules.input("distance")?, rules.value("hit_chance")?);
///
/// let mut sheet = rules.sheet();
/// for (hexes, chance) in [(3.0, 65.0), (10.0, 50.0), (15.0, 30.0)] {
///     sheet.set(distance, hexes)?;
///     assert_eq!(sheet.get(hit_chance)?, chance);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    rules: RuleSet,
    state: State,
    batch: batch::Batch,
}

/// Apart from the rules, so that it can change while they are borrowed.
#[derive(Clone, Debug)]
struct State {
    tag: u32,
    program: Arc<Program>,
    /// How many programs of its own it has had.
    programs: u32,
    registers: Box<[f64]>,
    slots: Box<[Slot]>,
    stale: Groups,
    /// Bit `n` is set if an input whose position is `n` modulo 64 may be off its default.
    touched: u64,
    /// One bit for each roll that the last resolution made.
    rolled: u64,
    /// A binding of other rules has been applied, so some input is not as the caller meant.
    spoilt: bool,
    /// The figures of the roll being made.
    figures: Box<[f64]>,
}

/// What setting an input needs, in one place.
#[derive(Clone, Copy, Debug)]
struct Slot {
    allowed: Allowed,
    default: f64,
    affects: Groups,
}

impl Sheet {
    pub(crate) fn new(rules: RuleSet) -> Self {
        let compiled = rules.compiled();
        let slots = compiled.slots.values().zip(&compiled.program.affects);
        let state = State {
            tag: rules.tag(),
            program: compiled.program.clone(),
            programs: 0,
            registers: compiled.program.registers.as_slice().into(),
            slots: slots
                .map(|(input, &affects)| Slot { allowed: input.allowed, default: input.default, affects })
                .collect(),
            stale: !HELD,
            touched: 0,
            rolled: 0,
            spoilt: false,
            figures: vec![0.0; compiled.rolls.iter().map(|roll| roll.figures.len()).max().unwrap_or(0)].into(),
        };
        Self { rules, state, batch: Default::default() }
    }

    /// The rules that this sheet follows.
    #[inline]
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Puts every input back at its default, and forgets the rolls.
    #[inline]
    pub fn reset(&mut self) {
        let state = &mut self.state;
        let mut stale = state.stale;
        for first in bits(std::mem::take(&mut state.touched)) {
            let mut index = first;
            while let Some(slot) = state.slots.get(index) {
                stale |= store(&mut state.registers[index], slot.default, slot.affects);
                index += u64::BITS as usize;
            }
        }
        state.stale = stale;
        state.rolled = 0;
        state.spoilt = false;
    }

    /// Sets an input: a flag to 0 or 1, and a choice to its option's position.
    #[inline]
    pub fn set(&mut self, input: InputId, number: f64) -> Result<(), Error> {
        match self.state.slot(input) {
            Some(slot) if slot.allowed.contains(number) => {
                self.apply(Binding { input, number });
                Ok(())
            }
            _ => Err(self.refuse(input, number)),
        }
    }

    /// Sets an input by name, to a number, a flag or an option's name.
    pub fn set_named(&mut self, name: &str, setting: impl Into<Setting>) -> Result<(), Error> {
        let binding = self.rules.bind(name, setting)?;
        self.set(binding.input, binding.number)
    }

    /// Sets an input to a number that has already been checked. A binding of other rules makes every
    /// result an error until the sheet is [reset](Self::reset).
    #[inline]
    pub fn apply(&mut self, binding: Binding) {
        self.apply_all(&[binding]);
    }

    /// As [`apply`](Self::apply) for each in turn, and faster.
    #[inline]
    pub fn apply_all(&mut self, bindings: &[Binding]) {
        let state = &mut self.state;
        let (mut stale, mut touched) = (state.stale, state.touched);
        for &Binding { input, number } in bindings {
            let Some(&Slot { affects, .. }) = state.slot(input) else {
                state.spoilt = true;
                continue;
            };
            stale |= store(&mut state.registers[input.index()], number, affects);
            touched |= 1 << (input.index % u64::BITS);
        }
        (state.stale, state.touched) = (stale, touched);
    }

    /// What an input stands at.
    pub fn input(&self, input: InputId) -> Result<f64, Error> {
        self.state.slot(input).map(|_| self.state.registers[input.index()]).ok_or(Error::ForeignId)
    }

    /// Works out a value: 0 or 1 for a flag, and the option's position for a choice.
    ///
    /// A value that depends on a roll uses that of the last [`resolve`](Self::resolve).
    #[inline]
    pub fn get(&mut self, value: ValueId) -> Result<f64, Error> {
        self.state.check_requirements(&self.rules)?;
        self.state.evaluate(&self.rules, &compiled_value(&self.rules, value)?.formula)
    }

    /// Works out a value by name.
    pub fn get_named(&mut self, name: &str) -> Result<f64, Error> {
        self.get(self.rules.value(name)?)
    }

    /// Works out a sum or a product, and gives its terms in order. A plain formula has none.
    pub fn terms(&mut self, value: ValueId) -> Result<impl Iterator<Item = (&str, f64)>, Error> {
        self.get(value)?;
        let terms = compiled_value(&self.rules, value)?.terms.iter();
        Ok(terms.map(|term| (term.name.as_str(), self.state.refresh(term.register))))
    }

    /// What a value, a way to miss or an injury comes to.
    pub(crate) fn result_named(&mut self, name: &str) -> Result<Setting, Error> {
        let compiled = self.rules.compiled();
        let condition = compiled.misses.iter().chain(&compiled.injuries).find(|formula| formula.name == name);
        let formula = match (self.rules.value(name), condition) {
            (Err(_), Some(condition)) => condition,
            (value, _) => &compiled_value(&self.rules, value?)?.formula,
        };
        self.state.check_requirements(&self.rules)?;
        Ok(formula.kind.decode(self.state.evaluate(&self.rules, formula)?))
    }

    #[cold]
    fn refuse(&self, input: InputId, number: f64) -> Error {
        self.rules.input_info(input).map_or_else(|error| error, |input| input.refuse(number))
    }
}

/// Returns the groups that this makes stale.
#[inline(always)]
fn store(register: &mut f64, number: f64, affects: Groups) -> Groups {
    let before = std::mem::replace(register, number);
    std::hint::select_unpredictable(before.to_bits() == number.to_bits(), 0, affects)
}

#[inline]
fn compiled_value(rules: &RuleSet, value: ValueId) -> Result<&CompiledValue, Error> {
    match rules.compiled().values.get_index(value.index()) {
        Some((_, compiled)) if value.tag == rules.tag() => Ok(compiled),
        _ => Err(Error::ForeignId),
    }
}

impl State {
    #[inline]
    fn slot(&self, input: InputId) -> Option<&Slot> {
        self.slots.get(input.index()).filter(|_| input.tag == self.tag)
    }

    /// Adding 0 turns -0 into 0, which nobody wants to see in a tooltip.
    #[inline]
    fn read(&self, register: Register) -> f64 {
        self.registers[usize::from(register)] + 0.0
    }

    #[inline(always)]
    fn refresh(&mut self, register: Register) -> f64 {
        self.catch_up(register);
        self.read(register)
    }

    /// Brings a register up to date.
    #[inline(always)]
    fn catch_up(&mut self, register: Register) {
        let due = self.stale & self.program.needs[usize::from(register)];
        if due & HELD != 0 {
            self.release_and_catch_up(register);
        } else if due != 0 {
            self.stale ^= due;
            self.program.run(due, &mut self.registers);
        }
    }

    #[cold]
    #[inline(never)]
    fn release_and_catch_up(&mut self, register: Register) {
        self.release(|_| false);
        self.catch_up(register);
    }

    #[inline(always)]
    fn evaluate(&mut self, rules: &RuleSet, formula: &Formula) -> Result<f64, Error> {
        self.catch_up(formula.register);
        if formula.rolls & !self.rolled == 0 { self.checked(rules, formula) } else { Err(self.blame(rules, formula)) }
    }

    /// The result of a formula that is up to date.
    #[inline(always)]
    fn checked(&mut self, rules: &RuleSet, formula: &Formula) -> Result<f64, Error> {
        let number = self.read(formula.register);
        if number.abs() <= f64::MAX { Ok(number) } else { Err(self.blame(rules, formula)) }
    }

    #[inline(always)]
    fn check_requirements(&mut self, rules: &RuleSet) -> Result<(), Error> {
        let compiled = rules.compiled();
        let valid = self.refresh(compiled.valid.register) == 1.0;
        if valid && !self.spoilt { Ok(()) } else { Err(self.blame_requirement(rules)) }
    }
}
