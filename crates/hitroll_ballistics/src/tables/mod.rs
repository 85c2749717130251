//! Balance tables for bullets, worked out from the rules alone: shots to kill, what passes through
//! what, and how far to lead.
//!
//! ```
//! use hitroll::{RuleSet, analysis::Setup};
//! use hitroll_ballistics::tables;
//!
//! let rules = RuleSet::preset("hunt")?;
//! let rows = tables::kills(&rules, &Setup::default().with_health(150.0), &[10.0, 100.0])?;
//! let mosin = rows.iter().find(|row| row.weapon == "mosin" && row.zone == "chest").unwrap();
//! assert_eq!(mosin.shots, [Some(2), Some(2)]);
//! assert_eq!(mosin.reach[0], None, "136 damage never kills in one");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kills;

use glam::Vec3;
use hitroll::{Ammo, RuleSet};

pub use self::kills::{KillRow, REACHES, kills};
use crate::{flight::POWER_MARGIN, lead};

/// The ammo that can be fired as a projectile.
pub fn flying_ammo(rules: &RuleSet) -> impl Iterator<Item = (&str, &Ammo)> {
    rules.definition().ammo.iter().filter(|(_, ammo)| ammo.speed.is_some()).map(|(name, ammo)| (name.as_str(), ammo))
}

/// What one kind of ammo goes through.
#[derive(Clone, Debug, PartialEq)]
pub struct PenetrationRow {
    /// The ammo.
    pub ammo: String,
    /// The most objects that it comes out of.
    pub objects: usize,
    /// Each material but water, with the metres of it that stop a fresh bullet head on. Anything
    /// thinner lets it through. It is infinite for a material with no hardness.
    pub depths: Vec<(String, f64)>,
}

/// What each kind of ammo goes through.
pub fn penetration(rules: &RuleSet) -> Vec<PenetrationRow> {
    let row = |(name, ammo): (&str, &Ammo)| {
        let power = if ammo.kept.is_empty() { 0.0 } else { ammo.power - POWER_MARGIN };
        let solids = rules.definition().materials.iter().filter(|(_, material)| !material.water);
        let depth = |cost: f64| if power > 0.0 { power / cost } else { 0.0 };
        PenetrationRow {
            ammo: name.to_owned(),
            objects: if power > 0.0 { ammo.kept.len() } else { 0 },
            depths: solids.map(|(name, material)| (name.clone(), depth(material.cost_per_metre()))).collect(),
        }
    };
    flying_ammo(rules).map(row).collect()
}

/// Where to aim at a target that crosses the line of fire at the muzzle's height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    /// Metres ahead of the target.
    pub ahead: f64,
    /// Metres above it, for ammo that falls.
    pub above: f64,
    /// Seconds of flight.
    pub time: f64,
}

/// The hold for a target `distance` metres away that crosses at `speed`, if the ammo reaches it.
pub fn hold(ammo: &Ammo, distance: f64, speed: f64) -> Option<Hold> {
    let lead = lead(ammo, Vec3::ZERO, Vec3::NEG_Z * distance as f32, Vec3::X * speed as f32)?;
    Some(Hold { ahead: speed * lead.time, above: lead.aim.y.into(), time: lead.time })
}
