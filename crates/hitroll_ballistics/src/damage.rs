//! The bridge from a projectile's hit to the rules' damage stage.

use hitroll::{AmmoId, InputId, RuleSet, Sheet, ZoneId};

/// Everything about a hit that the rules may turn into damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The projectile's ammo.
    pub ammo: AmmoId,
    /// The zone; `None` for a solid, a blast, or a zone that the rules lack.
    pub zone: Option<ZoneId>,
    /// The shot's own damage.
    pub base_damage: f64,
    /// Metres of path from the muzzle, or from a blast's centre.
    pub distance: f64,
    /// How many objects it had already gone through.
    pub objects_passed: u32,
    /// Its speed over its muzzle speed, at most 1.
    pub speed_fraction: f64,
    /// Whether it was struck or blasted.
    pub cause: Cause,
}

/// How a projectile did its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// By striking.
    Impact,
    /// By exploding.
    Blast,
}

/// The inputs of one rule set that a [`Hit`] feeds, looked up once.
///
/// They are `ammo`, `zone`, `distance`, `objects_passed`, `speed_fraction`, `blast` and
/// `weapon.damage`. Rules need not have them all.
#[derive(Clone, Copy, Debug)]
pub struct HitInputs {
    inputs: [Option<InputId>; 7],
    /// The `zone` input's last option, `none`.
    no_zone: usize,
}

impl HitInputs {
    /// Finds the inputs in `rules`.
    pub fn new(rules: &RuleSet) -> Self {
        let names = ["ammo", "zone", "distance", "objects_passed", "speed_fraction", "blast", "weapon.damage"];
        Self { inputs: names.map(|name| rules.input(name).ok()), no_zone: rules.definition().zones.len() }
    }

    /// Sets the inputs on a sheet of the same rules, which is then ready to resolve or explain.
    #[inline]
    pub fn feed(&self, sheet: &mut Sheet, hit: &Hit) -> Result<(), hitroll::Error> {
        let values = [
            hit.ammo.index() as f64,
            hit.zone.map_or(self.no_zone, |zone| zone.index()) as f64,
            hit.distance,
            hit.objects_passed.into(),
            hit.speed_fraction,
            (hit.cause == Cause::Blast).into(),
            hit.base_damage,
        ];
        for (input, value) in self.inputs.iter().zip(values) {
            if let Some(input) = *input {
                sheet.set(input, value)?;
            }
        }
        Ok(())
    }
}
