//! Turns an entity's components into checked inputs of one rule set.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use hitroll::{AmmoId, Binding, Role};
use smallvec::SmallVec;

use super::{AsWeapon, Desk, desk::StatId};
use crate::{
    ActorTemplate, AmmoType, ArmorClass, Injuries, Refusal, RuleName, Rulebook, Rules, Skill, Stance, StatValue, Stats,
    Traits, Weapon,
    actor::{FedStats, Given},
};

/// The least interval between attacks, as in a rule file. It bounds the work of a held trigger.
const SHORTEST_INTERVAL: f64 = 0.001;

/// An actor's stats, for one side of an attack.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Profile {
    pub bindings: SmallVec<[Binding; 3]>,
    /// Every number that a weapon might name as its skill. The last of a stat wins.
    pub levels: SmallVec<[(StatId, f64); 3]>,
    /// A skill that feeds no input but by way of a weapon.
    pub idle_skill: Option<StatId>,
    /// Whether it sets `attacker.skill` outright.
    pub sets_skill: bool,
}

/// A weapon's figures.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Arms {
    pub interval: Option<f64>,
    pub magazine: Option<u32>,
    pub skill: Option<StatId>,
    pub bindings: SmallVec<[Binding; 4]>,
    pub sets_skill: bool,
    pub ammo: Option<AmmoId>,
    pub pellets: u32,
    pub spread: f64,
    pub reload: f64,
    pub name: Option<RuleName>,
}

#[derive(QueryData)]
struct Sources {
    rules: Option<&'static Rules>,
    template: Option<&'static ActorTemplate>,
    stats: Option<&'static Stats>,
    skills: Option<&'static Skill>,
    armor_class: Option<&'static ArmorClass>,
    stance: Option<&'static Stance>,
    traits: Option<&'static Traits>,
    injuries: Option<&'static Injuries>,
    fed: Option<&'static FedStats>,
}

#[derive(SystemParam)]
pub(crate) struct Binder<'w, 's> {
    pub rulebook: Res<'w, Rulebook>,
    actors: Query<'w, 's, Sources, With<AsWeapon>>,
    weapons: Query<'w, 's, (Option<&'static Weapon>, Option<&'static AmmoType>)>,
    templates: Query<'w, 's, (&'static ActorTemplate, &'static Given, Option<&'static Rules>)>,
}

impl Binder<'_, '_> {
    /// Why `entity` was not found among the combatants.
    #[cold]
    pub fn not_a_combatant(&self, entity: Entity) -> Refusal {
        if self.weapons.contains(entity) { Refusal::NotACombatant(entity) } else { Refusal::Gone(entity) }
    }

    /// Why `entity` was not found among the weapons.
    #[cold]
    pub fn not_a_weapon(&self, entity: Entity) -> Refusal {
        if self.weapons.contains(entity) { Refusal::NotAWeapon(entity) } else { Refusal::Gone(entity) }
    }

    /// The template of an actor that is previewed before it has been given its health and weapon.
    pub fn awaited_template(&self, entity: Entity) -> Option<&hitroll::Actor> {
        let (name, _, choice) = self.templates.get(entity).ok().filter(|(_, given, _)| !given.applied)?;
        self.rulebook.select(choice).ok()?.actor(name).ok()
    }

    /// Later sources win over earlier ones.
    pub fn bind_actor(&self, entity: Entity, role: Role, desk: &Desk, profile: &mut Profile) -> Result<(), Refusal> {
        let actor = self.actors.get(entity).map_err(|_| self.not_a_combatant(entity))?;
        profile.bindings.clear();
        profile.levels.clear();
        (profile.idle_skill, profile.sets_skill) = (None, false);
        let mut feed = |name: &RuleName, value: &StatValue| self.feed(name, value, role, desk, profile);

        if let Some(template) = actor.template {
            for (name, setting) in &self.rulebook.select(actor.rules)?.actor(template)?.stats {
                feed(&name.into(), &setting.into())?;
            }
        }
        actor.stats.into_iter().flat_map(Stats::iter).try_for_each(|(name, value)| feed(name, value))?;
        actor.skills.into_iter().flat_map(Skill::iter).try_for_each(|(name, level)| feed(name, &level.into()))?;
        actor.armor_class.into_iter().try_for_each(|armor| feed(&"armor_class".into(), &armor.0.into()))?;
        actor.stance.into_iter().try_for_each(|stance| feed(&"stance".into(), &(&stance.0).into()))?;
        let injuries = actor.injuries.into_iter().flat_map(Injuries::iter).map(|injury| &injury.name);
        actor
            .traits
            .into_iter()
            .flat_map(Traits::iter)
            .chain(injuries)
            .try_for_each(|name| feed(name, &true.into()))?;
        actor
            .fed
            .into_iter()
            .flat_map(FedStats::iter)
            .flat_map(Stats::iter)
            .try_for_each(|(name, value)| feed(name, value))
    }

