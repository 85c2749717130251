//! Templates for weapons, bodies and actors.

use serde::Deserialize;

use super::Definition;
use crate::{Names, Path, Problem, Problems, Setting, limits, name::find};

/// A weapon template.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Weapon {
    /// What it is.
    pub doc: String,
    /// Which of its wielder's skills is `attacker.skill`.
    pub skill: Option<String>,
    /// What it is loaded with, unless the game says otherwise.
    pub ammo: Option<String>,
    /// Seconds between attacks. If absent, the rules' value `attack_interval` is used where there is one.
    pub interval: Option<f64>,
    /// Attacks between reloads; it never runs out if absent.
    pub magazine: Option<u32>,
    /// Seconds that a reload takes.
    pub reload: f64,
    /// Projectiles in one shot.
    pub pellets: u32,
    /// The half-angle of the cone that its projectiles fill, in degrees.
    pub spread: f64,
    /// Inputs that it sets. `damage` sets `weapon.damage`; any other input goes by its full name.
    pub stats: Names<Setting>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            doc: String::new(),
            skill: None,
            ammo: None,
            interval: None,
            magazine: None,
            reload: 0.0,
            pellets: 1,
            spread: 0.0,
            stats: Names::new(),
        }
    }
}

impl Weapon {
    pub(super) fn check(&self, path: &Path, definition: &Definition, problems: &mut Problems) {
        problems.within(path.join("interval"), self.interval, 0.001..=1e6);
        problems.above(path.join("magazine"), self.magazine, 0);
        problems.within(path.join("reload"), self.reload, 0.0..=1e6);
        problems.within(path.join("pellets"), self.pellets, 1..=limits::PELLETS);
        problems.within(path.join("spread"), self.spread, 0.0..=90.0);
        refer(path, "skill", self.skill.as_deref(), &definition.skills, problems);
        refer(path, "ammo", self.ammo.as_deref(), &definition.ammo, problems);
    }
}

/// An actor template.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Actor {
    /// Who it is.
    pub doc: String,
    /// Its full health.
    pub health: Option<f64>,
    /// The weapon that it starts with.
    pub weapon: Option<String>,
    /// Its hitboxes.
    pub body: Option<String>,
    /// Its skills and traits: `x` sets `attacker.x` when it attacks and `target.x` when it is attacked.
    pub stats: Names<Setting>,
}

impl Actor {
    pub(super) fn check(&self, path: &Path, definition: &Definition, problems: &mut Problems) {
        problems.above(path.join("health"), self.health, 0.0);
        refer(path, "weapon", self.weapon.as_deref(), &definition.weapons, problems);
        refer(path, "body", self.body.as_deref(), &definition.bodies, problems);
    }
}

/// One hitbox of a body. Metres and degrees, with Y up and the body facing -Z.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct BodyPart {
    /// The zone that a hit here counts as.
    pub zone: String,
    /// Its shape.
    pub shape: PartShape,
    /// Its centre, from the actor's origin.
    #[serde(default)]
    pub at: [f64; 3],
    /// Its turn about Y, applied last.
    #[serde(default)]
    pub yaw: f64,
    /// Its turn about X.
    #[serde(default)]
    pub pitch: f64,
    /// Its turn about Z, applied first.
    #[serde(default)]
    pub roll: f64,
}

/// The shape of a [`BodyPart`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum PartShape {
    /// A ball.
    Sphere {
        /// Metres.
        radius: f64,
    },
    /// A rod with round ends, along Y.
    Capsule {
        /// Metres.
        radius: f64,
        /// Metres, without the ends.
        length: f64,
    },
    /// A box.
    Box {
        /// Its full extent.
        size: [f64; 3],
    },
}

impl BodyPart {
    pub(super) fn check(&self, path: &Path, definition: &Definition, problems: &mut Problems) {
        refer(path, "zone", Some(&self.zone), &definition.zones, problems);
        let path = path.join("shape");
        match self.shape {
            PartShape::Sphere { radius } => problems.above(path.join("radius"), radius, 0.0),
            PartShape::Capsule { radius, length } => {
                problems.above(path.join("radius"), radius, 0.0);
                problems.above(path.join("length"), length, 0.0);
            }
            PartShape::Box { size } => problems.above(path.join("size"), size.into_iter().reduce(f64::min), 0.0),
        }
    }
}

/// Checks that the field `kind` names one of `known`.
fn refer<T>(path: &Path, kind: &'static str, name: Option<&str>, known: &Names<T>, problems: &mut Problems) {
    if let Some(Err(unknown)) = name.map(|name| find(kind, known, name)) {
        problems.push(Problem::unknown(path.join(kind), &unknown));
    }
}
