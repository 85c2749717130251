//! An idle game with a designer's own formula, and a stat of the game's own.
//!
//! A hero fights one monster after another until one of them wins. Nobody sends an attack:
//! `AutoAttack` does, at the pace that `assets/examples/idle_battler.ron` sets.

use std::time::Duration;

use bevy::{log::LogPlugin, prelude::*, time::TimeUpdateStrategy};
use bevy_hitroll::prelude::*;

const MONSTERS: [&str; 4] = ["rat", "wolf", "boar", "troll"];

/// Blows taken since the last kill. The rules read it as `attacker.fury`.
#[derive(Component, Default)]
struct Fury(u32);

impl StatSource for Fury {
    fn stats(&self, stats: &mut Stats) {
        stats.set("fury", self.0);
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), AssetPlugin::default()))
        .add_plugins(HitrollPlugin::new("examples/idle_battler.ron").seed(1))
        .add_stat_source::<Fury>()
        // Each frame is a tenth of a second of the game, so minutes pass in a moment.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .add_systems(Startup, spawn_hero)
        .add_systems(Update, send_next_monster.run_if(rules_ready))
        .run()
}

fn spawn_hero(mut commands: Commands) {
    commands
        .spawn((ActorTemplate::new("hero"), Name::new("hero"), Fury::default()))
        .observe(|_: On<Hit>, mut fury: Single<&mut Fury>| fury.0 += 1)
        .observe(|died: On<Died>, names: Query<&Name>, mut exit: MessageWriter<AppExit>| {
            println!(
                "The hero falls to a {}.",
                died.killer.and_then(|killer| names.get(killer).ok()).map_or("mishap", Name::as_str)
            );
            exit.write(AppExit::Success);
        });
}

fn send_next_monster(
    hero: Single<Entity, (With<Fury>, Without<AutoAttack>, Without<Dead>)>,
    mut fights: Local<usize>,
    mut commands: Commands,
) {
    let kind = MONSTERS[*fights % MONSTERS.len()];
    *fights += 1;
    let monster =
        commands.spawn((ActorTemplate::new(kind), Name::new(kind), AutoAttack::new(*hero))).observe(loot).id();
    commands.entity(*hero).insert(AutoAttack::new(monster));
}

fn loot(
    died: On<Died>,
    names: Query<&Name>,
    hero: Single<(Entity, &mut Fury, &mut Health)>,
    mut commands: Commands,
) -> Result {
    let (hero, mut fury, mut health) = hero.into_inner();
    health.heal(15.0);
    println!(
        "The {:<5} dies at fury {:>2}. The hero eats, and has {:>3} health.",
        names.get(died.entity)?.as_str(),
        fury.0,
        health.current
    );
    fury.0 = 0;
    commands.entity(died.entity).despawn();
    commands.entity(hero).remove::<AutoAttack>();
    Ok(())
}
