//! What a soldier can do, at what price, and with what chance. The screen, the AI and the orders all ask here.

use std::fmt;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_hitroll::prelude::*;

use super::{
    level::{Ground, Lighting, Raid},
    soldier::{Action, Posture, Soldier, TORSO},
};
use crate::rolled::board::{Board, Routes, STEP, Tile, distance};

/// Tiles that a melee weapon reaches: the eight around its wielder.
const MELEE_REACH: f32 = 1.5;

/// Why an action cannot be taken.
#[derive(Clone, Debug, PartialEq)]
pub enum Hindrance {
    Points { needed: u32, left: u32 },
    NoSight,
    OutOfReach,
    NoRoute,
    Empty,
    Loaded,
    NoKit,
    Unhurt,
    SamePosture,
    Refused(Refusal),
}

impl From<Refusal> for Hindrance {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Points { needed, left } => return write!(f, "Needs {needed} AP, has {left}"),
            Self::Refused(refusal) => return refusal.fmt(f),
            Self::NoSight => "No line of sight",
            Self::OutOfReach => "Out of reach",
            Self::NoRoute => "No way there",
            Self::Empty => "Reload first",
            Self::Loaded => "Already loaded",
            Self::NoKit => "No kit left",
            Self::Unhurt => "Not hurt",
            Self::SamePosture => "Already in that stance",
        })
    }
}

/// A living soldier, where it is or where it might be.
#[derive(Clone, Copy)]
pub struct Unit {
    pub entity: Entity,
    pub team: Team,
    pub soldier: Soldier,
    pub health: Health,
}

impl Unit {
    /// The unit as it would be after walking to `tile`.
    pub fn moved(self, tile: Tile) -> Self {
        let posture = if tile == self.soldier.tile { self.soldier.posture } else { Posture::Standing };
        Self { soldier: Soldier { tile, posture, ..self.soldier }, ..self }
    }
}

#[derive(QueryData)]
struct Parts {
    entity: Entity,
    team: &'static Team,
    soldier: &'static Soldier,
    health: &'static Health,
}

/// Where a soldier can walk.
pub struct Moves {
    pub routes: Routes,
    step_points: f64,
    rising_points: u32,
}

impl Moves {
    pub fn price(&self, tile: Tile) -> Option<u32> {
        Some(match self.routes.cost(tile)? {
            0 => 0,
            cost => {
                self.rising_points.saturating_add((f64::from(cost) * self.step_points / f64::from(STEP)).ceil() as u32)
            }
        })
    }

    /// Each tile that costs no more than `points`, with its price. The soldier's own is free.
    pub fn within(&self, points: u32) -> impl Iterator<Item = (Tile, u32)> {
        self.routes
            .costs()
            .filter_map(move |(tile, _)| Some((tile, self.price(tile).filter(|&price| price <= points)?)))
    }
}

#[derive(SystemParam)]
pub struct Tactics<'w, 's> {
    pub raid: Res<'w, Raid>,
    pub board: Res<'w, Board<Ground>>,
    pub lighting: Res<'w, Lighting>,
    preview: Preview<'w, 's>,
    ballistics: Res<'w, Ballistics>,
    living: Query<'w, 's, Parts, Without<Dead>>,
    kit: Query<'w, 's, (Option<&'static WeaponState>, &'static Injuries)>,
}

impl Tactics<'_, '_> {
    pub fn unit(&self, entity: Entity) -> Option<Unit> {
        let parts = self.living.get(entity).ok()?;
        Some(Unit { entity, team: *parts.team, soldier: *parts.soldier, health: *parts.health })
    }

    /// The living, by side and rank.
    pub fn units(&self) -> Vec<Unit> {
        let mut units: Vec<_> = self.living.iter().filter_map(|parts| self.unit(parts.entity)).collect();
        units.sort_by_key(|unit| (unit.team, unit.soldier.rank));
        units
    }

    /// The request for an attack. The plugin finds its distance, height, cover and crowd; light is the game's.
    pub fn attack(&self, attacker: Unit, target: Unit, aim: &str) -> Attack {
        Attack::new(attacker.entity, target.entity)
            .from_position(self.board.position(attacker.soldier.tile))
            .to_position(self.board.position(target.soldier.tile))
            .with("attacker.stance", attacker.soldier.posture.name())
            .with("target.stance", target.soldier.posture.name())
            .with("light", self.lighting.at(target.soldier.tile))
            .with("aim", aim)
    }

