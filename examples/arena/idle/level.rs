//! The level file: the shop and the monsters.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use hitroll::{Names, Problem, Problems, RuleSet, Setting, path};
use serde::Deserialize;

use super::{fight::Hunt, hero::Hero};
use crate::{
    check::{check_actor, check_count, check_values},
    level::Level,
    mode::Mode,
    rolled::{ENEMY, PLAYER},
    theme,
};

#[derive(Resource, Deserialize)]
pub struct Quest {
    pub minutes: f32,
    pub levels: u32,
    pub health_per_hitpoint: u32,
    pub gold: u32,
    pub rest_per_second: f64,
    pub food: Food,
    pub shop: Vec<Item>,
    pub monsters: Vec<Monster>,
}

#[derive(Deserialize)]
pub struct Food {
    pub price: u32,
    pub heals: f64,
    pub eaten_below: f64,
    pub at_start: u32,
    pub most: u32,
}

#[derive(Deserialize)]
pub struct Item {
    pub name: String,
    pub slot: Slot,
    pub price: u32,
    /// Added to the hero's while it is worn.
    #[serde(default)]
    pub stats: Names<f64>,
}

/// The hero wears one item in each slot, and wields the weapon of one of the three styles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    Melee,
    Ranged,
    Magic,
    Armour,
    Charm,
}

impl Slot {
    pub const STYLES: [Self; 3] = [Self::Melee, Self::Ranged, Self::Magic];

    /// For a style, this is the option of the rules' `attacker.style`.
    pub fn name(self) -> &'static str {
        ["melee", "ranged", "magic", "armour", "charm"][self as usize]
    }
}

#[derive(Deserialize)]
pub struct Monster {
    pub actor: String,
    pub gold: u32,
    pub experience: u32,
    pub form: Form,
    pub color: [u8; 3],
    pub size: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Form {
    Blob,
    Beast,
    Biped,
    Dragon,
}

/// A monster's place in the list. Each has one entity, revived for every fight.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Foe(pub usize);

impl Level for Quest {
    const MODE: Mode = Mode::Idle;

    fn check(&self, rules: &RuleSet, problems: &mut Problems) {
        check_values(&["hit_chance", "attack_interval"], rules, problems);
        problems.within(path!["minutes"], self.minutes, 0.1..=600.0);
        problems.within(path!["levels"], self.levels, 0..=500);
        problems.within(path!["health_per_hitpoint"], self.health_per_hitpoint, 1..=10_000);
        problems.within(path!["rest_per_second"], self.rest_per_second, 0.1..=100.0);
        problems.within(path!["food", "heals"], self.food.heals, 1.0..=100.0);
        problems.within(path!["food", "eaten_below"], self.food.eaten_below, 0.0..=100.0);
        problems.within(path!["food", "at_start"], self.food.at_start, 0..=self.food.most);
        for style in Slot::STYLES {
            if !self.shop.iter().any(|item| item.slot == style && item.price == 0) {
                problems
                    .push(Problem::at(path!["shop"], format!("the shop has no free {} weapon", style.name())).on_key());
            }
        }
        for (index, item) in self.shop.iter().enumerate() {
            if Slot::STYLES.contains(&item.slot) {
                problems.found(path!["shop", index, "name"], rules.weapon(&item.name));
            }
            for (name, &bonus) in &item.stats {
                let path = path!["shop", index, "stats", name];
                let Some(stat) = problems.found(path.clone(), rules.stat(name)) else { continue };
                let mut inputs = stat.attacker.into_iter().chain(stat.target);
                if let Some(error) = inputs.find_map(|input| rules.bind_input(input, Setting::Number(bonus)).err()) {
                    problems.push(Problem::at(path, error.to_string()));
                }
            }
        }
        check_count(path!["monsters"], self.monsters.len(), "monsters", 1..=32, problems);
        for (index, monster) in self.monsters.iter().enumerate() {
            check_actor(path!["monsters", index, "actor"], &monster.actor, rules, problems);
            problems.within(path!["monsters", index, "size"], monster.size, 0.2..=3.0);
        }
    }
}

pub fn set_up(quest: Res<Quest>, mut commands: Commands) {
    let place = |x: f32| (DespawnOnExit(Mode::Idle), Transform::from_xyz(x, 0.0, 0.0));
    commands.spawn((place(-1.4), Name::new("Hero"), PLAYER, Hero::new(&quest), Health::new(1)));
    for (index, monster) in quest.monsters.iter().enumerate() {
        commands.spawn((
            place(1.4),
            Name::new(theme::pretty(&monster.actor)),
            ENEMY,
            Foe(index),
            ActorTemplate::new(&monster.actor),
        ));
    }
    commands.insert_resource(Hunt::new(&quest));
}
