//! The player's orders, the fight that runs by itself, its rewards, and the end of the quest.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    hero::Hero,
    level::{Foe, Quest, Slot},
    prospect::Prospect,
};
use crate::rolled::{Verdict, tally::Promised};

/// Seconds before a monster steps up, whether it is new or has just been slain.
const APPROACH: f32 = 1.5;

#[derive(Resource)]
pub struct Hunt {
    /// None in camp.
    pub foe: Option<Foe>,
    /// Wins over each monster.
    pub wins: Vec<u32>,
    pub seconds_left: f32,
    approach: f32,
}

impl Hunt {
    pub fn new(quest: &Quest) -> Self {
        Self { foe: None, wins: vec![0; quest.monsters.len()], seconds_left: quest.minutes * 60.0, approach: 0.0 }
    }

    pub fn is_unlocked(&self, Foe(index): Foe) -> bool {
        index < self.wins.len() && (index == 0 || self.wins[index - 1] > 0)
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub enum Order {
    Fight(Foe),
    Camp,
    Adopt(Slot),
    Train(&'static str, u32),
    TrainEvenly,
    Equip(usize),
    BuyFood,
}

#[derive(Message, Clone, Copy, Debug)]
pub enum News {
    Ate { health: f64 },
    Looted { gold: u32, levels: u32 },
}

pub fn obey(mut orders: MessageReader<Order>, mut hunt: ResMut<Hunt>, mut hero: Single<&mut Hero>, quest: Res<Quest>) {
    for &order in orders.read() {
        match order {
            Order::Fight(foe) if hunt.is_unlocked(foe) && hunt.foe != Some(foe) => {
                (hunt.foe, hunt.approach) = (Some(foe), APPROACH)
            }
            Order::Camp => hunt.foe = None,
            Order::Adopt(style) => hero.adopt(style, &quest),
            Order::Train(skill, level) => hero.train(skill, level, &quest),
            Order::TrainEvenly => hero.train_evenly(&quest),
            Order::Equip(item) => hero.equip(item, &quest),
            Order::BuyFood if hero.can_buy_food(&quest) => {
                hero.gold -= quest.food.price;
                hero.food += 1;
            }
            Order::Fight(_) | Order::BuyFood => {}
        }
    }
}

pub fn reward(
    mut deaths: MessageReader<Died>,
    foes: Query<&Foe>,
    mut hero: Single<&mut Hero>,
    mut hunt: ResMut<Hunt>,
    quest: Res<Quest>,
    mut news: MessageWriter<News>,
) {
    for &Foe(index) in foes.iter_many(deaths.read().map(|died| died.entity)).matched() {
        let (monster, before) = (&quest.monsters[index], hero.spare_levels(&quest));
        hero.gold = hero.gold.saturating_add(monster.gold);
        hero.experience = hero.experience.saturating_add(monster.experience);
        hunt.wins[index] += 1;
        hunt.approach = APPROACH;
        news.write(News::Looted { gold: monster.gold, levels: hero.spare_levels(&quest) - before });
    }
}

/// Runs the clock, feeds and rests the hero, and ends the quest.
pub fn live(
    hero: Single<(&mut Hero, &mut Health)>,
    mut hunt: ResMut<Hunt>,
    quest: Res<Quest>,
    time: Res<Time>,
    mut news: MessageWriter<News>,
    mut commands: Commands,
) {
    let (mut hero, mut health) = hero.into_inner();
    let percent = health.max / 100.0;
    let name = |index: usize| quest.monsters[index].actor.replace('_', " ");
    let last = quest.monsters.len() - 1;
    let verdict = if health.is_spent() {
        let cause = if hero.food == 0 { "with no food left" } else { "to a blow too heavy for food to help" };
        Verdict::Lost(format!("The hero fell {cause}."))
    } else if hunt.wins[last] > 0 {
        Verdict::Won(format!("The {} was slain with {} to spare.", name(last), clock(hunt.seconds_left)))
    } else if hunt.seconds_left <= 0.0 {
        Verdict::Lost(format!("Time ran out, and the {} still lives.", name(last)))
    } else {
        if hunt.foe.is_some() || health.fraction() < 1.0 {
            hunt.seconds_left = (hunt.seconds_left - time.delta_secs()).max(0.0);
        }
        if hunt.foe.is_none() {
            health.heal(quest.rest_per_second * percent * time.delta_secs_f64());
        } else if hero.food > 0 && health.current < quest.food.eaten_below * percent {
            hero.food -= 1;
            health.heal(quest.food.heals * percent);
            news.write(News::Ate { health: quest.food.heals * percent });
        }
        return;
    };
    commands.insert_resource(verdict);
}

/// Holds both sides' triggers for as long as they face each other. The plugin keeps the time between blows.
pub fn engage(
    hero: Single<Entity, With<Hero>>,
    mut monsters: Query<(Entity, &Foe, &mut Health, Option<&Prospect>, Has<Dead>)>,
    mut hunt: ResMut<Hunt>,
    verdict: Option<Res<Verdict>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    hunt.approach = (hunt.approach - time.delta_secs()).max(0.0);
    commands.entity(*hero).remove::<AutoAttack>();
    for (monster, &foe, mut health, prospect, dead) in &mut monsters {
        let chosen = hunt.foe == Some(foe);
        if let Some(prospect) = prospect.filter(|_| chosen && !dead && hunt.approach == 0.0 && verdict.is_none()) {
            commands.entity(*hero).insert((AutoAttack::new(monster), Promised(prospect.hero.chance)));
            commands.entity(monster).insert((AutoAttack::new(*hero), Promised(prospect.monster.chance)));
            continue;
        }
        commands.entity(monster).remove::<AutoAttack>();
        // One that is left alone recovers, and one that is slain is followed by another.
        if health.fraction() < 1.0 && verdict.is_none() && (!chosen || (dead && hunt.approach < APPROACH / 3.0)) {
            health.current = health.max;
        }
    }
}

/// Minutes and seconds.
pub fn clock(seconds: f32) -> String {
    let seconds = seconds.ceil() as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
