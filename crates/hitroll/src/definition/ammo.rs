//! Ammunition, and what it passes through.

use serde::{Deserialize, Serialize};

use super::{Curve, Definition};
use crate::{Names, Path, Problem, Problems, file::scan::DECIMAL_COMMA_HELP, name::find, path};

/// One kind of ammunition. Rolled attacks use only its `stats`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ammo {
    /// What it is.
    pub doc: String,
    /// Metres a second at the muzzle. Ammo with none cannot be fired as a projectile.
    pub speed: Option<f64>,
    /// Metres of path after which the projectile ends.
    pub range: f64,
    /// Kilograms, for the push that a hit gives.
    pub mass: f64,
    /// Downward acceleration in air, in metres a second squared.
    pub gravity: f64,
    /// Speed falls as exp(-`water_drag` x metres in water).
    pub water_drag: f64,
    /// Downward acceleration in water, in metres a second squared.
    pub water_gravity: f64,
    /// The speed below which a bullet is spent. One that [lodges](Self::lodges) never is.
    pub spent_below: f64,
    /// What it can spend on penetration: each object costs its thickness times its hardness.
    pub power: f64,
    /// The share of damage kept after 1, 2, ... objects. It stops in the object after the last.
    pub kept: Vec<f64>,
    /// The share of damage kept, by metres travelled, or for a blast by metres from its centre.
    pub falloff: Curve,
    /// Multipliers that replace those of the rules' `zones`.
    pub zones: Names<f64>,
    /// Whether it stays where it lands.
    pub sticky: bool,
    /// Seconds from firing to its blast, if it has one.
    pub fuse: Option<f64>,
    /// Metres that its blast reaches.
    pub blast_radius: f64,
    /// Figures for formulas to read as `ammo.name`.
    pub stats: Names<f64>,
}

impl Default for Ammo {
    fn default() -> Self {
        Self {
            doc: String::new(),
            speed: None,
            range: 300.0,
            mass: 0.01,
            gravity: 0.0,
            water_drag: 0.35,
            water_gravity: 9.81,
            spent_below: 30.0,
            power: 0.0,
            kept: Vec::new(),
            falloff: Curve { points: vec![(0.0, 1.0)] },
            zones: Names::new(),
            sticky: false,
            fuse: None,
            blast_radius: 0.0,
            stats: Names::new(),
        }
    }
}

impl Ammo {
    /// The fields that formulas can read as `ammo.name`, besides the stats.
    pub(crate) const FIGURES: &[&str] = &["speed", "range", "mass", "gravity", "power", "blast_radius", "sticky"];

    /// Whether it stays in the world where it stops: it is sticky, or has a fuse.
    pub fn lodges(&self) -> bool {
        self.sticky || self.fuse.is_some()
    }

    /// A stat, or one of [`Self::FIGURES`].
    pub(crate) fn figure(&self, name: &str) -> Option<f64> {
        match name {
            "speed" => self.speed,
            "range" => Some(self.range),
            "mass" => Some(self.mass),
            "gravity" => Some(self.gravity),
            "power" => Some(self.power),
            "blast_radius" => Some(self.blast_radius),
            "sticky" => Some(self.sticky.into()),
            _ => self.stats.get(name).copied(),
        }
    }

