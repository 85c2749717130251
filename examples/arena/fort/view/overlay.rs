//! What is drawn on the field: health, the selection, the ground that it covers, and the waves to come.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2},
};

use super::{input::Intent, scene::HEIGHT};
use crate::{
    fort::{
        level::Sector,
        round::{Phase, Siege, postings},
        volley::{Field, Unit},
    },
    rolled::{
        board::{Terrain, Tile},
        view::{cards, marks::Marks, overhead::Lens, props::rgb},
    },
    room, theme,
};

/// The selected defenders: where they would be sent if the pointer is on an empty post, and else where they are.
fn planned(intent: &Intent, field: &Field) -> Vec<Unit> {
    let units = field.units();
    let everyone: Vec<_> = units.iter().map(|unit| (unit.entity, unit.fighter)).collect();
    let post =
        intent.post.filter(|_| intent.hovered.is_none() && intent.lasso.is_none() && !intent.selected.is_empty());
    let posted = post.map(|post| postings(&field.board, &everyone, &intent.selected, post)).unwrap_or_default();
    let plan = |unit: Unit| {
        posted.iter().find(|(entity, _)| *entity == unit.entity).map_or(unit, |&(_, tile)| unit.moved(tile))
    };
    units.into_iter().filter(|unit| intent.selected.contains(&unit.entity)).map(plan).collect()
}

/// Tints the ground that the selected defenders, or the fighter under the pointer, can shoot at.
pub fn mark_cover(
    intent: Res<Intent>,
    siege: Res<Siege>,
    mut field: Field,
    mut marks: ResMut<Marks>,
    mut marked: Local<Vec<(Tile, f32)>>,
) {
    let mut shooters = planned(&intent, &field);
    if shooters.is_empty() {
        shooters.extend(intent.hovered);
    }
    shooters.retain(|_| siege.phase == Phase::Orders);
    let reaches: Vec<_> = shooters.into_iter().map(|unit| (unit.fighter.tile, field.figure(unit, "reach"))).collect();
    if *marked != reaches {
        let ground = field.board.tiles().filter(|&(_, sector)| sector != Sector::Rock && sector.height() == 0.0);
        let covered = ground.filter(|&(tile, _)| reaches.iter().any(|&(from, reach)| field.covers(from, reach, tile)));
        marks.0 = covered.map(|(tile, _)| (field.board.position(tile), rgb(0x6fe8ff))).collect();
        *marked = reaches;
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    intent: Res<Intent>,
    siege: Res<Siege>,
    field: Field,
    places: Query<&Transform>,
    lens: Lens,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    for unit in field.units() {
        let feet = places.get(unit.entity)?.translation;
        if siege.phase == Phase::Orders && intent.selected.contains(&unit.entity) {
            cards::ring(&painter, &lens, feet, 0.44, theme::PAPER);
        }
        let Some(head) = lens.project(feet + Vec3::Y * (HEIGHT + 0.45)) else { continue };
        if unit.health.fraction() < 1.0 {
            cards::gauge(&painter, head, 20.0, unit.health, unit.team);
        }
        if !unit.can_shoot() {
            painter.circle(head - egui::vec2(0.0, 7.0), 3.5, theme::GOLD, (1.0, theme::INK));
        }
    }
    if siege.phase == Phase::Orders {
        for unit in planned(&intent, &field) {
            cards::ring(&painter, &lens, field.board.position(unit.fighter.tile), 0.26, theme::GOLD);
        }
    }
    if let Some(lasso) = intent.lasso {
        painter.rect(lasso, 0, theme::PAPER.gamma_multiply(0.12), (1.0, theme::PAPER), egui::StrokeKind::Inside);
    }
    for wave in field.fort.waves_after(siege.round) {
        let place = field.board.position(wave.at);
        let Some(at) = lens.project(place) else { continue };
        cards::ring(&painter, &lens, place, 0.45, rgb(0xa82a1e));
        let room = room::of(context).shrink(70.0);
        let at = (at - egui::vec2(0.0, 16.0)).max(room.min).min(room.max);
        let text = format!("{} in round {}", wave.size(), wave.round);
        theme::outlined(&painter, at, Align2::CENTER_BOTTOM, &text, 15.0, theme::PAPER);
    }
    Ok(())
}
