//! A server's checks on shots that a client asks for.

use bevy::prelude::*;
use hitroll_ballistics::LagAllowance;
use serde::{Deserialize, Serialize};

use crate::{Ballistics, Combatant, Fire, Problems, Refusal, Rulebook, Rules, geometry::Poses};

/// Marks an actor whose [`Fire`] requests come from a client, and holds them to what is plausible.
///
/// Its lag is held to an allowance that follows [`measure`](Self::measure). A muzzle far from the
/// actor is refused, as is a weapon that is neither on the actor nor on one of its descendants. So are
/// figures of the request's own: inputs, an id, a delay, layers, or ammo that is not the weapon's. The
/// weapon's interval and magazine hold for every shooter.
#[derive(Component, Clone, Debug, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default, Debug, Serialize, Deserialize)]
#[require(Combatant)]
pub struct RemoteShooter {
    /// Metres from the actor's origin within which the muzzle must be.
    pub max_muzzle_distance: f32,
    /// Seconds by which a shot may come early, since packets bunch. It is paid back by the next shot.
    pub jitter: f64,
    measured: Option<(f64, f64)>,
    #[reflect(ignore)]
    allowance: LagAllowance,
}

impl Default for RemoteShooter {
    fn default() -> Self {
        Self { max_muzzle_distance: 3.0, jitter: 0.1, measured: None, allowance: default() }
    }
}

impl RemoteShooter {
    /// Gives the server's own measure of the connection, in seconds. Until then no lag is granted.
    ///
    /// The allowance falls at once, but grows only as fast as the rules' `rewind.growth`, so a client
    /// gains nothing by spiking its ping.
    pub fn measure(&mut self, round_trip: f64, interpolation_delay: f64) {
        self.measured = Some((round_trip, interpolation_delay));
    }

    /// The most lag that a shot is granted now, before the rules' cap.
    pub fn allowance(&self) -> f64 {
        self.allowance.seconds()
    }

    /// Checks a request, and returns the lag that it is allowed.
    pub(super) fn vet(&self, fire: &Fire, poses: &Poses) -> Result<f64, Refusal> {
        let chosen = [
            ("inputs", !fire.inputs.is_empty()),
            ("id", fire.id.is_some()),
            ("delay", fire.delay != 0.0),
            ("layers", fire.layers != default()),
        ];
        if let Some((what, _)) = chosen.into_iter().find(|&(_, chosen)| chosen) {
            return Err(Refusal::NotTrusted(what));
        }
        if let Some(weapon) = fire.weapon.filter(|&weapon| poses.lineage(weapon).all(|above| above != fire.shooter)) {
            return Err(Refusal::NotCarried(weapon));
        }
        let distance = poses.world(fire.shooter).map_or(f32::INFINITY, |pose| pose.translation.distance(fire.muzzle));
        if distance <= self.max_muzzle_distance {
            Ok(self.allowance.grant(fire.lag))
        } else {
            Err(Refusal::MuzzleTooFar { distance, limit: self.max_muzzle_distance })
        }
    }
}

pub(crate) fn grow_allowances(
    mut shooters: Query<(Entity, &mut RemoteShooter, Option<&Rules>)>,
    rulebook: Res<Rulebook>,
    ballistics: Res<Ballistics>,
    mut problems: Problems,
) {
    for (entity, mut shooter, choice) in &mut shooters {
        let Some((round_trip, delay)) = shooter.measured else { continue };
        if let Err(refusal) = Refusal::require_duration("a round trip", round_trip)
            .and(Refusal::require_duration("an interpolation delay", delay))
        {
            shooter.measured = None;
            problems.report(entity, refusal);
            continue;
        }
        let limits = rulebook.select(choice).map_or_else(|_| default(), |rules| rules.definition().rewind);
        shooter.allowance.measure(&limits, ballistics.time(), round_trip, delay);
    }
}
