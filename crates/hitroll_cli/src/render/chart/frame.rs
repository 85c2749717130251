//! A chart's title, legend and axes, and the area that is left for its marks.

use std::io::{self, Write};

use super::{COLOURS, Chart, Escaped, Size, scale::Scale};
use crate::render::short;

const INK: &str = "#1c2430";
const FAINT: &str = "#5d6877";
const GRID: &str = "#e6e9ee";
/// About the width of a letter.
const LETTER: f64 = 6.8;

pub struct Frame<'a> {
    pub out: &'a mut dyn Write,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl<'a> Frame<'a> {
    pub fn new(out: &'a mut dyn Write, Size(width, height): Size, title: &str) -> io::Result<Self> {
        let mut frame = Self { out, left: 14.0, right: width - 22.0, top: 18.0, bottom: height - 46.0 };
        if !title.is_empty() {
            let title = cut(title, (width - 28.0) * 0.86);
            let font = format!("font-size=\"14\" font-weight=\"600\" fill=\"{INK}\"");
            writeln!(frame.out, "<text x=\"14\" y=\"24\" {font}>{}</text>", Escaped(&title))?;
            frame.top = 46.0;
        }
        Ok(frame)
    }

    pub fn x(&self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    pub fn y(&self, share: f64) -> f64 {
        self.bottom - share * (self.bottom - self.top)
    }

    pub fn label(&mut self, x: f64, y: f64, anchor: &str, text: &str) -> io::Result<()> {
        writeln!(
            self.out,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{FAINT}\">{}</text>",
            Escaped(text)
        )
    }

    /// A rectangle, which shows `tip` under the pointer.
    pub fn block(&mut self, [x, y, width, height]: [f64; 4], colour: &str, tip: &str) -> io::Result<()> {
        let place = format!("x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\"");
        writeln!(self.out, "<rect {place} fill=\"{colour}\"><title>{}</title></rect>", Escaped(tip))
    }

    /// Names the series above the plot, if there are several.
    pub fn legend(&mut self, chart: &Chart) -> io::Result<()> {
        if chart.series.len() < 2 {
            return Ok(());
        }
        let mut x = self.left;
        for (series, colour) in chart.series.iter().zip(COLOURS) {
            let name = cut(&series.name, 220.0);
            let width = 34.0 + width_of(&name);
            if x + width > self.right + 20.0 {
                (x, self.top) = (self.left, self.top + 18.0);
            }
            self.block([x, self.top - 8.0, 10.0, 10.0], colour, &series.name)?;
            self.label(x + 15.0, self.top + 1.0, "start", &name)?;
            x += width;
        }
        self.top += 22.0;
        Ok(())
    }

    /// Makes room at the left for a title and for labels this wide.
    pub fn side(&mut self, title: &str, labels: f64) -> io::Result<()> {
        if !title.is_empty() {
            let (x, y) = (self.left + 8.0, self.y(0.5));
            writeln!(self.out, "<g transform=\"rotate(-90 {x:.1} {y:.1})\">")?;
            self.label(x, y, "middle", &cut(title, self.bottom - self.top + 40.0))?;
            writeln!(self.out, "</g>")?;
            self.left += 23.0;
        }
        self.left += labels + 8.0;
        Ok(())
    }

    /// Draws the grid of a vertical scale that holds 0 and all the chart's figures.
    pub fn value_axis(&mut self, chart: &Chart) -> io::Result<Scale> {
        let scale = Scale::around(chart.values().chain([0.0]), (self.bottom - self.top) / 48.0).rounded_out();
        self.side(&chart.y_title, scale.ticks().map(|tick| width_of(&short(tick))).fold(0.0, f64::max))?;
        for tick in scale.ticks() {
            let (y, colour) = (self.y(scale.share(tick)), if tick == 0.0 { "#9aa3af" } else { GRID });
            writeln!(self.out, "<path d=\"M{:.1} {y:.1}H{:.1}\" stroke=\"{colour}\"/>", self.left, self.right)?;
            self.label(self.left - 7.0, y + 4.0, "end", &short(tick))?;
        }
        Ok(scale)
    }

    /// Writes labels along the bottom, each at a share of the width.
    pub fn bottom_axis(&mut self, title: &str, labels: impl Iterator<Item = (f64, String)>) -> io::Result<()> {
        for (share, label) in labels {
            self.label(self.x(share), self.bottom + 17.0, "middle", &label)?;
        }
        self.label(self.x(0.5), self.bottom + 36.0, "middle", &cut(title, self.right - self.left))
    }

    /// Labels equal slots along the bottom: all of them if they fit, and otherwise every few.
    pub fn slot_axis(&mut self, chart: &Chart) -> io::Result<()> {
        const SHORTEST_NAME: f64 = 5.0 * LETTER;
        let (count, slot) = (chart.x.len(), (self.right - self.left) / chart.x.len() as f64);
        let sampled = (0..count).step_by(count / 50 + 1);
        let widest = sampled.map(|index| width_of(&chart.place_label(index))).fold(0.0, f64::max);
        let needed = if chart.numeric_places().is_some() { widest + 14.0 } else { widest.min(SHORTEST_NAME) };
        let every = (needed / slot).ceil().max(1.0);
        let label = |index| ((index as f64 + 0.5) / count as f64, cut(&chart.place_label(index), every * slot + 2.0));
        self.bottom_axis(&chart.x_title, (0..count).step_by(every as usize).map(label))
    }
}

pub fn width_of(text: &str) -> f64 {
    unicode_width::UnicodeWidthStr::width(text) as f64 * LETTER
}

/// Shortens text to about a width.
pub fn cut(text: &str, width: f64) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    text.chars().take(((width / LETTER) as usize).max(2) - 1).chain(['…']).collect()
}
