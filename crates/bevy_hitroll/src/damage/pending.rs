//! What has been resolved but not yet applied, so that an attack sees those before it in its tick.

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
pub(crate) struct Pending(EntityHashMap<Harm>);

#[derive(Default)]
struct Harm {
    health: Option<Health>,
    injuries: SmallVec<[RuleName; 2]>,
}

impl Pending {
    #[inline]
    pub fn condition(&self, entity: Entity, vitals: &VitalsItem) -> Condition<'_> {
        let applied = vitals.applied(entity);
        self.0.get(&entity).map_or(applied, |harm| Condition {
            health: harm.health,
            new_injuries: &harm.injuries,
            ..applied
        })
    }

    /// Notes a hit that leaves its target with `health`.
    #[inline]
    pub fn note(&mut self, target: Entity, health: Option<Health>, injuries: InjurySet, rules: &RuleSet) {
        if health.is_none() && injuries.is_empty() {
            return;
        }
        let harm = self.0.entry(target).or_default();
        harm.health = health;
        for name in injuries.iter().map(|injury| rules.injury_name(injury)) {
            if !harm.injuries.iter().any(|known| known == name) {
                harm.injuries.push(name.into());
            }
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
