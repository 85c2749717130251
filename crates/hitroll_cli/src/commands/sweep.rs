//! `hitroll sweep`

use std::io::Write;

use hitroll::{
    RuleSet,
    analysis::{Measure, Sweep},
};
use serde_json::{Value, json};

use super::export::{Answer, Formats, Plot};
use crate::{
    conditions::{Conditions, axis, heading},
    error::{Error, Result, tell},
    progress,
    render::{
        Cell, Table,
        chart::{Chart, MOST_SERIES, Series, Style},
        figure, grid_note,
    },
};

#[derive(clap::Args)]
pub struct SweepCommand {
    #[arg(help = super::RULES)]
    rules: String,
    /// What to vary, once or twice: NAME=FROM..TO, NAME=FROM..TO:STEP, NAME=A,B,C, or NAME for every option
    ///
    /// NAME is anything that --set takes, or attacker, target, weapon, health or interval.
    #[arg(long, required = true, value_name = "NAME=FROM..TO")]
    vary: Vec<String>,
    /// A value, or a statistic such as dps or mean_attacks; may be repeated. `hitroll inputs` lists them
    #[arg(long, required = true, value_name = "VALUE", value_delimiter = ',')]
    show: Vec<String>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    plot: Plot,
}

struct Swept {
    heading: String,
    rules: RuleSet,
    measures: Vec<Measure>,
    sweep: Sweep,
}

impl SweepCommand {
    pub fn run(self, out: &mut dyn Write) -> Result {
        if self.vary.len() > 2 {
            return Err(Error::refused("a sweep has one or two axes, so give --vary at most twice"));
        }
        let rules = RuleSet::open(&self.rules)?;
        let export = self.formats.export(Some(&self.plot), &[&rules])?;
        let setup = self.conditions.setup(&[&rules])?;
        let axes = self.vary.iter().map(|argument| axis(&rules, argument)).collect::<Result<_>>()?;
        let measures =
            self.show.iter().map(|name| Ok(Measure::find(&rules, name.trim())?)).collect::<Result<Vec<_>>>()?;
        let sweep = Sweep::run(&rules, &setup, axes, &measures, progress::bar("sweeping"))?;
        for name in &sweep.idle_axes {
            tell(&format_args!("warning: nothing that is shown depends on `{name}`"));
        }
        if let Some(step) = sweep.grid_step {
            tell(&format_args!("note: {}", grid_note(step)));
        }
        export.send(out, &Swept { heading: heading(&rules, &setup), rules, measures, sweep })
    }
}

impl Swept {
    fn names(&self) -> impl Iterator<Item = &str> {
        let axes = self.sweep.axes.iter().map(|axis| axis.name.as_str());
        axes.chain(self.measures.iter().map(|measure| measure.name(&self.rules)))
    }

    fn cell(&self, column: usize, row: usize) -> Cell {
        figure(&self.rules, self.measures[column], self.sweep.columns[column][row])
    }

    /// One measure, with the first axis down and the second across.
    fn grid(&self, column: usize) -> Table {
        let (down, across) = (&self.sweep.axes[0], &self.sweep.axes[1]);
        let title = format!("{}, with {} across", self.measures[column].name(&self.rules), across.name);
        let labels = across.points.iter().map(|point| Cell::from(point).shown().into_owned());
        let mut table = Table::new(title, [down.name.clone()].into_iter().chain(labels));
        for (point, first) in down.points.iter().zip((0..).step_by(across.points.len())) {
            let cells = (first..first + across.points.len()).map(|row| self.cell(column, row));
            table.push([point.into()].into_iter().chain(cells));
        }
        table
    }

    fn chart(&self, column: usize) -> Chart {
        let (axes, values) = (&self.sweep.axes, &self.sweep.columns[column]);
        let name = self.measures[column].name(&self.rules);
        let mut chart = Chart {
            title: format!("{name}: {}", self.heading),
            x_title: axes[0].name.clone(),
            y_title: name.to_owned(),
            x: axes[0].points.clone(),
            series: vec![Series { name: name.to_owned(), values: values.clone() }],
            style: Style::Lines,
        };
        let [first, second] = axes.as_slice() else { return chart };
        // The axis with fewer points makes the series, whichever was given first.
        let swapped = first.points.len() <= MOST_SERIES && first.points.len() < second.points.len();
        let (along, each) = if swapped { (second, first) } else { (first, second) };
        let row = |place, series| {
            if swapped { series * along.points.len() + place } else { place * each.points.len() + series }
        };
        if each.points.len() > MOST_SERIES {
            (chart.style, chart.y_title) = (Style::Heat, each.name.clone());
        }
        let series = each.points.iter().enumerate().map(|(series, point)| {
            let label = Cell::from(point).shown().into_owned();
            let is_plain = chart.style == Style::Heat || matches!(point, hitroll::Setting::Choice(_));
            let name = if is_plain { label } else { format!("{} = {label}", each.name) };
            Series { name, values: (0..along.points.len()).map(|place| values[row(place, series)]).collect() }
        });
        Chart { x_title: along.name.clone(), x: along.points.clone(), series: series.collect(), ..chart }
    }
}

impl Answer for Swept {
    fn write_text(&self, out: &mut dyn Write) -> Result {
        const MOST_ACROSS: usize = 21;
        let tables = match self.sweep.axes.as_slice() {
            [_, across] if across.points.len() <= MOST_ACROSS => {
                (0..self.measures.len()).map(|c| self.grid(c)).collect()
            }
            _ => vec![self.sheet()],
        };
        Ok(Table::write_all(out, &self.heading, &tables)?)
    }

    fn json(&self) -> Value {
        let columns = self.measures.iter().zip(&self.sweep.columns).map(|(measure, figures)| {
            let kind = measure.kind(&self.rules);
            (
                measure.name(&self.rules),
                figures.iter().map(|figure| json!(figure.map(|f| kind.decode(f)))).collect::<Value>(),
            )
        });
        let axes = self.sweep.axes.iter().map(|axis| json!({"name": axis.name, "points": axis.points}));
        json!({"axes": axes.collect::<Value>(), "values": columns.collect::<Value>(), "grid_step": self.sweep.grid_step})
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new("", self.names());
        for row in 0..self.sweep.rows() {
            table
                .push(self.sweep.point(row).map(Cell::from).chain((0..self.measures.len()).map(|c| self.cell(c, row))));
        }
        table
    }

    fn charts(&self) -> Vec<Chart> {
        (0..self.measures.len()).map(|column| self.chart(column)).collect()
    }
}
