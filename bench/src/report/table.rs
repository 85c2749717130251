//! The report for people, as Markdown tables that also line up in a terminal.

use std::{array, iter};

use super::{Report, Value};
use crate::options::Peer;

impl Report {
    pub fn timings_table(&self) -> String {
        let rows = self.timings.iter().map(|timing| {
            [
                timing.subject.work.to_string(),
                or_blank(timing.subject.scene),
                timing.subject.side_and_form(),
                duration(timing.figures.median_seconds),
                duration(timing.figures.p99_seconds),
                or_blank(timing.figures.bytes.map(memory)),
                or_blank(timing.agreement_percent.map(|percent| format!("{percent:.2}%"))),
                or_blank(timing.state_hash.as_ref()),
            ]
        });
        markdown(["Work", "Scene", "Side", "Median", "99th", "Memory", "Hits agree", "State hash"], rows)
    }

    pub fn ratios_table(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            [
                row.work.to_string(),
                or_blank(row.scene),
                match (row.peer, row.measure) {
                    (Peer::Hitroll, Some(measure)) => measure.to_owned(),
                    (peer, Some(form)) => format!("{peer} (ours: {form})"),
                    (peer, None) => peer.to_string(),
                },
                or_blank(row.seconds.map(|[ours, _]| duration(ours))),
                or_blank(row.seconds.map(|[_, other]| duration(other))),
                match row.value {
                    Value::Ratio(ratio) => format!("{}x", three_figures(ratio)),
                    Value::Count(count) => three_figures(count),
                },
                or_blank(row.target),
                or_blank(row.is_met().map(|met| if met { "yes" } else { "**no**" })),
            ]
        });
        markdown(["Work", "Scene", "Peer or measure", "hitroll", "Against", "Result", "Target", "Met"], rows)
    }
}

fn markdown<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let mut lines: Vec<_> = iter::once(header.map(str::to_owned)).chain(rows).collect();
    let widths: [usize; N] =
        array::from_fn(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0));
    lines.insert(1, widths.map(|width| "-".repeat(width)));
    let render = |line: &[String; N]| {
        let cells: Vec<_> = line.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("| {} |", cells.join(" | "))
    };
    lines.iter().map(render).collect::<Vec<_>>().join("\n")
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn three_figures(value: f64) -> String {
    let decimals = match value {
        0.0 | 100.0.. => 0,
        10.0.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

fn duration(seconds: f64) -> String {
    in_units(seconds * 1e9, ["ns", "µs", "ms", "s"])
}

fn memory(bytes: usize) -> String {
    in_units(bytes as f64, ["B", "kB", "MB", "GB"])
}

fn in_units(value: f64, units: [&str; 4]) -> String {
    let step = (value.max(1.0).log10() as usize / 3).min(units.len() - 1);
    format!("{} {}", three_figures(value / 1000_f64.powi(step as i32)), units[step])
}
