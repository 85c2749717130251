//! The hero's levels, purse and gear, and the components that they come to.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::level::{Quest, Slot};

pub const TOP_LEVEL: u32 = 99;

#[derive(Component, Clone, Debug)]
pub struct Hero {
    pub style: Slot,
    /// Levels put into each skill, above its least.
    trained: BTreeMap<&'static str, u32>,
    pub experience: u32,
    pub gold: u32,
    pub food: u32,
    /// Items go by their place in the shop.
    pub owned: BTreeSet<usize>,
    pub worn: BTreeMap<Slot, usize>,
}

pub fn least_level(skill: &str) -> u32 {
    if skill == "hitpoints" { 10 } else { 1 }
}

fn offensive_skills(style: Slot) -> &'static [&'static str] {
    match style {
        Slot::Ranged => &["ranged"],
        Slot::Magic => &["magic"],
        _ => &["attack", "strength"],
    }
}

impl Hero {
    pub fn new(quest: &Quest) -> Self {
        let free = || quest.shop.iter().enumerate().filter(|(_, item)| item.price == 0);
        let mut hero = Self {
            style: Slot::Melee,
            trained: BTreeMap::new(),
            experience: 0,
            gold: quest.gold,
            food: quest.food.at_start,
            owned: free().map(|(index, _)| index).collect(),
            worn: free().map(|(index, item)| (item.slot, index)).collect(),
        };
        hero.train_evenly(quest);
        hero
    }

    /// The skills that count in the hero's style.
    pub fn skills(&self) -> impl Iterator<Item = &'static str> + use<> {
        offensive_skills(self.style).iter().copied().chain(["defence", "hitpoints"])
    }

    pub fn level(&self, skill: &str) -> u32 {
        least_level(skill) + self.trained.get(skill).unwrap_or(&0)
    }

    pub fn spare_levels(&self, quest: &Quest) -> u32 {
        quest.levels + self.experience.isqrt() - self.trained.values().sum::<u32>()
    }

    /// Raises or lowers a skill, as near to `level` as the spare levels allow.
    pub fn train(&mut self, skill: &'static str, level: u32, quest: &Quest) {
        let most = (self.level(skill) + self.spare_levels(quest)).min(TOP_LEVEL);
        self.trained.insert(skill, level.clamp(least_level(skill), most) - least_level(skill));
    }

    /// Shares the spare levels out: half to the style's own skills, and half to staying alive.
    pub fn train_evenly(&mut self, quest: &Quest) {
        let offence = offensive_skills(self.style).iter().cycle().take(2).copied();
        let skills: Vec<_> = offence.chain(["defence", "hitpoints"]).collect();
        // Carrying on from the last level spent keeps it even when they come one at a time.
        let spent = self.trained.values().sum::<u32>() as usize;
        for skill in skills.into_iter().cycle().skip(spent).take(self.spare_levels(quest) as usize) {
            self.train(skill, self.level(skill) + 1, quest);
        }
    }

    /// Changes style, and moves the old style's levels to the new one's skills.
    pub fn adopt(&mut self, style: Slot, quest: &Quest) {
        if style == self.style {
            return;
        }
        let freed: u32 = offensive_skills(self.style).iter().filter_map(|skill| self.trained.remove(skill)).sum();
        self.style = style;
        for skill in offensive_skills(style).iter().cycle().take(freed as usize) {
            self.train(skill, self.level(skill) + 1, quest);
        }
    }

    /// Puts an item on, buying it first if need be. Nothing happens if it costs too much.
    pub fn equip(&mut self, index: usize, quest: &Quest) {
        let Some(item) = quest.shop.get(index) else { return };
        let Some(change) = self.gold.checked_sub(if self.owned.contains(&index) { 0 } else { item.price }) else {
            return;
        };
        self.gold = change;
        self.owned.insert(index);
        self.worn.insert(item.slot, index);
    }

    pub fn can_buy_food(&self, quest: &Quest) -> bool {
        self.gold >= quest.food.price && self.food < quest.food.most
    }

    fn stats(&self, quest: &Quest) -> Stats {
        let mut stats: Stats = self.skills().map(|skill| (skill, self.level(skill))).collect();
        for slot in [self.style, Slot::Armour, Slot::Charm] {
            for (name, bonus) in self.worn.get(&slot).into_iter().flat_map(|&index| &quest.shop[index].stats) {
                stats.set(name, stats.number(name).unwrap_or(0.0) + bonus);
            }
        }
        stats.and("style", self.style.name())
    }
}

pub fn outfit(hero: Single<(Entity, &Hero, &mut Health), Changed<Hero>>, quest: Res<Quest>, mut commands: Commands) {
    let (entity, hero, mut health) = hero.into_inner();
    let max = f64::from(hero.level("hitpoints") * quest.health_per_hitpoint);
    if max != health.max {
        *health = Health { current: max * health.fraction(), max };
    }
    commands.entity(entity).insert((hero.stats(&quest), Weapon::new(&quest.shop[hero.worn[&hero.style]].name)));
}
