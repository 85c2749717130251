//! A chance to hit of ten inputs: one at a time beside exmex and rhai, and over columns beside Rust.

use std::array;
use std::hint::black_box;

use anyhow::{Result, anyhow, ensure};
use exmex::Express;
use fastrand::Rng;
use hitroll::{InputId, RuleSet, Sheet, Source, ValueId};

use super::{Job, take_turns};
use crate::options::{Options, Peer, Work};
use crate::report::{Report, Row, Subject};

const INPUTS: [&str; 10] = ["ac", "aim", "between", "d", "height", "injury", "light", "melee", "perception", "skill"];
const ROWS: usize = 4096;

/// Everything inside the clamp, in a syntax that hitroll, exmex and rhai share.
const SUM: &str = "skill - ac - aim - injury - max(1.0 - d / 3.0, 0.0) * melee * 0.33 - min(between * 5.0, 20.0) \
    + min(height * 4.0, 30.0) - max((d - perception * 2.0 * light) * 4.0, 0.0) + max(1.0 - d / 6.0, 0.0) * 30.0";

/// Comparisons, not `f64::min` and `f64::max`, whose handling of NaN would slow the vectorised loop.
fn compiled([ac, aim, between, d, height, injury, light, melee, perception, skill]: [f64; 10]) -> f64 {
    let min = |a: f64, b: f64| if a < b { a } else { b };
    let max = |a: f64, b: f64| if a > b { a } else { b };
    let sum = skill - ac - aim - injury - max(1.0 - d / 3.0, 0.0) * melee * 0.33 - min(between * 5.0, 20.0)
        + min(height * 4.0, 30.0)
        - max((d - perception * 2.0 * light) * 4.0, 0.0)
        + max(1.0 - d / 6.0, 0.0) * 30.0;
    min(max(sum, 0.0), 95.0)
}

/// The same inputs by row and by column. Every input differs from one row to the next, so that
/// hitroll gains nothing by recalculating only what has changed.
pub struct Inputs {
    rows: Vec<[f64; 10]>,
    columns: [Vec<f64>; 10],
}

impl Inputs {
    pub fn new(seed: u64) -> Self {
        const HIGHEST: [f64; 10] = [30.0, 30.0, 5.0, 25.0, 9.0, 30.0, 1.0, 100.0, 10.0, 200.0];
        let mut rng = Rng::with_seed(seed);
        let rows: Vec<_> = (0..ROWS).map(|_| HIGHEST.map(|highest| rng.f64() * highest)).collect();
        Self { columns: array::from_fn(|input| rows.iter().map(|row| row[input]).collect()), rows }
    }

    /// A job that fills a column of results, once its results are seen to be right.
    fn job<'a, F>(&self, subject: Subject, build: impl FnOnce() -> Result<F>) -> Result<Job<'a>>
    where
        F: FnMut(&mut [f64]) -> Result<()> + 'a,
    {
        let mut results = vec![f64::NAN; ROWS];
        Job::new(subject, ROWS, || {
            let mut fill = build()?;
            fill(&mut results)?;
            for (result, row) in results.iter().zip(&self.rows) {
                let expected = compiled(*row);
                ensure!((result - expected).abs() < 1e-9, "{subject} gives {result}, not {expected}, for {row:?}");
            }
            Ok(move || fill(black_box(&mut results)))
        })
    }

