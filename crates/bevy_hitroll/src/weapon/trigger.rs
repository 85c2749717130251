//! Makes the requests of held triggers, in the order in which they fall due.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{AutoAttack, AutoFire, Reloading};
use crate::{
    Attack, Fire,
    damage::Armoury,
    request::{Halt, Refusals, Request},
};

/// Who decides how often a weapon is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cadence {
    /// The game, within the weapon's interval if it has one.
    OnRequest,
    /// The weapon's interval, which it must therefore have.
    Held,
}

/// Carries out requests of type `R` in a tick of some seconds.
pub(crate) trait Wielding<'w, 's, R> {
    fn armoury(&mut self) -> &mut Armoury<'w, 's>;
    fn carry_out(&mut self, request: &R, tick: f64, cadence: Cadence) -> Result<(), Halt>;
}

/// A component that makes requests by itself.
pub(crate) trait Trigger: Component {
    type Request: Into<Request>;

    fn weapon(&self) -> Option<Entity>;
    fn request(&self, holder: Entity) -> Self::Request;
}

impl Trigger for AutoAttack {
    type Request = Attack;

    fn weapon(&self) -> Option<Entity> {
        self.weapon
    }

    fn request(&self, holder: Entity) -> Attack {
        Attack { weapon: self.weapon, inputs: self.inputs.clone(), ..Attack::new(holder, self.target) }
    }
}

impl Trigger for AutoFire {
    type Request = Fire;

    fn weapon(&self) -> Option<Entity> {
        self.weapon
    }

    fn request(&self, holder: Entity) -> Fire {
        Fire {
            weapon: self.weapon,
            lag: self.lag,
            visible: self.visible,
            ..Fire::new(holder, self.muzzle, self.direction)
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Triggers<'w, 's, T: Trigger> {
    held: Query<'w, 's, (Entity, &'static T)>,
    /// By the microsecond at which each falls due, then by stable id.
    due: Local<'s, BinaryHeap<Reverse<(u64, u64, Entity)>>>,
    reloads: MessageWriter<'w, Reloading>,
    commands: Commands<'w, 's>,
}

impl<T: Trigger> Triggers<'_, '_, T> {
    pub fn pull<'w, 's>(
        &mut self,
        wielding: &mut impl Wielding<'w, 's, T::Request>,
        tick: f64,
        refusals: &mut Refusals,
    ) {
        if tick == 0.0 {
            return;
        }
        for (holder, trigger) in &self.held {
            self.due.extend(next_turn(holder, trigger, wielding.armoury(), tick, &mut self.reloads));
        }
        while let Some(Reverse((_, _, holder))) = self.due.pop() {
            let Ok((_, trigger)) = self.held.get(holder) else { continue };
            let request = trigger.request(holder);
            match wielding.carry_out(&request, tick, Cadence::Held) {
                Ok(()) => self.due.extend(next_turn(holder, trigger, wielding.armoury(), tick, &mut self.reloads)),
                // Another holder of the same weapon was first.
                Err(Halt::Later | Halt::Refuse(crate::Refusal::NotReady { .. } | crate::Refusal::Reloading { .. })) => {
                }
                // The game may yet soften the blow that killed it in this tick. If not, the next tick refuses.
                Err(Halt::Refuse(crate::Refusal::Dead(actor))) if wielding.armoury().was_alive(actor) => {}
                Err(Halt::Refuse(reason)) => {
                    refusals.refuse(request, reason);
                    self.commands.entity(holder).try_remove::<T>();
                }
            }
        }
    }
}

/// Reloads the weapon if it is empty, and says when in this tick it can next be used, if it can.
fn next_turn(
    holder: Entity,
    trigger: &impl Trigger,
    armoury: &mut Armoury,
    tick: f64,
    reloads: &mut MessageWriter<Reloading>,
) -> Option<Reverse<(u64, u64, Entity)>> {
    let weapon = trigger.weapon().unwrap_or(holder);
    let mut wait = 0.0;
    // Without a weapon it falls due at once, to be refused.
    if let Ok((_, Some(mut state), _)) = armoury.weapons.get_mut(weapon) {
        if state.is_empty() {
            reloads.write_batch(state.reload().map(|seconds| Reloading { weapon, seconds }));
        }
        wait = state.is_due(tick).then(|| state.wait())?;
    }
    let id = armoury.attackers.get(holder).ok()?.0.next_attack()?;
    Some(Reverse(((wait * 1e6).round() as u64, id.attacker, holder)))
}
