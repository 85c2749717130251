//! What a rule file says, as plain data, after `extends` has been applied.

mod actor;
mod ammo;
mod assertion;
mod attack;
mod example;
mod input;
mod lookup;
mod value;

use serde::Deserialize;

pub use self::{
    actor::{Actor, BodyPart, PartShape, Weapon},
    ammo::{Ammo, Material, Rewind, Ricochet},
    assertion::{Assertion, Bound, Over},
    attack::{Injury, Roll},
    example::Example,
    input::{Input, Parameter},
    lookup::{Curve, Table},
    value::{Expression, Rounding, Terms, Value},
};
use crate::{Names, Problems, path};

/// The sections of a rule file. The rule format's manual page describes each.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Definition {
    /// What these rules are.
    pub doc: String,
    /// What the game tells the rules about one attack.
    pub inputs: Names<Input>,
    /// Figures for a designer to tune.
    pub parameters: Names<Parameter>,
    /// Figures looked up by a choice.
    pub tables: Names<Table>,
    /// Figures looked up by a number.
    pub curves: Names<Curve>,
    /// Named formulas. The one named `damage` is what a hit does.
    pub values: Names<Value>,
    /// Conditions that the inputs must meet.
    pub requires: Names<Expression>,
    /// Random draws.
    pub rolls: Names<Roll>,
    /// The ways in which an attack fails, each with its condition, in the order that they are tried.
    pub misses: Names<Expression>,
    /// What a hit can inflict besides damage.
    pub injuries: Names<Injury>,
    /// Skills that a weapon can name as `attacker.skill`, each with a description.
    pub skills: Names<String>,
    /// Kinds of ammunition, which are the options of the input `ammo`.
    pub ammo: Names<Ammo>,
    /// What solids are made of.
    pub materials: Names<Material>,
    /// Parts of a body and their damage multipliers, which are the options of the input `zone`.
    pub zones: Names<f64>,
    /// The limits of lag compensation.
    pub rewind: Rewind,
    /// Weapon templates.
    pub weapons: Names<Weapon>,
    /// Sets of hitboxes.
    pub bodies: Names<Vec<BodyPart>>,
    /// Actor templates.
    pub actors: Names<Actor>,
    /// Inputs with the results that they should give. They are not inherited.
    pub examples: Vec<Example>,
    /// Claims about balance, which `hitroll check` tests. They are not inherited.
    pub assertions: Vec<Assertion>,
}

impl Definition {
    /// The top-level fields of a file: those above, and the three that linking uses up.
    pub(crate) const SECTIONS: &[&str] = &[
        "version",
        "extends",
        "terms",
        "doc",
        "inputs",
        "parameters",
        "tables",
        "curves",
        "values",
        "requires",
        "rolls",
        "misses",
        "injuries",
        "skills",
        "ammo",
        "materials",
        "zones",
        "rewind",
        "weapons",
        "bodies",
        "actors",
        "examples",
        "assertions",
    ];

    /// The damage multiplier of a zone under some ammo, both by position. Past the last zone it is 1.
    pub(crate) fn zone_multiplier(&self, ammo: usize, zone: usize) -> f64 {
        let Some((name, usual)) = self.zones.get_index(zone) else { return 1.0 };
        *self.ammo.get_index(ammo).and_then(|(_, ammo)| ammo.zones.get(name)).unwrap_or(usual)
    }

    /// Checks every figure that can be checked without compiling a formula.
    pub(crate) fn check(&self, problems: &mut Problems) {
        for (name, input) in &self.inputs {
            input.check(&path!["inputs", name], problems);
        }
        for (name, parameter) in &self.parameters {
            parameter.check(&path!["parameters", name], problems);
        }
        for (name, curve) in &self.curves {
            curve.check(&path!["curves", name], problems);
        }
        for (name, injury) in &self.injuries {
            injury.check(&path!["injuries", name], problems);
        }
        for (name, ammo) in &self.ammo {
            ammo.check(&path!["ammo", name], self, problems);
        }
        for (name, material) in &self.materials {
            material.check(&path!["materials", name], problems);
        }
        for (name, &multiplier) in &self.zones {
            ammo::check_zone(name, multiplier, problems);
        }
        self.rewind.check(problems);
        for (name, weapon) in &self.weapons {
            weapon.check(&path!["weapons", name], self, problems);
        }
        for (name, parts) in &self.bodies {
            for (index, part) in parts.iter().enumerate() {
                part.check(&path!["bodies", name, index], self, problems);
            }
        }
        for (name, actor) in &self.actors {
            actor.check(&path!["actors", name], self, problems);
        }
    }
}
