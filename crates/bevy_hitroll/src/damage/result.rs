//! What an attack or a bullet did.

use std::{fmt, sync::Arc};

use bevy::prelude::*;
use hitroll::{AttackId, Explanation, InjurySet, Outcome, RuleSet};
use hitroll_ballistics::{BulletId, Cause};

use crate::RuleName;

/// The result of an [`Attack`](crate::Attack), or of a bullet or blast reaching a living
/// [`Combatant`](crate::Combatant).
///
/// A system between [`Resolve`](crate::HitrollSystems::Resolve) and [`Apply`](crate::HitrollSystems::Apply)
/// can change the damage with a `MessageMutator`.
#[derive(Message, Clone)]
pub struct AttackResolved {
    /// The attack's or the shot's id.
    pub id: AttackId,
    /// Who attacked. A shooter may have been despawned while the bullet flew.
    pub attacker: Entity,
    /// Who was attacked.
    pub target: Entity,
    /// A hit, or which kind of miss.
    pub outcome: Outcome,
    /// Not limited to the target's health; 0 for a miss.
    pub damage: f64,
    /// What the hit inflicts. [`injuries`](Self::injuries) has their names.
    pub inflicted: InjurySet,
    /// Whether this took the last of the target's [`Health`](crate::Health).
    pub killed: bool,
    /// The request's tag.
    pub tag: u64,
    /// The rules that it was resolved under.
    pub rules: RuleSet,
    /// The bullet or blast, unless the attack was rolled.
    pub bullet: Option<BulletHit>,
    /// Its values, terms and rolls, if the request asked for them or there is a [`CombatLog`](crate::CombatLog).
    pub explanation: Option<Arc<Explanation>>,
}

impl AttackResolved {
    /// Whether it hit.
    pub fn is_hit(&self) -> bool {
        self.outcome == Outcome::Hit
    }

    /// The name of the way in which it failed, such as `"dodge"`.
    pub fn miss(&self) -> Option<&str> {
        match self.outcome {
            Outcome::Hit => None,
            Outcome::Miss(miss) => Some(self.rules.miss_name(miss)),
        }
    }

    /// The names of the injuries that it inflicts.
    pub fn injuries(&self) -> impl Iterator<Item = &str> {
        self.inflicted.iter().map(|injury| self.rules.injury_name(injury))
    }
}

impl fmt::Debug for AttackResolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AttackResolved")
            .field("id", &self.id)
            .field("attacker", &self.attacker)
            .field("target", &self.target)
            .field("outcome", &self.miss().unwrap_or("hit"))
            .field("damage", &self.damage)
            .field("injuries", &self.injuries().collect::<Vec<_>>())
            .field("killed", &self.killed)
            .field("tag", &self.tag)
            .field("bullet", &self.bullet)
            .finish_non_exhaustive()
    }
}

/// How a bullet or a blast reached its target.
#[derive(Clone, Debug, PartialEq)]
pub struct BulletHit {
    /// Which projectile.
    pub id: BulletId,
    /// Its ammo.
    pub ammo: RuleName,
    /// The zone of a body that it hit.
    pub zone: Option<RuleName>,
    /// Where it entered.
    pub point: Vec3,
    /// Which way it was going.
    pub direction: Vec3,
    /// Metres from the muzzle, or from a blast's centre.
    pub distance: f64,
    /// How many objects it had passed through.
    pub objects_passed: u32,
    /// The projectile itself, or its blast.
    pub cause: Cause,
}

/// Triggered on an entity that was hit, once the damage and injuries have been applied.
///
/// Observers run in no order, so they are for reactions. Modifiers belong in the rules, or between
/// [`Resolve`](crate::HitrollSystems::Resolve) and [`Apply`](crate::HitrollSystems::Apply).
#[derive(EntityEvent, Clone, Debug)]
pub struct Hit {
    /// Who was hit.
    pub entity: Entity,
    /// What the hit did.
    pub result: AttackResolved,
}