    fn feed(
        &self,
        name: &RuleName,
        value: &StatValue,
        role: Role,
        desk: &Desk,
        profile: &mut Profile,
    ) -> Result<(), Refusal> {
        let Some((id, stat)) = desk.stat(name) else { return self.require_known_elsewhere(name, desk) };
        let input = stat.input(role);
        if let Some(input) = input {
            profile.bindings.push(desk.bind(input, value)?);
            profile.sets_skill |= Some(input) == desk.known.skill;
        }
        if let (Role::Attacker, &StatValue::Number(level)) = (role, value) {
            profile.levels.push((id, level));
            if stat.attacker.is_none() && stat.target.is_none() {
                profile.idle_skill = Some(id);
            }
        }
        Ok(())
    }

    /// An actor can meet several rule sets, and a stat is misspelt only if none of them has it.
    #[cold]
    fn require_known_elsewhere(&self, name: &RuleName, desk: &Desk) -> Result<(), Refusal> {
        if self.rulebook.iter().filter_map(|entry| entry.rules()).any(|rules| rules.stat(name).is_ok()) {
            Ok(())
        } else if self.rulebook.iter().any(|entry| entry.is_loading() && entry.rules().is_none()) {
            Err(Refusal::RulesLoading)
        } else {
            desk.rules.stat(name).map(drop).map_err(Refusal::from)
        }
    }

    pub fn bind_weapon(&self, entity: Entity, desk: &Desk, arms: &mut Arms) -> Result<(), Refusal> {
        let (weapon, ammo) = self.weapons.get(entity).map_err(|_| Refusal::Gone(entity))?;
        let awaited = self.awaited_template(entity).and_then(|actor| actor.weapon.as_ref()).map(Weapon::new);
        let (rules, unarmed, plain) = (&desk.rules, awaited.unwrap_or_default(), hitroll::Weapon::default());
        let weapon = weapon.unwrap_or(&unarmed);
        let template = weapon.name.as_ref().map_or(Ok(&plain), |name| rules.weapon(name))?;

        let mut bindings = std::mem::take(&mut arms.bindings);
        bindings.clear();
        for (name, setting) in &template.stats {
            bindings.push(rules.bind_input(rules.weapon_stat(name)?, setting)?);
        }
        for (name, value) in weapon.stats.iter() {
            bindings.push(desk.bind(rules.weapon_stat(name)?, value)?);
        }
        let ammo =
            ammo.map(|ammo| ammo.as_str()).or(template.ammo.as_deref()).map(|name| rules.ammo(name)).transpose()?;
        bindings.extend(ammo.and_then(|(ammo, _)| desk.ammo_binding(ammo)));
        let skill = weapon.skill.clone().or_else(|| template.skill.as_ref().map(RuleName::from));
        let skill = skill.map(|name| desk.skill(name)).transpose()?;

        *arms = Arms {
            name: weapon.name.clone(),
            sets_skill: bindings.iter().any(|binding| Some(binding.input()) == desk.known.skill),
            bindings,
            skill,
            ammo: ammo.map(|(ammo, _)| ammo),
            interval: weapon.interval.or(template.interval).map(checked_interval).transpose()?,
            magazine: weapon.magazine.or(template.magazine),
            reload: weapon.reload.unwrap_or(template.reload),
            pellets: weapon.pellets.unwrap_or(template.pellets),
            spread: weapon.spread.unwrap_or(template.spread),
        };
        Refusal::require_duration("a reload", arms.reload)?;
        match arms.magazine {
            Some(0) => Err(Refusal::BadFigure { what: "a magazine", allowed: "1 or more", given: 0.0 }),
            _ => Ok(()),
        }
    }
}

pub(super) fn checked_interval(seconds: f64) -> Result<f64, Refusal> {
    if (SHORTEST_INTERVAL..f64::INFINITY).contains(&seconds) {
        Ok(seconds)
    } else {
        Err(Refusal::BadFigure { what: "the interval between attacks", allowed: "0.001 s or more", given: seconds })
    }
}
