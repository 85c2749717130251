//! The cards around the edge of the window, and the one that ends a match.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText, vec2},
};
use bevy_hitroll::prelude::*;
use hitroll::RuleSet;

use super::{input::Mouse, options::Options};
use crate::{
    bayou::{
        arsenal::Arsenal,
        hunt::{Ending, Hunt},
        hunters::Hunter,
        level::BayouLevel,
        recording::LastShot,
    },
    room, theme,
};

const MARGIN: f32 = 14.0;
/// The colour in which the plugin draws rewound hitboxes.
const REWOUND: egui::Color32 = egui::Color32::from_rgb(232, 121, 249);

/// A card that lets clicks through to the game.
pub fn card(context: &egui::Context, name: &str, anchor: Align2, width: f32, contents: impl FnOnce(&mut egui::Ui)) {
    let area = room::dock(context, egui::Id::new(("bayou", name)), anchor, MARGIN).interactable(false);
    area.order(egui::Order::Background).fade_in(false).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}

pub fn row(ui: &mut egui::Ui, left: impl Into<egui::WidgetText>, right: impl Into<egui::WidgetText>) {
    egui::Sides::new().show(ui, |ui| ui.label(left), |ui| ui.label(right));
}

pub fn draw(
    mut contexts: EguiContexts,
    player: Single<(&Health, &Arsenal)>,
    (weapons, hunters): (Query<&WeaponState>, Query<(), (With<Hunter>, Without<Dead>)>),
    (hunt, level, rulebook, last): (Res<Hunt>, Res<BayouLevel>, Res<Rulebook>, Res<LastShot>),
    (options, mouse): (Res<Options>, Res<Mouse>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let (health, arsenal) = *player;
    card(context, "score", Align2::LEFT_TOP, 224.0, |ui| {
        row(ui, theme::title(hunt.score.to_string(), 26.0), format!("Wave {} of {}", hunt.wave, level.waves.len()));
        ui.weak(match hunters.count() {
            0 if hunt.wave >= level.waves.len() => "The bayou is quiet".to_owned(),
            0 => format!("More hunters in {:.0} s", hunt.respite.ceil()),
            1 => "1 hunter left: see the compass".to_owned(),
            left => format!("{left} hunters left: see the compass"),
        });
    });
    card(context, "health", Align2::LEFT_BOTTOM, 224.0, |ui| {
        if options.lag > 0.0 {
            let rewind = format!("{:.0} ms rewound", options.rewind(&rulebook) * 1000.0);
            row(ui, format!("Lag {:.0} ms", options.lag * 1000.0), RichText::new(rewind).color(REWOUND));
            ui.small(RichText::new("Pink: where your shots meet them").color(REWOUND));
            ui.small("Other colours: where they are now");
            ui.separator();
        }
        if let Some(shot) = last.0.as_ref().filter(|shot| shot.has_landed()) {
            let outcome =
                if shot.log.results.is_empty() { "no hit".to_owned() } else { format!("{:.0} damage", shot.damage()) };
            row(ui, format!("Last shot: {outcome}"), RichText::new("Q  replay").color(theme::GOLD));
            ui.separator();
        }
        let color = if health.fraction() < 0.4 { theme::BLOOD } else { theme::MOSS };
        row(ui, RichText::new("Health").weak(), RichText::new(format!("{:.0}", health.current.ceil())).size(20.0));
        theme::bar(ui, health.fraction() as f32, color, vec2(ui.available_width(), 8.0));
    });
    if let (Some(rules), Ok(state)) = (rulebook.default_rules(), weapons.get(arsenal.held().entity)) {
        card(context, "weapon", Align2::RIGHT_BOTTOM, 236.0, |ui| weapon(ui, arsenal, state, rules));
    }
    if let Some(ending) = &hunt.ending {
        card(context, "ending", Align2::CENTER_CENTER, 340.0, |ui| summary(ui, &hunt, ending));
    } else if *mouse == Mouse::Free {
        card(context, "welcome", Align2::CENTER_BOTTOM, 400.0, |ui| {
            ui.vertical_centered(|ui| {
                ui.label(theme::title("Click to play", 24.0));
                ui.label("Bullets take time to arrive, so lead whatever moves. Try the range ahead, then hunt beyond the pond.");
            });
        });
    }
    Ok(())
}

fn weapon(ui: &mut egui::Ui, arsenal: &Arsenal, state: &WeaponState, rules: &RuleSet) {
    let held = arsenal.held();
    let rounds = match state.rounds().map(|loaded| loaded.min(held.rounds)) {
        Some(loaded) => format!("{loaded} / {}", held.rounds - loaded),
        None => held.rounds.to_string(),
    };
    let color = if held.rounds == 0 { theme::BLOOD } else { theme::PAPER };
    row(ui, theme::title(theme::pretty(&held.weapon), 20.0), RichText::new(rounds).size(20.0).color(color));
    let ammo = held.ammo(rules).and_then(|name| Some((theme::pretty(name), rules.ammo(name).ok()?.1.speed?)));
    let status = match (state.is_reloading(), held.rounds) {
        (true, _) => "Reloading",
        (_, 0) => "Find supplies",
        _ => "",
    };
    let ammo = ammo.map_or_else(String::new, |(name, speed)| format!("{name}, {speed:.0} m/s"));
    row(ui, RichText::new(ammo).weak(), RichText::new(status).color(theme::GOLD));
    let whole_wait = rules
        .weapon(&held.weapon)
        .ok()
        .and_then(|weapon| if state.is_reloading() { Some(weapon.reload) } else { weapon.interval });
    let ready = 1.0 - state.wait() / whole_wait.unwrap_or(1.0).max(0.001);
    theme::bar(ui, ready as f32, theme::GOLD, vec2(ui.available_width(), 3.0));

    let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), egui::Sense::empty());
    let width = strip.width() / arsenal.slots.len() as f32;
    for (index, slot) in arsenal.slots.iter().enumerate() {
        let key = egui::Rect::from_min_size(strip.min + vec2(width * index as f32, 2.0), vec2(width - 2.0, 18.0));
        let (fill, ink) = match (index == arsenal.selected, slot.rounds) {
            (true, _) => (theme::GOLD, theme::INK),
            (_, 0) => (theme::PANEL, theme::BLOOD),
            _ => (theme::PANEL, theme::MUTED),
        };
        ui.painter().rect_filled(key, 3, fill);
        ui.painter().text(key.center(), Align2::CENTER_CENTER, index + 1, egui::FontId::monospace(12.0), ink);
    }
}

fn summary(ui: &mut egui::Ui, hunt: &Hunt, ending: &Ending) {
    let (title, color, line) = match ending {
        Ending::Won => ("The bayou is yours", theme::GOLD, "Every hunter is down"),
        Ending::Killed(cause) => ("You are dead", theme::BLOOD, cause.as_str()),
    };
    ui.vertical_centered(|ui| {
        ui.label(theme::title(title, 32.0).color(color));
        ui.label(line);
    });
    ui.separator();
    row(ui, "Score", hunt.score.to_string());
    row(ui, "Best", hunt.best.max(hunt.score).to_string());
    row(ui, "Hunters killed", hunt.kills.to_string());
    row(ui, "Shots that hit", format!("{} of {}", hunt.hits, hunt.shots));
    ui.separator();
    ui.vertical_centered(|ui| ui.label(theme::title("Enter to hunt again", 17.0)));
}
