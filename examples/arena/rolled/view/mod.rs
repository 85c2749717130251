//! What the rolled modes' views share: a camera above the field, low-polygon figures, and the look of an attack.

pub mod cards;
pub mod effects;
pub mod figure;
pub mod marks;
pub mod overhead;
pub mod props;
pub mod puppet;
pub mod set;
pub mod studio;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Step, Verdict};
use crate::mode::{BetweenModes, Mode, Play};

pub fn view(app: &mut App) {
    let input = (overhead::steer, restart).run_if(resource_exists::<overhead::Overhead>);
    let show = (effects::show_attacks, effects::fly, puppet::animate, marks::paint).chain();
    app.init_resource::<studio::Paints>()
        .init_resource::<marks::Marks>()
        .add_systems(BetweenModes, |mut commands: Commands| {
            commands.remove_resource::<overhead::Overhead>();
            commands.insert_resource(marks::Marks::default());
        })
        .add_systems(
            Update,
            (input.in_set(Step::Input), show.run_if(resource_exists::<overhead::Overhead>).after(Step::Show)),
        )
        .add_systems(EguiPrimaryContextPass, cards::verdict.run_if(resource_exists::<Verdict>));
}

fn restart(keys: Res<ButtonInput<KeyCode>>, mode: Res<State<Mode>>, mut play: MessageWriter<Play>) {
    if keys.just_pressed(KeyCode::KeyN) {
        play.write(Play(**mode));
    }
}
