//! A table for a terminal.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use unicode_width::UnicodeWidthStr;

use super::{Cell, Table, printable};

/// One very long name should not push every row out with it.
const WIDEST: usize = 60;

impl Table {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut widths: Vec<_> = self.header.iter().map(|title| title.width()).collect();
        for (column, cell) in self.rows().flat_map(|row| row.iter().enumerate()) {
            widths[column] = widths[column].max(cell.shown().width().min(WIDEST));
        }
        let (figures, mut line) = (self.figure_columns(), String::new());
        let mut write_row = |out: &mut dyn Write, row: &mut dyn Iterator<Item = Cow<str>>| {
            line.clear();
            for ((text, width), &is_figure) in row.zip(&widths).zip(&figures) {
                let padding = width.saturating_sub(text.width());
                let (before, after) = if is_figure { (padding, 0) } else { (0, padding) };
                line.extend(
                    std::iter::repeat_n(' ', 2 + before).chain(text.chars()).chain(std::iter::repeat_n(' ', after)),
                );
            }
            writeln!(out, "{}", line.trim_end())
        };
        if !self.title.is_empty() {
            writeln!(out, "{}", printable(&self.title))?;
        }
        if self.has_header() {
            write_row(out, &mut self.header.iter().map(|title| printable(title)))?;
        }
        (0..self.rows().len()).try_for_each(|row| write_row(out, &mut self.shown(row).map(Cell::shown)))?;
        if self.note.is_empty() { Ok(()) } else { writeln!(out, "  {}", printable(self.note.trim_end())) }
    }

    /// Writes a heading, and then the tables that have rows, each after a blank line.
    pub fn write_all(out: &mut dyn Write, heading: &str, tables: &[Self]) -> io::Result<()> {
        writeln!(out, "{}", printable(heading))?;
        tables.iter().filter(|table| !table.is_empty()).try_for_each(|table| {
            writeln!(out)?;
            table.write_text(out)
        })
    }
}
