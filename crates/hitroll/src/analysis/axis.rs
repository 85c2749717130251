//! What a sweep varies, and over which settings.

use super::{AnalysisError, Knob, limits};
use crate::{Kind, RuleSet, Setting, fold};

/// One thing that a sweep varies: an input, a parameter, a value or roll to pin, or a part of the setup.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// A name that [`Knob::find`] knows.
    pub name: String,
    /// What it is set to, in turn.
    pub points: Vec<Setting>,
}

impl Axis {
    /// These settings.
    pub fn list(name: &str, points: impl IntoIterator<Item = impl Into<Setting>>) -> Self {
        Self { name: fold(name).into_owned(), points: points.into_iter().map(Into::into).collect() }
    }

    /// The numbers from `from` to `to`, both included, rising or falling.
    ///
    /// Without a `step`, whole ends go by ones; other ranges, and the range of an input that takes
    /// fractions from 0 to 1, are cut into ten to twenty round steps.
    pub fn range(rules: &RuleSet, name: &str, from: f64, to: f64, step: Option<f64>) -> Result<Self, AnalysisError> {
        let span = (to - from).abs();
        let input = rules.optional_input(name).and_then(|input| rules.input_info(input).ok());
        let by_ones = from.fract() == 0.0 && to.fract() == 0.0 && (span > 1.0 || input.is_none_or(|i| i.allowed.whole));
        let step = step.unwrap_or_else(|| if by_ones || span == 0.0 { 1.0 } else { round_step(span / 20.0) });
        if !(from.is_finite() && to.is_finite() && step.is_finite() && step > 0.0) {
            return Err(bad_axis(name, "its ends must be numbers, and its step a number above 0"));
        }
        let steps = (span / step - 1e-9).ceil();
        limits::check_points(steps + 1.0)?;
        // Dividing by a power of ten gives 0.3, where multiplying by a tenth gives 0.30000000000000004.
        let scale = (0..=9)
            .map(|digits| libm::pow(10.0, digits.into()))
            .find(|scale| [from, step].iter().all(|x| (x * scale).round() / scale == *x && (x * scale).abs() < 1e15));
        let (first, stride) = scale.map_or((from, step), |scale| ((from * scale).round(), (step * scale).round()));
        let point = |index: u32| (first + stride.copysign(to - from) * f64::from(index)) / scale.unwrap_or(1.0) + 0.0;
        Ok(Self::list(name, (0..steps as u32).map(point).chain([to])))
    }

    /// Every option of a flag or a choice, or every template.
    pub fn all(rules: &RuleSet, name: &str) -> Result<Self, AnalysisError> {
        let (definition, compiled, folded) = (rules.definition(), rules.compiled(), &*fold(name));
        let axis = match Knob::find(rules, name)? {
            Knob::Attacker | Knob::Target => Self::list(name, definition.actors.keys().cloned()),
            Knob::Weapon => Self::list(name, definition.weapons.keys().cloned()),
            _ => {
                let value = compiled.values.get(folded).map(|value| &value.formula.kind);
                let roll = compiled.rolls.iter().find(|roll| roll.name == folded).map(|roll| &roll.kind);
                match compiled.slots.get(folded).map(|input| &input.kind).or(value).or(roll) {
                    Some(Kind::Flag) => Self::list(name, [false, true]),
                    Some(Kind::Choice(options)) => Self::list(name, options.iter().cloned()),
                    _ => return Err(bad_axis(name, "it is a number, so it needs a range or a list")),
                }
            }
        };
        if axis.points.is_empty() { Err(bad_axis(name, "the rules have no such templates")) } else { Ok(axis) }
    }

    /// The settings of an input that are worth a look when nobody has said which: every option, or
    /// about `steps` round steps through its range, which reaches well past its default if it has no end.
    pub fn survey(rules: &RuleSet, name: &str, steps: u32) -> Result<Self, AnalysisError> {
        let input = rules.input_info(rules.input(name)?)?;
        if input.kind != Kind::Number {
            return Self::all(rules, name);
        }
        let reach = if input.default == 0.0 { 50.0 } else { round_step((4.0 * input.default.abs()).max(20.0)) };
        let or_reach = |limit: f64, reached: f64| if limit.abs() <= 1e6 { limit } else { reached };
        let from = or_reach(input.allowed.min, input.default.min(0.0)).max(input.default - reach);
        let to = or_reach(input.allowed.max, input.default.max(0.0) + reach);
        let step = round_step((to - from).max(1e-6) / f64::from(steps.max(1)));
        let mut axis = Self::range(rules, name, from, to, Some(if input.allowed.whole { step.ceil() } else { step }))?;
        axis.points.retain(|point| input.encode(point).is_ok());
        Ok(axis)
    }
}

/// The least of 1, 2 or 5 times a power of ten that is `least` or more.
fn round_step(least: f64) -> f64 {
    let power = libm::log10(least).floor();
    let scaled =
        |digit: f64| if power < 0.0 { digit / libm::pow(10.0, -power) } else { digit * libm::pow(10.0, power) };
    [1.0, 2.0, 5.0].map(scaled).into_iter().find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(scaled(10.0))
}

pub(super) fn bad_axis(name: &str, reason: &str) -> AnalysisError {
    AnalysisError::BadAxis { name: name.to_owned(), reason: reason.to_owned() }
}
