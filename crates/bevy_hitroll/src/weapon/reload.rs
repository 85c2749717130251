//! Reloading.

use bevy::{ecs::entity::MapEntities, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Pace, WeaponState};
use crate::{
    Dead, Refusal, Rulebook,
    request::{Halt, Refusals, Requests},
};

/// Asks for a weapon to be reloaded. The answer is [`Reloading`] or [`Refused`](crate::Refused).
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(Debug, PartialEq, Serialize, Deserialize)]
pub struct Reload {
    /// The entity with the [`Weapon`](crate::Weapon).
    #[entities]
    pub weapon: Entity,
}

impl Reload {
    /// Reloads the weapon on this entity.
    pub fn new(weapon: Entity) -> Self {
        Self { weapon }
    }
}

/// A reload has begun, because it was asked for or because a held trigger emptied the magazine.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Reloading {
    /// The entity with the [`Weapon`](crate::Weapon).
    pub weapon: Entity,
    /// Seconds until it is ready.
    pub seconds: f64,
}

/// Messages of two types have no order between them. An empty weapon is reloaded before a tick's
/// attacks and any other after them, so that neither request is in the way of the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Urgency {
    OnlyEmpty,
    Any,
}

pub(crate) fn reload(
    pace: Pace,
    urgency: Urgency,
) -> impl FnMut(
    Requests<Reload>,
    Query<(Option<&mut WeaponState>, Has<Dead>)>,
    Res<Rulebook>,
    MessageWriter<Reloading>,
    Refusals,
) {
    move |mut requests, mut weapons, rulebook, mut results, mut refusals| {
        requests.serve(&mut refusals, |&Reload { weapon }| {
            let (state, dead) = weapons.get_mut(weapon).map_err(|_| Refusal::Gone(weapon))?;
            let mut state = state.ok_or(Refusal::NotAWeapon(weapon))?;
            let unfitted = state.capacity().is_none() && rulebook.is_loading();
            if unfitted || state.pace != pace || (urgency == Urgency::OnlyEmpty && !state.is_empty()) {
                return Err(Halt::Later);
            }
            if dead {
                return Err(Refusal::Dead(weapon).into());
            }
            results.write(Reloading { weapon, seconds: state.reload()? });
            Ok(())
        });
    }
}