    fn job_by_row<'a, F>(&'a self, subject: Subject, build: impl FnOnce() -> Result<F>) -> Result<Job<'a>>
    where
        F: FnMut(&[f64; 10]) -> Result<f64> + 'a,
    {
        self.job(subject, || {
            let mut evaluate = build()?;
            Ok(move |results: &mut [f64]| {
                for (result, row) in results.iter_mut().zip(&self.rows) {
                    *result = evaluate(black_box(row))?;
                }
                Ok(())
            })
        })
    }

    pub(super) fn exmex(&self) -> Result<Job<'_>> {
        self.job_by_row(Subject::new(Work::Formula, None, Peer::Exmex), || {
            // exmex takes its variables in alphabetical order, as `INPUTS` has them.
            let expression = exmex::parse::<f64>(&format!("min(max({SUM}, 0.0), 95.0)"))?;
            Ok(move |row: &[f64; 10]| Ok(expression.eval(row)?))
        })
    }

    fn rhai(&self) -> Result<Job<'_>> {
        self.job_by_row(Subject::new(Work::Formula, None, Peer::Rhai), || {
            let mut engine = rhai::Engine::new_raw();
            engine.register_fn("min", f64::min).register_fn("max", f64::max);
            let expression = engine.compile_expression(format!("min(max({SUM}, 0.0), 95.0)"))?;
            let mut scope = rhai::Scope::new();
            Ok(move |row: &[f64; 10]| {
                for (name, value) in INPUTS.into_iter().zip(row) {
                    scope.set_value(name, *value);
                }
                engine.eval_ast_with_scope(&mut scope, &expression).map_err(|error| anyhow!("{error}"))
            })
        })
    }

    fn our_function(&self) -> Result<Job<'_>> {
        self.job_by_row(Subject::ours(Work::Formula, None), || {
            let (sheet, inputs, chance) = our_formula()?;
            let mut function = sheet.function(chance, &inputs)?;
            Ok(move |row: &[f64; 10]| Ok(function.call(row)?))
        })
    }

    fn our_sheet(&self) -> Result<Job<'_>> {
        self.job_by_row(Subject::ours(Work::Formula, None).in_form("ten sets and a get"), || {
            let (mut sheet, inputs, chance) = our_formula()?;
            Ok(move |row: &[f64; 10]| {
                for (input, value) in inputs.iter().zip(row) {
                    sheet.set(*input, *value)?;
                }
                Ok(sheet.get(chance)?)
            })
        })
    }

    fn ours_by_column(&self) -> Result<Job<'_>> {
        self.job(Subject::ours(Work::Batch, None), || {
            let (mut sheet, inputs, chance) = our_formula()?;
            let columns: Vec<_> = inputs.into_iter().zip(self.columns.iter().map(Vec::as_slice)).collect();
            Ok(move |results: &mut [f64]| Ok(sheet.batch(chance, &columns, results)?))
        })
    }

    fn rust_by_column(&self) -> Result<Job<'_>> {
        self.job(Subject::new(Work::Batch, None, Peer::Rust), || {
            Ok(|results: &mut [f64]| {
                fill_compiled(black_box(&self.columns), results.try_into()?);
                Ok(())
            })
        })
    }
}

/// Lengths that the compiler knows, and a result that cannot alias the columns, let it vectorise.
#[inline(never)]
fn fill_compiled(columns: &[Vec<f64>; 10], results: &mut [f64; ROWS]) {
    let columns = columns.each_ref().map(|column| &column[..ROWS]);
    for (row, result) in results.iter_mut().enumerate() {
        *result = compiled(array::from_fn(|input| columns[input][row]));
    }
}

fn our_formula() -> Result<(Sheet, Vec<InputId>, ValueId)> {
    let inputs = INPUTS.map(|name| format!("\"{name}\": Number(min: 0)")).join(", ");
    let text = format!("(inputs: {{{inputs}}}, values: {{\"chance\": Formula(formula: \"clamp({SUM}, 0, 95)\")}})");
    let rules = RuleSet::parse(Source::new("chance.ron", text))?;
    let inputs = INPUTS.iter().map(|name| rules.input(name)).collect::<Result<_, _>>()?;
    Ok((rules.sheet(), inputs, rules.value("chance")?))
}

pub fn run(options: &Options, report: &mut Report) -> Result<()> {
    type Entry = for<'a> fn(&'a Inputs) -> Result<Job<'a>>;
    let comparisons: [(Work, &[Entry], &[(Peer, Entry)]); 2] = [
        (
            Work::Formula,
            &[Inputs::our_function, Inputs::our_sheet],
            &[(Peer::Exmex, Inputs::exmex), (Peer::Rhai, Inputs::rhai)],
        ),
        (Work::Batch, &[Inputs::ours_by_column], &[(Peer::Rust, Inputs::rust_by_column)]),
    ];
    let inputs = Inputs::new(options.seed);
    for (work, ours, peers) in comparisons {
        let mut entries = ours.to_vec();
        entries.extend(peers.iter().filter(|(peer, _)| options.wants(work, None, *peer)).map(|(_, entry)| entry));
        if entries.len() == ours.len() && !options.wants(work, None, Peer::Hitroll) {
            continue;
        }
        eprintln!("Timing {work}");
        let jobs = entries.iter().map(|entry| entry(&inputs)).collect::<Result<_>>()?;
        let timings = take_turns(jobs, options.samples)?;
        let (ours, peers) = timings.split_at(ours.len());
        report.add(ours.iter().flat_map(|ours| peers.iter().map(|peer| Row::against_peer(ours, peer))), &timings);
    }
    Ok(())
}