    /// The attack's preview, whether or not anything is in its way.
    pub fn forecast(&mut self, attacker: Unit, target: Unit, aim: &str) -> Result<Forecast<'_>, Refusal> {
        self.preview.attack(&self.attack(attacker, target, aim))
    }

    /// The attack's preview, if it can be made from there.
    pub fn shot(&mut self, attacker: Unit, target: Unit, aim: &str) -> Result<Forecast<'_>, Hindrance> {
        let eyes = |unit: Unit| self.board.position(unit.soldier.tile) + unit.soldier.posture.eyes();
        if !self.ballistics.line_of_sight(eyes(attacker), eyes(target)) {
            return Err(Hindrance::NoSight);
        }
        let mut forecast = self.forecast(attacker, target, aim)?;
        if !is_ranged(&mut forecast) && distance(attacker.soldier.tile, target.soldier.tile) > MELEE_REACH {
            return Err(Hindrance::OutOfReach);
        }
        Ok(forecast)
    }

    /// A value of the rules that depends on nobody else.
    fn figure(&mut self, unit: Unit, aim: &str, name: &str) -> Result<f64, Refusal> {
        self.forecast(unit, unit, aim)?.value(name)
    }

    pub fn points_left(&mut self, unit: Unit) -> Result<u32, Refusal> {
        Ok((self.figure(unit, TORSO, "turn_points")? as u32).saturating_sub(unit.soldier.spent))
    }

    /// At least 1, so that every turn ends.
    pub fn attack_points(&mut self, unit: Unit, aim: &str) -> Result<u32, Refusal> {
        Ok((self.figure(unit, aim, "attack_points")?.ceil() as u32).max(1))
    }

    pub fn moves(&mut self, unit: Unit) -> Result<Moves, Refusal> {
        let taken: Vec<_> = self.living.iter().map(|parts| parts.soldier.tile).collect();
        let toll = |from, to| (self.board.can_step(from, to) && !taken.contains(&to)).then_some(0);
        Ok(Moves {
            routes: self.board.spread([unit.soldier.tile], toll),
            step_points: self.figure(unit, TORSO, "step_points")?.max(0.1),
            rising_points: unit.soldier.posture.points_to(Posture::Standing),
        })
    }

    /// The action points that an action takes, if it can be taken now.
    pub fn price(&mut self, unit: Unit, action: Action) -> Result<u32, Hindrance> {
        let (weapon, injuries) = self.kit.get(unit.entity).map_err(|_| Refusal::Gone(unit.entity))?;
        let (rounds, capacity) = weapon.map_or((None, None), |weapon| (weapon.rounds(), weapon.capacity()));
        let needed = match action {
            Action::Move(tile) => self.moves(unit)?.price(tile).filter(|&price| price > 0).ok_or(Hindrance::NoRoute)?,
            Action::Attack { .. } if rounds == Some(0) => return Err(Hindrance::Empty),
            Action::Attack { target, aim } => {
                self.shot(unit, self.unit(target).ok_or(Refusal::Dead(target))?, aim)?;
                self.attack_points(unit, aim)?
            }
            Action::Take(posture) if posture == unit.soldier.posture => return Err(Hindrance::SamePosture),
            Action::Take(posture) => unit.soldier.posture.points_to(posture),
            Action::Reload if rounds == capacity => return Err(Hindrance::Loaded),
            Action::Reload => self.raid.reload_points,
            Action::FirstAid if unit.soldier.kits == 0 => return Err(Hindrance::NoKit),
            Action::FirstAid if unit.health.fraction() == 1.0 && injuries.is_empty() => return Err(Hindrance::Unhurt),
            Action::FirstAid => self.raid.first_aid.points,
        };
        let left = self.points_left(unit)?;
        if needed <= left { Ok(needed) } else { Err(Hindrance::Points { needed, left }) }
    }

    pub fn is_empty(&self, unit: Unit) -> bool {
        self.kit.get(unit.entity).is_ok_and(|(weapon, _)| weapon.and_then(WeaponState::rounds) == Some(0))
    }
}

pub fn is_ranged(forecast: &mut Forecast) -> bool {
    let input = forecast.rules().optional_input("weapon.ranged");
    input.is_none_or(|input| forecast.sheet().input(input).is_ok_and(|flag| flag != 0.0))
}
