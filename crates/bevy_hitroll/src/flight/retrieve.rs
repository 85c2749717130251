//! Picking up a bolt or a knife.

use bevy::{ecs::entity::MapEntities, prelude::*};
use hitroll_ballistics::BulletId;
use serde::{Deserialize, Serialize};

use super::Ballistics;
use crate::{
    Refusal, RuleName,
    request::{Refusals, Requests},
};

/// Asks to pick up a projectile that has stuck or dropped. Of several requests for one, the first is
/// answered with [`Retrieved`] and the rest are [`Refused`](crate::Refused).
///
/// Whether it is within reach is for the game to say.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retrieve {
    /// Which projectile.
    pub bullet: BulletId,
    /// Who picks it up.
    #[entities]
    pub by: Entity,
}

/// A projectile was picked up.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Retrieved {
    /// Which projectile.
    pub bullet: BulletId,
    /// Who picked it up.
    pub by: Entity,
    /// What it is.
    pub ammo: RuleName,
}

pub(crate) fn retrieve(
    mut requests: Requests<Retrieve>,
    mut ballistics: ResMut<Ballistics>,
    entities: Query<()>,
    mut results: MessageWriter<Retrieved>,
    mut refusals: Refusals,
) {
    requests.serve(&mut refusals, |&Retrieve { bullet, by }| {
        entities.get(by).map_err(|_| Refusal::Gone(by))?;
        let found = ballistics.simulation.retrieve(bullet).ok_or(Refusal::NotRetrievable)?;
        results.write(Retrieved { bullet, by, ammo: found.rules.ammo_name(found.ammo).into() });
        Ok(())
    });
}
