//! Plays a side. It weighs tiles, targets and aims with the previews that the player's tooltip shows.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    soldier::{AIMS, Action, Duty, Posture, TORSO},
    tactics::{Hindrance, Tactics, Unit, is_ranged},
    turn::{Battle, Order},
};
use crate::rolled::board::{STEP, Tile};

/// A percentage below which a shot is not worth its round.
const HOPELESS: f64 = 15.0;
/// These are in points of damage dealt: for an injury, for a sure shot from an enemy, and for a tile of advance.
const INJURY_WORTH: f64 = 8.0;
const EXPOSURE_COST: f64 = 2.5;
const ADVANCE_WORTH: f64 = 0.8;
/// How many of the most promising tiles are also checked for the enemy's fire.
const SHORTLIST: usize = 8;

/// A system that gives `side` its orders, one soldier after another.
pub fn command(side: Team) -> impl FnMut(Res<Battle>, Tactics, MessageWriter<Order>, Local<usize>) {
    move |battle, mut tactics, mut orders, mut finished| {
        if battle.side != side {
            *finished = 0;
            return;
        }
        if battle.pause > 0.0 {
            return;
        }
        let (own, enemies): (Vec<_>, Vec<_>) = tactics.units().into_iter().partition(|unit| unit.team == side);
        let Some(&unit) = own.get(*finished) else {
            orders.write(Order::EndTurn);
            return;
        };
        // A soldier whom the rules refuse sits the turn out.
        match decide(&mut tactics, unit, &enemies) {
            Ok(Some(action)) => _ = orders.write(Order::Act(unit.entity, action)),
            Ok(None) | Err(_) => *finished += 1,
        }
    }
}

fn decide(tactics: &mut Tactics, unit: Unit, enemies: &[Unit]) -> Result<Option<Action>, Hindrance> {
    if unit.health.fraction() < 0.5 && tactics.price(unit, Action::FirstAid).is_ok() {
        return Ok(Some(Action::FirstAid));
    }
    if tactics.is_empty(unit) {
        return Ok(tactics.price(unit, Action::Reload).ok().map(|_| Action::Reload));
    }
    if unit.soldier.spent == 0 {
        let tile = best_tile(tactics, unit, enemies)?;
        if tile != unit.soldier.tile {
            return Ok(Some(Action::Move(tile)));
        }
    }
    if let Some(attack) = best_attack(tactics, unit, enemies)? {
        return Ok(Some(attack));
    }
    let crouch = is_ranged(&mut tactics.forecast(unit, unit, TORSO)?).then_some(Action::Take(Posture::Crouching));
    Ok(crouch.into_iter().chain([Action::Reload]).find(|&action| tactics.price(unit, action).is_ok()))
}

/// The attack that does the most with the points that are left, if it were repeated.
fn best_attack(tactics: &mut Tactics, unit: Unit, enemies: &[Unit]) -> Result<Option<Action>, Hindrance> {
    let points = tactics.points_left(unit)?;
    let mut best = (0.0, None);
    for aim in AIMS {
        let attacks = points / tactics.attack_points(unit, aim)?;
        for &target in enemies.iter().filter(|_| attacks > 0) {
            let Ok(mut shot) = tactics.shot(unit, target, aim) else { continue };
            if shot.chance()? < HOPELESS {
                continue;
            }
            let odds = shot.odds()?;
            let injury = INJURY_WORTH * odds.injuries.iter().sum::<f64>();
            let worth = f64::from(attacks) * (odds.mean_damage() + injury) * urgency(target);
            if worth > best.0 {
                best = (worth, Some(Action::Attack { target: target.entity, aim }));
            }
        }
    }
    Ok(best.1)
}

/// The wounded are finished first.
fn urgency(target: Unit) -> f64 {
    1.5 - target.health.fraction() / 2.0
}

fn best_tile(tactics: &mut Tactics, unit: Unit, enemies: &[Unit]) -> Result<Tile, Hindrance> {
    let (points, attack_points) = (tactics.points_left(unit)?, tactics.attack_points(unit, TORSO)?);
    let board = &tactics.board;
    let approach =
        board.spread(enemies.iter().map(|enemy| enemy.soldier.tile), |from, to| board.can_step(from, to).then_some(0));
    // What a hit does is the same from every tile, so only the chance is previewed for each.
    let mut hits = Vec::new();
    for &target in enemies {
        let odds = tactics.forecast(unit, target.moved(unit.soldier.tile), TORSO)?.odds()?;
        hits.push((target, urgency(target) * odds.mean_damage() / odds.hit.max(f64::EPSILON)));
    }

    let mut scores = Vec::new();
    for (tile, price) in tactics.moves(unit)?.within(points) {
        let attacks = (points - price) / attack_points;
        let shots = hits.iter().filter(|_| attacks > 0);
        let best = shots.map(|&(target, hit)| hit * chance(tactics, unit.moved(tile), target)).fold(0.0, f64::max);
        let drive = match unit.soldier.duty {
            Duty::Advance => -ADVANCE_WORTH * f64::from(approach.cost(tile).unwrap_or(0) / STEP),
            Duty::Guard => -f64::from(price),
        };
        scores.push((tile, f64::from(attacks) * best + drive));
    }
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.truncate(SHORTLIST);
    for (tile, score) in &mut scores {
        *score -= EXPOSURE_COST * enemies.iter().map(|&enemy| chance(tactics, enemy, unit.moved(*tile))).sum::<f64>();
    }
    Ok(scores.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(unit.soldier.tile, |(tile, _)| tile))
}

/// From 0 to 1, and 0 for a shot that cannot be made or would not be.
fn chance(tactics: &mut Tactics, attacker: Unit, target: Unit) -> f64 {
    let percent = tactics.shot(attacker, target, TORSO).ok().and_then(|mut shot| shot.chance().ok());
    percent.filter(|&percent| percent >= HOPELESS).unwrap_or(0.0) / 100.0
}
