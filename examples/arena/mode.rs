//! Which game is being played, and the way from one to another.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::level::{LevelSystems, Levels};

/// The state. A mode is entered only once its rules and its level have loaded.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum Mode {
    #[default]
    #[value(skip)]
    Menu,
    Bayou,
    Skirmish,
    Fort,
    Idle,
}

impl Mode {
    /// The asset that is the default rule set while this mode runs.
    pub fn rules(self) -> String {
        format!("arena/{self:?}.ron").to_lowercase()
    }

    /// The asset that holds this mode's level.
    pub fn level(self) -> String {
        format!("arena/{self:?}_level.ron").to_lowercase()
    }
}

/// Starts a mode afresh, even the one that is running, as soon as its files allow.
#[derive(Message, Clone, Copy)]
pub struct Play(pub Mode);

/// The mode that was asked for and is waiting for its files.
#[derive(Resource, Default)]
struct Waiting(Option<Mode>);

/// Runs between two modes: after `OnExit` of one, and before `OnEnter` of the next.
#[derive(bevy::ecs::schedule::ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BetweenModes;

/// The part of the shell that needs no window.
pub fn plugin(app: &mut App) {
    use bevy::state::state::StateTransitionSystems::TransitionSchedules;
    let folder = app.get_added_plugins::<AssetPlugin>()[0].file_path.clone();
    app.add_plugins(HitrollPlugin::default())
        .init_resource::<CombatLog>()
        .init_state::<Mode>()
        .add_message::<Play>()
        .init_resource::<Waiting>()
        .insert_resource(Levels::in_folder(folder))
        .add_systems(PreUpdate, enter_when_ready.after(LevelSystems))
        .add_systems(BetweenModes, reset_combat)
        .add_systems(
            StateTransition,
            run_between_modes.run_if(on_message::<StateTransitionEvent<Mode>>).in_set(TransitionSchedules),
        );
}

fn enter_when_ready(
    mut requests: MessageReader<Play>,
    mut waiting: ResMut<Waiting>,
    levels: Res<Levels>,
    mut next: ResMut<NextState<Mode>>,
) {
    if let Some(&Play(mode)) = requests.read().last() {
        waiting.0 = Some(mode);
    }
    if let Some(mode) = waiting.0.take_if(|mode| *mode == Mode::Menu || levels.is_ready(*mode)) {
        next.set(mode);
    }
}

fn run_between_modes(world: &mut World) {
    world.run_schedule(BetweenModes);
}

fn reset_combat(
    mode: Res<State<Mode>>,
    (mut rulebook, mut ballistics, mut log): (ResMut<Rulebook>, ResMut<Ballistics>, ResMut<CombatLog>),
    mut time: ResMut<Time<Virtual>>,
) {
    if **mode != Mode::Menu {
        rulebook.set_default(&mode.rules());
    }
    ballistics.clear_bullets();
    log.clear();
    time.unpause();
    time.set_relative_speed(1.0);
}
