//! Turns keys, clicks and drags into orders.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect};

use super::scene::HEIGHT;
use crate::{
    controls::Controls,
    fort::{
        level::Sector,
        round::{Focus, Order},
        volley::{Field, Unit},
    },
    rolled::{PLAYER, board::Tile, view::overhead::Lens},
};

pub const FOCUSES: [(KeyCode, Focus); 3] =
    [(KeyCode::Digit1, Focus::Nearest), (KeyCode::Digit2, Focus::Weakest), (KeyCode::Digit3, Focus::Surest)];

/// Points that the pointer can slip during a click before it is a drag.
const SLIP: f32 = 8.0;

/// What the player has in mind.
#[derive(Resource, Default)]
pub struct Intent {
    pub selected: Vec<Entity>,
    pub hovered: Option<Unit>,
    /// The tile of the fort that is under the pointer.
    pub post: Option<Tile>,
    pressed_at: Option<Pos2>,
    pub lasso: Option<Rect>,
}

pub fn begin(mut controls: ResMut<Controls>, mut commands: Commands) {
    commands.insert_resource(Intent::default());
    controls.show(&[
        ("Click or drag", "select"),
        ("Shift", "add"),
        ("Right click", "send there"),
        ("1 2 3", "targets"),
        ("Space", "fight the round (hold to go on)"),
        ("WASD Q E Wheel", "camera"),
        ("N", "restart"),
    ]);
}

pub fn command(
    mut intent: ResMut<Intent>,
    field: Field,
    lens: Lens,
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut orders: MessageWriter<Order>,
) {
    let units = field.units();
    let feet = |unit: &Unit| field.board.position(unit.fighter.tile);
    intent.selected.retain(|&entity| units.iter().any(|unit| unit.entity == entity));
    intent.hovered = lens.pick(units.iter().map(|unit| (*unit, feet(unit), HEIGHT)));
    let tile = intent.hovered.map(|unit| unit.fighter.tile).or_else(|| field.board.pick(lens.ray()?));
    intent.post = tile.filter(|&tile| field.board.get(tile).is_some_and(Sector::is_fort));

    if buttons.just_pressed(MouseButton::Left) {
        intent.pressed_at = lens.pointer();
    }
    let dragged = intent.pressed_at.zip(lens.pointer()).filter(|(from, to)| from.distance(*to) > SLIP);
    intent.lasso = dragged.map(|(from, to)| Rect::from_two_pos(from, to));
    let mut send = buttons.just_pressed(MouseButton::Right);
    if buttons.just_released(MouseButton::Left) && intent.pressed_at.is_some() {
        let caught = |unit: &&Unit| match intent.lasso {
            Some(lasso) => {
                lens.project(feet(unit) + Vec3::Y * HEIGHT / 2.0).is_some_and(|at| lasso.expand(SLIP).contains(at))
            }
            None => intent.hovered.is_some_and(|hovered| hovered.entity == unit.entity),
        };
        let caught: Vec<_> =
            units.iter().filter(|unit| unit.team == PLAYER).filter(caught).map(|unit| unit.entity).collect();
        // A plain click on an empty post sends too, for those with one button.
        send |= caught.is_empty() && intent.lasso.is_none() && intent.post.is_some();
        let adding = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        intent.selected.retain(|entity| (send || adding) && !caught.contains(entity));
        intent.selected.extend(caught);
    }
    if !buttons.pressed(MouseButton::Left) {
        (intent.pressed_at, intent.lasso) = (None, None);
    }
    if let Some(post) = intent.post.filter(|_| send) {
        orders.write(Order::Post(intent.selected.clone(), post));
    }

    orders
        .write_batch(FOCUSES.iter().filter(|(key, _)| keys.just_pressed(*key)).map(|&(_, focus)| Order::Focus(focus)));
    if keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space) {
        orders.write(Order::Fight);
    }
}
