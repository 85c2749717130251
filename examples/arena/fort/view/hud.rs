//! The goal, the round's orders, how each side is shooting, and the odds of the fighter under the pointer.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};
use bevy_hitroll::prelude::*;

use super::input::{FOCUSES, Intent};
use crate::{
    fort::{
        level::Party,
        round::{Focus, Order, Phase, Siege},
        volley::{Field, Unit},
    },
    rolled::{
        ENEMY, PLAYER,
        tally::{Tallies, Tally},
        view::{cards, overhead::Lens},
    },
    theme,
};

pub fn draw(
    mut contexts: EguiContexts,
    siege: Res<Siege>,
    field: Field,
    tallies: Res<Tallies>,
    mut orders: MessageWriter<Order>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (defenders, bandits): (Vec<_>, Vec<_>) = field.units().into_iter().partition(|unit| unit.team == PLAYER);
    cards::docked(context, "siege", Align2::LEFT_TOP, |ui| {
        ui.set_width(250.0);
        cards::row(ui, theme::title(&field.fort.name, 18.0), format!("Round {}", siege.round));
        ui.label(RichText::new("Beat every wave. Each round, each bandit at the flag lowers it a notch.").weak());
        let coming: u64 = field.fort.waves_after(siege.round).map(Party::size).sum();
        let bandits = RichText::new(format!("{} bandits, {coming} to come", bandits.len())).color(theme::BLOOD);
        cards::row(ui, RichText::new(format!("{} defenders", defenders.len())).color(theme::WATER), bandits);
        let (left, all) = (field.fort.flag_notches.saturating_sub(siege.hauled), field.fort.flag_notches);
        ui.horizontal(|ui| {
            ui.label(format!("Flag {left} of {all}"));
            theme::bar(ui, left as f32 / all as f32, theme::WATER, egui::vec2(ui.available_width(), 8.0));
        });
    });
    cards::docked(context, "shooting", Align2::RIGHT_TOP, |ui| {
        egui::Grid::new("outcomes").min_col_width(30.0).spacing([10.0, 2.0]).show(ui, |ui| {
            for (heading, color) in [
                ("", theme::MUTED),
                ("hit", theme::GOLD),
                ("dodge", theme::WATER),
                ("miss", theme::MUTED),
                ("hit rate", theme::MUTED),
                ("expected", theme::MUTED),
            ] {
                ui.label(RichText::new(heading).small().color(color));
            }
            ui.end_row();
            outcomes(ui, "Yours", tallies.player);
            outcomes(ui, "Theirs", tallies.enemy);
        });
    });
    cards::docked(context, "advice", Align2::LEFT_BOTTOM, |ui| {
        let moved = defenders.iter().filter(|unit| !unit.can_shoot()).count();
        ui.label(match siege.phase {
            Phase::Orders if moved > 0 => format!("{moved} moved, and will not shoot this round."),
            Phase::Orders => "Drag over defenders, then right-click a wall or a tower.".into(),
            Phase::Volley { side: PLAYER, .. } => "The garrison fires.".into(),
            Phase::Volley { .. } => "The bandits fire.".into(),
            Phase::Advance | Phase::Reckoning => "The bandits advance.".into(),
        });
        ui.label(
            RichText::new("Walls shelter, towers more so. Cots heal. An empty wall can be climbed.").small().weak(),
        );
    });
    cards::docked(context, "orders", Align2::RIGHT_BOTTOM, |ui| {
        ui.spacing_mut().button_padding.y = 6.0;
        ui.horizontal(|ui| {
            ui.add_sized([62.0, 28.0], egui::Label::new(RichText::new("Shoot the").weak()));
            for (_, focus) in FOCUSES {
                if ui.add(egui::Button::new(format!("{focus:?}")).selected(siege.focus == focus)).clicked() {
                    orders.write(Order::Focus(focus));
                }
            }
            ui.add_space(10.0);
            let fight = egui::Button::new(RichText::new("Fight the round").color(theme::INK)).fill(theme::GOLD);
            if ui.add_enabled(siege.phase == Phase::Orders, fight).clicked() {
                orders.write(Order::Fight);
            }
        });
    });
    Ok(())
}

fn outcomes(ui: &mut egui::Ui, side: &str, tally: Tally) {
    ui.label(side);
    for count in [tally.hits, tally.dodges, tally.attacks - tally.hits - tally.dodges] {
        ui.label(count.to_string());
    }
    for rate in [tally.observed(), tally.expected()] {
        ui.label(rate.map_or("-".into(), |percent| format!("{percent:.0}%")));
    }
    ui.end_row();
}

pub fn tooltip(
    mut contexts: EguiContexts,
    intent: Res<Intent>,
    siege: Res<Siege>,
    mut field: Field,
    names: Query<(&Name, Option<&Weapon>)>,
    lens: Lens,
) -> Result {
    let (Some(pointer), Some(unit), None, Phase::Orders) = (lens.pointer(), intent.hovered, intent.lasso, siege.phase)
    else {
        return Ok(());
    };
    let (name, weapon) = names.get(unit.entity)?;
    let focus = if unit.team == ENEMY { Focus::Nearest } else { siege.focus };
    let target = field.target(unit, &field.units(), focus).map(|(target, _)| target);
    cards::tooltip(contexts.ctx_mut()?, pointer, 210.0, |ui| {
        cards::row(
            ui,
            theme::title(name.as_str(), 17.0),
            format!("{:.0} / {:.0}", unit.health.current, unit.health.max),
        );
        let weapon = cards::weapon_name(weapon);
        ui.label(
            RichText::new(format!("{weapon}, reaches {:.1} tiles from here", field.figure(unit, "reach")))
                .small()
                .weak(),
        );
        ui.separator();
        match target.and_then(|target| Some((target, names.get(target.entity).ok()?.0))) {
            _ if !unit.can_shoot() => _ = ui.label("Has moved, so will not shoot"),
            None => _ = ui.label("Nobody in range"),
            Some((target, name)) => {
                if let Err(refusal) = describe(ui, &mut field, unit, target, name) {
                    ui.colored_label(theme::BLOOD, refusal.to_string());
                }
            }
        }
    });
    Ok(())
}

fn describe(ui: &mut egui::Ui, field: &mut Field, shooter: Unit, target: Unit, name: &Name) -> Result<(), Refusal> {
    let mut forecast = field.forecast(shooter, target)?;
    let (chance, explanation) = (forecast.chance()?, forecast.explain()?);
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("{chance:.0}%")).size(28.0).color(cards::chance_color(chance)));
        ui.label(format!("to hit {name}"));
    });
    for (label, value) in [("First, the aim", "aim_chance"), ("Then, the dodge", "dodge_chance")] {
        let Some(sum) = explanation.value(value) else { continue };
        cards::row(
            ui,
            RichText::new(label).color(theme::GOLD),
            RichText::new(format!("{:.0}%", forecast.value(value)?)).color(theme::GOLD),
        );
        cards::terms(ui, sum);
        ui.separator();
    }
    if let Some((least, most)) = forecast.odds()?.damage_range() {
        cards::row(ui, "Damage", format!("{least:.0} to {most:.0}"));
    }
    Ok(())
}
