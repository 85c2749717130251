//! The buildings, drawn from the very solids that bullets meet, with their lamps and the supply crates.

use std::collections::BTreeMap;

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    paint::{Finishes, Paint},
    replay::Replay,
    stage::{Stage, rgb},
};
use crate::{
    bayou::{level::BayouLevel, pieces::Piece},
    model::{Model, Shape::Block},
};

pub fn spawn(
    mut stage: Stage,
    (level, finishes): (Res<BayouLevel>, Res<Finishes>),
    pieces: Query<(&Piece, &Solid, &Surface, &Transform)>,
) {
    let mut models = BTreeMap::<_, Model>::new();
    for (piece, solid, surface, transform) in &pieces {
        let look = level.look(surface);
        models.entry(look.pattern).or_default().solid(&solid.shape, *transform, piece.paint.unwrap_or(look.color.0));
    }
    for (pattern, mut model) in models {
        // Damp has crept up from the ground.
        model.shade(|at| (0.62 + at.y * 0.19).clamp(0.4, 1.0));
        stage.show(model, &finishes.patterned[&pattern]);
    }

    let (mut props, mut flames) = (Model::default(), Model::default());
    let mut lamp = |props: &mut Model, at: Vec3| {
        flames.add(Block, rgb(255, 218, 128), at, [0.13, 0.18, 0.13]);
        for offset in [-0.105, 0.105] {
            props.add(Block, rgb(34, 30, 26), at + Vec3::Y * offset, [0.18, 0.035, 0.18]);
        }
    };
    for place in &level.places {
        for &at in &level.buildings[&place.building].lamps {
            lamp(&mut props, place.transform(&level.terrain) * at);
        }
    }
    for &at in &level.supplies {
        let foot = level.terrain.on_ground(at);
        let up = |metres: f32| foot + Vec3::Y * metres;
        props.add(Block, rgb(70, 88, 56), up(0.275), [0.9, 0.55, 0.55]);
        props.add(Block, rgb(226, 180, 84), up(0.36), [0.92, 0.12, 0.57]);
        lamp(&mut props, up(0.67));
    }
    stage.show(props, &finishes.plain);
    stage.show(flames, &finishes.glowing).insert(NotShadowCaster);
}

/// A replay sees through the buildings.
pub fn x_ray(replay: Option<Res<Replay>>, finishes: Res<Finishes>, mut materials: ResMut<Assets<Paint>>) {
    let alpha = if replay.is_some() { 0.5 } else { 1.0 };
    for handle in finishes.patterned.values() {
        if materials.get(handle).is_some_and(|material| material.tint.alpha != alpha)
            && let Some(mut material) = materials.get_mut(handle)
        {
            material.tint.alpha = alpha;
        }
    }
}
