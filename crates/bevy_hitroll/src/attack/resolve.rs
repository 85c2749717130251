//! Answers each rolled attack.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll::SeededRoller;

use super::{Attack, surroundings::Surroundings};
use crate::{
    AutoAttack,
    damage::{Armoury, Binder, Blow, Desks, Drawn, Pending, Stage, spend},
    request::{Halt, Refusals, Requests},
    weapon::{Cadence, Pace, Triggers, Wielding},
};

#[derive(SystemParam)]
pub(crate) struct Attacks<'w, 's> {
    armoury: Armoury<'w, 's>,
    stage: Stage<'w, 's>,
    binder: Binder<'w, 's>,
    surroundings: Surroundings<'w, 's>,
    desks: ResMut<'w, Desks>,
    pending: ResMut<'w, Pending>,
    time: Res<'w, Time>,
    resolved: Local<'s, u64>,
}

pub(crate) fn resolve_attacks(
    mut requests: Requests<Attack>,
    mut triggers: Triggers<AutoAttack>,
    mut attacks: Attacks,
    mut refusals: Refusals,
) {
    let tick = attacks.time.delta_secs_f64();
    requests.serve(&mut refusals, |attack| attacks.carry_out(attack, tick, Cadence::OnRequest));
    triggers.pull(&mut attacks, tick, &mut refusals);
    refusals.counts.attacks += std::mem::take(&mut *attacks.resolved);
}

impl<'w, 's> Wielding<'w, 's, Attack> for Attacks<'w, 's> {
    fn armoury(&mut self) -> &mut Armoury<'w, 's> {
        &mut self.armoury
    }

    #[inline]
    fn carry_out(&mut self, attack: &Attack, tick: f64, cadence: Cadence) -> Result<(), Halt> {
        let Self { armoury, stage, binder, surroundings, desks, pending, .. } = self;
        let (drawn, desk) = armoury.draw(attack.attacker, attack.weapon, binder, desks, pending)?;
        drawn.condition.require_alive()?;
        let team = drawn.condition.team.filter(|_| attack.attacker != attack.target);
        let health = stage.face(attack.target, team, binder, desk, pending)?;
        drawn.state.iter().try_for_each(|state| state.check(tick))?;

        desk.arm(drawn.profile, &drawn.condition, drawn.arms, &attack.inputs)?;
        surroundings.describe(attack, desk)?;
        desk.give(&attack.inputs)?;
        let interval = if drawn.state.is_some() { desk.interval(drawn.arms, cadence)? } else { 0.0 };

        let Attack { attacker, target, tag, explained, .. } = *attack;
        let Drawn { id, mut combatant, state, .. } = drawn;
        let blow = Blow { id, attacker, target, health, tag, explained, bullet: None };
        stage.strike(blow, desk, SeededRoller::new(stage.settings.seed, id), pending)?;
        spend(&mut combatant, state, interval, Pace::Attacks);
        *self.resolved += 1;
        Ok(())
    }
}
