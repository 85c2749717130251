//! Hunters: they patrol, notice, close in, stand to aim, lead their shot, and move again.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    SCOPED,
    body::{Physique, Posture},
    dice::Dice,
    level::{Arrival, BayouLevel, Speeds, Temper},
    player::{Intent, Player},
    walk::Walker,
};
use crate::theme::pretty;

/// Seconds for which a hunter looks for a player it has lost.
const MEMORY: f32 = 14.0;
/// Seconds after losing sight in which it still fires, through whatever is in the way.
const BLIND_FIRE: f32 = 1.2;
/// Radians a second.
const TURN_RATE: f32 = 6.0;
/// The cosine of the angle from straight ahead at which an unwary hunter stops seeing.
const FIELD_OF_VIEW: f32 = 0.2;
/// A bullet that lands this many metres away gives the shooter away.
const NEAR_MISS: f32 = 4.0;

#[derive(Component)]
pub struct Hunter {
    pub temper: Temper,
    pub task: Task,
    route: Vec<Vec2>,
    waypoint: usize,
    clue: Option<Clue>,
    /// Seconds for which it has been walking into something.
    blocked: f32,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Patrol,
    /// Going to where the player is, or was.
    Chase,
    /// Standing still, with this many seconds to go.
    Aim(f32),
    /// Stepping aside, after a shot or to get round something.
    Sidestep {
        heading: Vec2,
        left: f32,
    },
}

/// What a hunter last knew of the player.
#[derive(Clone, Copy)]
struct Clue {
    at: Vec3,
    velocity: Vec3,
    age: f32,
}

impl Hunter {
    /// `number` tells it from every other hunter of the match.
    pub fn arriving(
        level: &BayouLevel,
        arrival: &Arrival,
        number: usize,
        seed: u64,
        player: Vec2,
    ) -> impl Bundle + use<> {
        let (temper, route) = (level.hunters[&arrival.actor].clone(), level.routes[&arrival.route].clone());
        let waypoint = (0..route.len()).max_by_key(|&index| route[index].distance(player) as u32).unwrap_or_default();
        let posture =
            Posture::new(level.terrain.on_dry_level(route[waypoint]) + Vec3::Y * arrival.height, std::f32::consts::PI);
        let body = (Physique::new(&temper.body), posture, posture.root());
        let dice = Dice::new(seed.wrapping_add(number as u64), "hunter");
        let hunter = Self { temper, task: Task::Patrol, route, waypoint, clue: None, blocked: 0.0, dice };
        let name = Name::new(format!("{} {number}", pretty(&arrival.actor)));
        (name, hunter, ActorTemplate::new(arrival.actor.as_str()), Team(1), body, SCOPED)
    }

    pub fn is_alert(&self) -> bool {
        self.clue.is_some()
    }

    /// One whose route is a single point keeps to it.
    fn is_posted(&self) -> bool {
        self.route.len() == 1
    }

    fn sidestep(&mut self, from: Vec2) {
        let side = self.dice.between(-1.0, 1.0).signum();
        let heading = Vec2::from_angle(side * self.dice.between(1.2, 1.9)).rotate(from.normalize_or(Vec2::X));
        self.task = Task::Sidestep { heading, left: self.dice.between(0.7, 1.6) };
    }

    fn sees(&self, posture: &Posture, player: &Posture, ballistics: &Ballistics) -> Option<Vec3> {
        let toward = player.feet - posture.feet;
        let in_view = if self.is_alert() {
            toward.length() < 2.0 * self.temper.sight
        } else {
            toward.length() < self.temper.sight * (1.0 - player.crouch / 2.0)
                && (toward.length() < 4.0 || toward.normalize().dot(posture.forward()) > FIELD_OF_VIEW)
        };
        let parts = [player.chest(), player.eyes()];
        parts.into_iter().find(|&part| in_view && ballistics.line_of_sight(posture.eyes(), part))
    }

