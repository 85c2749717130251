//! Any measures, over every combination of some settings.

use super::{
    AnalysisError, Axis, Measure, Setup,
    grid::{Grid, point},
};
use crate::{RuleSet, Setting};

/// A table of figures: a row for each combination of the axes' points, with the last axis changing fastest.
///
/// ```
/// use hitroll::{RuleSet, analysis::{Axis, Measure, Setup, Sweep}};
///
/// let rules = RuleSet::preset("fallout_tactics")?;
/// let distance = Axis::range(&rules, "distance", 10.0, 20.0, Some(5.0))?;
/// let hit_chance = Measure::find(&rules, "hit_chance")?;
/// let sweep = Sweep::run(&rules, &Setup::default(), vec![distance], &[hit_chance], |_| {})?;
/// assert_eq!(sweep.columns[0], [Some(50.0), Some(30.0), Some(10.0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    /// What was varied.
    pub axes: Vec<Axis>,
    /// For each measure, its figure in each row, as [`Matchup::measure`](super::Matchup::measure) gives it.
    pub columns: Vec<Vec<Option<f64>>>,
    /// The inputs among the axes that none of the measures depends on.
    pub idle_axes: Vec<String>,
    /// `None` if every figure is exact, and otherwise the largest [`grid_step`](super::AttacksToKill::grid_step) of any row.
    pub grid_step: Option<f64>,
}

impl Sweep {
    /// Works out every row. `progress` is told the share that is done, from 0 to 1.
    pub fn run(
        rules: &RuleSet,
        setup: &Setup,
        axes: Vec<Axis>,
        measures: &[Measure],
        mut progress: impl FnMut(f64),
    ) -> Result<Self, AnalysisError> {
        let mut grid = Grid::new(rules, setup, &axes)?;
        grid.matchup.check_pins(rules, measures)?;
        let read = grid.matchup.names_read(measures);
        let inputs = axes.iter().zip(&grid.inputs).filter(|(_, input)| input.is_some());
        let idle_axes = inputs.map(|(axis, _)| axis.name.clone()).filter(|name| !read.contains(&**name)).collect();

        let rows = grid.rows;
        let mut columns = vec![vec![None; rows]; measures.len()];
        let mut grid_step = None;
        grid.visit(|row, matchup| {
            for (column, &measure) in columns.iter_mut().zip(measures) {
                column[row] = matchup.measure(measure)?;
            }
            grid_step = grid_step.into_iter().chain(matchup.grid_step()).reduce(f64::max);
            if row % (rows / 1000 + 1) == 0 {
                progress(row as f64 / rows as f64);
            }
            Ok(())
        })?;
        Ok(Self { axes, columns, idle_axes, grid_step })
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.axes.iter().map(|axis| axis.points.len()).product()
    }

    /// Each axis's setting in a row.
    pub fn point(&self, row: usize) -> impl Iterator<Item = &Setting> {
        point(&self.axes, row)
    }
}
