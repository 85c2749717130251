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

/// Tells one of a desk's stats from the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StatId(u32);

pub(crate) struct Desk {
    pub rules: RuleSet,
    pub hash: u64,
    pub sheet: Sheet,
    pub known: Known,
    /// The inputs that requests have named. A game uses few, so comparing them is quicker than hashing.
    inputs: Vec<(RuleName, InputId)>,
    stats: HashMap<RuleName, (StatId, Stat)>,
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
        let stats = fed
            .chain(named)
            .zip(0..)
            .filter_map(|(name, id)| Some((name.into(), (StatId(id), rules.stat(name).ok()?))));
        let stats: HashMap<RuleName, _> = stats.collect();
        let stat = |name: &str| {
            stats.get(&RuleName::from(name)).map_or(Stat { attacker: None, target: None }, |&(_, stat)| stat)
        };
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
            inputs: Vec::new(),
            options: options.collect(),
            ammo: definition.ammo.keys().map(|name| (name.into(), rules.bind("ammo", name.as_str()).ok())).collect(),
            stats,
        }
    }

    #[inline]
    pub fn stat(&self, name: &RuleName) -> Option<(StatId, Stat)> {
        self.stats.get(name).copied()
    }

    #[inline]
    pub fn stat_input(&self, name: &RuleName, role: Role) -> Option<InputId> {
        self.stat(name)?.1.input(role)
    }

    /// The stat that a weapon names as its skill.
    pub fn skill(&self, name: RuleName) -> Result<StatId, Refusal> {
        self.rules.stat(&name)?;
        self.stat(&name).map(|(id, _)| id).ok_or(Refusal::MissingSkill(name))
    }

    #[cold]
    pub fn stat_name(&self, stat: StatId) -> RuleName {
        self.stats.iter().find(|(_, (id, _))| *id == stat).map(|(name, _)| name.clone()).unwrap_or_default()
    }

    #[inline]
    pub fn input(&mut self, name: &RuleName) -> Result<InputId, Refusal> {
        match self.inputs.iter().find(|(known, _)| known == name) {
            Some(&(_, input)) => Ok(input),
            None => self.learn_input(name),
        }
    }

    #[cold]
    fn learn_input(&mut self, name: &RuleName) -> Result<InputId, Refusal> {
        let input = self.rules.input(name)?;
        self.inputs.push((name.clone(), input));
        Ok(input)
    }

    #[inline]
    pub fn bind(&self, input: InputId, value: &StatValue) -> Result<Binding, Refusal> {
        match *value {
            StatValue::Number(number) => Ok(self.rules.bind_input(input, number)?),
            _ => self.bind_word(input, value),
        }
    }

    fn bind_word(&self, input: InputId, value: &StatValue) -> Result<Binding, Refusal> {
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