    /// Moves on with its task, and returns the velocity that it wants.
    fn decide(&mut self, feet: Vec2, speeds: &Speeds, tick: f32) -> Vec2 {
        let toward = self.clue.map_or(Vec2::ZERO, |clue| clue.at.xz() - feet);
        let in_sight = self.clue.is_some_and(|clue| clue.age == 0.0);
        match self.task {
            Task::Patrol if self.is_alert() => self.task = Task::Chase,
            Task::Chase | Task::Aim(_) if !self.is_alert() => self.task = Task::Patrol,
            Task::Patrol => {
                let leg = self.route[self.waypoint] - feet;
                if leg.length() > 0.6 {
                    return leg.normalize() * speeds.walk;
                }
                self.waypoint = (self.waypoint + 1) % self.route.len();
            }
            Task::Chase if in_sight && (toward.length() < self.temper.reach || self.is_posted()) => {
                self.task = Task::Aim(self.temper.aim_time);
            }
            Task::Chase if toward.length() > 2.0 => return toward.normalize() * speeds.run,
            Task::Chase => {}
            Task::Aim(left) => self.task = Task::Aim(left - tick),
            Task::Sidestep { heading, left } => {
                self.task = if left > 0.0 { Task::Sidestep { heading, left: left - tick } } else { Task::Chase };
                return heading * speeds.walk;
            }
        }
        Vec2::ZERO
    }
}

pub fn think(
    mut hunters: Query<
        (Entity, &mut Hunter, &mut Posture, &mut Walker, &WeaponState),
        (Without<Dead>, Without<Player>),
    >,
    player: Single<(&Posture, &Walker, Has<Dead>), With<Player>>,
    (level, intent, ballistics, time): (Res<BayouLevel>, Res<Intent>, Res<Ballistics>, Res<Time>),
    mut preview: Preview,
    (mut fire, mut reload): (MessageWriter<Fire>, MessageWriter<Reload>),
) {
    let tick = time.delta_secs();
    let (player, player_walker, player_dead) = *player;
    for (entity, mut hunter, mut posture, mut walker, weapon) in &mut hunters {
        hunter.clue = match hunter.sees(&posture, player, &ballistics) {
            _ if player_dead || intent.truce => None,
            Some(at) => Some(Clue { at, velocity: player_walker.velocity.with_y(0.0), age: 0.0 }),
            None => hunter.clue.map(|clue| Clue { age: clue.age + tick, ..clue }).filter(|clue| clue.age < MEMORY),
        };

        let stuck = walker.velocity.length() < 0.3 * walker.wish.length();
        hunter.blocked = if stuck { hunter.blocked + tick } else { 0.0 };
        if hunter.blocked > 0.4 {
            hunter.blocked = 0.0;
            hunter.sidestep(walker.wish);
        }
        let wish = hunter.decide(posture.feet.xz(), &level.speeds, tick);
        walker.wish = if hunter.is_posted() { Vec2::ZERO } else { wish };
        let heading = hunter.clue.map_or(walker.wish, |clue| (clue.at - posture.feet).xz());
        posture.turn_toward(heading, TURN_RATE * tick);

        if weapon.rounds() == Some(0) && !weapon.is_reloading() {
            reload.write(Reload::new(entity));
        }
        let (Task::Aim(..=0.0), Some(clue), true) = (hunter.task, hunter.clue, weapon.is_ready()) else { continue };
        let muzzle = posture.eyes() - Vec3::Y * 0.15;
        if let (..BLIND_FIRE, Ok(Some(lead))) = (clue.age, preview.lead(entity, muzzle, clue.at, clue.velocity)) {
            let error = hunter.dice.disc() * hunter.temper.aim_error.to_radians().tan();
            let (across, over) = lead.direction.any_orthonormal_pair();
            fire.write(Fire::new(entity, muzzle, lead.direction + across * error.x + over * error.y).visible());
        }
        hunter.sidestep(heading);
    }
}

/// A gunshot nearby, a bullet that lands close, or a wound tells a hunter where the player is.
pub fn hear(
    mut hunters: Query<(&mut Hunter, &Posture)>,
    player: Single<(Entity, &Posture), With<Player>>,
    rulebook: Res<Rulebook>,
    (mut fired, mut impacts): (MessageReader<Fired>, MessageReader<BulletImpact>),
) {
    let (player, posture) = *player;
    let is_silent =
        |ammo| rulebook.default_rules().is_some_and(|rules| rules.ammo(ammo).is_ok_and(|ammo| ammo.1.sticky));
    let gunshot = fired.read().filter(|shot| shot.shooter == player && !is_silent(&shot.ammo)).count() > 0;
    let landed: Vec<_> = impacts.read().filter(|impact| impact.shooter == player).map(|impact| impact.point).collect();
    for (mut hunter, own) in &mut hunters {
        let heard = gunshot && own.feet.distance(posture.feet) < hunter.temper.hearing;
        let startled = heard || landed.iter().any(|point| point.distance(own.chest()) < NEAR_MISS);
        if startled && hunter.clue.is_none_or(|clue| clue.age > BLIND_FIRE) {
            hunter.clue = Some(Clue { at: posture.chest(), velocity: Vec3::ZERO, age: BLIND_FIRE });
        }
    }
}
