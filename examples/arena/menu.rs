//! The first screen: a card for each mode.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, FontId, Rect, vec2},
};

use crate::{
    level::Levels,
    mode::{Mode, Play},
    theme,
};

struct Card {
    mode: Mode,
    key: KeyCode,
    preset: &'static str,
    blurb: &'static str,
    accent: Color32,
}

const CARDS: [Card; 4] = [
    Card {
        mode: Mode::Bayou,
        key: KeyCode::Digit1,
        preset: "hunt",
        blurb: "First person. Lead your shots, fire through walls, then watch the bullet again in slow motion.",
        accent: theme::MOSS,
    },
    Card {
        mode: Mode::Skirmish,
        key: KeyCode::Digit2,
        preset: "fallout_tactics",
        blurb: "A squad fight in turns, with cover, height, light, stances and aimed shots. Every chance shows its terms.",
        accent: theme::GOLD,
    },
    Card {
        mode: Mode::Fort,
        key: KeyCode::Digit3,
        preset: "the_west",
        blurb: "Tens of attackers against the walls and towers, round by round. First the aim, then the dodge.",
        accent: theme::BLOOD,
    },
    Card {
        mode: Mode::Idle,
        key: KeyCode::Digit4,
        preset: "melvor",
        blurb: "Pick a style, levels and gear, then watch the hit rate close in on what the rules expect.",
        accent: theme::WATER,
    },
];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Mode::Menu)));
}

fn draw(
    mut contexts: EguiContexts,
    levels: Res<Levels>,
    keys: Res<ButtonInput<KeyCode>>,
    mut play: MessageWriter<Play>,
) -> Result {
    const GAP: f32 = 16.0;
    let context = contexts.ctx_mut()?;
    let width = ((context.content_rect().width() - 5.0 * GAP) / 4.0).clamp(120.0, 256.0);
    egui::Area::new("menu".into()).anchor(Align2::CENTER_CENTER, [0.0, -10.0]).show(context, |ui| {
        ui.set_width(4.0 * width + 3.0 * GAP);
        ui.label(theme::title("hitroll", 72.0));
        ui.label(egui::RichText::new("Did it hit, where, how hard, and why.").size(20.0));
        ui.add_space(28.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (index, card) in CARDS.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(vec2(width, 300.0), egui::Sense::click());
                let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
                let edge = if response.hovered() || response.has_focus() { card.accent } else { theme::PANEL };
                ui.painter().rect(rect, 8, theme::PANEL, (1.5, edge), egui::StrokeKind::Inside);
                let playable = levels.is_ready(card.mode);
                let footer = if playable { format!("Press {}", index + 1) } else { "Not loaded".to_owned() };
                draw_card(ui.painter(), rect.shrink(16.0), card, &footer);
                if response.clicked() || keys.just_pressed(card.key) {
                    play.write(Play(card.mode));
                }
            }
        });
        ui.add_space(22.0);
        ui.weak(
            "Every number comes from a file in assets/arena. Save one while you play, or press F1 to tune it live.",
        );
    });
    Ok(())
}

fn draw_card(painter: &egui::Painter, rect: Rect, card: &Card, footer: &str) {
    let picture = rect.with_max_y(rect.top() + 110.0);
    painter.rect_filled(picture, 5, theme::INK);
    draw_emblem(&painter.with_clip_rect(picture), picture.center(), card);
    let name = format!("{:?}", card.mode);
    painter.text(
        picture.left_bottom() + vec2(0.0, 12.0),
        Align2::LEFT_TOP,
        name,
        FontId::proportional(26.0),
        card.accent,
    );
    let blurb = painter.layout(card.blurb.to_owned(), FontId::proportional(14.5), theme::PAPER, rect.width());
    painter.galley(picture.left_bottom() + vec2(0.0, 50.0), blurb, theme::PAPER);
    painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, card.preset, FontId::monospace(12.0), theme::MUTED);
    painter.text(rect.right_bottom(), Align2::RIGHT_BOTTOM, footer, FontId::proportional(13.0), card.accent);
}

fn draw_emblem(painter: &egui::Painter, centre: egui::Pos2, card: &Card) {
    let (bright, dim) = (card.accent, card.accent.gamma_multiply(0.3));
    let block = |x: f32, y: f32, width: f32, height: f32, color| {
        painter.rect_filled(Rect::from_min_size(centre + vec2(x, y), vec2(width, height)), 1, color);
    };
    match card.mode {
        // A bullet's path through two planks to a target.
        Mode::Bayou => {
            block(-44.0, -32.0, 7.0, 64.0, dim);
            block(-10.0, -32.0, 7.0, 64.0, dim);
            for radius in [10.0, 20.0, 30.0] {
                painter.circle_stroke(centre + vec2(56.0, 0.0), radius, (2.0, bright));
            }
            painter.line_segment([centre + vec2(-92.0, 12.0), centre + vec2(56.0, 0.0)], (2.0, theme::PAPER));
        }
        // A shot across a grid.
        Mode::Skirmish => {
            for (column, row) in (0..21).map(|cell| (cell % 7, cell / 7)) {
                let color = if (column, row) == (4, 1) { bright } else { dim.gamma_multiply(0.5) };
                block(column as f32 * 26.0 - 90.0, row as f32 * 26.0 - 38.0, 24.0, 24.0, color);
            }
            let ends = [centre + vec2(-78.0, 26.0), centre + vec2(78.0, -26.0)];
            painter.extend(egui::Shape::dashed_line(&ends, (2.0, theme::PAPER), 6.0, 5.0));
            painter.circle_filled(ends[0], 8.0, theme::PAPER);
            painter.circle_filled(ends[1], 8.0, theme::BLOOD);
        }
        // A palisade between two towers.
        Mode::Fort => {
            (0..11).for_each(|stake| block(stake as f32 * 10.0 - 54.0, 2.0 - (stake % 2) as f32 * 5.0, 8.0, 60.0, dim));
            for x in [-82.0, 56.0] {
                block(x, -14.0, 26.0, 80.0, dim);
                block(x - 5.0, -30.0, 36.0, 14.0, bright);
            }
        }
        // Hits settling on their mean.
        Mode::Idle | Mode::Menu => {
            for step in 0..14 {
                let height = 50.0 + 34.0 * (step as f32 * 2.2).cos() / (1.0 + step as f32 * 0.4);
                block(step as f32 * 13.0 - 90.0, 42.0 - height, 10.0, height, if step == 13 { bright } else { dim });
            }
            painter.hline(centre.x - 96.0..=centre.x + 96.0, centre.y - 8.0, (2.0, theme::PAPER));
        }
    }
}
