//! The chance against the raider under the pointer, term by term.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, RichText},
};
use bevy_hitroll::prelude::*;

use super::input::{Hover, Intent};
use crate::{
    rolled::{
        PLAYER,
        board::distance,
        view::{cards, overhead::Lens},
    },
    skirmish::{
        soldier::{AIMS, Action},
        tactics::{Hindrance, Tactics, Unit},
        turn::Battle,
    },
    theme,
};

pub fn draw(
    mut contexts: EguiContexts,
    intent: Res<Intent>,
    battle: Res<Battle>,
    mut tactics: Tactics,
    raiders: Query<(&Name, Option<&Weapon>)>,
    lens: Lens,
) -> Result {
    let (Some(pointer), Some(Hover::Soldier(hovered)), Some(actor)) =
        (lens.pointer(), intent.hover, intent.actor(&battle, &tactics))
    else {
        return Ok(());
    };
    let Some(target) = tactics.unit(hovered.entity).filter(|unit| unit.team != PLAYER) else { return Ok(()) };
    let (name, weapon) = raiders.get(target.entity)?;
    cards::tooltip(contexts.ctx_mut()?, pointer, 226.0, |ui| {
        cards::row(
            ui,
            theme::title(name.as_str(), 17.0),
            format!("{:.0} / {:.0}", target.health.current, target.health.max),
        );
        let weapon = cards::weapon_name(weapon);
        ui.label(RichText::new(format!("{weapon}, {}", target.soldier.posture.name())).small().weak());
        ui.separator();
        if let Err(hindrance) = describe(ui, &mut tactics, actor, target, intent.aim) {
            ui.colored_label(theme::BLOOD, hindrance.to_string());
        }
    });
    Ok(())
}

fn describe(
    ui: &mut egui::Ui,
    tactics: &mut Tactics,
    actor: Unit,
    target: Unit,
    aim: &'static str,
) -> Result<(), Hindrance> {
    let (tiles, light) = (distance(actor.soldier.tile, target.soldier.tile), tactics.lighting.at(target.soldier.tile));
    let mut shot = tactics.shot(actor, target, aim)?;
    let (chance, explanation, odds) = (shot.chance()?, shot.explain()?, shot.odds()?);
    let figure = RichText::new(format!("{chance:.0}%")).size(28.0).color(cards::chance_color(chance));
    ui.horizontal(|ui| {
        ui.label(figure);
        ui.label(format!("to hit the {aim}"));
    });
    explanation.value("hit_chance").into_iter().for_each(|sum| cards::terms(ui, sum));
    if let Ok(reach) = shot.value("reach") {
        let note = format!("{tiles:.0} tiles away; sees {reach:.0} in {:.0}% light", 100.0 * light);
        ui.label(RichText::new(note).small().weak());
    }
    ui.separator();
    if let Some((least, most)) = odds.damage_range() {
        cards::row(ui, "Damage", format!("{least:.0} to {most:.0}"));
    }
    let lethal = odds.damage.iter().filter(|(damage, _)| *damage >= target.health.current);
    let kill = ("kills", lethal.map(|(_, probability)| probability).sum::<f64>());
    let injuries = shot.rules().definition().injuries.keys().map(String::as_str).zip(odds.injuries.iter().copied());
    for (effect, probability) in injuries.chain([kill]).filter(|&(_, probability)| probability > 0.0) {
        cards::row(ui, theme::pretty(effect), format!("{:.0}%", 100.0 * probability));
    }
    ui.separator();
    ui.columns(AIMS.len(), |columns| {
        for (ui, other) in columns.iter_mut().zip(AIMS) {
            let chance = tactics.shot(actor, target, other).ok().and_then(|mut shot| shot.chance().ok());
            let text = RichText::new(format!("{other}\n{:.0}%", chance.unwrap_or(0.0))).small();
            ui.add(egui::Label::new(text.color(if other == aim { theme::GOLD } else { theme::MUTED })).extend());
        }
    });
    ui.add_space(3.0);
    let price = tactics.price(actor, Action::Attack { target: target.entity, aim })?;
    ui.colored_label(theme::WATER, format!("Click to attack for {price} AP"));
    Ok(())
}
