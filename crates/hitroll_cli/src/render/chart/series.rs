//! Lines and bars.

use std::io;

use super::{COLOURS, Chart, frame::Frame, scale::Scale};
use crate::render::short;

/// More marks than this across a chart cannot be told apart, so each stands for several.
const MOST_MARKS: usize = 600;

pub fn draw_lines(frame: &mut Frame, chart: &Chart, places: &[f64]) -> io::Result<()> {
    frame.legend(chart)?;
    let vertical = frame.value_axis(chart)?;
    let horizontal = Scale::around(places.iter().copied(), (frame.right - frame.left) / 70.0);
    frame.bottom_axis(&chart.x_title, horizontal.ticks().map(|tick| (horizontal.share(tick), short(tick))))?;
    let mut order: Vec<_> = (0..places.len()).collect();
    order.sort_by(|&a, &b| places[a].total_cmp(&places[b]));

    for (position, (series, colour)) in chart.series.iter().zip(COLOURS).enumerate() {
        write!(frame.out, "<path fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" ")?;
        // Dashes let the lines that it lies on show through.
        let hidden = chart.series[..position].iter().filter(|earlier| earlier.values == series.values).count();
        if hidden > 0 {
            write!(frame.out, "stroke-dasharray=\"6 {}\" ", 10 * hidden)?;
        }
        write!(frame.out, "stroke-linejoin=\"round\" stroke-linecap=\"round\" d=\"")?;
        let mut is_drawing = false;
        for group in order.chunks(order.len().div_ceil(MOST_MARKS)) {
            // A group's extremes keep its spikes.
            let known = || group.iter().filter_map(|&index| Some((places[index], series.values[index]?)));
            let by_value = |a: &(f64, f64), b: &(f64, f64)| a.1.total_cmp(&b.1);
            let mut points: Vec<_> = known().min_by(by_value).into_iter().chain(known().max_by(by_value)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            points.dedup();
            is_drawing &= !points.is_empty();
            for (place, value) in points {
                let (x, y) = (frame.x(horizontal.share(place)), frame.y(vertical.share(value)));
                // A stroke of no length shows a point that has gaps on both sides.
                let [command, dot] = if std::mem::replace(&mut is_drawing, true) { ["L", ""] } else { ["M", "h0"] };
                write!(frame.out, "{command}{x:.1} {y:.1}{dot}")?;
            }
        }
        writeln!(frame.out, "\"/>")?;
    }
    Ok(())
}

pub fn draw_bars(frame: &mut Frame, chart: &Chart) -> io::Result<()> {
    const WIDEST: f64 = 64.0;
    frame.legend(chart)?;
    let vertical = frame.value_axis(chart)?;
    frame.slot_axis(chart)?;
    let every = chart.x.len().div_ceil(MOST_MARKS).max(1);
    let slot = (frame.right - frame.left) * every as f64 / chart.x.len() as f64;
    let width = (slot * 0.8 / chart.series.len() as f64).min(WIDEST);
    for (position, (series, colour)) in chart.series.iter().zip(COLOURS).enumerate() {
        for (group, values) in series.values.chunks(every).enumerate() {
            let Some(value) = values.iter().flatten().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())) else {
                continue;
            };
            let x =
                frame.left + (group as f64 + 0.5) * slot + (position as f64 - chart.series.len() as f64 / 2.0) * width;
            let [end, base] = [value, 0.0].map(|value| frame.y(vertical.share(value)));
            let tip = format!("{}: {} {}", chart.place_label(group * every), series.name, short(value));
            frame.block([x, end.min(base), width, (end - base).abs()], colour, &tip)?;
        }
    }
    Ok(())
}
