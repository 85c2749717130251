//! Answers each request to fire.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll::Binding;
use hitroll_ballistics::{ObjectId, Shot, Tracking};

use super::{Ballistics, Fire, Fired, Loadout, Origin, RemoteShooter};
use crate::{
    AutoFire, HitrollSettings, Refusal,
    damage::{Armoury, Binder, Desks, Drawn, Pending, spend},
    geometry::Poses,
    request::{Halt, Refusals, Requests},
    weapon::{Cadence, Pace, Triggers, Wielding},
};

#[derive(SystemParam)]
pub(crate) struct Shots<'w, 's> {
    armoury: Armoury<'w, 's>,
    binder: Binder<'w, 's>,
    remote: Query<'w, 's, &'static RemoteShooter>,
    poses: Poses<'w, 's>,
    desks: ResMut<'w, Desks>,
    pending: Res<'w, Pending>,
    settings: Res<'w, HitrollSettings>,
    ballistics: ResMut<'w, Ballistics>,
    fired: MessageWriter<'w, Fired>,
    bindings: Local<'s, Vec<Binding>>,
    tally: Local<'s, Tally>,
}

#[derive(Default)]
struct Tally {
    shots: u64,
    capped: u64,
}

pub(crate) fn fire_shots(
    mut requests: Requests<Fire>,
    mut triggers: Triggers<AutoFire>,
    mut shots: Shots,
    time: Res<Time>,
    mut refusals: Refusals,
) {
    let tick = time.delta_secs_f64();
    requests.serve(&mut refusals, |fire| shots.carry_out(fire, tick, Cadence::OnRequest));
    triggers.pull(&mut shots, tick, &mut refusals);
    let tally = std::mem::take(&mut *shots.tally);
    refusals.counts.shots += tally.shots;
    refusals.counts.capped_rewinds += tally.capped;
}

impl<'w, 's> Wielding<'w, 's, Fire> for Shots<'w, 's> {
    fn armoury(&mut self) -> &mut Armoury<'w, 's> {
        &mut self.armoury
    }

    fn carry_out(&mut self, fire: &Fire, tick: f64, cadence: Cadence) -> Result<(), Halt> {
        Refusal::require_duration("a shot's lag", fire.lag)?;
        Refusal::require_duration("a shot's delay", fire.delay)?;
        let (mut drawn, desk) =
            self.armoury.draw(fire.shooter, fire.weapon, &self.binder, &mut self.desks, &self.pending)?;
        let chosen = fire.ammo.as_ref().map(|name| desk.ammo(name)).transpose()?;
        let ammo = chosen.or(drawn.arms.ammo).ok_or(Refusal::NoAmmo)?;
        let (lag, jitter) = match self.remote.get(fire.shooter) {
            Ok(_) if Some(ammo) != drawn.arms.ammo => return Err(Refusal::NotTrusted("ammo").into()),
            Ok(remote) => {
                let lag = remote.vet(fire, &self.poses)?;
                (lag, if cadence == Cadence::Held { 0.0 } else { remote.jitter.max(0.0) })
            }
            Err(_) => (fire.lag, 0.0),
        };
        let mut leaves = fire.delay;
        if fire.id.is_none() {
            drawn.condition.require_alive()?;
            if let Some(state) = &drawn.state {
                state.check(tick + jitter)?;
                // A shot that came early over the network leaves now, or its lag would be wrong.
                leaves = leaves.max(if jitter > 0.0 { 0.0 } else { state.wait() });
            }
        }

        let damage = desk.load(drawn.profile, &drawn.condition, drawn.arms, &fire.inputs, ammo, &mut self.bindings)?;
        let interval = if drawn.state.is_some() { desk.interval(drawn.arms, cadence)? } else { 0.0 };
        let (id, time) = (fire.id.unwrap_or(drawn.id), self.ballistics.time() + leaves);
        let shot = Shot {
            time: Some(time),
            lag,
            shooter: Some(ObjectId(drawn.id.attacker)),
            layers: fire.layers.into(),
            pellets: drawn.arms.pellets,
            spread: drawn.arms.spread,
            spread_seed: self.settings.spread_seed,
            role: fire.role,
            tracking: if fire.visible { Tracking::Tracked } else { Tracking::Untracked },
            ..Shot::new(id, ammo, damage, fire.muzzle, fire.direction)
        };
        let origin =
            Origin { shooter: fire.shooter, loadout: loadout(&mut drawn, fire, &self.bindings), tag: fire.tag };
        let granted = self.ballistics.simulation.fire(&desk.rules, shot, origin)?;
        if fire.id.is_none() {
            spend(&mut drawn.combatant, drawn.state, interval, Pace::Flight);
        }

        self.tally.shots += 1;
        self.tally.capped += u64::from(granted.rewind < fire.lag - crate::INSTANT);
        self.fired.write(Fired {
            id,
            shooter: fire.shooter,
            weapon: fire.weapon.unwrap_or(fire.shooter),
            ammo: desk.ammo_name(ammo),
            rules: desk.rules.clone(),
            muzzle: fire.muzzle,
            direction: granted.direction,
            time,
            pellets: granted.pellets,
            lag: fire.lag,
            rewind: granted.rewind,
            role: fire.role,
            tag: fire.tag,
        });
        Ok(())
    }
}

/// The shooter's last loadout if it still holds, so that steady fire does not allocate.
fn loadout(drawn: &mut Drawn, fire: &Fire, bindings: &[Binding]) -> Option<Arc<Loadout>> {
    let (team, explained) = (drawn.condition.team, fire.explained);
    (team.is_some() || explained || !bindings.is_empty()).then(|| {
        drawn.loadout.take_if(|last| last.team != team || last.explained != explained || last.bindings != bindings);
        drawn.loadout.get_or_insert_with(|| Arc::new(Loadout { team, explained, bindings: bindings.to_vec() })).clone()
    })
}
