//! A rule set with its sheet, and the names that have been looked up in it.

use bevy::{platform::collections::HashMap, prelude::*};
use hitroll::{AmmoId, Binding, InputId, Kind, Role, RuleSet, Sheet, Stat, ValueId};
use hitroll_ballistics::HitInputs;

use crate::{Refusal, RuleName, StatValue, attack::Places};

/// A desk for each rule set in use, those of bullets fired before a reload among them.
#[derive(Resource, Default)]
pub(crate) struct Desks(Vec<Desk>);

impl Desks {
    /// Dragging a slider makes new rules on every frame. One that is still needed is just set up again.
    const MOST: usize = 32;

    #[inline]
    pub fn of(&mut self, rules: &RuleSet) -> &mut Desk {
        let index = self.0.iter().rposition(|desk| desk.rules.is(rules)).unwrap_or_else(|| self.open(rules));
        &mut self.0[index]
    }

    #[cold]
    fn open(&mut self, rules: &RuleSet) -> usize {
        if self.0.len() == Self::MOST {
            self.0.remove(0);
        }
        self.0.push(Desk::new(rules));
        self.0.len() - 1
    }
}

pub(crate) struct Desk {
    pub rules: RuleSet,
    pub hash: u64,
    pub sheet: Sheet,
    pub known: Known,
    inputs: HashMap<RuleName, InputId>,
    stats: HashMap<RuleName, Stat>,
    /// By input, each option of a choice.
    options: Vec<Vec<(RuleName, Binding)>>,
    /// By ammo, its name and the binding of the input `ammo` to it.
    ammo: Vec<(RuleName, Option<Binding>)>,
}

/// The inputs and values that the plugin feeds or reads by a fixed name, where the rules have them.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub skill: Option<InputId>,
    pub ammo: Option<InputId>,
    pub damage: Option<InputId>,
    pub health: Stat,
    pub max_health: Stat,
    pub interval: Option<ValueId>,
    pub places: Places,
    pub hit: HitInputs,
}

impl Desk {
    fn new(rules: &RuleSet) -> Self {
        let definition = rules.definition();
        let fed = rules
            .inputs()
            .filter_map(|(_, input)| input.name.strip_prefix("attacker.").or(input.name.strip_prefix("target.")));
        let named = definition.skills.keys().chain(definition.injuries.keys()).map(String::as_str);
        let stats: HashMap<RuleName, Stat> =
            fed.chain(named).filter_map(|name| Some((name.into(), rules.stat(name).ok()?))).collect();
        let stat =
            |name: &str| stats.get(&RuleName::from(name)).copied().unwrap_or(Stat { attacker: None, target: None });
        let options = rules.inputs().map(|(id, input)| match &input.kind {
            Kind::Choice(options) => options
                .iter()
                .filter_map(|option| Some((option.into(), rules.bind_input(id, option.as_str()).ok()?)))
                .collect(),
            _ => Vec::new(),
        });
        Self {
            rules: rules.clone(),
            hash: rules.hash(),
            sheet: rules.sheet().adaptive(),
            known: Known {
                skill: rules.optional_input("attacker.skill"),
                ammo: rules.optional_input("ammo"),
                damage: rules.optional_input("weapon.damage"),
                health: stat("health"),
                max_health: stat("max_health"),
                interval: rules.optional_value("attack_interval"),
                places: Places::of(rules),
                hit: HitInputs::new(rules),
            },
            inputs: rules.inputs().map(|(id, input)| (input.name.as_str().into(), id)).collect(),
            options: options.collect(),
            ammo: definition.ammo.keys().map(|name| (name.into(), rules.bind("ammo", name.as_str()).ok())).collect(),
            stats,
        }
    }

    #[inline]
    pub fn stat(&self, name: &RuleName) -> Option<Stat> {
        self.stats.get(name).copied()
    }

    #[inline]
    pub fn stat_input(&self, name: &RuleName, role: Role) -> Option<InputId> {
        self.stat(name)?.input(role)
    }

    #[inline]
    pub fn input(&self, name: &RuleName) -> Result<InputId, Refusal> {
        self.inputs.get(name).copied().map_or_else(|| Ok(self.rules.input(name)?), Ok)
    }

    #[inline]
    pub fn bind(&self, input: InputId, value: &StatValue) -> Result<Binding, Refusal> {
        if let StatValue::Choice(choice) = value
            && let Some((_, binding)) =
                self.options.get(input.index()).and_then(|options| options.iter().find(|(option, _)| option == choice))
        {
            return Ok(*binding);
        }
        Ok(self.rules.bind_input(input, value)?)
    }

    #[inline]
    pub fn ammo(&self, name: &RuleName) -> Result<AmmoId, Refusal> {
        let index = self.ammo.iter().position(|(known, _)| known == name);
        index.map_or_else(|| Ok(self.rules.ammo(name)?.0), |index| Ok(AmmoId::from_index(index)))
    }

    #[inline]
    pub fn ammo_binding(&self, ammo: AmmoId) -> Option<Binding> {
        self.ammo.get(ammo.index())?.1
    }

    #[inline]
    pub fn ammo_name(&self, ammo: AmmoId) -> RuleName {
        self.ammo.get(ammo.index()).map(|(name, _)| name.clone()).unwrap_or_default()
    }
}
