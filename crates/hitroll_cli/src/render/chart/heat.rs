//! A grid of cells, coloured by their figures.

use std::io;

use super::{
    Chart,
    frame::{Frame, cut, width_of},
    scale::Scale,
};
use crate::render::short;

/// Past this many cells along a side, every few are drawn.
const MOST_CELLS: usize = 120;

pub fn draw(frame: &mut Frame, chart: &Chart) -> io::Result<()> {
    let scale = Scale::around(chart.values(), 5.0);
    frame.right -= 34.0 + scale.ticks().map(|tick| width_of(&short(tick))).fold(0.0, f64::max);
    let rows = chart.series.len();
    let labelled = (0..rows).step_by((22.0 * rows as f64 / (frame.bottom - frame.top)).ceil() as usize);
    let labels: Vec<_> = labelled.map(|row| (row, cut(&chart.series[row].name, 140.0))).collect();
    frame.side(&chart.y_title, labels.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max))?;
    for (row, label) in labels {
        frame.label(frame.left - 7.0, frame.y((row as f64 + 0.5) / rows as f64) + 4.0, "end", &label)?;
    }
    frame.slot_axis(chart)?;

    writeln!(frame.out, "<g shape-rendering=\"crispEdges\">")?;
    for (row, [bottom, top]) in spans(rows) {
        for (column, [left, right]) in spans(chart.x.len()) {
            let Some(value) = chart.series[row].values[column] else { continue };
            let area = [frame.x(left), frame.y(top), frame.x(right) - frame.x(left), frame.y(bottom) - frame.y(top)];
            let tip = format!("{}, {}: {}", chart.place_label(column), chart.series[row].name, short(value));
            frame.block(area, &colour(scale.share(value)), &tip)?;
        }
    }
    for (_, [bottom, top]) in spans(48) {
        frame.block(
            [frame.right + 16.0, frame.y(top), 14.0, frame.y(bottom) - frame.y(top)],
            &colour(bottom.midpoint(top)),
            "",
        )?;
    }
    writeln!(frame.out, "</g>")?;
    scale
        .ticks()
        .try_for_each(|tick| frame.label(frame.right + 36.0, frame.y(scale.share(tick)) + 4.0, "start", &short(tick)))
}

/// The cells that are drawn of `count`, and the shares of the side at which each starts and ends.
fn spans(count: usize) -> impl Iterator<Item = (usize, [f64; 2])> {
    let every = count.div_ceil(MOST_CELLS).max(1);
    let span = move |index: usize| [index, (index + every).min(count)].map(|edge| edge as f64 / count as f64);
    (0..count).step_by(every).map(move |index| (index, span(index)))
}

/// From pale to deep, so that it reads in grey too.
fn colour(share: f64) -> String {
    const STOPS: [[f64; 3]; 4] =
        [[250.0, 246.0, 214.0], [140.0, 205.0, 185.0], [37.0, 125.0, 184.0], [20.0, 36.0, 96.0]];
    let along = share.clamp(0.0, 1.0) * (STOPS.len() - 1) as f64;
    let first = (along as usize).min(STOPS.len() - 2);
    let mix = |channel: usize| {
        STOPS[first][channel] + (STOPS[first + 1][channel] - STOPS[first][channel]) * (along - first as f64)
    };
    format!("#{:02x}{:02x}{:02x}", mix(0) as u8, mix(1) as u8, mix(2) as u8)
}
