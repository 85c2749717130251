use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use hitroll::random::Stream;
use hitroll::{AmmoId, AttackId, RuleSet};
use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::error::{Error, check_count, check_point};
use crate::flight::{Bullet, Identity, Medium, PassedList, Phase};
use crate::prefetch::prefetch;
use crate::{Layers, ObjectId, slots};

const MAX_BULLETS: usize = 1 << 24;

/// Whether a projectile does damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ShotRole {
    /// It does.
    #[default]
    Live,
    /// It flies and makes the same events, but [`Event::hit`](crate::Event::hit) gives nothing, as
    /// for a client's copy of a shot that the server decides.
    Cosmetic,
}

/// Whether a projectile is among [`Simulation::tracked_bullets`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tracking {
    /// It is not.
    #[default]
    Untracked,
    /// It is, as for a tracer or a bolt that has a model.
    Tracked,
}

/// One pull of the trigger. Start from [`Shot::new`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Unique to this shot, and the same on every machine. It names the bullets and their rolls.
    pub id: AttackId,
    /// The ammo, in the rules that the shot is fired under.
    pub ammo: AmmoId,
    /// The base damage of each pellet.
    pub damage: f64,
    /// Where it starts.
    pub muzzle: Vec3,
    /// Where it is aimed; of any length but zero.
    pub direction: Vec3,
    /// When it is fired, which need not be at a step's start. `None` or a past time means now.
    pub time: Option<f64>,
    /// It meets actors where they were this many seconds earlier, up to the rules' cap.
    pub lag: f64,
    /// The actor that it never hits, with the solids that this actor owns.
    pub shooter: Option<ObjectId>,
    /// It meets objects on any of these layers.
    pub layers: Layers,
    /// How many projectiles it is.
    pub pellets: u32,
    /// Half the angle of the cone that they fill evenly, in degrees.
    pub spread: f64,
    /// Decides the pattern, with `id`. Keep it apart from the seed of the rolls if clients know it.
    pub spread_seed: u64,
    /// Whether it does damage.
    pub role: ShotRole,
    /// Whether the caller follows it.
    pub tracking: Tracking,
}

impl Shot {
    /// A single live bullet, fired now, with no spread, lag or shooter.
    pub fn new(id: AttackId, ammo: AmmoId, damage: f64, muzzle: Vec3, direction: Vec3) -> Self {
        Self {
            id,
            ammo,
            damage,
            muzzle,
            direction,
            time: None,
            lag: 0.0,
            shooter: None,
            layers: Layers::ALL,
            pellets: 1,
            spread: 0.0,
            spread_seed: 0,
            role: ShotRole::Live,
            tracking: Tracking::Untracked,
        }
    }

    /// Returns the unit direction.
    #[inline]
    pub(crate) fn check(&self) -> Result<DVec3, Error> {
        let require = |holds: bool, what, expected, found: f64| {
            if holds { Ok(()) } else { Err(Error::range(what, expected, found)) }
        };
        let (time, most) = (self.time.unwrap_or(0.0), hitroll::limits::PELLETS);
        check_point("a shot's muzzle", self.muzzle)?;
        require(self.damage >= 0.0 && self.damage.is_finite(), "a shot's damage", "0 or more", self.damage)?;
        require(self.lag >= 0.0, "a shot's lag", "0 or more", self.lag)?;
        require(time.is_finite(), "a shot's time", "finite", time)?;
        require((0.0..=180.0).contains(&self.spread), "a shot's spread", "from 0 to 180 degrees", self.spread)?;
        require(self.pellets > 0, "a shot's number of pellets", "at least 1", 0.0)?;
        check_count("pellets in one shot", self.pellets as usize, most as usize)?;
        let unusable = || Error::range("a shot's direction", "finite and not zero", self.direction);
        self.direction.as_dvec3().try_normalize().ok_or_else(unusable)
    }
}

/// A shot that was accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fired {
    /// The seconds of lag that were granted.
    pub rewind: f64,
    /// Where it was aimed, at unit length.
    pub direction: Vec3,
    /// How many projectiles there are. Each will have one end.
    pub pellets: u32,
}

impl<P: Clone> Simulation<P> {
    /// Adds a shot's projectiles. They keep `rules` for life, whatever is loaded later.
    #[inline]
    pub fn fire(&mut self, rules: &RuleSet, shot: Shot, payload: P) -> Result<Fired, Error> {
        let aim = shot.check()?;
        check_count("projectiles", self.fleet.bullets.len() + shot.pellets as usize, MAX_BULLETS)?;
        let book = self.fleet.books.open(rules)?;
        let round = self.fleet.books[book].rounds.get(shot.ammo.index()).ok_or(Error::ForeignAmmo)?;
        if round.speed <= 0.0 {
            return Err(Error::CannotFly(rules.ammo_name(shot.ammo).to_owned()));
        }
        let cap = rules.definition().rewind.cap;
        self.space.keep_history(cap);
        let fired_at = shot.time.map_or(self.space.now, |time| time.max(self.space.now));
        let mut bullet = Bullet {
            identity: Identity::new(&shot, fired_at, shot.lag.min(cap), book),
            origin: shot.muzzle,
            direction: aim.as_vec3(),
            speed: round.speed,
            age: 0.0,
            distance: 0.0,
            straight: 0.0,
            damage: shot.damage,
            power: round.power,
            layers: shot.layers,
            passed: PassedList::default(),
            objects_passed: 0,
            ricochets: 0,
            medium: Medium::Air,
            phase: Phase::Fired,
        };
        bullet.plan(round);

        let mut pattern = (shot.spread > 0.0).then(|| Stream::new(shot.spread_seed, shot.id, "spread"));
        for (payload, pellet) in std::iter::repeat_n(payload, shot.pellets as usize).zip(0..) {
            if let Some(pattern) = &mut pattern {
                bullet.direction = scatter(aim, shot.spread, pattern);
            }
            bullet.identity.pellet = pellet;
            bullet.identity.payload = slots::fill(&mut self.payloads, &mut self.free_payloads, Some(payload));
            if let Some(&later) = self.free_payloads.iter().nth_back(8) {
                prefetch(&self.payloads[later as usize]);
            }
            self.fleet.bullets.add(bullet);
        }
        self.fleet.books[book].users += shot.pellets as usize;
        Ok(Fired { rewind: bullet.identity.rewind(), direction: aim.as_vec3(), pellets: shot.pellets })
    }
}

/// A direction that is equally likely anywhere in the cone.
fn scatter(aim: DVec3, half_angle: f64, pattern: &mut Stream) -> Vec3 {
    let along = 1.0 - pattern.unit() * (1.0 - libm::cos(half_angle.to_radians()));
    let (sin, cos) = libm::sincos(pattern.unit() * TAU);
    let (side, up) = aim.any_orthonormal_pair();
    (aim * along + (side * cos + up * sin) * (1.0 - along * along).max(0.0).sqrt()).as_vec3()
}
