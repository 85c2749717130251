//! How the stats of actors and weapons feed inputs.

use crate::{
    Binding, Error, InputId, InputInfo, Kind, Names, Path, Problem, Problems, RuleSet, Setting, UnknownName,
    definition::Definition, name::fold, path,
};

/// Which side of an attack an actor is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Its stats feed `attacker.` inputs.
    Attacker,
    /// Its stats feed `target.` inputs.
    Target,
}

impl Role {
    pub(crate) fn input_name(self, stat: &str) -> String {
        match self {
            Self::Attacker => format!("attacker.{stat}"),
            Self::Target => format!("target.{stat}"),
        }
    }
}

/// The inputs that one of an actor's stats feeds. A weapon's skill may feed neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    /// When the actor attacks.
    pub attacker: Option<InputId>,
    /// When the actor is attacked.
    pub target: Option<InputId>,
}

impl Stat {
    /// The input that it feeds on one side.
    pub fn input(self, role: Role) -> Option<InputId> {
        match role {
            Role::Attacker => self.attacker,
            Role::Target => self.target,
        }
    }
}

/// The input that a weapon's skill feeds.
pub(crate) const SKILL: &str = "attacker.skill";

impl RuleSet {
    /// Binds one of an actor's stats: an `x` for which the rules have `attacker.x` or `target.x`, a skill or an injury.
    pub fn stat(&self, name: &str) -> Result<Stat, UnknownName> {
        check_stat(self.definition(), &self.compiled().slots, &fold(name))?;
        let [attacker, target] = [Role::Attacker, Role::Target].map(|role| self.optional_input(&role.input_name(name)));
        Ok(Stat { attacker, target })
    }

    /// Binds one of a weapon's stats: `weapon.name` if the rules have it, and otherwise the input of that full name.
    pub fn weapon_stat(&self, name: &str) -> Result<InputId, UnknownName> {
        self.input(&weapon_input(&self.compiled().slots, &fold(name))?.name)
    }

    /// What a weapon template sets: its ammo and its stats.
    pub fn weapon_bindings(&self, name: &str) -> Result<Vec<Binding>, Error> {
        let weapon = self.weapon(name)?;
        let ammo = weapon.ammo.iter().map(|ammo| self.bind("ammo", ammo.as_str()));
        ammo.chain(weapon.stats.iter().map(|(stat, setting)| self.bind_input(self.weapon_stat(stat)?, setting)))
            .collect()
    }

    /// What an actor template sets at full health: its stats and, when it attacks, its weapon's and its skill with it.
    pub fn actor_bindings(&self, name: &str, role: Role) -> Result<Vec<Binding>, Error> {
        self.armed_bindings(name, role, self.actor(name)?.weapon.as_deref())
    }

    /// As [`actor_bindings`](Self::actor_bindings), with any weapon.
    pub(crate) fn armed_bindings(&self, name: &str, role: Role, weapon: Option<&str>) -> Result<Vec<Binding>, Error> {
        let actor = self.actor(name)?;
        let health = actor.health.map(Setting::Number);
        let health = ["health", "max_health"].into_iter().zip(health.iter().cycle());
        let mut bindings = Vec::new();
        for (stat, setting) in health.chain(actor.stats.iter().map(|(stat, setting)| (stat.as_str(), setting))) {
            bindings.extend(
                self.optional_input(&role.input_name(stat)).map(|input| self.bind_input(input, setting)).transpose()?,
            );
        }
        if let (Some(weapon), Role::Attacker) = (weapon, role) {
            bindings.extend(self.weapon_bindings(weapon)?);
            let skill = self.weapon(weapon)?.skill.as_deref().and_then(|skill| actor.stats.get(&*fold(skill)));
            bindings.extend(skill.map(|skill| self.bind(SKILL, skill)).transpose()?);
        }
        Ok(bindings)
    }
}

fn check_stat(definition: &Definition, slots: &Names<InputInfo>, name: &str) -> Result<(), UnknownName> {
    let feeds = [Role::Attacker, Role::Target].iter().any(|role| slots.contains_key(&role.input_name(name)));
    if feeds || definition.skills.contains_key(name) || definition.injuries.contains_key(name) {
        return Ok(());
    }
    let fed =
        slots.keys().filter_map(|input| input.strip_prefix("attacker.").or_else(|| input.strip_prefix("target.")));
    let named = definition.skills.keys().chain(definition.injuries.keys()).map(String::as_str);
    Err(UnknownName::new("skill or trait", name, named.chain(fed).collect::<indexmap::IndexSet<_>>()))
}

fn weapon_input<'a>(slots: &'a Names<InputInfo>, stat: &str) -> Result<&'a InputInfo, UnknownName> {
    slots.get(&format!("weapon.{stat}")).or_else(|| slots.get(stat)).ok_or_else(|| {
        let own = slots.keys().filter_map(|input| input.strip_prefix("weapon."));
        UnknownName::new(
            "weapon stat",
            stat,
            own.chain(slots.keys().map(String::as_str).filter(|input| !input.starts_with("weapon."))),
        )
    })
}

/// Checks that every template's stats are ones that the inputs accept.
pub(super) fn check(definition: &Definition, slots: &Names<InputInfo>, problems: &mut Problems) {
    if !definition.skills.is_empty() && slots.get(SKILL).is_none_or(|skill| skill.kind != Kind::Number) {
        let problem = Problem::at(path!["skills"], format!("skills feed the number `{SKILL}`, which is not declared"));
        problems.push(problem.on_key().help(format!("add \"{SKILL}\": Number(min: 0) to `inputs`")));
    }
    for (name, weapon) in &definition.weapons {
        for (stat, setting) in &weapon.stats {
            if problems.is_full() {
                return;
            }
            let path = path!["weapons", name, "stats", stat];
            match weapon_input(slots, stat) {
                Ok(input) => check_setting(input, setting, &path, problems),
                Err(unknown) => problems.push(Problem::unknown(path, &unknown).on_key()),
            }
        }
    }
    for (name, actor) in &definition.actors {
        let inputs = |stat: &str| {
            [Role::Attacker, Role::Target].map(|role| slots.get(&role.input_name(stat))).into_iter().flatten()
        };
        for (input, health) in inputs("health").chain(inputs("max_health")).zip(actor.health.iter().cycle()) {
            check_setting(input, &Setting::Number(*health), &path!["actors", name, "health"], problems);
        }
        for (stat, setting) in &actor.stats {
            if problems.is_full() {
                return;
            }
            let path = path!["actors", name, "stats", stat];
            if let Err(unknown) = check_stat(definition, slots, stat) {
                problems.push(Problem::unknown(path.clone(), &unknown).on_key());
            }
            let skill = slots.get(SKILL).filter(|_| definition.skills.contains_key(stat));
            let refusing = inputs(stat).chain(skill).find(|input| input.encode(setting).is_err());
            refusing.into_iter().for_each(|input| check_setting(input, setting, &path, problems));
        }
    }
}

pub(crate) fn check_setting(input: &InputInfo, setting: &Setting, path: &Path, problems: &mut Problems) {
    match input.encode(setting) {
        Ok(_) => {}
        Err(Error::UnknownOption { option, .. }) => problems.push(Problem::unknown(path.clone(), &option)),
        Err(error) => problems.push(Problem::at(path.clone(), error.to_string())),
    }
}
