//! A table for a spreadsheet.

use std::io::{self, Write};

use super::{Cell, Table, number::precise};

impl Table {
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        // Excel takes a file for UTF-8 only if it has the mark. Other programs do better without it.
        let is_ascii = |cell: &Cell| !matches!(cell, Cell::Text(text) if !text.is_ascii());
        if !(self.header.iter().all(|title| title.is_ascii()) && self.rows().flatten().all(is_ascii)) {
            out.write_all("\u{feff}".as_bytes())?;
        }
        let field = |cell: &Cell| match cell {
            Cell::Text(text) | Cell::Figures(text) => as_text(text),
            _ => cell.number().map(precise).unwrap_or_default(),
        };
        // The conversion that `csv` offers hides the kind of an error, which tells a closed pipe.
        let unwrapped = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(self.header.iter().map(|title| as_text(title))).map_err(unwrapped)?;
        self.rows().try_for_each(|row| writer.write_record(row.iter().map(field))).map_err(unwrapped)?;
        writer.flush()
    }
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number or a date.
fn as_text(text: &str) -> String {
    let text = super::printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_figures = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " .,-/:%eE".contains(c));
    // Where the list separator is a semicolon, one inside a name starts a cell of its own.
    let text = ["=", "+", "-", "@"]
        .iter()
        .fold(text.into_owned(), |text, sign| text.replace(&format!(";{sign}"), &format!(";'{sign}")));
    if is_formula || is_figures { format!("'{text}") } else { text }
}
