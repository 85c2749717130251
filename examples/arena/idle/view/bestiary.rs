//! The monsters, each with what a fight would cost the hero as things stand.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};
use bevy_hitroll::prelude::*;

use crate::{
    idle::{
        fight::{Hunt, Order},
        hero::Hero,
        level::{Foe, Quest},
        prospect::{Prospect, Unforeseeable},
    },
    rolled::view::cards,
    theme,
};

const WIDTH: f32 = 276.0;

pub fn draw(
    mut contexts: EguiContexts,
    hunt: Res<Hunt>,
    quest: Res<Quest>,
    hero: Single<(&Hero, &Health)>,
    monsters: Query<(&Foe, &Name, Option<&Prospect>, Option<&Unforeseeable>)>,
    mut orders: MessageWriter<Order>,
) -> Result {
    cards::docked(contexts.ctx_mut()?, "monsters", Align2::RIGHT_TOP, |ui| {
        ui.set_width(WIDTH);
        let camp = |ui: &mut egui::Ui| ui.add(egui::Button::new("Rest in camp").selected(hunt.foe.is_none()));
        if egui::Sides::new().show(ui, |ui| ui.label(theme::title("Monsters", 18.0)), camp).1.clicked() {
            orders.write(Order::Camp);
        }
        cards::scrolling(ui, |ui| {
            for (&foe, name, prospect, refusal) in monsters.iter().sort_by_key::<&Foe, _>(|foe| foe.0) {
                let card = cards::choice(ui, foe.0, hunt.foe.map(|foe| foe.0), |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    if !hunt.is_unlocked(foe) {
                        ui.multiply_opacity(0.5);
                    }
                    let note = match (hunt.is_unlocked(foe), quest.monsters[foe.0].gold) {
                        (false, _) => "locked".into(),
                        (true, 0) => "the goal".into(),
                        (true, gold) => format!("{gold} gold, {} slain", hunt.wins[foe.0]),
                    };
                    cards::row(
                        ui,
                        RichText::new(format!("{}  {name}", foe.0 + 1)).size(15.0),
                        RichText::new(note).small().color(theme::GOLD),
                    );
                    match (prospect, refusal) {
                        (Some(prospect), _) => outlook(ui, prospect, *hero, &quest),
                        (None, Some(Unforeseeable(refusal))) => _ = ui.colored_label(theme::BLOOD, refusal.to_string()),
                        (None, None) => {}
                    }
                });
                if card.clicked() {
                    orders.write(Order::Fight(foe));
                }
            }
        });
    });
    Ok(())
}

fn outlook(ui: &mut egui::Ui, prospect: &Prospect, (hero, health): (&Hero, &Health), quest: &Quest) {
    let small = |text: String| RichText::new(text).size(12.0);
    let Prospect { hero: ours, monster: theirs, seconds_to_win } = *prospect;
    let time =
        if seconds_to_win < 3600.0 { format!("wins in {:.0} s", seconds_to_win.max(1.0)) } else { "cannot win".into() };
    cards::row(ui, small(format!("You hit {:.0}%, up to {:.0}", ours.chance, ours.max_hit)), small(time));

    let (cost, percent) = (prospect.damage_taken(), health.max / 100.0);
    let reserve = health.current + f64::from(hero.food) * quest.food.heals * percent;
    let (risk, color) = match cost {
        _ if cost >= reserve => ("deadly", theme::BLOOD),
        // Food is no help against a blow that kills from above the point of eating.
        _ if theirs.max_hit >= quest.food.eaten_below * percent || cost >= reserve / 2.0 => ("risky", theme::GOLD),
        _ => ("safe", theme::MOSS),
    };
    let cost = if cost < 10.0 * reserve { format!("costs {cost:.0} health: {risk}") } else { risk.into() };
    cards::row(
        ui,
        small(format!("It hits {:.0}%, up to {:.0}", theirs.chance, theirs.max_hit)).weak(),
        small(cost).color(color),
    );
}
