//! Who attacks whom, with what.

use super::{AnalysisError, Knob};
use crate::{Binding, Names, Role, RuleSet, Setting, fold, rules::SKILL};

/// The conditions of an attack, by name, so that they can be put to any version of the rules.
///
/// The templates are applied first, and the settings over them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The actor template that attacks.
    pub attacker: Option<String>,
    /// The actor template that is attacked.
    pub target: Option<String>,
    /// A weapon template, instead of the attacker's own.
    pub weapon: Option<String>,
    /// The target's health, instead of its template's.
    pub health: Option<f64>,
    /// Seconds between attacks, instead of the weapon's or the rules'.
    pub interval: Option<f64>,
    /// Inputs and parameters to set, and values and rolls to pin, by lower-case name.
    pub settings: Names<Setting>,
}

impl Setup {
    /// Sets an input or a parameter, or pins a value or a roll.
    #[must_use]
    pub fn with(mut self, name: &str, setting: impl Into<Setting>) -> Self {
        self.settings.insert(fold(name).into_owned(), setting.into());
        self
    }

    /// Sets the actor template that attacks.
    #[must_use]
    pub fn with_attacker(self, actor: impl Into<String>) -> Self {
        Self { attacker: Some(actor.into()), ..self }
    }

    /// Sets the actor template that is attacked.
    #[must_use]
    pub fn with_target(self, actor: impl Into<String>) -> Self {
        Self { target: Some(actor.into()), ..self }
    }

    /// Sets the weapon template.
    #[must_use]
    pub fn with_weapon(self, weapon: impl Into<String>) -> Self {
        Self { weapon: Some(weapon.into()), ..self }
    }

    /// Sets the seconds between attacks.
    #[must_use]
    pub fn with_interval(self, seconds: f64) -> Self {
        Self { interval: Some(seconds), ..self }
    }

    /// Sets the target's health.
    #[must_use]
    pub fn with_health(self, health: f64) -> Self {
        Self { health: Some(health), ..self }
    }

    /// As [`with`](Self::with), and for `attacker`, `target`, `weapon`, `health` and `interval` too,
    /// unless the rules use that name themselves.
    pub fn set(&mut self, rules: &RuleSet, name: &str, setting: Setting) -> Result<(), AnalysisError> {
        let number = || crate::Kind::Number.encode(name, &setting);
        match Knob::find(rules, name)? {
            Knob::Attacker => self.attacker = Some(setting.to_string()),
            Knob::Target => self.target = Some(setting.to_string()),
            Knob::Weapon => self.weapon = Some(setting.to_string()),
            Knob::Health => self.health = Some(number()?),
            Knob::Interval => self.interval = Some(number()?),
            Knob::Input | Knob::Pin => drop(self.settings.insert(fold(name).into_owned(), setting)),
        }
        Ok(())
    }

    /// Gives the target a health if it has none, for an overview that was asked for without one: that
    /// of the rules' first actor, else `target.max_health`, else 100.
    #[must_use]
    pub fn with_some_health(self, rules: &RuleSet) -> Self {
        let of_target = self.target.as_deref().and_then(|target| rules.actor(target).ok()?.health);
        if self.health.or(of_target).is_some() {
            return self;
        }
        let of_input = || match self.settings.get("target.max_health") {
            Some(&Setting::Number(health)) => Some(health),
            _ => Some(rules.input_info(rules.optional_input("target.max_health")?).ok()?.default),
        };
        let usual = rules.definition().actors.values().find_map(|actor| actor.health).or_else(of_input);
        self.with_health(usual.filter(|&health| health > 0.0).unwrap_or(100.0))
    }

    /// The name of the weapon in use.
    pub(super) fn weapon_name<'a>(&'a self, rules: &'a RuleSet) -> Option<&'a str> {
        self.weapon.as_deref().or_else(|| rules.actor(self.attacker.as_deref()?).ok()?.weapon.as_deref())
    }

    /// What the templates set.
    pub(super) fn template_bindings(&self, rules: &RuleSet) -> Result<Vec<Binding>, AnalysisError> {
        let mut bindings = Vec::new();
        if let Some(target) = &self.target {
            bindings.extend(rules.actor_bindings(target, Role::Target)?);
        }
        if let Some(attacker) = &self.attacker {
            bindings.extend(rules.armed_bindings(attacker, Role::Attacker, self.weapon_name(rules))?);
            self.check_skill(rules, attacker, &bindings)?;
        } else if let Some(weapon) = &self.weapon {
            bindings.extend(rules.weapon_bindings(weapon)?);
        }
        Ok(bindings)
    }

    /// Play refuses a weapon whose skill the attacker lacks, so the default skill would be a wrong answer.
    fn check_skill(&self, rules: &RuleSet, attacker: &str, bindings: &[Binding]) -> Result<(), AnalysisError> {
        let Some(skill) = self.weapon_name(rules).and_then(|weapon| rules.weapon(weapon).ok()?.skill.clone()) else {
            return Ok(());
        };
        let input = rules.optional_input(SKILL);
        if self.settings.contains_key(SKILL) || bindings.iter().any(|binding| Some(binding.input()) == input) {
            return Ok(());
        }
        Err(AnalysisError::NoSkill { actor: attacker.to_owned(), skill })
    }
}
