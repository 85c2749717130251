//! Turns keys and the mouse into the player's intent and orders.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowFocused},
};

use bevy_hitroll::prelude::TuningPanel;

use super::{frame_delay, options::Options, replay::Replay};
use crate::{
    bayou::{
        arsenal::Arsenal,
        hunt::Hunt,
        player::{Gait, Intent, Order},
        tape::MOST_LAG,
    },
    controls::Controls,
    mode::{Mode, Play},
};

/// Radians for each count of the mouse, at a sensitivity of 1.
pub const TURN: f32 = 0.002;
/// The share of that which is left with the sights up.
const AIMING_TURN: f32 = 0.4;

/// Who has the mouse.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mouse {
    /// The panels.
    #[default]
    Free,
    /// The player's head and trigger finger.
    Captured,
}

pub fn plugin(app: &mut App) {
    // Before the frame's ticks, so that a click is a shot within the same frame.
    let read = (move_about, aim.run_if(not(resource_exists::<Replay>)), capture).chain().run_if(in_state(Mode::Bayou));
    app.init_resource::<Mouse>()
        .init_resource::<Options>()
        .add_systems(RunFixedMainLoop, read.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(OnEnter(Mode::Menu), |mut mouse: ResMut<Mouse>| *mouse = Mouse::Free)
        .add_systems(PostUpdate, grab.run_if(resource_changed::<Mouse>));
}

fn capture(
    mut mouse: ResMut<Mouse>,
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    mut focus: MessageReader<WindowFocused>,
    panel: Option<Res<TuningPanel>>,
) {
    let lost_focus = focus.read().last().is_some_and(|change| !change.focused);
    let opened_panel = panel.is_some_and(|panel| panel.is_changed() && panel.open);
    if lost_focus || opened_panel || keys.just_pressed(KeyCode::Tab) {
        mouse.set_if_neq(Mouse::Free);
    } else if buttons.just_pressed(MouseButton::Left) {
        mouse.set_if_neq(Mouse::Captured);
    }
}

fn grab(mouse: Res<Mouse>, mut cursor: Single<&mut CursorOptions>) {
    cursor.visible = *mouse == Mouse::Free;
    cursor.grab_mode = if *mouse == Mouse::Free { CursorGrabMode::None } else { CursorGrabMode::Locked };
}

fn move_about(
    keys: Res<ButtonInput<KeyCode>>,
    (mut intent, mut options, mouse): (ResMut<Intent>, ResMut<Options>, Res<Mouse>),
    (hunt, replay): (Res<Hunt>, Option<Res<Replay>>),
    (mut orders, mut play): (MessageWriter<Order>, MessageWriter<Play>),
) {
    use KeyCode::*;
    const SLOTS: [KeyCode; 9] = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    const LAG_STEP: f64 = 0.05;
    if replay.is_some() {
        return;
    }
    let axis = |less, more| f32::from(keys.any_pressed(more)) - f32::from(keys.any_pressed(less));
    intent.step = Vec2::new(axis([KeyA, ArrowLeft], [KeyD, ArrowRight]), axis([KeyS, ArrowDown], [KeyW, ArrowUp]));
    intent.gait = match (keys.any_pressed([KeyC, ControlLeft]), keys.pressed(ShiftLeft)) {
        (true, _) => Gait::Crouch,
        (_, true) => Gait::Run,
        _ => Gait::Walk,
    };
    intent.truce = *mouse == Mouse::Free;
    for &key in keys.get_just_pressed() {
        let mut order = SLOTS.iter().position(|&slot| slot == key).map(Order::Select);
        match key {
            KeyR => order = Some(Order::Reload),
            KeyE => order = Some(Order::PickUp),
            Space => order = Some(Order::Jump),
            KeyL => options.lead_marker = !options.lead_marker,
            BracketLeft => options.lag = ((options.lag / LAG_STEP).round() - 1.0).max(0.0) * LAG_STEP,
            BracketRight => options.lag = (options.lag + LAG_STEP).min(MOST_LAG),
            Enter if hunt.ending.is_some() => _ = play.write(Play(Mode::Bayou)),
            _ => {}
        }
        orders.write_batch(order);
    }
}

fn aim(
    (mouse, buttons): (Res<Mouse>, Res<ButtonInput<MouseButton>>),
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    (mut intent, options, time): (ResMut<Intent>, Res<Options>, Res<Time<Fixed>>),
    arsenal: Single<&Arsenal>,
    mut orders: MessageWriter<Order>,
) {
    intent.aiming = *mouse == Mouse::Captured && buttons.pressed(MouseButton::Right);
    intent.lag = frame_delay(&time) + if options.compensate { options.lag } else { 0.0 };
    if *mouse == Mouse::Free {
        return;
    }
    let turn = motion.delta * TURN * options.sensitivity * if intent.aiming { AIMING_TURN } else { 1.0 };
    intent.yaw -= turn.x;
    intent.pitch = (intent.pitch - turn.y).clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02);
    if buttons.just_pressed(MouseButton::Left) {
        orders.write(Order::Fire);
    }
    // A touchpad scrolls a little in every frame, so one weapon must be up before the next is chosen.
    if scroll.delta.y != 0.0 && arsenal.drawing < 0.15 {
        let count = arsenal.slots.len();
        orders.write(Order::Select((arsenal.selected + if scroll.delta.y < 0.0 { 1 } else { count - 1 }) % count));
    }
}

pub fn show_controls(mut controls: ResMut<Controls>, replay: Option<Res<Replay>>) {
    controls.show(match replay {
        Some(_) => {
            &[("Mouse", "orbit"), ("Wheel", "zoom"), ("Space", "skip ahead, or play again"), ("Q", "back to the hunt")]
        }
        None => &[
            ("WASD", "move"),
            ("Shift", "run"),
            ("C", "crouch"),
            ("Space", "jump"),
            ("Click", "fire"),
            ("Right click", "sights"),
            ("R", "reload"),
            ("1-8", "weapon"),
            ("E", "pick up"),
            ("Q", "replay"),
            ("L", "lead"),
            ("[ ]", "lag"),
            ("Tab", "options"),
        ],
    });
}
