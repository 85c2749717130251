//! What is drawn on the field: where the soldier can go, and the chance against each raider from there.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};
use bevy_hitroll::prelude::*;

use super::input::{Hover, Intent};
use crate::{
    rolled::{
        PLAYER, Verdict,
        view::{cards, marks::Marks, overhead::Lens},
    },
    skirmish::{
        soldier::TORSO,
        tactics::{Tactics, Unit},
        turn::Battle,
    },
    theme,
};

/// Blue tiles leave the points for a shot, and amber ones do not.
pub fn mark_moves(
    intent: Res<Intent>,
    battle: Res<Battle>,
    verdict: Option<Res<Verdict>>,
    mut tactics: Tactics,
    mut marks: ResMut<Marks>,
) {
    let actor = intent.actor(&battle, &tactics).filter(|_| verdict.is_none());
    let mut tint = |unit| -> Result<Vec<_>, Refusal> {
        let (points, shot) = (tactics.points_left(unit)?, tactics.attack_points(unit, intent.aim)?);
        let color = |price: u32| {
            if price.saturating_add(shot) <= points { theme::WATER } else { theme::GOLD.gamma_multiply(0.75) }
        };
        Ok(tactics
            .moves(unit)?
            .within(points)
            .map(|(tile, price)| (tactics.board.position(tile), color(price)))
            .collect())
    };
    marks.set_if_neq(Marks(actor.and_then(|unit| tint(unit).ok()).unwrap_or_default()));
}

pub fn draw(
    mut contexts: EguiContexts,
    intent: Res<Intent>,
    battle: Res<Battle>,
    mut tactics: Tactics,
    figures: Query<(&Transform, &Injuries)>,
    lens: Lens,
) -> Result {
    let painter = contexts.ctx_mut()?.layer_painter(egui::LayerId::background());
    let mut actor = intent.actor(&battle, &tactics);
    if let Some((place, _)) = actor.and_then(|unit| figures.get(unit.entity).ok()) {
        cards::ring(&painter, &lens, place.translation, 0.52, theme::PAPER);
    }
    match (actor, intent.hover) {
        (Some(unit), Some(Hover::Tile(tile))) => {
            actor = draw_route(&painter, &lens, &mut tactics, unit, tile).or(actor)
        }
        (Some(unit), Some(Hover::Soldier(target))) if target.team != PLAYER => {
            let color = if tactics.shot(unit, target, intent.aim).is_ok() { theme::GOLD } else { theme::MUTED };
            let ends = [unit, target]
                .map(|unit| tactics.board.position(unit.soldier.tile) + unit.soldier.posture.eyes() * 0.8);
            let ends: Vec<_> = ends.into_iter().filter_map(|end| lens.project(end)).collect();
            painter.extend(egui::Shape::dashed_line(&ends, (1.5, color), 7.0, 5.0));
            cards::ring(&painter, &lens, tactics.board.position(target.soldier.tile), 0.52, color);
        }
        _ => {}
    }

    for unit in tactics.units() {
        let (place, injuries) = figures.get(unit.entity)?;
        let Some(head) = lens.project(place.translation + Vec3::Y * unit.soldier.posture.height()) else { continue };
        let at = head - egui::vec2(0.0, 12.0);
        cards::gauge(&painter, at, 32.0, unit.health, unit.team);
        for (line, injury) in injuries.iter().enumerate() {
            let beside = at + egui::vec2(20.0, 12.0 * line as f32);
            theme::outlined(&painter, beside, Align2::LEFT_CENTER, &theme::pretty(&injury.name), 11.0, theme::GOLD);
        }
        let label = if unit.team == PLAYER {
            Some(((unit.soldier.rank + 1).to_string(), 12.0, theme::PAPER))
        } else {
            let chance = actor.and_then(|actor| tactics.shot(actor, unit, intent.aim).ok()?.chance().ok());
            chance.map(|chance| (format!("{chance:.0}%"), 16.0, cards::chance_color(chance)))
        };
        if let Some((text, size, color)) = label {
            theme::outlined(&painter, at - egui::vec2(0.0, 4.0), Align2::CENTER_BOTTOM, &text, size, color);
        }
    }
    Ok(())
}

/// Draws the way to a tile that the soldier can afford, and returns the soldier as it would stand there.
fn draw_route(painter: &egui::Painter, lens: &Lens, tactics: &mut Tactics, unit: Unit, tile: [i32; 2]) -> Option<Unit> {
    let (moves, points) = (tactics.moves(unit).ok()?, tactics.points_left(unit).ok()?);
    let price = moves.price(tile).filter(|&price| price <= points)?;
    let path = moves.routes.path(tile).into_iter().filter_map(|tile| lens.project(tactics.board.position(tile)));
    painter.extend(egui::Shape::dotted_line(&path.collect::<Vec<_>>(), theme::PAPER, 9.0, 1.8));
    cards::ring(painter, lens, tactics.board.position(tile), 0.36, theme::PAPER);

    let there = unit.moved(tile);
    let raiders = tactics.units().into_iter().filter(|other| other.team != PLAYER);
    let worst = raiders.filter_map(|raider| tactics.shot(raider, there, TORSO).ok()?.chance().ok()).reduce(f64::max);
    let at = lens.project(tactics.board.position(tile))? + egui::vec2(22.0, -8.0);
    let price = format!("{price} AP, light {:.0}%", 100.0 * tactics.lighting.at(tile));
    let danger = worst.map_or("Out of their sight".into(), |chance| format!("Their best shot {chance:.0}%"));
    let backing = painter.add(egui::Shape::Noop);
    let (font, color) = (egui::FontId::proportional(13.0), cards::chance_color(90.0 - worst.unwrap_or(0.0)));
    let upper = painter.text(at, Align2::LEFT_BOTTOM, price, font.clone(), theme::PAPER);
    let lower = painter.text(at, Align2::LEFT_TOP, danger, font, color);
    painter.set(backing, egui::Shape::rect_filled(upper.union(lower).expand(4.0), 4, theme::INK));
    Some(there)
}
