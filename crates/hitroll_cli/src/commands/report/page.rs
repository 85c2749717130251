//! The report's layout: one HTML file with no script, and nothing to fetch.

use std::io::{self, Write};

use hitroll::{Diagnostic, RuleSet, Severity};

use crate::render::{
    Escaped, Table,
    chart::{Chart, Size},
};

pub struct Page {
    title: String,
    doc: String,
    files: String,
    hash: u64,
    conditions: Vec<String>,
    /// How the checks went, and the worst that they found.
    verdict: (String, Option<Severity>),
    pub tiles: Vec<Tile>,
    pub sections: Vec<Section>,
}

/// A headline figure.
pub struct Tile {
    pub label: &'static str,
    pub figure: String,
    pub detail: String,
}

pub struct Section {
    pub title: &'static str,
    pub cards: Vec<Card>,
}

/// `Table` and `Chart` share a row where there is room; the others take all of one.
pub enum Card {
    Table(Table),
    WideTable(Table),
    Chart(Chart),
    WideChart(Chart),
    SmallCharts(String, Vec<Chart>),
    Diagnostic(Diagnostic),
    Note(String),
}

impl Page {
    pub fn new(title: String, rules: &RuleSet, conditions: Vec<String>, verdict: (String, Option<Severity>)) -> Self {
        // The page is passed on, and the folders of its author's machine are nobody's business.
        let names = rules.sources().iter().map(|source| source.name().rsplit(['/', '\\']).next().unwrap_or_default());
        let (doc, files) = (rules.definition().doc.clone(), Vec::from_iter(names).join(", which extends "));
        Self { title, doc, files, hash: rules.hash(), conditions, verdict, tiles: Vec::new(), sections: Vec::new() }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (title, style) = (Escaped(&self.title), include_str!("style.css"));
        let sections: Vec<_> =
            self.sections.iter().filter(|section| !section.cards.iter().all(Card::is_empty)).collect();
        writeln!(
            out,
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{title}: balance report</title>\n<style>\n{style}</style></head><body>\n\
             <header><p class=\"kicker\">Balance report</p><h1>{title}</h1><p class=\"doc\">{}</p>\n\
             <p class=\"chips\"><span class=\"{}\">{}</span>",
            Escaped(&self.doc),
            self.verdict.1.map_or("passed", class_of),
            Escaped(&self.verdict.0),
        )?;
        self.conditions.iter().try_for_each(|condition| writeln!(out, "<span>{}</span>", Escaped(condition)))?;
        writeln!(out, "<span>other inputs at their defaults</span></p><nav>")?;
        for (index, section) in sections.iter().enumerate() {
            writeln!(out, "<a href=\"#section-{index}\">{}</a>", section.title)?;
        }
        writeln!(out, "</nav></header><main><div class=\"tiles\">")?;
        for Tile { label, figure, detail } in &self.tiles {
            let [figure, detail] = [figure, detail].map(|text| Escaped(text));
            writeln!(out, "<div class=\"tile\"><p>{label}</p><strong>{figure}</strong><p>{detail}</p></div>")?;
        }
        writeln!(out, "</div>")?;
        for (index, section) in sections.iter().enumerate() {
            writeln!(out, "<section id=\"section-{index}\"><h2>{}</h2><div class=\"cards\">", section.title)?;
            section.cards.iter().filter(|card| !card.is_empty()).try_for_each(|card| card.write(out))?;
            writeln!(out, "</div></section>")?;
        }
        let (files, version) = (Escaped(&self.files), env!("CARGO_PKG_VERSION"));
        writeln!(
            out,
            "</main><footer>Made by hitroll {version} from {files}; rules hash {:016x}. \
             Figures are exact unless a note says otherwise.</footer></body></html>",
            self.hash
        )
    }
}

fn class_of(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "failed",
        Severity::Warning => "warned",
    }
}

impl Card {
    fn is_empty(&self) -> bool {
        match self {
            Self::Table(table) | Self::WideTable(table) => table.is_empty(),
            Self::SmallCharts(_, charts) => charts.is_empty(),
            _ => false,
        }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let svg = |out: &mut dyn Write, chart, size| Chart::write_svg(out, std::slice::from_ref(chart), size);
        let class = match self {
            Self::Table(_) => "",
            Self::Chart(_) => "plot",
            Self::WideChart(_) => "plot wide",
            _ => "wide",
        };
        writeln!(out, "<div class=\"card {class}\">")?;
        match self {
            Self::Table(table) | Self::WideTable(table) => table.write_html(out)?,
            Self::Chart(chart) => svg(out, chart, Size(680.0, 330.0))?,
            Self::WideChart(chart) => svg(out, chart, Size(1080.0, 400.0))?,
            Self::SmallCharts(caption, charts) => {
                writeln!(out, "<h3>{}</h3><div class=\"multiples\">", Escaped(caption))?;
                charts.iter().try_for_each(|chart| svg(out, chart, Size(350.0, 210.0)))?;
                writeln!(out, "</div>")?;
            }
            Self::Diagnostic(diagnostic) => {
                write!(out, "<pre class=\"{}\">", class_of(diagnostic.severity))?;
                diagnostic.to_string().lines().try_for_each(|line| writeln!(out, "{}", Escaped(line)))?;
                writeln!(out, "</pre>")?;
            }
            Self::Note(note) => writeln!(out, "<p class=\"note\">{}</p>", Escaped(note))?,
        }
        writeln!(out, "</div>")
    }
}
