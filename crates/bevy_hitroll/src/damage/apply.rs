//! Applies results to health and injuries, and tells observers.

use bevy::{
    ecs::{message::MessageCursor, system::SystemState},
    prelude::*,
};

use super::{AttackResolved, Hit, Pending};
use crate::{
    Dead, Health, Injuries,
    actor::{CauseOfDeath, die},
};

/// How far results have been applied. Both of the plugin's schedules share it.
#[derive(Resource, Default)]
pub(crate) struct Applied(pub MessageCursor<AttackResolved>);

type Application = (
    ResMut<'static, Applied>,
    ResMut<'static, Messages<AttackResolved>>,
    Query<'static, 'static, (Option<&'static mut Health>, &'static mut Injuries, Has<Dead>)>,
);

/// Observers run after each result and before the next, so they see the health that it left, and a
/// victim whom they despawn takes no more.
pub(crate) fn apply_results(world: &mut World, state: &mut SystemState<Application>) -> Result {
    world.resource_mut::<Pending>().clear();
    loop {
        let observed = world.event_key::<Hit>().and_then(|key| world.observers().try_get_observers(key)).is_some();
        let (mut applied, mut results, mut targets) = state.get_mut(world)?;
        let reaction = applied.0.read_mut(&mut results).find_map(|result| {
            let (health, injuries, dead) = result.is_hit().then(|| targets.get_mut(result.target).ok())??;
            let landed = !health.as_ref().map_or(dead, |health| health.is_spent());
            result.killed = false;
            if landed {
                apply(result, health, injuries);
            }
            (landed && (observed || result.killed)).then(|| result.clone())
        });
        let Some(result) = reaction else { return Ok(()) };
        let AttackResolved { attacker, target, killed, .. } = result;
        CauseOfDeath::Hit { attacker, target }.during(world, |world| {
            world.trigger(Hit { entity: target, result });
            world.flush();
            if killed {
                die(world, target);
            }
        });
    }
}

fn apply(result: &mut AttackResolved, health: Option<Mut<Health>>, mut injuries: Mut<Injuries>) {
    // The game may have edited the damage to anything, and a NaN must not reach the health.
    if let Some(mut health) = health.filter(|_| result.damage > 0.0) {
        *health = health.after(result.damage);
        result.killed = health.is_spent();
    }
    for injury in result.inflicted.iter() {
        injuries.inflict(result.rules.injury_name(injury), result.rules[injury].lasts);
    }
}
