//! The bandits make for the flag, over any stretch of wall that is not manned.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    level::{Fighter, Sector},
    round::{Phase, Siege},
    volley::Field,
};
use crate::rolled::{
    ENEMY,
    board::{STEP, Tile, Walk, neighbours},
};

const SECONDS: f32 = 0.6;

pub fn advance(mut siege: ResMut<Siege>, mut field: Field, mut commands: Commands) {
    if !siege.is_due(Phase::Advance) {
        return;
    }
    let units = field.units();
    let mut taken: Vec<_> = units.iter().map(|unit| unit.fighter.tile).collect();
    let (mut bandits, defenders): (Vec<_>, Vec<_>) = units.into_iter().partition(|unit| unit.team == ENEMY);
    let board = &field.board;
    let to_flag = board.spread(board.all(Sector::Flag), |_, to| match board.get(to)? {
        Sector::Rock | Sector::Tower => None,
        // Dear rather than barred, so that bandits close in on a fort that is manned all round.
        _ if defenders.iter().any(|defender| defender.fighter.tile == to) => Some(6 * STEP),
        Sector::Wall => Some(2 * STEP),
        _ => Some(0),
    });

    // The foremost go first, and make room for the rest.
    bandits.sort_by_key(|bandit| to_flag.cost(bandit.fighter.tile));
    for bandit in bandits {
        let steps = field.figure(bandit, "advance") as u32;
        let height = |tile: Tile| field.board.position(tile).y;
        let (mut tile, mut points) = (bandit.fighter.tile, VecDeque::new());
        for _ in 0..steps {
            let level_or_straight =
                |next: &Tile| height(*next) == height(tile) || next[0] == tile[0] || next[1] == tile[1];
            let free = neighbours(tile).filter(|next| !taken.contains(next)).filter(level_or_straight);
            let best = free.filter_map(|next| Some((to_flag.cost(next)?, next))).min_by_key(|&(cost, _)| cost);
            let Some((_, next)) = best.filter(|&(cost, _)| Some(cost) < to_flag.cost(tile)) else { break };
            let climbed = height(next) != height(tile);
            points.push_back(field.board.position(next));
            tile = next;
            if climbed {
                break;
            }
        }
        taken.retain(|&known| known != bandit.fighter.tile);
        taken.push(tile);
        let speed = 1.5 * points.len() as f32 / SECONDS;
        commands.entity(bandit.entity).insert((Fighter { tile, ..bandit.fighter }, Walk { points, speed }));
    }
    (siege.phase, siege.pause) = (Phase::Reckoning, SECONDS);
}
