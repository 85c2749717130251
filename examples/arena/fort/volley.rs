//! Who can shoot whom, and each side's volley.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    level::{Fighter, Fort, Sector},
    round::{Focus, Phase, Siege},
};
use crate::rolled::{
    ENEMY, PLAYER,
    board::{Board, Tile, distance},
    tally::Promised,
};

/// So many fire together, and then leave this many seconds to the next.
const RANK: usize = 3;
const RANK_SECONDS: f32 = 0.2;
const EYES: Vec3 = Vec3::new(0.0, 1.1, 0.0);

/// A living fighter, where it is or where it might be.
#[derive(Clone, Copy)]
pub struct Unit {
    pub entity: Entity,
    pub team: Team,
    pub fighter: Fighter,
    pub health: Health,
}

impl Unit {
    pub fn moved(self, tile: Tile) -> Self {
        Self { fighter: Fighter { tile, ..self.fighter }, ..self }
    }

    pub fn can_shoot(&self) -> bool {
        self.team == ENEMY || self.fighter.tile == self.fighter.post
    }
}

#[derive(SystemParam)]
pub struct Field<'w, 's> {
    pub fort: Res<'w, Fort>,
    pub board: Res<'w, Board<Sector>>,
    preview: Preview<'w, 's>,
    ballistics: Res<'w, Ballistics>,
    living: Query<'w, 's, (Entity, &'static Team, &'static Fighter, &'static Health), Without<Dead>>,
}

impl Field<'_, '_> {
    /// The living, by number.
    pub fn units(&self) -> Vec<Unit> {
        let mut units: Vec<_> = self
            .living
            .iter()
            .map(|(entity, &team, &fighter, &health)| Unit { entity, team, fighter, health })
            .collect();
        units.sort_by_key(|unit| unit.fighter.number);
        units
    }

    fn attack(&self, attacker: Unit, target: Unit) -> Attack {
        let (from, to) = (attacker.fighter.tile, target.fighter.tile);
        Attack::new(attacker.entity, target.entity)
            .with("distance", distance(from, to))
            .with("attacker.sector_bonus", self.fort.bonus(self.board.get(from)))
            .with("target.sector_bonus", self.fort.bonus(self.board.get(to)))
    }

    pub fn forecast(&mut self, attacker: Unit, target: Unit) -> Result<Forecast<'_>, Refusal> {
        self.preview.attack(&self.attack(attacker, target))
    }

    /// A value of the rules that depends on nobody else. It is 0 for a fighter whom the rules refuse.
    pub fn figure(&mut self, unit: Unit, name: &str) -> f32 {
        self.forecast(unit, unit).and_then(|mut forecast| forecast.value(name)).unwrap_or(0.0) as f32
    }

    pub fn covers(&self, from: Tile, reach: f32, to: Tile) -> bool {
        distance(from, to) <= reach
            && self.ballistics.line_of_sight(self.board.position(from) + EYES, self.board.position(to) + EYES)
    }

    /// Whom `shooter` would pick among `units`, and the chance of a hit.
    pub fn target(&mut self, shooter: Unit, units: &[Unit], focus: Focus) -> Option<(Unit, f64)> {
        let (tile, reach) = (shooter.fighter.tile, self.figure(shooter, "reach"));
        let enemies = units.iter().filter(|unit| unit.team != shooter.team);
        let mut exposed: Vec<_> = enemies.filter(|enemy| self.covers(tile, reach, enemy.fighter.tile)).collect();
        // Whatever the orders, a bandit on the flag comes first.
        let on_flag = |unit: &&Unit| unit.team == ENEMY && self.board.get(unit.fighter.tile) == Some(Sector::Flag);
        if exposed.iter().any(on_flag) {
            exposed.retain(on_flag);
        }
        let mut chance = |target| self.forecast(shooter, target).and_then(|mut forecast| forecast.chance()).ok();
        let ranked = exposed.into_iter().filter_map(|&target| {
            let rank = match focus {
                Focus::Nearest => distance(tile, target.fighter.tile).into(),
                Focus::Weakest => target.health.current,
                Focus::Surest => -chance(target)?,
            };
            Some((target, rank))
        });
        let (target, _) = ranked.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((target, chance(target)?))
    }
}

pub fn fire(mut siege: ResMut<Siege>, mut field: Field, mut attacks: MessageWriter<Attack>, mut commands: Commands) {
    let (Phase::Volley { side, after }, 0.0) = (siege.phase, siege.pause) else { return };
    let focus = if side == PLAYER { siege.focus } else { Focus::Nearest };
    let mut units = field.units();
    let ready = |unit: &&Unit| unit.team == side && unit.fighter.number > after && unit.can_shoot();
    let shooters: Vec<_> = units.iter().filter(ready).copied().collect();
    let mut fired = 0;
    for shooter in shooters {
        let Some((target, chance)) = field.target(shooter, &units, focus) else { continue };
        attacks.write(field.attack(shooter, target));
        commands.entity(shooter.entity).insert(Promised(chance));
        // A rank fires at once, so its shots are spread: the first might kill.
        units.retain(|unit| unit.entity != target.entity);
        (siege.phase, siege.pause) = (Phase::Volley { side, after: shooter.fighter.number }, RANK_SECONDS);
        fired += 1;
        if fired == RANK {
            return;
        }
    }
    if fired == 0 {
        siege.phase = if side == PLAYER { Phase::Volley { side: ENEMY, after: 0 } } else { Phase::Advance };
    }
}
