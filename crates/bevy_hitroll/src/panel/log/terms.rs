//! Values with their terms, and rolls.

use bevy_egui::egui::{self, Color32, Label, RichText, Ui};
use hitroll::{ExplainedValue, Explanation, Setting};

use super::super::theme::{self, figure};

pub(super) fn show_explanation(ui: &mut Ui, explanation: &Explanation) {
    theme::callout(ui, theme::MUTED, |ui| {
        let (with_terms, plain): (Vec<_>, Vec<_>) =
            explanation.values.iter().partition(|value| !value.terms.is_empty());
        with_terms.into_iter().for_each(|value| show_value(ui, value));
        for roll in &explanation.rolls {
            let result = match roll.result {
                Setting::Flag(succeeded) => if succeeded { "succeeded" } else { "failed" }.to_owned(),
                ref result => shown(result),
            };
            line(ui, 0.0, RichText::new(format!("roll: {} ({})", roll.name, roll.distribution)), result, theme::SAVED);
        }
        for value in plain {
            line(ui, 0.0, RichText::new(&value.name).color(theme::MUTED), shown(&value.value), theme::TEXT);
        }
    });
}

/// A value, and under it the terms that make a difference.
pub(crate) fn show_value(ui: &mut Ui, value: &ExplainedValue) {
    const INDENT: f32 = 12.0;
    line(ui, 0.0, RichText::new(&value.name).color(Color32::WHITE), shown(&value.value), Color32::WHITE);
    for term in value.active_terms() {
        let text = match value.product {
            true => format!("×{}", figure(term.value)),
            false => format!("{}{}", if term.value > 0.0 { "+" } else { "" }, figure(term.value)),
        };
        let color = if term.value > f64::from(value.product) { theme::GOOD } else { theme::BAD };
        line(ui, INDENT, RichText::new(&term.name).color(theme::MUTED), text, color);
    }
    if let Some(total) = value.total().map(figure).filter(|total| *total != shown(&value.value)) {
        line(ui, INDENT, theme::note("before rounding and limits"), total, theme::MUTED);
    }
}

fn shown(setting: &Setting) -> String {
    if let Setting::Number(number) = setting { figure(*number) } else { setting.to_string() }
}

fn line(ui: &mut Ui, indent: f32, name: RichText, figure: String, color: Color32) {
    let size = egui::vec2(ui.available_width(), 15.0);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.label(RichText::new(figure).monospace().color(color));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add_space(indent);
            ui.add(Label::new(name).truncate());
        });
    });
}
