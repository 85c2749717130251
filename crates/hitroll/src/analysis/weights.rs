//! What one more point of each stat buys.

use super::{AnalysisError, Matchup, Measure, limits, rounding::without_noise};
use crate::{Error, InputId, InputOrigin, Kind};

/// What one input is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    /// The input's name.
    pub name: String,
    /// What it stands at.
    pub setting: crate::Setting,
    /// The change in the measure from one more point, or from turning a flag on. It is `None` if the
    /// rules do not allow that, or if the measure has no figure before or after.
    pub next: Option<f64>,
    /// The mean change for each of the next [`Weight::RUN`] points. It sees past the steps that rounding makes.
    pub over_run: Option<f64>,
}

impl Weight {
    /// The points that [`over_run`](Self::over_run) looks ahead.
    pub const RUN: f64 = 10.0;

    fn size(&self) -> f64 {
        self.over_run.or(self.next).unwrap_or(0.0).abs()
    }
}

/// The weight of each number, and of each flag that is off, among the inputs that `measure` depends
/// on. Numbers come first, and the weightiest first among each.
///
/// ```
/// use hitroll::{RuleSet, analysis::{Matchup, Measure, Setup, stat_weights}};
///
/// let rules = RuleSet::preset("fallout_tactics")?;
/// let weights = stat_weights(&Matchup::new(&rules, &Setup::default())?, Measure::find(&rules, "hit_chance")?)?;
/// let height = weights.iter().find(|weight| weight.name == "height_advantage").unwrap();
/// assert_eq!((height.next, height.over_run), (Some(4.0), Some(3.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn stat_weights(matchup: &Matchup, measure: Measure) -> Result<Vec<Weight>, AnalysisError> {
    let (read, mut trial) = (matchup.names_read(&[measure]), matchup.clone());
    let base = trial.measure(measure)?;
    let mut gain = |input: InputId, from: f64, points: f64| {
        let raised = trial.sheet().set(input, from + points).map_err(Into::into).and_then(|()| trial.measure(measure));
        trial.sheet().set(input, from)?;
        limits::check(trial.work as f64, limits::WORK, "the number of steps for all inputs", "pin a roll")?;
        match raised {
            Err(AnalysisError::Rules(Error::OutOfRange { .. } | Error::Requirement { .. })) => Ok(None),
            raised => raised.map(|raised| Some(without_noise(raised?, base?) / points)),
        }
    };
    let mut weights = Vec::new();
    for (id, input) in matchup.rules().inputs() {
        let from = matchup.sheet.input(id)?;
        let can_rise = input.kind == Kind::Number || (input.kind == Kind::Flag && from == 0.0);
        if can_rise && input.origin == InputOrigin::Input && read.contains(input.name.as_str()) {
            let (next, over_run) = (gain(id, from, 1.0)?, gain(id, from, Weight::RUN)?);
            weights.push(Weight { name: input.name.clone(), setting: input.kind.decode(from), next, over_run });
        }
    }
    let is_flag = |weight: &Weight| matches!(weight.setting, crate::Setting::Flag(_));
    weights.sort_by(|a, b| is_flag(a).cmp(&is_flag(b)).then(b.size().total_cmp(&a.size())));
    Ok(weights)
}
