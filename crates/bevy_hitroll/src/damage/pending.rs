//! What has been resolved but not yet applied, so that an attack sees those before it in its tick.

use std::hint::select_unpredictable;

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData},
    prelude::*,
};
use hitroll::{InjurySet, RuleSet};
use smallvec::SmallVec;

use crate::{Dead, Health, Refusal, RuleName, Team};

#[derive(QueryData)]
pub(crate) struct Vitals {
    health: Option<&'static Health>,
    dead: Has<Dead>,
    team: Option<&'static Team>,
}

/// An actor as the next attack finds it.
#[derive(Clone, Copy)]
pub(crate) struct Condition<'a> {
    pub entity: Entity,
    pub health: Option<Health>,
    pub team: Option<Team>,
    pub new_injuries: &'a [RuleName],
    dead: bool,
}

impl Condition<'_> {
    #[inline]
    pub fn require_alive(&self) -> Result<(), Refusal> {
        match self.health {
            Some(health) if health.current.is_nan() => {
                Err(Refusal::BadFigure { what: "health", allowed: "a number", given: health.current })
            }
            health if self.dead || health.is_some_and(|health| health.is_spent()) => Err(Refusal::Dead(self.entity)),
            _ => Ok(()),
        }
    }
}

impl VitalsItem<'_, '_> {
    #[inline]
    pub fn applied(&self, entity: Entity) -> Condition<'static> {
        Condition { entity, health: self.health.copied(), team: self.team.copied(), new_injuries: &[], dead: self.dead }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Pending {
    /// By entity index, so that every attack can ask for the price of one load.
    health: Vec<(Mark, f64)>,
    /// How often it has been cleared.
    round: u32,
    injuries: EntityHashMap<SmallVec<[RuleName; 2]>>,
}

/// An entity's generation and a round, which say whether a figure still counts.
type Mark = u64;
/// No round has this number.
const UNMARKED: Mark = Mark::MAX;

impl Pending {
    #[inline(always)]
    pub fn condition(&self, entity: Entity, vitals: &VitalsItem) -> Condition<'_> {
        let applied = vitals.applied(entity);
        let (mark, left) = self.health.get(entity.index_u32() as usize).copied().unwrap_or((UNMARKED, 0.0));
        let health = applied.health.map(|health| {
            let current = select_unpredictable(mark == self.mark(entity), left.to_bits(), health.current.to_bits());
            Health { current: f64::from_bits(current), ..health }
        });
        let injuries = if self.injuries.is_empty() { None } else { self.injuries.get(&entity) };
        Condition { health, new_injuries: injuries.map_or(&[], |injuries| injuries), ..applied }
    }

    /// Notes a hit that leaves its target with `health`.
    #[inline(always)]
    pub fn note(&mut self, target: Entity, health: Option<Health>, injuries: InjurySet, rules: &RuleSet) {
        if let Some(health) = health {
            let index = target.index_u32() as usize;
            if index >= self.health.len() {
                self.health.resize(index + 1, (UNMARKED, 0.0));
            }
            self.health[index] = (self.mark(target), health.current);
        }
        if !injuries.is_empty() {
            self.note_injuries(target, injuries, rules);
        }
    }

    fn note_injuries(&mut self, target: Entity, injuries: InjurySet, rules: &RuleSet) {
        let noted = self.injuries.entry(target).or_default();
        for name in injuries.iter().map(|injury| rules.injury_name(injury)) {
            if !noted.iter().any(|known| known == name) {
                noted.push(name.into());
            }
        }
    }

    pub fn clear(&mut self) {
        self.injuries.clear();
        self.round = (self.round + 1) % u32::MAX;
        if self.round == 0 {
            self.health.clear();
        }
    }

    #[inline(always)]
    fn mark(&self, entity: Entity) -> Mark {
        u64::from(entity.generation().to_bits()) << u32::BITS | u64::from(self.round)
    }
}
