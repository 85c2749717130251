//! The player's weapons. The plugin keeps each one's magazine and rate of fire; this keeps the spare rounds.

use bevy::prelude::*;
use bevy_hitroll::{
    ballistics::{BulletId, BulletState},
    prelude::*,
};
use hitroll::RuleSet;

use super::{
    SCOPED,
    body::Posture,
    hunt::News,
    level::{BayouLevel, Carried, WeaponModel},
    player::{Intent, Order},
};
use crate::theme::pretty;

/// Seconds that it takes to bring up another weapon.
pub const DRAW_TIME: f32 = 0.3;
/// A click this many seconds before the weapon is ready still fires it.
const EARLY_CLICK: f32 = 0.25;
/// Metres from which a bolt, or a crate of supplies, can be reached.
const REACH: f32 = 2.4;

pub struct Slot {
    pub entity: Entity,
    pub weapon: String,
    pub model: WeaponModel,
    /// Loaded and spare together.
    pub rounds: u32,
    most: u32,
}

impl Slot {
    pub fn ammo<'a>(&self, rules: &'a RuleSet) -> Option<&'a str> {
        rules.weapon(&self.weapon).ok()?.ammo.as_deref()
    }
}

#[derive(Component)]
pub struct Arsenal {
    pub slots: Vec<Slot>,
    pub selected: usize,
    /// Seconds until the selected weapon is up.
    pub drawing: f32,
    /// Seconds for which the last click still counts.
    trigger: f32,
}

impl Arsenal {
    pub fn issue(commands: &mut Commands, loadout: &[Carried]) -> Self {
        let slot = |&Carried { ref weapon, rounds, model }| {
            let entity = commands.spawn((Name::new(pretty(weapon)), Weapon::new(weapon.as_str()), SCOPED)).id();
            Slot { entity, weapon: weapon.clone(), model, rounds, most: rounds }
        };
        Self { slots: loadout.iter().map(slot).collect(), selected: 0, drawing: 0.0, trigger: 0.0 }
    }

    pub fn held(&self) -> &Slot {
        &self.slots[self.selected]
    }
}

/// The nearest bolt, knife or bomb that could be picked up, with the name of its ammo.
pub fn within_reach<'a>(ballistics: &'a Ballistics, posture: &Posture) -> Option<(BulletId, &'a str)> {
    let lying = ballistics.bullets().filter(|bullet| bullet.state != BulletState::Flying);
    lying
        .map(|bullet| (bullet.position.distance(posture.chest()), bullet))
        .filter(|(distance, _)| *distance < REACH)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, bullet)| (bullet.id, bullet.rules.ammo_name(bullet.ammo)))
}

pub fn obey(
    player: Single<(Entity, &Posture, &mut Arsenal), Without<Dead>>,
    mut weapons: Query<&mut WeaponState>,
    (intent, ballistics, time): (Res<Intent>, Res<Ballistics>, Res<Time>),
    mut orders: MessageReader<Order>,
    (mut fire, mut reload, mut retrieve): (MessageWriter<Fire>, MessageWriter<Reload>, MessageWriter<Retrieve>),
) -> Result {
    let (player, posture, mut arsenal) = player.into_inner();
    arsenal.drawing = (arsenal.drawing - time.delta_secs()).max(0.0);
    arsenal.trigger -= time.delta_secs();
    let mut wants_reload = false;
    for order in orders.read() {
        match *order {
            Order::Fire => arsenal.trigger = EARLY_CLICK,
            Order::Reload => wants_reload = true,
            Order::Select(slot) if slot < arsenal.slots.len() && slot != arsenal.selected => {
                (arsenal.selected, arsenal.drawing) = (slot, DRAW_TIME);
            }
            Order::PickUp => {
                retrieve
                    .write_batch(within_reach(&ballistics, posture).map(|(bullet, _)| Retrieve { bullet, by: player }));
            }
            Order::Select(_) | Order::Jump => {}
        }
    }

    let &Slot { entity: weapon, rounds, .. } = arsenal.held();
    let mut state = weapons.get_mut(weapon)?;
    if state.is_reloading() || arsenal.drawing > 0.0 {
        return Ok(());
    }
    // A reload fills the magazine, whether or not there were the rounds for it.
    if state.rounds().is_some_and(|loaded| loaded > rounds) {
        state.set_rounds(rounds);
    }
    let has_room = state.rounds().zip(state.capacity()).is_some_and(|(loaded, room)| loaded < room.min(rounds));
    if has_room && (wants_reload || state.rounds() == Some(0)) {
        reload.write(Reload::new(weapon));
    } else if arsenal.trigger > 0.0 && rounds > 0 && state.is_ready() {
        arsenal.trigger = 0.0;
        let shot = Fire::new(player, posture.eyes(), intent.facing() * Vec3::NEG_Z);
        fire.write(shot.using(weapon).lag(intent.lag).visible());
    }
    Ok(())
}

pub fn count_rounds(
    mut arsenal: Single<&mut Arsenal>,
    rulebook: Res<Rulebook>,
    mut fired: MessageReader<Fired>,
    mut retrieved: MessageReader<Retrieved>,
    mut news: MessageWriter<News>,
) {
    for shot in fired.read() {
        if let Some(slot) = arsenal.slots.iter_mut().find(|slot| slot.entity == shot.weapon) {
            slot.rounds = slot.rounds.saturating_sub(1);
        }
    }
    let Some(rules) = rulebook.default_rules() else { return };
    for found in retrieved.read() {
        if let Some(slot) = arsenal.slots.iter_mut().find(|slot| slot.ammo(rules) == Some(&found.ammo)) {
            slot.rounds = slot.rounds.saturating_add(1);
            news.write(News::Note(format!("{} picked up", pretty(&found.ammo))));
        }
    }
}

pub fn restock(player: Single<(&Posture, &mut Arsenal)>, level: Res<BayouLevel>, mut news: MessageWriter<News>) {
    let (posture, mut arsenal) = player.into_inner();
    let supplied = level.supplies.iter().any(|at| at.distance(posture.feet.xz()) < REACH);
    if supplied && arsenal.slots.iter().any(|slot| slot.rounds < slot.most) {
        arsenal.slots.iter_mut().for_each(|slot| slot.rounds = slot.rounds.max(slot.most));
        news.write(News::Note("Restocked".to_owned()));
    }
}
