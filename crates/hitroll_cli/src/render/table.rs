//! A table, before it is laid out.

use std::borrow::Cow;

use hitroll::Setting;

use super::number::{decimals, percent, short, signed};

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(Box<str>),
    /// Our own words about figures, such as `10 to 20`, which line up with numbers.
    Figures(Box<str>),
    Number(f64),
    /// To one decimal, with a unit.
    Measured(f64, &'static str),
    Percent(f64),
    Signed(f64),
    /// No figure, and a word for why. It is empty in a spreadsheet.
    Missing(&'static str),
}

impl Cell {
    pub const BLANK: Self = Self::Missing("");

    /// Two ends, or one figure if they are the same.
    pub fn range(least: f64, most: f64) -> Self {
        let [from, to] = [least, most].map(short);
        if from == to { Self::Number(least) } else { Self::Figures(format!("{from} to {to}").into()) }
    }

    /// A percentage by which something rises or falls.
    pub fn change(percent: f64) -> Self {
        Self::Figures(if percent == 0.0 { "0%".into() } else { format!("{percent:+.1}%").into() })
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) | Self::Measured(number, _) | Self::Percent(number) | Self::Signed(number) => {
                Some(number)
            }
            Self::Text(_) | Self::Figures(_) | Self::Missing(_) => None,
        }
    }

    pub fn shown(&self) -> Cow<'_, str> {
        match *self {
            Self::Text(ref text) | Self::Figures(ref text) => super::printable(text),
            Self::Number(number) => short(number).into(),
            Self::Measured(number, unit) if number.abs() < 1.0 => format!("{} {unit}", decimals(number, 2)).into(),
            Self::Measured(number, unit) => format!("{} {unit}", decimals(number, 1)).into(),
            Self::Percent(number) => percent(number).into(),
            Self::Signed(number) => signed(number).into(),
            Self::Missing(word) => word.into(),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&Setting> for Cell {
    fn from(setting: &Setting) -> Self {
        match setting {
            &Setting::Number(number) => Self::Number(number),
            Setting::Flag(flag) => flag.to_string().into(),
            Setting::Choice(option) => option.as_str().into(),
        }
    }
}

/// How a page colours a table's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shading {
    #[default]
    None,
    /// The lower, the deeper.
    Fewest,
    /// One colour above this figure and another below it.
    Around(f64),
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub title: String,
    /// How to read it.
    pub note: String,
    /// One for each column. If all are empty, there is no header row.
    pub header: Vec<String>,
    pub shading: Shading,
    /// Whether people are shown the first cell only where it changes. A spreadsheet has it on every row.
    is_grouped: bool,
    /// Row after row.
    cells: Vec<Cell>,
}

impl Table {
    pub fn new(title: impl Into<String>, header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.into(), header: header.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn shaded(self, shading: Shading) -> Self {
        Self { shading, ..self }
    }

    pub fn grouped(self) -> Self {
        Self { is_grouped: true, ..self }
    }

    /// Whether a row only goes on with the group of the one above.
    pub(super) fn continues(&self, row: usize) -> bool {
        let first_cell = |row: usize| &self.cells[row * self.header.len()];
        self.is_grouped && row > 0 && first_cell(row) == first_cell(row - 1)
    }

    /// A row's cells as people are shown them.
    pub(super) fn shown(&self, row: usize) -> impl Iterator<Item = &Cell> {
        let (cells, repeated) = (&self.cells[row * self.header.len()..][..self.header.len()], self.continues(row));
        repeated.then_some(&Cell::BLANK).into_iter().chain(&cells[repeated.into()..])
    }

    /// Adds a row, with blanks for the cells that it lacks.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.cells.extend(row.into_iter().chain(std::iter::repeat(Cell::BLANK)).take(self.header.len()));
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks(self.header.len().max(1))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(super) fn has_header(&self) -> bool {
        self.header.iter().any(|title| !title.is_empty())
    }

    /// Whether each column holds figures, and so is set to the right.
    pub(super) fn figure_columns(&self) -> Vec<bool> {
        let is_figure = |cell: &Cell| !matches!(cell, Cell::Text(_)) && *cell != Cell::BLANK;
        (0..self.header.len()).map(|column| self.rows().any(|row| is_figure(&row[column]))).collect()
    }
}
