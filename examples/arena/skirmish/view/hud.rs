//! The goal, the squad, the selected soldier's actions, and the last few shots.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, RichText},
};
use bevy_hitroll::prelude::*;

use super::input::{ACTIONS, Intent};
use crate::{
    floating::FloatingText,
    rolled::{PLAYER, tally::Promised, view::cards},
    room,
    skirmish::{
        soldier::{AIMS, Action},
        tactics::{Tactics, Unit},
        turn::{Battle, Order, Reply},
    },
    theme,
};

const JOURNAL_LINES: usize = 3;

#[derive(Resource, Default)]
pub struct Journal(VecDeque<(String, Color32)>);

/// Puts shots in the journal, and says over a soldier's head what an order did or why it could not.
pub fn report(
    mut results: MessageReader<AttackResolved>,
    mut replies: MessageReader<Reply>,
    soldiers: Query<(&Name, &Team, &Transform, Option<&Promised>)>,
    mut journal: ResMut<Journal>,
    mut texts: MessageWriter<FloatingText>,
) {
    for result in results.read() {
        let Ok([(attacker, &team, _, Some(Promised(chance))), (target, ..)]) =
            soldiers.get_many([result.attacker, result.target])
        else {
            continue;
        };
        let injuries: String = result.injuries().map(|injury| format!(", {}", injury.replace('_', " "))).collect();
        let line = match (result.is_hit(), result.killed) {
            (false, _) => format!("{attacker} misses {target} ({chance:.0}%)"),
            (true, false) => format!("{attacker} hits {target} for {:.0}{injuries} ({chance:.0}%)", result.damage),
            (true, true) => format!("{attacker} kills {target} ({chance:.0}%)"),
        };
        journal.0.push_back((line, cards::team_color(team)));
        if journal.0.len() > JOURNAL_LINES {
            journal.0.pop_front();
        }
    }
    for reply in replies.read() {
        let Ok((_, _, place, _)) = soldiers.get(reply.soldier) else { continue };
        let (text, color) = match &reply.result {
            Ok(Action::Reload) => ("Reloaded".into(), theme::PAPER),
            Ok(Action::FirstAid) => ("Patched up".into(), theme::MOSS),
            Ok(_) => continue,
            Err(hindrance) => (hindrance.to_string(), theme::GOLD),
        };
        texts.write(FloatingText::new(place.translation + Vec3::Y * 2.4, text, color).sized(15.0));
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    mut intent: ResMut<Intent>,
    battle: Res<Battle>,
    journal: Res<Journal>,
    mut tactics: Tactics,
    soldiers: Query<(&Name, Option<&Weapon>, Option<&WeaponState>)>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (squad, raiders): (Vec<_>, Vec<_>) = tactics.units().into_iter().partition(|unit| unit.team == PLAYER);
    cards::docked(context, "raid", Align2::LEFT_TOP, |ui| {
        ui.horizontal(|ui| {
            ui.label(theme::title(&tactics.raid.name, 18.0));
            let whose = if battle.side == PLAYER { "your move" } else { "the raiders move" };
            ui.colored_label(
                cards::team_color(battle.side),
                format!("Turn {} of {}: {whose}", battle.turn.min(tactics.raid.turns), tactics.raid.turns),
            );
        });
        ui.label(RichText::new(format!("Clear the camp before dawn. Raiders left: {}", raiders.len())).weak());
        ui.label(RichText::new("From a blue tile there are still points for a shot.").small().weak());
    });
    let painter = context.layer_painter(egui::LayerId::background());
    for (line, (text, color)) in journal.0.iter().enumerate() {
        let at = room::of(context).right_top() + egui::vec2(-14.0, 10.0 + 17.0 * line as f32);
        theme::outlined(&painter, at, Align2::RIGHT_TOP, text, 13.0, *color);
    }

    cards::docked(context, "squad", Align2::LEFT_BOTTOM, |ui| {
        // The actions take their share of the window's width, or go above if the panel is open.
        let row = (context.content_rect().width() - 560.0).min(room::of(context).width() - 40.0);
        let width = (row / squad.len() as f32 - 22.0).clamp(70.0, 150.0);
        let chosen = intent.selected.and_then(|entity| tactics.unit(entity)).map(|unit| unit.soldier.rank);
        ui.horizontal(|ui| {
            for unit in squad {
                let Ok(labels) = soldiers.get(unit.entity) else { continue };
                let points = tactics.points_left(unit).unwrap_or(0);
                if cards::choice(ui, unit.soldier.rank, chosen, |ui| soldier_card(ui, width, unit, labels, points))
                    .clicked()
                {
                    intent.selected = Some(unit.entity);
                }
            }
        });
    });
    if let Some(actor) = intent.actor(&battle, &tactics) {
        cards::docked(context, "actions", Align2::RIGHT_BOTTOM, |ui| actions(ui, actor, &mut intent, &mut tactics));
    }
    Ok(())
}

fn soldier_card(
    ui: &mut egui::Ui,
    width: f32,
    unit: Unit,
    (name, weapon, state): (&Name, Option<&Weapon>, Option<&WeaponState>),
    points: u32,
) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 2.0;
    cards::row(
        ui,
        format!("{}  {name}", unit.soldier.rank + 1),
        RichText::new(format!("{:.0}", unit.health.current)).color(theme::WATER),
    );
    theme::bar(ui, unit.health.fraction() as f32, theme::WATER, egui::vec2(width, 4.0));
    let weapon = cards::weapon_name(weapon);
    let rounds = match state.and_then(|state| state.rounds().zip(state.capacity())) {
        Some((0, _)) => RichText::new("empty").color(theme::BLOOD),
        Some((rounds, capacity)) => RichText::new(format!("{rounds}/{capacity}")),
        None => RichText::default(),
    };
    cards::row(ui, RichText::new(weapon).small().weak(), rounds.small());

    let (strip, _) = ui.allocate_exact_size(egui::vec2(width, 12.0), egui::Sense::hover());
    let all = (points + unit.soldier.spent).min(20);
    let pitch = ((width - 38.0) / all as f32).min(11.0);
    for pip in 0..all {
        let color = if pip < points { theme::GOLD } else { theme::INK };
        ui.painter().circle_filled(
            strip.left_center() + egui::vec2(pitch * (pip as f32 + 0.4), 0.0),
            pitch * 0.38,
            color,
        );
    }
    ui.painter().text(
        strip.right_center(),
        Align2::RIGHT_CENTER,
        format!("{points} AP"),
        egui::FontId::proportional(12.0),
        theme::GOLD,
    );
}

