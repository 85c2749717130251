//! Chores through the plugin, each with the frame that takes it up.

use std::hint::black_box;

use anyhow::{Result, anyhow, ensure};
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::chores::{Chore, Size, Task};
use crate::scene::SceneKind;
use crate::sides::Side;
use crate::sides::avian::ticking_app;
use crate::sides::plugin::PluginTick;

pub const CHORES: &[Chore] = &[
    ("plugin: start with 20,000 walls", |size| {
        let mut scene = size.scene(SceneKind::Storm);
        scene.runners.clear();
        Ok(Box::new(move || {
            PluginTick::new(&scene)?.app.update();
            Ok(())
        }))
    }),
    ("plugin: take in 20,000 Avian colliders", import_colliders),
    ("plugin: capture and restore a battle", roll_back),
    ("plugin: preview 1,000 attacks", previews),
];

/// Avian's own plugins are left out, so that the time is ours and Bevy's alone.
fn import_colliders(size: Size) -> Result<Task> {
    let scene = size.scene(SceneKind::Storm);
    Ok(Box::new(move || {
        let mut app = ticking_app();
        app.add_plugins(HitrollPlugin::new("hunt"));
        for wall in &scene.walls {
            let collider = avian3d::prelude::Collider::cuboid(wall.size.x, wall.size.y, wall.size.z);
            let place = Transform::from_translation(wall.centre).with_rotation(wall.rotation);
            app.world_mut().spawn((collider, place, Surface::new(wall.material)));
        }
        app.update();
        app.update();
        let solids = app.world().resource::<Ballistics>().space().solids().count();
        ensure!(solids == scene.walls.len(), "{solids} of {} colliders became solids", scene.walls.len());
        Ok(())
    }))
}

fn roll_back(size: Size) -> Result<Task> {
    let scene = size.scene(SceneKind::Battle);
    let mut side = PluginTick::new(&scene)?;
    for tick in size.opening(&scene)? {
        side.prepare(&tick)?;
        side.run(&tick)?;
    }
    let save = CombatSave::capture(side.app.world());
    Ok(Box::new(move || {
        save.restore(side.app.world_mut());
        side.app.update();
        black_box(CombatSave::capture(side.app.world()));
        Ok(())
    }))
}

fn previews(size: Size) -> Result<Task> {
    let mut app = ticking_app();
    app.add_plugins(HitrollPlugin::new("fallout_tactics"));
    let fighters: Vec<_> = (0..=size.of(1_000))
        .map(|index| {
            let arms = (Skill::new("small_guns", 40 + index as i32 % 100), Weapon::default().with_skill("small_guns"));
            app.world_mut().spawn((arms, Health::new(30.0), Transform::from_xyz(index as f32 * 7.0, 0.0, 0.0))).id()
        })
        .collect();
    app.update();
    let mut state = SystemState::<Preview>::new(app.world_mut());
    Ok(Box::new(move || {
        let mut preview = state.get_mut(app.world_mut()).map_err(|error| anyhow!("{error}"))?;
        for &[attacker, target] in fighters.array_windows() {
            black_box(preview.attack(&Attack::new(attacker, target))?.chance()?);
        }
        Ok(())
    }))
}
