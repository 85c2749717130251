//! Pieces of HUD.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, Pos2, RichText},
};
use bevy_hitroll::prelude::*;
use hitroll::ExplainedValue;

use crate::{
    controls,
    mode::{Mode, Play},
    rolled::{
        PLAYER, Verdict,
        tally::{Tallies, Tally},
    },
    room, theme,
};

const MARGIN: f32 = 10.0;

/// A card at an edge or a corner of the window, clear of the controls.
pub fn docked(context: &egui::Context, id: &str, anchor: Align2, contents: impl FnOnce(&mut egui::Ui)) {
    room::dock(context, egui::Id::new(id), anchor, MARGIN)
        .show(context, |ui| theme::card().fill(theme::INK).show(ui, contents));
}

/// The rest of a tall card, which scrolls if the window is too short for it.
pub fn scrolling(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui)) {
    let room = ui.ctx().content_rect().bottom() - ui.cursor().top() - controls::HEIGHT - 2.0 * MARGIN;
    egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents);
}

/// One of several small cards to click on.
pub fn choice(
    ui: &mut egui::Ui,
    index: usize,
    chosen: Option<usize>,
    contents: impl FnOnce(&mut egui::Ui),
) -> egui::Response {
    let fill = if chosen == Some(index) { ui.visuals().selection.bg_fill.gamma_multiply(0.6) } else { theme::PANEL };
    let card = egui::Frame::new().fill(fill).corner_radius(4).inner_margin(6).show(ui, |ui| ui.vertical(contents));
    let response = ui.interact(card.response.rect, ui.id().with(index), egui::Sense::click());
    if response.hovered() {
        ui.painter().rect_stroke(response.rect, 4, (1.0, theme::GOLD), egui::StrokeKind::Inside);
    }
    response
}

/// A card beside the pointer, on the side that has more room.
pub fn tooltip(context: &egui::Context, pointer: Pos2, width: f32, contents: impl FnOnce(&mut egui::Ui)) {
    let screen = room::of(context);
    let (pivot, gap) = if pointer.x + width + 90.0 < screen.right() {
        (Align2::LEFT_CENTER, 44.0)
    } else {
        (Align2::RIGHT_CENTER, -44.0)
    };
    let area = egui::Area::new("field tooltip".into()).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(pointer + egui::vec2(gap, 0.0)).constrain_to(screen.shrink(MARGIN)).show(
        context,
        |ui| {
            theme::card().fill(theme::INK).show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 2.0;
                contents(ui);
            });
        },
    );
}

/// A label at the left, and its figure at the right.
pub fn row(ui: &mut egui::Ui, label: impl Into<RichText>, figure: impl Into<RichText>) {
    let (label, figure) = (label.into(), figure.into());
    egui::Sides::new().height(16.0).show(ui, |ui| ui.label(label), |ui| ui.label(figure));
}

/// The terms that make a difference to a sum, and the limit that it ran into, if any.
pub fn terms(ui: &mut egui::Ui, sum: &ExplainedValue) {
    for term in sum.active_terms() {
        let (figure, color) = match (sum.product, term.value > 0.0) {
            (true, _) => (format!("×{:.2}", term.value), theme::PAPER),
            (false, true) => (format!("{:+.0}", term.value), theme::MOSS),
            (false, false) => (format!("{:+.0}", term.value), theme::BLOOD),
        };
        if term.value.abs() >= 0.5 || sum.product {
            row(ui, theme::pretty(&term.name), RichText::new(figure).color(color));
        }
    }
    if let (Some(total), hitroll::Setting::Number(value)) = (sum.total(), &sum.value)
        && (total - value).abs() > 1.0
    {
        row(ui, RichText::new("Held to").weak(), RichText::new(format!("{value:.0}")).weak());
    }
}

pub fn weapon_name(weapon: Option<&Weapon>) -> String {
    weapon.and_then(|weapon| weapon.name.as_deref()).map_or("Unarmed".into(), theme::pretty)
}

pub fn chance_color(percent: f64) -> Color32 {
    match percent {
        60.0.. => theme::MOSS,
        30.0.. => theme::GOLD,
        _ => theme::BLOOD,
    }
}

pub fn team_color(team: Team) -> Color32 {
    if team == PLAYER { theme::WATER } else { theme::BLOOD }
}

/// A health bar over a figure's head.
pub fn gauge(painter: &egui::Painter, at: Pos2, width: f32, health: Health, team: Team) {
    let bar = egui::Rect::from_center_size(at, egui::vec2(width, (width / 8.0).clamp(3.0, 8.0)));
    painter.rect_filled(bar.expand(1.0), 1, theme::INK);
    painter.rect_filled(bar.with_max_x(bar.left() + width * health.fraction() as f32), 1, team_color(team));
}

/// A level ring on the ground.
pub fn ring(painter: &egui::Painter, lens: &super::overhead::Lens, centre: Vec3, radius: f32, color: Color32) {
    let around =
        (0..20).map(|step| Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 20.0) * Vec3::X * radius);
    painter.add(egui::Shape::closed_line(
        around.filter_map(|offset| lens.project(centre + offset)).collect(),
        (2.0, color),
    ));
}

pub fn hit_rate(tally: Tally) -> String {
    match tally.observed().zip(tally.expected()) {
        Some((observed, expected)) => {
            format!("{} of {} hit: {observed:.0}%, expected {expected:.0}%", tally.hits, tally.attacks)
        }
        None => "no attacks yet".into(),
    }
}

pub(super) fn verdict(
    mut contexts: EguiContexts,
    verdict: Res<Verdict>,
    tallies: Res<Tallies>,
    mode: Res<State<Mode>>,
    mut play: MessageWriter<Play>,
) -> Result {
    let (title, color, story) = match &*verdict {
        Verdict::Won(story) => ("Victory", theme::GOLD, story),
        Verdict::Lost(story) => ("Defeat", theme::BLOOD, story),
    };
    let area =
        egui::Area::new("verdict".into()).anchor(Align2::CENTER_CENTER, [0.0, -60.0]).order(egui::Order::Foreground);
    area.show(contexts.ctx_mut()?, |ui| {
        theme::card().fill(theme::INK).inner_margin(22).show(ui, |ui| {
            ui.set_width(400.0);
            ui.label(theme::title(title, 42.0).color(color));
            ui.label(RichText::new(story).size(16.0));
            ui.separator();
            row(ui, RichText::new("Your attacks").weak(), hit_rate(tallies.player));
            row(ui, RichText::new("Theirs").weak(), hit_rate(tallies.enemy));
            ui.add_space(12.0);
            ui.horizontal(|ui| {
                for (label, next) in [("Play again (N)", **mode), ("Menu (Esc)", Mode::Menu)] {
                    if ui.button(RichText::new(label).size(16.0)).clicked() {
                        play.write(Play(next));
                    }
                }
            });
        });
    });
    Ok(())
}
