//! Whose turn it is, carrying out orders, and the end of the raid.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    level::Raid,
    soldier::{Action, Posture, Soldier},
    tactics::{Hindrance, Tactics, Unit},
};
use crate::rolled::{ENEMY, PLAYER, Verdict, board::Walk, tally::Promised};

/// Metres a second.
const PACE: f32 = 7.0;

#[derive(Resource)]
pub struct Battle {
    pub turn: u32,
    pub side: Team,
    /// Seconds for which the last action is left to be seen.
    pub pause: f32,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Act(Entity, Action),
    EndTurn,
}

/// What came of an order to a soldier.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Reply {
    pub soldier: Entity,
    pub result: Result<Action, Hindrance>,
}

/// Carries out one order a frame, so that each is priced after the last has taken effect.
pub fn obey(
    mut orders: MessageReader<Order>,
    mut battle: ResMut<Battle>,
    mut deeds: Deeds,
    mut replies: MessageWriter<Reply>,
) {
    let order = orders.read().last().copied();
    match order {
        Some(Order::Act(soldier, action)) => {
            let Some(unit) = deeds.tactics.unit(soldier).filter(|unit| unit.team == battle.side) else { return };
            let pause = deeds.act(unit, action);
            battle.pause = *pause.as_ref().unwrap_or(&0.0);
            replies.write(Reply { soldier, result: pause.map(|_| action) });
        }
        Some(Order::EndTurn) => {
            battle.turn += u32::from(battle.side == ENEMY);
            battle.side = if battle.side == PLAYER { ENEMY } else { PLAYER };
            battle.pause = 0.4;
            for unit in deeds.tactics.units().into_iter().filter(|unit| unit.team == battle.side) {
                deeds.commands.entity(unit.entity).insert(Soldier { spent: 0, ..unit.soldier });
            }
        }
        None => {}
    }
}

/// A preview reads the components that actions change, so the changes go through commands.
#[derive(SystemParam)]
pub struct Deeds<'w, 's> {
    tactics: Tactics<'w, 's>,
    attacks: MessageWriter<'w, Attack>,
    reloads: MessageWriter<'w, Reload>,
    commands: Commands<'w, 's>,
}

impl Deeds<'_, '_> {
    /// Returns the seconds that the action takes to watch.
    fn act(&mut self, unit: Unit, action: Action) -> Result<f32, Hindrance> {
        let Self { tactics, attacks, reloads, commands } = self;
        let mut soldier = Soldier { spent: unit.soldier.spent + tactics.price(unit, action)?, ..unit.soldier };
        let mut entity = commands.entity(unit.entity);
        let mut seconds = 0.25;
        match action {
            Action::Move(tile) => {
                let path = tactics.moves(unit)?.routes.path(tile);
                seconds = path.len() as f32 / PACE;
                entity.insert(Walk {
                    points: path.into_iter().map(|tile| tactics.board.position(tile)).collect(),
                    speed: PACE,
                });
                (soldier.tile, soldier.posture) = (tile, Posture::Standing);
            }
            Action::Attack { target, aim } => {
                let target = tactics.unit(target).ok_or(Refusal::Dead(target))?;
                entity.insert(Promised(tactics.forecast(unit, target, aim)?.chance()?));
                attacks.write(tactics.attack(unit, target, aim).explained());
                seconds = 0.7;
            }
            Action::Take(posture) => soldier.posture = posture,
            Action::Reload => _ = reloads.write(Reload::new(unit.entity)),
            Action::FirstAid => {
                let mut health = unit.health;
                health.heal(tactics.raid.first_aid.health.into());
                entity.insert((health, Injuries::default()));
                soldier.kits -= 1;
            }
        }
        entity.insert((soldier, soldier.posture.components()));
        Ok(seconds)
    }
}

pub fn judge(
    mut battle: ResMut<Battle>,
    raid: Res<Raid>,
    living: Query<&Team, (With<Soldier>, Without<Dead>)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    battle.pause = (battle.pause - time.delta_secs()).max(0.0);
    if battle.pause > 0.0 {
        return;
    }
    let standing = |side| living.iter().filter(|&&team| team == side).count();
    commands.insert_resource(match (standing(PLAYER), standing(ENEMY)) {
        (0, _) => Verdict::Lost(format!("The last of the squad fell on turn {}.", battle.turn)),
        (left, 0) => {
            Verdict::Won(format!("The camp was cleared on turn {}, with {left} of the squad standing.", battle.turn))
        }
        (_, left) if battle.turn > raid.turns => {
            Verdict::Lost(format!("Dawn came with {left} of the raiders standing."))
        }
        _ => return,
    });
}
