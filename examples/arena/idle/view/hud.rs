//! The keys, the clock, and the bars over the two who are fighting.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, RichText},
};
use bevy_hitroll::prelude::*;

use crate::{
    controls::Controls,
    floating::FloatingText,
    idle::{
        fight::{Hunt, News, Order, clock},
        hero::Hero,
        level::{Foe, Quest, Slot},
        prospect::Prospect,
    },
    rolled::view::{cards, overhead::Lens, puppet::Puppet},
    room, theme,
};

const SPEEDS: [f32; 3] = [1.0, 3.0, 8.0];

pub fn begin(mut controls: ResMut<Controls>) {
    controls.show(&[
        ("1-7", "fight"),
        ("C", "camp"),
        ("V", "style"),
        ("T", "train evenly"),
        ("B", "buy food"),
        ("F", "speed"),
        ("Space", "pause"),
        ("Q E Wheel", "camera"),
        ("N", "restart"),
    ]);
}

pub fn command(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<&Hero>,
    mut time: ResMut<Time<Virtual>>,
    mut orders: MessageWriter<Order>,
) {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    let fights = digits.into_iter().enumerate().map(|(index, key)| (key, Order::Fight(Foe(index))));
    let style = Slot::STYLES[(hero.style as usize + 1) % Slot::STYLES.len()];
    let others = [(KeyC, Order::Camp), (KeyV, Order::Adopt(style)), (KeyT, Order::TrainEvenly), (KeyB, Order::BuyFood)];
    orders.write_batch(fights.chain(others).filter(|&(key, _)| keys.just_pressed(key)).map(|(_, order)| order));
    if keys.just_pressed(KeyF) {
        let next = SPEEDS.into_iter().find(|&speed| speed > time.relative_speed());
        time.set_relative_speed(next.unwrap_or(SPEEDS[0]));
    }
    if keys.just_pressed(Space) {
        time.toggle();
    }
}

pub fn announce(
    mut news: MessageReader<News>,
    hero: Single<&Transform, With<Hero>>,
    mut texts: MessageWriter<FloatingText>,
) {
    for news in news.read() {
        let (text, color, offset) = match *news {
            News::Ate { health } => (format!("+{health:.0}"), theme::MOSS, vec3(-0.8, 1.2, 0.0)),
            News::Looted { gold, levels: 0 } => (format!("+{gold} gold"), theme::GOLD, vec3(1.4, 0.2, 1.0)),
            News::Looted { gold, levels } => {
                (format!("+{gold} gold, +{levels} to train"), theme::GOLD, vec3(1.4, 0.2, 1.0))
            }
        };
        texts.write(FloatingText::new(hero.translation + offset, text, color));
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    hunt: Res<Hunt>,
    quest: Res<Quest>,
    fighters: Query<(&Name, &Team, &Health, &Transform, &Puppet, Option<&Foe>, Option<&WeaponState>)>,
    prospects: Query<(&Foe, &Prospect)>,
    mut time: ResMut<Time<Virtual>>,
    lens: Lens,
) -> Result {
    let context = contexts.ctx_mut()?;
    cards::docked(context, "clock", Align2::CENTER_TOP, |ui| {
        ui.set_max_width(super::width_between_cards(context).clamp(150.0, 420.0));
        ui.horizontal_wrapped(|ui| {
            let color = if hunt.seconds_left < 60.0 { theme::BLOOD } else { theme::GOLD };
            ui.label(theme::title(clock(hunt.seconds_left), 24.0).color(color));
            let last = quest.monsters.last().map_or(String::new(), |monster| monster.actor.replace('_', " "));
            ui.label(RichText::new(format!("to slay the {last}")).weak());
            ui.add_space(14.0);
            if ui.add(egui::Button::new("Pause").selected(time.is_paused())).clicked() {
                time.toggle();
            }
            for speed in SPEEDS {
                if ui.add(egui::Button::new(format!("×{speed}")).selected(time.relative_speed() == speed)).clicked() {
                    time.set_relative_speed(speed);
                    time.unpause();
                }
            }
        });
    });

    let painter = context.layer_painter(egui::LayerId::background());
    if hunt.foe.is_none() {
        let at = room::of(context).center_top() + egui::vec2(0.0, 96.0);
        theme::outlined(&painter, at, Align2::CENTER_CENTER, "In camp. Pick a monster to fight.", 17.0, theme::PAPER);
    }
    let prospect = prospects.iter().find(|(foe, _)| Some(**foe) == hunt.foe).map(|(_, prospect)| prospect);
    for (name, &team, &health, place, puppet, foe, weapon) in &fighters {
        let shown = foe.is_none() || foe.copied() == hunt.foe;
        // Clear of the figures that rise from a blow.
        let Some(at) = lens.project(place.translation + Vec3::Y * (puppet.height + 0.5).max(3.2)).filter(|_| shown)
        else {
            continue;
        };
        cards::gauge(&painter, at, 130.0, health, team);
        let label = format!("{name}  {:.0} / {:.0}", health.current.ceil(), health.max);
        theme::outlined(&painter, at - egui::vec2(0.0, 8.0), Align2::CENTER_BOTTOM, &label, 14.0, theme::PAPER);
        if let Some((prospect, weapon)) = prospect.zip(weapon) {
            let interval = if foe.is_some() { prospect.monster.interval } else { prospect.hero.interval };
            let wound_up = (1.0 - weapon.wait() / interval).clamp(0.0, 1.0) as f32;
            painter.rect_filled(
                egui::Rect::from_min_size(at + egui::vec2(-65.0, 7.0), egui::vec2(130.0 * wound_up, 3.0)),
                1,
                theme::GOLD,
            );
        }
    }
    Ok(())
}