fn actions(ui: &mut egui::Ui, actor: Unit, intent: &mut Intent, tactics: &mut Tactics) {
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 8.0);
    ui.spacing_mut().button_padding.y = 6.0;
    ui.horizontal(|ui| {
        ui.add_sized([28.0, 28.0], egui::Label::new(RichText::new("Aim").weak()));
        for aim in AIMS {
            if ui.add(egui::Button::new(theme::pretty(aim)).selected(intent.aim == aim)).clicked() {
                intent.aim = aim;
            }
        }
        if let Ok(points) = tactics.attack_points(actor, intent.aim) {
            ui.colored_label(theme::GOLD, format!(" {points} AP a shot"));
        }
    });
    ui.horizontal(|ui| {
        for (_, label, action) in ACTIONS {
            let (price, current) = (tactics.price(actor, action), action == Action::Take(actor.soldier.posture));
            let button = ui.add_enabled(price.is_ok() || current, egui::Button::new(label).selected(current));
            match price {
                Ok(points) if button.clone().on_hover_text(format!("{points} AP")).clicked() => {
                    intent.queued = Some(Order::Act(actor.entity, action))
                }
                Ok(_) => {}
                Err(hindrance) => _ = button.on_disabled_hover_text(hindrance.to_string()),
            }
        }
        ui.add_space(14.0);
        if ui.add(egui::Button::new(RichText::new("End turn").color(theme::INK)).fill(theme::GOLD)).clicked() {
            intent.queued = Some(Order::EndTurn);
        }
    });
}
