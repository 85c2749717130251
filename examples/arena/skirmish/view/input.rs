//! Turns keys and clicks into orders.

use bevy::prelude::*;

use crate::{
    controls::Controls,
    rolled::{PLAYER, board::Tile, view::overhead::Lens},
    skirmish::{
        soldier::{AIMS, Action, Posture, TORSO},
        tactics::{Tactics, Unit},
        turn::{Battle, Order},
    },
};

/// The actions that need no target, with their keys and labels.
pub const ACTIONS: [(KeyCode, &str, Action); 5] = [
    (KeyCode::KeyZ, "Stand", Action::Take(Posture::Standing)),
    (KeyCode::KeyX, "Crouch", Action::Take(Posture::Crouching)),
    (KeyCode::KeyC, "Prone", Action::Take(Posture::Prone)),
    (KeyCode::KeyR, "Reload", Action::Reload),
    (KeyCode::KeyH, "First aid", Action::FirstAid),
];

const RANK_KEYS: [KeyCode; 6] =
    [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5, KeyCode::Digit6];

/// What the player has in mind.
#[derive(Resource)]
pub struct Intent {
    pub selected: Option<Entity>,
    pub aim: &'static str,
    pub hover: Option<Hover>,
    /// An order given while the last was still playing out.
    pub queued: Option<Order>,
}

#[derive(Clone, Copy)]
pub enum Hover {
    Soldier(Unit),
    Tile(Tile),
}

impl Intent {
    /// The selected soldier, while it is the player's turn.
    pub fn actor(&self, battle: &Battle, tactics: &Tactics) -> Option<Unit> {
        tactics.unit(self.selected?).filter(|_| battle.side == PLAYER)
    }
}

pub fn begin(mut controls: ResMut<Controls>, mut commands: Commands) {
    commands.insert_resource(Intent { selected: None, aim: TORSO, hover: None, queued: None });
    commands.insert_resource(super::hud::Journal::default());
    controls.show(&[
        ("Click", "select, move, shoot"),
        ("Right click", "aim"),
        ("1-4", "soldier"),
        ("Z X C", "stance"),
        ("R", "reload"),
        ("H", "first aid"),
        ("Space", "end turn"),
        ("WASD Q E Wheel", "camera"),
        ("N", "restart"),
    ]);
}

pub fn point(mut intent: ResMut<Intent>, tactics: Tactics, lens: Lens) {
    let units = tactics.units();
    if !units.iter().any(|unit| Some(unit.entity) == intent.selected) {
        intent.selected = units.iter().find(|unit| unit.team == PLAYER).map(|unit| unit.entity);
    }
    let figures =
        units.iter().map(|&unit| (unit, tactics.board.position(unit.soldier.tile), unit.soldier.posture.height()));
    let tile = lens.ray().and_then(|ray| tactics.board.pick(ray));
    let unit = lens.pick(figures).or_else(|| units.iter().copied().find(|unit| Some(unit.soldier.tile) == tile));
    intent.hover = unit.map(Hover::Soldier).or(tile.map(Hover::Tile));
}

pub fn command(
    mut intent: ResMut<Intent>,
    battle: Res<Battle>,
    tactics: Tactics,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut orders: MessageWriter<Order>,
) {
    for unit in tactics.units().into_iter().filter(|unit| unit.team == PLAYER) {
        if RANK_KEYS.get(unit.soldier.rank).is_some_and(|&key| keys.just_pressed(key)) {
            intent.selected = Some(unit.entity);
        }
    }
    if buttons.just_pressed(MouseButton::Right) {
        intent.aim = AIMS.into_iter().skip_while(|&aim| aim != intent.aim).nth(1).unwrap_or(TORSO);
    }
    let mut action = ACTIONS.iter().find(|(key, ..)| keys.just_pressed(*key)).map(|&(.., action)| action);
    match intent.hover.filter(|_| buttons.just_pressed(MouseButton::Left)) {
        Some(Hover::Soldier(unit)) if unit.team == PLAYER => intent.selected = Some(unit.entity),
        Some(Hover::Soldier(unit)) => action = Some(Action::Attack { target: unit.entity, aim: intent.aim }),
        Some(Hover::Tile(tile)) => action = Some(Action::Move(tile)),
        None => {}
    }
    let order = intent.selected.zip(action).map(|(soldier, action)| Order::Act(soldier, action));
    let order = order.or(keys.just_pressed(KeyCode::Space).then_some(Order::EndTurn));
    intent.queued = order.or(intent.queued).filter(|_| battle.side == PLAYER);
    orders.write_batch(intent.queued.take_if(|_| battle.pause == 0.0));
}
