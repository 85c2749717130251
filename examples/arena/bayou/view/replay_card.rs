//! The replay's account: each thing that the bullet met, and the terms of the damage that it did.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, vec2},
};
use bevy_hitroll::prelude::*;
use hitroll::DAMAGE;

use super::{
    hud::{card, row},
    replay::{Replay, color},
};
use crate::{
    bayou::{
        recording::{LastShot, Recording},
        story::{Beat, BeatKind},
    },
    camera::{ArenaCamera, to_screen},
    theme,
};

/// Only so many results show their terms, and only so many beats their details, or the card would outgrow the window.
const EXPLAINED: usize = 2;
const DETAILED: usize = 5;

pub fn draw(
    mut contexts: EguiContexts,
    (replay, last): (Res<Replay>, Res<LastShot>),
    camera: Single<(&Camera, &Transform), With<ArenaCamera>>,
    names: Query<&Name>,
) -> Result {
    let (context, Some(shot)) = (contexts.ctx_mut()?, &last.0) else { return Ok(()) };
    let name = |entity| names.get(entity).map_or("Something", Name::as_str);
    let (painter, reached) = (context.layer_painter(egui::LayerId::background()), replay.reached());
    let project = |point| to_screen(camera.0, &(*camera.1).into(), point);
    for (beat, number) in reached.iter().zip(1..) {
        let Some(at) = project(beat.point) else { continue };
        let pin = at - vec2(0.0, 44.0 + 24.0 * (number % 2) as f32);
        painter.line_segment([at, pin], (1.5, color(beat)));
        painter.circle(at, 4.0, color(beat), (1.0, theme::INK));
        painter.circle(pin, 11.0, theme::INK, (1.5, color(beat)));
        painter.text(pin, Align2::CENTER_CENTER, number, egui::FontId::monospace(13.0), color(beat));
    }
    if let Some(at) = project(replay.story.path.at(replay.age())) {
        painter.circle_filled(at, 10.0, theme::GOLD.gamma_multiply(0.3));
        painter.circle_filled(at, 4.0, egui::Color32::WHITE);
    }

    card(context, "replay", Align2::RIGHT_TOP, 340.0, |ui| {
        let fired = &shot.log.fired;
        let age = replay.age();
        let clock = RichText::new(if age < 1.0 { format!("{:.1} ms", age * 1000.0) } else { format!("{age:.2} s") })
            .monospace();
        row(ui, theme::title(name(fired.weapon), 24.0), clock);
        ui.weak(preamble(shot));
        let mut explained = 0;
        for (index, beat) in reached.iter().enumerate() {
            ui.separator();
            heading(ui, index + 1, beat);
            if index + DETAILED >= reached.len() {
                ui.label(RichText::new(&beat.detail).size(13.0).weak());
            }
            for result in &beat.results {
                let whose = if beat.kind == BeatKind::Body { "Damage" } else { name(result.target) };
                explained += 1;
                if explained <= EXPLAINED {
                    terms(ui, result);
                }
                let total = format!("{:.1}{}", result.damage, if result.killed { ", killed" } else { "" });
                row(ui, RichText::new(whose).size(17.0), RichText::new(total).size(17.0).color(theme::BLOOD));
            }
        }
    });
    Ok(())
}

fn preamble(shot: &Recording) -> String {
    let (fired, results) = (&shot.log.fired, &shot.log.results);
    let speed = shot.rules.ammo(&fired.ammo).ok().and_then(|(_, ammo)| ammo.speed).unwrap_or_default();
    let mut text = format!("{} at {speed:.0} m/s", theme::pretty(&fired.ammo));
    // One tick of rewind is only the picture's own delay.
    if fired.rewind > 0.02 {
        text += &format!(", rewound {:.0} ms", fired.rewind * 1000.0);
    }
    if fired.pellets > 1 {
        let damage = shot.damage();
        text += &format!(". {} of {} pellets did {damage:.0} in all; this is the best.", results.len(), fired.pellets);
    }
    text
}

fn heading(ui: &mut egui::Ui, number: usize, beat: &Beat) {
    row(ui, RichText::new(format!("{number}  {}", beat.title)).color(color(beat)), format!("{:.1} m", beat.distance));
}

/// The terms come from the rules' own evaluation, so one that a designer adds shows here too.
fn terms(ui: &mut egui::Ui, result: &AttackResolved) {
    let Some(damage) = result.explanation.as_ref().and_then(|explanation| explanation.value(DAMAGE)) else { return };
    for (index, term) in damage.active_terms().enumerate() {
        let why = result.bullet.as_ref().map_or_else(String::new, |bullet| match term.name.as_str() {
            "falloff" => format!(" at {:.0} m", bullet.distance),
            "penetration" => format!(": {} objects", bullet.objects_passed),
            "zone" => format!(": {}", bullet.zone.as_deref().unwrap_or_default()),
            _ => String::new(),
        });
        let figure = match (index, damage.product) {
            (0, _) => format!("{:.0}", term.value),
            (_, true) => format!("× {:.2}", term.value),
            (_, false) => format!("{:+.1}", term.value),
        };
        row(ui, format!("     {}{why}", theme::pretty(&term.name)), RichText::new(figure).monospace());
    }
}
