//! The hero's style, levels and gear.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};
use bevy_hitroll::prelude::*;
use hitroll::RuleSet;

use crate::{
    idle::{
        fight::Order,
        hero::{Hero, TOP_LEVEL, least_level},
        level::{Item, Quest, Slot},
    },
    rolled::view::cards,
    theme,
};

const WIDTH: f32 = 262.0;

pub fn draw(
    mut contexts: EguiContexts,
    hero: Single<&Hero>,
    quest: Res<Quest>,
    rulebook: Res<Rulebook>,
    mut writer: MessageWriter<Order>,
) -> Result {
    let mut orders = Vec::new();
    cards::docked(contexts.ctx_mut()?, "hero", Align2::LEFT_TOP, |ui| {
        ui.set_width(WIDTH);
        cards::row(
            ui,
            theme::title("Hero", 18.0),
            RichText::new(format!("{} gold", hero.gold)).size(16.0).color(theme::GOLD),
        );
        cards::scrolling(ui, |ui| {
            ui.columns(Slot::STYLES.len(), |columns| {
                for (ui, style) in columns.iter_mut().zip(Slot::STYLES) {
                    let button = egui::Button::new(theme::pretty(style.name())).selected(hero.style == style);
                    if ui.add_sized([ui.available_width(), 26.0], button).clicked() {
                        orders.push(Order::Adopt(style));
                    }
                }
            });
            ui.separator();
            levels(ui, &hero, &quest, &mut orders);
            for (heading, slot) in [("Weapon", hero.style), ("Armour", Slot::Armour), ("Charm", Slot::Charm)] {
                ui.separator();
                ui.label(RichText::new(heading).small().weak());
                for (index, item) in quest.shop.iter().enumerate().filter(|(_, item)| item.slot == slot) {
                    if ware(ui, &hero, index, item, rulebook.default_rules()).clicked() {
                        orders.push(Order::Equip(index));
                    }
                }
            }
            ui.separator();
            food(ui, &hero, &quest, &mut orders);
        });
    });
    writer.write_batch(orders);
    Ok(())
}

fn levels(ui: &mut egui::Ui, hero: &Hero, quest: &Quest, orders: &mut Vec<Order>) {
    let spare = hero.spare_levels(quest);
    let label =
        RichText::new(format!("{spare} levels to spend")).color(if spare > 0 { theme::GOLD } else { theme::MUTED });
    if egui::Sides::new()
        .show(ui, |ui| ui.label(label), |ui| ui.add_enabled(spare > 0, egui::Button::new("Train evenly")))
        .1
        .clicked()
    {
        orders.push(Order::TrainEvenly);
    }
    ui.spacing_mut().slider_width = 130.0;
    egui::Grid::new("levels").min_col_width(66.0).show(ui, |ui| {
        for skill in hero.skills() {
            let mut level = hero.level(skill);
            ui.label(theme::pretty(skill));
            if ui
                .add(egui::Slider::new(&mut level, least_level(skill)..=TOP_LEVEL).trailing_fill(true).smart_aim(false))
                .changed()
            {
                orders.push(Order::Train(skill, level));
            }
            ui.end_row();
        }
    });
}

fn ware(ui: &mut egui::Ui, hero: &Hero, index: usize, item: &Item, rules: Option<&RuleSet>) -> egui::Response {
    let (worn, owned) = (hero.worn.get(&item.slot) == Some(&index), hero.owned.contains(&index));
    let note = match (worn, owned) {
        (true, _) => RichText::new("in use"),
        (false, true) => RichText::new("owned").weak(),
        (false, false) => RichText::new(format!("{} gold", item.price)).color(theme::GOLD),
    };
    let weapon = rules.and_then(|rules| rules.weapon(&item.name).ok()).into_iter().flat_map(|weapon| &weapon.stats);
    let weapon =
        weapon.map(|(stat, setting)| format!("{}: {setting}", theme::pretty(stat.trim_start_matches("attacker."))));
    let lines: Vec<_> =
        weapon.chain(item.stats.iter().map(|(stat, bonus)| format!("{}: {bonus:+}", theme::pretty(stat)))).collect();
    let button = egui::Button::new(theme::pretty(&item.name))
        .right_text(note.small())
        .selected(worn)
        .min_size(egui::vec2(ui.available_width(), 0.0));
    ui.add_enabled(owned || hero.gold >= item.price, button)
        .on_hover_text(lines.join("\n"))
        .on_disabled_hover_text(lines.join("\n"))
}

fn food(ui: &mut egui::Ui, hero: &Hero, quest: &Quest, orders: &mut Vec<Order>) {
    let food = &quest.food;
    let label = RichText::new(format!("Food: {} of {}", hero.food, food.most)).color(if hero.food == 0 {
        theme::BLOOD
    } else {
        theme::PAPER
    });
    let buy = egui::Button::new(format!("Buy for {}", food.price));
    if egui::Sides::new().show(ui, |ui| ui.label(label), |ui| ui.add_enabled(hero.can_buy_food(quest), buy)).1.clicked()
    {
        orders.push(Order::BuyFood);
    }
    ui.label(
        RichText::new(format!("Eaten below {}% health, and heals {}%.", food.eaten_below, food.heals)).small().weak(),
    );
}
