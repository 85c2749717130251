//! Plots, as SVG that needs no style sheet or script.

mod frame;
mod heat;
mod scale;
mod series;

use std::io::{self, Write};

use hitroll::Setting;

use self::frame::Frame;
use super::{Cell, Escaped};

/// The most series that colours tell apart.
pub const MOST_SERIES: usize = COLOURS.len();
const COLOURS: [&str; 10] =
    ["#2563b0", "#d66818", "#1d9272", "#b8386b", "#7659c0", "#a88a0a", "#2aa4c9", "#7a5236", "#5f6b78", "#7aa82b"];

pub struct Chart {
    pub title: String,
    pub x_title: String,
    pub y_title: String,
    /// The places along the bottom.
    pub x: Vec<Setting>,
    pub series: Vec<Series>,
    pub style: Style,
}

pub struct Series {
    pub name: String,
    /// One for each place; `None` leaves a gap.
    pub values: Vec<Option<f64>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Lines if the places are numbers, and otherwise bars.
    Lines,
    Bars,
    /// A row of coloured cells for each series.
    Heat,
}

/// Width and height, in pixels.
#[derive(Clone, Copy)]
pub struct Size(pub f64, pub f64);

impl Size {
    pub const FULL: Self = Self(820.0, 440.0);
}

impl Chart {
    /// A chart of one series.
    pub fn single(
        title: &str,
        [x_title, y_title]: [&str; 2],
        style: Style,
        points: Vec<(Setting, Option<f64>)>,
    ) -> Self {
        let (x, values) = points.into_iter().unzip();
        let series = vec![Series { name: y_title.into(), values }];
        Self { title: title.into(), x_title: x_title.into(), y_title: y_title.into(), x, series, style }
    }

    /// Writes one image, with the charts one above another.
    pub fn write_svg(out: &mut dyn Write, charts: &[Self], Size(width, height): Size) -> io::Result<()> {
        let total = height * charts.len() as f64;
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{total}\" viewBox=\"0 0 {width} {total}\" \
             role=\"img\" font-family=\"system-ui, 'Segoe UI', Helvetica, Arial, sans-serif\" font-size=\"12\">\
             <title>{}</title><rect width=\"{width}\" height=\"{total}\" fill=\"#fff\"/>",
            Escaped(charts.first().map_or("", |chart| &chart.title))
        )?;
        for (index, chart) in charts.iter().enumerate() {
            writeln!(out, "<g transform=\"translate(0 {})\">", height * index as f64)?;
            let mut frame = Frame::new(out, Size(width, height), &chart.title)?;
            match (chart.style, chart.numeric_places()) {
                (Style::Heat, _) => heat::draw(&mut frame, chart)?,
                (Style::Lines, Some(places)) if places.len() > 1 => series::draw_lines(&mut frame, chart, &places)?,
                _ => series::draw_bars(&mut frame, chart)?,
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn numeric_places(&self) -> Option<Vec<f64>> {
        self.x.iter().map(|place| Cell::from(place).number()).collect()
    }

    fn place_label(&self, index: usize) -> String {
        Cell::from(&self.x[index]).shown().into_owned()
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|series| series.values.iter().flatten().copied())
    }
}
