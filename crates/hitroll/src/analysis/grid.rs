//! Takes a matchup through every combination of some settings, for sweeps and assertions.

use super::{AnalysisError, Axis, Knob, Matchup, Setup, axis::bad_axis, limits};
use crate::{InputId, Readings, RuleSet, Setting};

/// Each axis's setting in a row, with the last axis changing fastest.
pub(super) fn point(axes: &[Axis], row: usize) -> impl Iterator<Item = &Setting> {
    axes.iter().enumerate().map(move |(index, axis)| {
        let faster: usize = axes[index + 1..].iter().map(|axis| axis.points.len()).product();
        &axis.points[row / faster % axis.points.len()]
    })
}

pub(super) struct Grid<'a> {
    pub matchup: Matchup,
    pub rows: usize,
    axes: &'a [Axis],
    setup: Setup,
    /// The input or pin of each axis, unless it is a part of the setup.
    pub inputs: Vec<Option<InputId>>,
}

impl<'a> Grid<'a> {
    pub fn new(rules: &RuleSet, setup: &Setup, axes: &'a [Axis]) -> Result<Self, AnalysisError> {
        limits::check_points(axes.iter().map(|axis| axis.points.len() as f64).product())?;
        let mut setup = setup.clone();
        for axis in axes {
            let first = axis.points.first().ok_or_else(|| bad_axis(&axis.name, "it has no points"))?;
            let already_set = match Knob::find(rules, &axis.name)? {
                Knob::Input | Knob::Pin => setup.settings.contains_key(&*crate::fold(&axis.name)),
                Knob::Attacker => setup.attacker.is_some(),
                Knob::Target => setup.target.is_some(),
                Knob::Weapon => setup.weapon.is_some(),
                Knob::Health => setup.health.is_some(),
                Knob::Interval => setup.interval.is_some(),
            };
            if already_set {
                return Err(bad_axis(&axis.name, "it is also set, or varied twice"));
            }
            setup.set(rules, &axis.name, first.clone())?;
        }
        let mut matchup = Matchup::new(rules, &setup)?;
        matchup.sheet = matchup.sheet.adaptive();
        let inputs = axes.iter().map(|axis| matchup.rules().optional_input(&axis.name)).collect();
        Ok(Self { matchup, rows: axes.iter().map(|axis| axis.points.len()).product(), axes, setup, inputs })
    }

    /// Visits every row in order. A few are visited beforehand too, to refuse at once what would take too long.
    pub fn visit(
        &mut self,
        mut visit: impl FnMut(usize, &mut Matchup) -> Result<(), AnalysisError>,
    ) -> Result<(), AnalysisError> {
        const SAMPLED_FROM: usize = 32;
        let check_work = |work: f64| {
            let advice = "narrow a range, or take larger steps";
            limits::check(work, limits::WORK, "the number of steps that all these points take", advice)
        };
        let rows = self.rows;
        if rows >= SAMPLED_FROM {
            let samples = [0, rows / 2, rows - 1];
            samples.into_iter().try_for_each(|row| self.visit_row(row, &mut visit))?;
            check_work(std::mem::take(&mut self.matchup.work) as f64 / samples.len() as f64 * rows as f64)?;
        }
        (0..rows).try_for_each(|row| {
            self.visit_row(row, &mut visit)?;
            check_work(self.matchup.work as f64)
        })
    }

    fn visit_row(
        &mut self,
        row: usize,
        visit: &mut impl FnMut(usize, &mut Matchup) -> Result<(), AnalysisError>,
    ) -> Result<(), AnalysisError> {
        self.go_to(row).and_then(|()| visit(row, &mut self.matchup)).map_err(|cause| match cause {
            AnalysisError::NoHealth | AnalysisError::RolledChoice { .. } => cause,
            _ if self.axes.is_empty() => cause,
            _ => AnalysisError::AtPoint { point: self.readings(row), cause: Box::new(cause) },
        })
    }

    pub fn readings(&self, row: usize) -> Readings {
        Readings(self.axes.iter().map(|axis| axis.name.clone()).zip(point(self.axes, row).cloned()).collect())
    }

    fn go_to(&mut self, row: usize) -> Result<(), AnalysisError> {
        let settings = || self.axes.iter().zip(&self.inputs).zip(point(self.axes, row));
        if self.inputs.contains(&None) {
            // These rules have the pins already, so nothing is compiled again.
            let rules = self.matchup.rules().clone();
            for ((axis, _), setting) in settings().filter(|((_, input), _)| input.is_none()) {
                self.setup.set(&rules, &axis.name, setting.clone())?;
            }
            const SETTING_UP: usize = 20;
            let work = self.matchup.work + SETTING_UP;
            self.matchup = Matchup::new(&rules, &self.setup)?;
            self.matchup.work = work;
        }
        for (input, setting) in settings().filter_map(|((_, &input), setting)| Some((input?, setting))) {
            let number = self.matchup.rules().input_info(input)?.encode(setting)?;
            self.matchup.sheet().set(input, number)?;
        }
        Ok(())
    }
}
