//! A formula's text box.

use bevy_egui::egui::{self, Color32, Id, Key, KeyboardShortcut, Modifiers, TextFormat, Ui, text::LayoutJob};
use hitroll::edit::Literal;

use super::{
    super::{fields::formula_literal, theme},
    row,
};

const BOX: &str = "formula";

/// A row's text that is not in the rules: it is still being typed, or they refused it.
#[derive(Clone)]
pub(super) struct Typed(String);

/// Whether it fits beside its label.
pub(super) fn is_short(formula: &str) -> bool {
    formula.len() <= 24 && !formula.contains('\n')
}

/// Whether the row's box holds text that is neither in the rules nor being typed.
pub(super) fn is_abandoned(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp::<Typed>(row(ui)).is_some())
        && !ui.memory(|memory| memory.has_focus(row(ui).with(BOX)))
}

/// Enter or leaving the box applies the text, and Escape drops it.
pub(super) fn edit(ui: &mut Ui, formula: &str, label: Id) -> Option<Literal> {
    // Later lines are indented to suit the file, which here would only waste the width.
    let later = formula.lines().skip(1).filter(|line| !line.trim().is_empty());
    let indent = later.map(|line| &line[..line.len() - line.trim_start().len()]).min_by_key(|indent| indent.len());
    let line_end = format!("\n{}", indent.map_or("", |indent| indent.strip_suffix("  ").unwrap_or(indent)));
    let shown = formula.replace(&line_end, "\n");

    let id = row(ui);
    let mut text = ui.data(|data| data.get_temp::<Typed>(id)).map_or_else(|| shown.clone(), |typed| typed.0);
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = coloured(text.as_str(), egui::TextStyle::Monospace.resolve(ui.style()));
        job.wrap.max_width = width;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let field = egui::TextEdit::multiline(&mut text)
        .id(id.with(BOX))
        .font(egui::TextStyle::Monospace)
        .desired_rows(1)
        .desired_width(f32::INFINITY)
        .margin(egui::Margin::symmetric(6, 3))
        .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
        .layouter(&mut layouter);
    let response = ui.add(field).labelled_by(label);

    let pressed = |key| ui.input(|input| input.key_pressed(key) && !input.modifiers.shift);
    let is_entered = response.has_focus() && pressed(Key::Enter);
    if is_entered {
        response.surrender_focus();
    }
    if text == shown || (response.lost_focus() && pressed(Key::Escape)) {
        // Giving the formula back unchanged clears the row of what was typed, and of its refusal.
        return ui.data(|data| data.get_temp::<Typed>(id)).map(|_| formula_literal(formula));
    }
    let new = (is_entered || response.lost_focus()).then(|| formula_literal(&text.trim().replace('\n', &line_end)));
    ui.data_mut(|data| data.insert_temp(id, Typed(text)));
    new
}

fn coloured(mut text: &str, font: egui::FontId) -> LayoutJob {
    const KEYWORD: Color32 = Color32::from_rgb(198, 146, 234);
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut job = LayoutJob::default();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '\'' => text[1..].find('\'').map_or(text.len(), |end| end + 2),
            _ if in_word(first) => text.find(|c| !in_word(c)).unwrap_or(text.len()),
            _ => first.len_utf8(),
        };
        let (token, rest) = text.split_at(length);
        let color = match token {
            "if" | "then" | "else" | "and" | "or" | "not" | "true" | "false" => KEYWORD,
            _ if first == '\'' || first.is_ascii_digit() => theme::GOOD,
            _ if !in_word(first) => theme::MUTED,
            _ if rest.starts_with(['(', '[']) => theme::SAVED,
            _ => theme::TEXT,
        };
        job.append(token, 0.0, TextFormat::simple(font.clone(), color));
        text = rest;
    }
    if job.sections.is_empty() {
        // An empty box still needs a line's height.
        job.append("", 0.0, TextFormat::simple(font, theme::TEXT));
    }
    job
}
