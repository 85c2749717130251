//! A turn-based squad fight on a grid of the game's own, with no transforms.
//!
//! Each fighter previews every aimed shot at every enemy and takes the best, or walks closer if
//! none is worth it. The rules, weapons and fighters are in `assets/examples/skirmish.ron`.

use bevy::{log::LogPlugin, prelude::*};
use bevy_hitroll::prelude::*;

const AIMS: [&str; 6] = ["torso", "legs", "arms", "groin", "head", "eyes"];
/// A fighter whose best chance is below this walks instead.
const WORTH_A_SHOT: f64 = 45.0;

#[derive(Component, Clone, Copy, Deref, DerefMut)]
struct Cell(IVec2);

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), AssetPlugin::default()))
        .add_plugins(HitrollPlugin::new("examples/skirmish.ron").seed(3))
        .add_systems(Startup, deploy)
        .add_systems(Update, (narrate, take_turn.run_if(rules_ready)).chain())
        .run()
}

fn deploy(mut commands: Commands) {
    for (name, template, team, x, y) in [
        ("Ranger Ada", "ranger", 0, 0, 0),
        ("Ranger Bo", "ranger", 0, 1, 4),
        ("Gunner", "gunner", 1, 20, 2),
        ("Savage", "savage", 1, 17, -3),
        ("Stalker", "savage", 1, -14, 5),
    ] {
        commands.spawn((Name::new(name), ActorTemplate::new(template), Team(team), Cell(IVec2::new(x, y))));
    }
}

/// One fighter acts in each frame.
fn take_turn(
    mut fighters: Query<(Entity, &Name, &Team, &mut Cell), Without<Dead>>,
    mut last: Local<Option<Name>>,
    mut preview: Preview,
    mut attacks: MessageWriter<Attack>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let mut living: Vec<_> =
        fighters.iter().map(|(entity, name, &team, &cell)| (name.clone(), entity, team, cell)).collect();
    living.sort_by(|a, b| a.0.cmp(&b.0));
    let (name, me, team, here) =
        living.iter().find(|fighter| Some(&fighter.0) > last.as_ref()).or(living.first()).ok_or("nobody is left")?;
    *last = Some(name.clone());
    let (allies, enemies): (Vec<_>, Vec<_>) = living.iter().partition(|fighter| fighter.2 == *team);
    let Some((.., nearest)) = enemies.iter().min_by_key(|(.., cell)| cell.distance_squared(**here)) else {
        println!("\n{} won.", allies.iter().map(|ally| ally.0.as_str()).collect::<Vec<_>>().join(" and "));
        exit.write(AppExit::Success);
        return Ok(());
    };

    let mut options = Vec::new();
    for (enemy_name, enemy, _, there) in &enemies {
        let flanked = allies.iter().any(|(.., cell)| (**cell - **there).dot(**here - **there) < 0);
        let distance = here.chebyshev_distance(**there);
        for aim in AIMS {
            let attack = Attack::new(*me, *enemy).with("aim", aim).with("distance", distance).with("flanked", flanked);
            let mut forecast = preview.attack(&attack)?;
            if forecast.chance()? >= WORTH_A_SHOT {
                options.push((forecast.odds()?.mean_damage(), attack, enemy_name, aim));
            }
        }
    }
    let Some((_, attack, enemy, aim)) = options.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) else {
        let mut cell = fighters.get_mut(*me)?.3;
        **cell += (**nearest - **here).clamp(IVec2::splat(-4), IVec2::splat(4));
        println!("{name} walks to {}", **cell);
        return Ok(());
    };

    // The tooltip that a player would see.
    let mut forecast = preview.attack(&attack)?;
    let terms: Vec<_> = forecast
        .terms("hit_chance")?
        .filter(|term| term.1 != 0.0)
        .map(|(name, value)| format!("{name} {value:+.0}"))
        .collect();
    println!("{name} aims at {enemy}'s {aim}: {}% ({})", forecast.chance()?, terms.join(", "));
    attacks.write(attack);
    Ok(())
}

fn narrate(mut results: MessageReader<AttackResolved>, fighters: Query<(&Name, &Health)>) -> Result {
    for result in results.read() {
        let (name, health) = fighters.get(result.target)?;
        let injuries: String = result.injuries().map(|injury| format!(", {injury}")).collect();
        match result.miss() {
            Some(miss) => println!("    {miss}"),
            None if result.killed => println!("    {} damage: {name} dies", result.damage),
            None => println!("    {} damage{injuries}: {name} has {} left", result.damage, health.current),
        }
    }
    Ok(())
}
