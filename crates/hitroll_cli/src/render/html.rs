//! A table for a page.

use std::io::{self, Write};

use super::{Cell, Escaped, Shading, Table};

impl Table {
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        const MOST_ROWS: usize = 500;
        let figures = self.figure_columns();
        let class = |column: usize| if figures[column] { " class=\"figure\"" } else { "" };
        let numbers = || self.rows().flatten().filter_map(Cell::number);
        let range = [numbers().fold(f64::INFINITY, f64::min), numbers().fold(f64::NEG_INFINITY, f64::max)];
        write!(out, "<h3>{}</h3><div class=\"scroll\"><table>", Escaped(&self.title))?;
        if self.has_header() {
            write!(out, "<thead><tr>")?;
            for (column, title) in self.header.iter().enumerate() {
                write!(out, "<th{}>{}</th>", class(column), Escaped(title))?;
            }
            write!(out, "</tr></thead>")?;
        }
        for (index, row) in self.rows().enumerate().take(MOST_ROWS) {
            // A terminal shows a term under its value by indenting it.
            let is_part = matches!(&row[0], Cell::Text(name) if name.starts_with("  "));
            let more = if self.continues(index) { " class=\"more\"" } else { "" };
            write!(out, "\n<tr{}>", if is_part { " class=\"part\"" } else { more })?;
            for (column, cell) in self.shown(index).enumerate() {
                let colour = cell.number().and_then(|number| self.shading.colour(number, range));
                let style = colour.map(|colour| format!(" style=\"background:{colour}\"")).unwrap_or_default();
                write!(out, "<td{}{style}>{}</td>", class(column), Escaped(&cell.shown()))?;
            }
            write!(out, "</tr>")?;
        }
        writeln!(out, "</table></div>")?;
        if self.rows().len() > MOST_ROWS {
            writeln!(out, "<p class=\"note\">The first {MOST_ROWS} of {} rows.</p>", self.rows().len())?;
        }
        if self.note.is_empty() { Ok(()) } else { writeln!(out, "<p class=\"note\">{}</p>", Escaped(&self.note)) }
    }
}

impl Shading {
    fn colour(self, number: f64, [least, most]: [f64; 2]) -> Option<String> {
        const BLUE: &str = "37,99,176";
        const ORANGE: &str = "214,104,24";
        let (colour, depth) = match self {
            Self::None => return None,
            // By ratio, since one shot against two matters more than eleven against twelve.
            Self::Fewest => (BLUE, (least / number) * (most - number) / (most - least)),
            Self::Around(middle) => (
                if number > middle { BLUE } else { ORANGE },
                (number - middle).abs() / (most - middle).max(middle - least),
            ),
        };
        (depth > 0.0).then(|| format!("rgba({colour},{:.2})", 0.38 * depth.min(1.0)))
    }
}
