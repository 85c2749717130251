//! Makes a combatant of a [`Weapon`]'s entity once it is asked to attack.
//!
//! `Weapon` cannot require [`Combatant`]: a gun in someone's hand would then take hits, and own the hitboxes below it.

use bevy::prelude::*;

use super::Weapon;
use crate::{Attack, Combatant, Fire, Injuries, request::Queue};

pub(crate) fn recruit_wielders(
    weapons: Query<(), (With<Weapon>, Without<Combatant>)>,
    attacks: (Res<Queue<Attack>>, Res<Messages<Attack>>),
    shots: (Res<Queue<Fire>>, Res<Messages<Fire>>),
    mut commands: Commands,
) {
    if weapons.is_empty() {
        return;
    }
    let mut recruit = |entity| {
        if weapons.contains(entity) {
            commands.entity(entity).try_insert_if_new(Combatant::default());
        }
    };
    attacks.0.peek(&attacks.1, |attack| recruit(attack.attacker));
    shots.0.peek(&shots.1, |fire| recruit(fire.shooter));
}

/// Undoes that for a rollback. If a component that the game has added since needs it, it joins afresh.
pub(crate) fn discharge_wielder(weapon: &mut EntityWorldMut) {
    let components = weapon.world().components();
    let Some(combatant) = components.component_id::<Combatant>().filter(|&id| weapon.contains_id(id)) else { return };
    let present = weapon.archetype().components().iter().filter_map(|&id| components.get_info(id));
    if present.flat_map(|info| info.required_components().iter_ids()).all(|required| required != combatant) {
        weapon.remove::<(Combatant, Injuries)>();
    } else if let Some(mut combatant) = weapon.get_mut::<Combatant>() {
        *combatant = Combatant::default();
    }
}
