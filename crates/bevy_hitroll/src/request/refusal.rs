//! The answer to a request that cannot be carried out.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll::{Diagnostics, UnknownName};
use hitroll_ballistics::BulletId;

use crate::{
    Attack, CombatCounts, Fire, Reload, Retrieve, RuleName,
    problems::{Logged, Naming},
};

/// A request was not carried out, and changed nothing.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Refused {
    /// What was asked.
    pub request: Request,
    /// Why not.
    pub reason: Refusal,
}

/// Anything that can be refused.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant holds the message of its name")]
pub enum Request {
    Attack(Attack),
    Fire(Fire),
    Reload(Reload),
    Retrieve(Retrieve),
    /// The damage of a bullet or blast that reached `target`.
    Impact {
        bullet: BulletId,
        target: Entity,
    },
}

impl Request {
    /// What kind it is and whom it is about, to be read as one phrase.
    pub(crate) fn subject(&self) -> (&'static str, Entity) {
        match self {
            Self::Attack(attack) => ("Attack by", attack.attacker),
            Self::Fire(fire) => ("Shot by", fire.shooter),
            Self::Reload(reload) => ("Reload of", reload.weapon),
            Self::Retrieve(retrieve) => ("Pick-up by", retrieve.by),
            Self::Impact { target, .. } => ("Impact on", *target),
        }
    }
}

macro_rules! request_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Request {
            fn from(request: $kind) -> Self {
                Self::$kind(request)
            }
        }
    )*};
}
request_from!(Attack, Fire, Reload, Retrieve);

/// Why a request or a preview was refused. `Display` names the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum Refusal {
    #[error("the weapon is not ready for another {wait:.3} s")]
    NotReady { wait: f64 },
    #[error("the weapon is reloading for another {wait:.3} s")]
    Reloading { wait: f64 },
    #[error("the magazine is empty")]
    Empty,
    #[error("there is nothing to reload: the magazine is full, or the weapon has none")]
    Full,
    #[error("there are no spare rounds to reload with")]
    NoReserve,
    #[error("{0} is dead")]
    Dead(Entity),
    #[error("{0} has been despawned or disabled")]
    Gone(Entity),
    #[error("the target is on the attacker's team, and friendly fire is harmless")]
    FriendlyFire,
    #[error("that projectile is not lying anywhere: it is in flight, or gone, or was picked up first")]
    NotRetrievable,
    #[error("the muzzle is {distance:.2} m from its shooter, past the limit of {limit} m")]
    MuzzleTooFar { distance: f32, limit: f32 },
    #[error("a remote shooter may not choose a shot's {0}")]
    NotTrusted(&'static str),
    #[error("{0} is not a descendant of the remote shooter that named it as its weapon")]
    NotCarried(Entity),
    /// Only a preview gets this. A request waits for the rules.
    #[error("the rules are still loading")]
    RulesLoading,
    #[error("the rules did not load:\n{0}")]
    BrokenRules(Arc<Diagnostics>),
    #[error("no rules are selected; name some in `HitrollPlugin::new`, or add a `Rules` component")]
    NoRules,
    #[error("{0} is not a combatant; give it `Health`, a stat or `Combatant`")]
    NotACombatant(Entity),
    #[error("{0} has no `Weapon`")]
    NotAWeapon(Entity),
    #[error("the weapon uses the skill `{0}`, which the attacker does not have")]
    MissingSkill(RuleName),
    #[error(
        "the attacker has the skill `{0}`, but the weapon does not say which skill it uses; see `Weapon::with_skill`"
    )]
    UnusedSkill(RuleName),
    #[error("{0} has no `Transform` and its opponent has; give it one, or give the attack a `distance`")]
    NoPosition(Entity),
    #[error("the shot has no ammo; name a `Weapon` that has some, or add an `AmmoType`")]
    NoAmmo,
    #[error("the weapon has no interval, so there is no telling how often to use it; see `Weapon::with_interval`")]
    NoInterval,
    #[error("{what} must be {allowed}, not {given}")]
    BadFigure { what: &'static str, allowed: &'static str, given: f64 },
    #[error("more than the limit of {limit} requests are waiting")]
    QueueFull { limit: usize },
    /// An unknown name, a stat out of range, or a formula that failed.
    #[error(transparent)]
    Rules(Box<hitroll::Error>),
    /// A direction that is not a number, an ammo that cannot fly, or the like.
    #[error(transparent)]
    Shot(Box<hitroll_ballistics::Error>),
}

impl Refusal {
    /// Whether it points to a fault in the game or its files, and not to the ordinary course of a fight.
    /// Such refusals are logged.
    pub fn is_mistake(&self) -> bool {
        !matches!(
            self,
            Self::NotReady { .. }
                | Self::Reloading { .. }
                | Self::Empty
                | Self::Full
                | Self::NoReserve
                | Self::Dead(_)
                | Self::Gone(_)
                | Self::FriendlyFire
                | Self::NotRetrievable
                | Self::MuzzleTooFar { .. }
                | Self::RulesLoading
        )
    }

    /// The entity that its text starts with, if it is a mistake.
    fn culprit(&self) -> Option<Entity> {
        match *self {
            Self::NotCarried(entity)
            | Self::NotACombatant(entity)
            | Self::NotAWeapon(entity)
            | Self::NoPosition(entity) => Some(entity),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn require_duration(what: &'static str, given: f64) -> Result<(), Self> {
        if (0.0..f64::INFINITY).contains(&given) {
            Ok(())
        } else {
            Err(Self::BadFigure { what, allowed: "0 s or more", given })
        }
    }
}

impl From<hitroll::Error> for Refusal {
    fn from(error: hitroll::Error) -> Self {
        Self::Rules(Box::new(error))
    }
}

impl From<UnknownName> for Refusal {
    fn from(unknown: UnknownName) -> Self {
        hitroll::Error::from(unknown).into()
    }
}

impl From<hitroll_ballistics::Error> for Refusal {
    fn from(error: hitroll_ballistics::Error) -> Self {
        Self::Shot(Box::new(error))
    }
}

#[derive(SystemParam)]
pub(crate) struct Refusals<'w, 's> {
    refused: MessageWriter<'w, Refused>,
    logged: ResMut<'w, Logged<Refused>>,
    naming: Naming<'w, 's>,
    pub counts: ResMut<'w, CombatCounts>,
}

impl Refusals<'_, '_> {
    #[cold]
    pub fn refuse(&mut self, request: impl Into<Request>, reason: Refusal) {
        let request = request.into();
        if reason.is_mistake() {
            self.log(&request, &reason);
        }
        self.counts.refusals += 1;
        self.refused.write(Refused { request, reason });
    }

    fn log(&mut self, request: &Request, reason: &Refusal) {
        let ((kind, subject), mut cause) = (request.subject(), reason.to_string());
        if self.logged.admit(&cause, subject, 1) {
            if let Some(culprit) = reason.culprit() {
                cause = cause.replacen(&culprit.to_string(), &self.naming.of(culprit), 1);
            }
            warn!("{kind} {} was refused: {cause}", self.naming.of(subject));
        }
    }
}
