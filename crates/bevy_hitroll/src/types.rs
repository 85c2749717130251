//! Registers the reflected types, for apps that do not use Bevy's automatic registration.

use bevy::prelude::*;

use crate::prelude::*;

pub(crate) fn register(app: &mut App) {
    macro_rules! register {
        ($($kind:ty),*) => { $(app.register_type::<$kind>();)* };
    }
    register!(HitrollSettings, CombatCounts, Rules, Attack, Fire, Reload, Retrieve);
    register!(Combatant, CombatId, Team, ActorTemplate, Health, Dead, Injuries, RemoteShooter);
    register!(Stats, Skill, ArmorClass, Stance, Traits);
    register!(Weapon, AmmoType, WeaponState, AutoAttack, AutoFire);
    register!(Solid, Surface, Hitbox, Hitboxes, Body, HitLayers, Immobile, Teleported);
}
