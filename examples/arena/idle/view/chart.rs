//! The hero's observed hit rate, attack by attack, closing in on the expected one.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};

use crate::{
    rolled::{
        tally::{Tallies, Tally},
        view::cards,
    },
    theme,
};

pub fn draw(mut contexts: EguiContexts, tallies: Res<Tallies>) -> Result {
    let context = contexts.ctx_mut()?;
    cards::docked(context, "hit rate", Align2::CENTER_BOTTOM, |ui| {
        ui.set_width(super::width_between_cards(context).clamp(300.0, 640.0));
        let percent = |label: &str, rate: Option<f64>| {
            RichText::new(rate.map_or(label.into(), |rate| format!("{label} {rate:.1}%")))
        };
        ui.horizontal(|ui| {
            ui.label(format!("Your hit rate over {} attacks", tallies.player.attacks));
            ui.label(percent("expected", tallies.player.expected()).color(theme::GOLD));
            ui.label(percent("observed", tallies.player.observed()).color(theme::WATER));
        });
        plot(ui, &tallies.history);
        let theirs = format!("Monsters: {}", cards::hit_rate(tallies.enemy));
        cards::row(
            ui,
            RichText::new("Luck stays in the band 19 times in 20.").small().weak(),
            RichText::new(theirs).small().weak(),
        );
    });
    Ok(())
}

fn plot(ui: &mut egui::Ui, history: &[Tally]) {
    let (frame, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 104.0), egui::Sense::hover());
    let (painter, area) = (ui.painter(), frame.with_min_x(frame.left() + 34.0).shrink2(egui::vec2(0.0, 6.0)));
    let span = history.len().max(20) as f32 - 1.0;
    let point = |index: usize, percent: f64| {
        area.lerp_inside(egui::vec2(index as f32 / span, 1.0 - percent.clamp(0.0, 100.0) as f32 / 100.0))
    };
    for percent in [0.0, 50.0, 100.0] {
        let left = point(0, percent);
        painter.hline(area.x_range(), left.y, ui.visuals().widgets.noninteractive.bg_stroke);
        painter.text(
            left - egui::vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{percent}%"),
            egui::FontId::proportional(11.0),
            theme::MUTED,
        );
    }

    let (mut band, mut expected, mut observed) = (egui::Mesh::default(), Vec::new(), Vec::new());
    // No more points than the plot is wide.
    for (index, tally) in history.iter().enumerate().step_by(history.len() / 600 + 1) {
        let (Some(mean), Some(rate), Some(deviation)) = (tally.expected(), tally.observed(), tally.deviation()) else {
            continue;
        };
        let first = band.vertices.len() as u32;
        for edge in [mean + 1.96 * deviation, mean - 1.96 * deviation] {
            band.colored_vertex(point(index, edge), theme::GOLD.gamma_multiply(0.16));
        }
        if first > 0 {
            band.add_triangle(first - 2, first - 1, first);
            band.add_triangle(first - 1, first, first + 1);
        }
        expected.push(point(index, mean));
        observed.push(point(index, rate));
    }
    painter.add(band);
    painter.line(expected, (1.5, theme::GOLD));
    painter.line(observed, (2.0, theme::WATER));
}
