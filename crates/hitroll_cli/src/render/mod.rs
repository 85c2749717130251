//! Results as text, CSV, SVG and HTML. Names from a user's files stay text in all of them.

pub mod chart;
mod csv;
mod figures;
mod html;
mod number;
mod table;
mod text;

use std::{borrow::Cow, fmt, io};

pub use self::{
    figures::{estimate_json, figure, grid_note, with_interval},
    number::{counted, short},
    table::{Cell, Shading, Table},
};

/// Writes JSON, with a final newline.
pub fn json(out: &mut dyn io::Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Text with its control characters replaced: a terminal would obey them, and XML forbids them.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if text.contains(unprintable) { text.replace(unprintable, " ").into() } else { text.into() }
}

/// Text that is safe in HTML and in SVG, between tags or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        printable(self.0).chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => fmt::Write::write_char(f, c),
        })
    }
}