    pub(super) fn check(&self, path: &Path, definition: &Definition, problems: &mut Problems) {
        problems.within(path.join("speed"), self.speed, 0.01..=1e6);
        problems.within(path.join("range"), self.range, 0.01..=1e5);
        problems.within(path.join("mass"), self.mass, 0.0..=1e6);
        problems.within(path.join("gravity"), self.gravity, -1e3..=1e3);
        problems.within(path.join("water_drag"), self.water_drag, 0.0..=1e3);
        problems.within(path.join("water_gravity"), self.water_gravity, -1e3..=1e3);
        problems.within(path.join("spent_below"), self.spent_below, 0.0..);
        problems.within(path.join("power"), self.power, 0.0..);
        problems.within(path.join("fuse"), self.fuse, 0.0..=1e6);
        problems.within(path.join("blast_radius"), self.blast_radius, 0.0..=1e4);
        if let Some(speed) = self.speed.filter(|&speed| speed > 0.0 && speed <= self.spent_below && !self.lodges()) {
            let message = format!("at {speed} m/s this bullet is spent as it leaves the muzzle");
            let help = format!("raise `speed` above {}, or give a lower `spent_below`", self.spent_below);
            problems.push(Problem::at(path.join("speed"), message).help(help));
        }
        if self.blast_radius > 0.0 && self.fuse.is_none() {
            problems.push(Problem::at(path.join("blast_radius"), "a blast needs a fuse").help("add `fuse: SECONDS`"));
        }
        for (index, share) in self.kept.iter().enumerate().filter(|(_, share)| !(0.0..=1.0).contains(*share)) {
            let message = format!("the share of damage kept must be from 0 to 1, not {share}");
            problems.push(Problem::at(path.join("kept").join(index), message).help(DECIMAL_COMMA_HELP));
        }
        let falloff = path.join("falloff");
        self.falloff.check(&falloff, problems);
        for (index, _) in self.falloff.points.iter().enumerate().filter(|(_, point)| point.1 < 0.0) {
            problems.push(Problem::at(falloff.join(index), "the share of damage kept must be 0 or more"));
        }
        let zones = path.join("zones");
        for (zone, &multiplier) in &self.zones {
            if let Err(unknown) = find("zone", &definition.zones, zone) {
                problems.push(Problem::unknown(zones.join(zone), &unknown).on_key());
            }
            problems.within(zones.join(zone), multiplier, 0.0..);
        }
        for name in self.stats.keys().filter(|name| Self::FIGURES.contains(&name.as_str())) {
            let problem =
                Problem::at(path.join("stats").join(name), format!("`{name}` is a field of ammo, not a stat"));
            problems.push(problem.on_key().help("move it out of `stats`, or rename it"));
        }
    }
}

pub(super) fn check_zone(name: &str, multiplier: f64, problems: &mut Problems) {
    if name == crate::rules::NO_ZONE {
        let problem = Problem::at(path!["zones", name], format!("`{name}` is the zone of walls and blasts"));
        problems.push(problem.on_key().help("choose another name"));
    }
    problems.within(path!["zones", name], multiplier, 0.0..);
}

/// What a solid is made of: something with a hardness, something impenetrable, or water.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Material {
    /// What it is.
    pub doc: String,
    /// The power that a metre of it costs.
    pub hardness: Option<f64>,
    /// Whether it stops everything, whatever its hardness.
    pub impenetrable: bool,
    /// Whether it slows projectiles instead of being an object.
    pub water: bool,
    /// How grazing shots glance off it, if they do.
    pub ricochet: Option<Ricochet>,
}

impl Material {
    /// The power that a metre of it costs: infinite if it is impenetrable, and 0 for water.
    pub fn cost_per_metre(&self) -> f64 {
        if self.impenetrable { f64::INFINITY } else { self.hardness.unwrap_or(0.0) }
    }

    pub(super) fn check(&self, path: &Path, problems: &mut Problems) {
        problems.within(path.join("hardness"), self.hardness, 0.0..);
        if self.water == (self.hardness.is_some() || self.impenetrable) {
            let message = if self.water { "water has no hardness" } else { "this material has no hardness" };
            problems.push(
                Problem::at(path.clone(), message)
                    .help("give one of `hardness: 1`, `impenetrable: true` or `water: true`"),
            );
        }
        if let Some(ricochet) = self.ricochet {
            let path = path.join("ricochet");
            problems.within(path.join("angle"), ricochet.angle, 0.0..=90.0);
            problems.within(path.join("speed_kept"), ricochet.speed_kept, 0.0..=1.0);
        }
    }
}

/// How grazing shots glance off a material.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ricochet {
    /// The steepest path that glances off, in degrees from the surface.
    pub angle: f64,
    /// The share of its speed that the projectile keeps.
    pub speed_kept: f64,
}

/// The limits of lag compensation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rewind {
    /// The most seconds that any shot is rewound.
    pub cap: f64,
    /// Seconds that a client may claim beyond its round trip and interpolation delay.
    pub slack: f64,
    /// The most that a client's allowance grows in a second, in seconds.
    pub growth: f64,
}

impl Default for Rewind {
    fn default() -> Self {
        Self { cap: 0.25, slack: 0.03, growth: 0.05 }
    }
}

impl Rewind {
    pub(super) fn check(&self, problems: &mut Problems) {
        let path = path!["rewind"];
        problems.within(path.join("cap"), self.cap, 0.0..=5.0);
        problems.within(path.join("slack"), self.slack, 0.0..=5.0);
        problems.within(path.join("growth"), self.growth, 0.0..);
    }
}
