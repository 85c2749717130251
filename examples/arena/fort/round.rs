//! A round: orders, the garrison's volley, the bandits' volley, their advance, and the reckoning.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::level::{Fighter, Fort, Sector};
use crate::rolled::{
    ENEMY, PLAYER, Verdict,
    board::{Board, Tile, Walk},
};

#[derive(Resource, Default)]
pub struct Siege {
    pub round: u32,
    pub phase: Phase,
    pub focus: Focus,
    /// Notches that the flag has been hauled down.
    pub hauled: u32,
    /// Fighters spawned so far.
    pub mustered: usize,
    /// Seconds for which the last step is left to be seen.
    pub pause: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Orders,
    /// Those of `side` whose numbers are above `after` have yet to shoot.
    Volley {
        side: Team,
        after: usize,
    },
    Advance,
    Reckoning,
}

/// Whom each defender shoots, of those in sight and in range.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Nearest,
    Weakest,
    Surest,
}

#[derive(Message, Clone, Debug)]
pub enum Order {
    /// Sends defenders to the free tiles nearest to one of the fort's.
    Post(Vec<Entity>, Tile),
    Focus(Focus),
    Fight,
}

impl Siege {
    pub fn begin_round(&mut self, fort: &Fort, board: &Board<Sector>, taken: &mut Vec<Tile>, commands: &mut Commands) {
        self.round += 1;
        self.phase = Phase::Orders;
        let round = self.round;
        for wave in fort.waves.iter().filter(|wave| wave.round == round) {
            wave.muster(ENEMY, board, taken, self, commands);
        }
    }

    /// Whether it is time for `phase` to act.
    pub fn is_due(&self, phase: Phase) -> bool {
        self.phase == phase && self.pause == 0.0
    }
}

/// Where `party` would stand if it were sent to `at`. Those who are already there stay put.
pub fn postings(
    board: &Board<Sector>,
    everyone: &[(Entity, Fighter)],
    party: &[Entity],
    at: Tile,
) -> Vec<(Entity, Tile)> {
    let (mut going, others): (Vec<_>, Vec<_>) =
        everyone.iter().copied().partition(|(entity, _)| party.contains(entity));
    going.sort_by_key(|(_, fighter)| fighter.number);
    let mut free = board.free_near(at, &others.iter().map(|(_, fighter)| fighter.tile).collect::<Vec<_>>());
    free.truncate(if board.get(at).is_some_and(Sector::is_fort) { going.len() } else { 0 });
    let (staying, moving): (Vec<_>, Vec<_>) = going.into_iter().partition(|(_, fighter)| free.contains(&fighter.tile));
    free.retain(|&tile| staying.iter().all(|(_, fighter)| fighter.tile != tile));
    let moves = moving.into_iter().map(|(entity, _)| entity).zip(free);
    staying.into_iter().map(|(entity, fighter)| (entity, fighter.tile)).chain(moves).collect()
}

pub fn obey(
    mut orders: MessageReader<Order>,
    mut siege: ResMut<Siege>,
    board: Res<Board<Sector>>,
    mut fighters: Query<(Entity, &mut Fighter), Without<Dead>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    siege.pause = (siege.pause - time.delta_secs()).max(0.0);
    for order in orders.read() {
        match order {
            Order::Focus(focus) => siege.focus = *focus,
            _ if siege.phase != Phase::Orders => {}
            Order::Fight => siege.phase = Phase::Volley { side: PLAYER, after: 0 },
            Order::Post(party, at) => {
                let everyone: Vec<_> = fighters.iter().map(|(entity, fighter)| (entity, *fighter)).collect();
                for (entity, tile) in postings(&board, &everyone, party, *at) {
                    let Ok((_, mut fighter)) = fighters.get_mut(entity) else { continue };
                    let routes = board.spread([fighter.tile], |_, to| board.get(to)?.is_fort().then_some(0));
                    let points = routes.path(tile).into_iter().map(|tile| board.position(tile)).collect();
                    commands.entity(entity).insert(Walk { points, speed: 16.0 });
                    fighter.tile = tile;
                }
            }
        }
    }
}

pub fn conclude(
    mut siege: ResMut<Siege>,
    fort: Res<Fort>,
    board: Res<Board<Sector>>,
    mut fighters: Query<(&mut Fighter, &Team, &mut Health), Without<Dead>>,
    mut commands: Commands,
) {
    if !siege.is_due(Phase::Reckoning) {
        return;
    }
    let (mut defenders, mut bandits, mut taken) = (0, 0, Vec::new());
    for (mut fighter, &team, mut health) in &mut fighters {
        fighter.post = fighter.tile;
        taken.push(fighter.tile);
        *if team == PLAYER { &mut defenders } else { &mut bandits } += 1;
        match (team, board.get(fighter.tile)) {
            (PLAYER, Some(Sector::Cot)) => health.heal(fort.cot_healing.into()),
            (ENEMY, Some(Sector::Flag)) => siege.hauled += 1,
            _ => {}
        }
    }
    let round = siege.round;
    let verdict = if defenders == 0 {
        Verdict::Lost(format!("The last defender fell in round {round}."))
    } else if siege.hauled >= fort.flag_notches {
        Verdict::Lost(format!("The bandits hauled the flag down in round {round}."))
    } else if bandits == 0 && fort.waves_after(round).next().is_none() {
        Verdict::Won(format!("The fort held for {round} rounds, with {defenders} of the garrison standing."))
    } else {
        return siege.begin_round(&fort, &board, &mut taken, &mut commands);
    };
    commands.insert_resource(verdict);
}
