//! Bullets with a time of flight: each gun fires once at a running dummy, through a plank and a bale.
//!
//! The shooter leads the target, and the range says what each bullet met and why it did that damage.

use std::time::Duration;

use bevy::{log::LogPlugin, prelude::*, time::TimeUpdateStrategy};
use bevy_hitroll::prelude::*;

const GUNS: [&str; 4] = ["winfield", "vetterli", "mosin", "nitro"];
const MUZZLE: Vec3 = Vec3::new(0.0, 1.5, 0.0);
const CHEST: Vec3 = Vec3::new(0.0, 1.35, 0.0);

#[derive(Component)]
struct Runner(Vec3);

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, LogPlugin::default(), AssetPlugin::default()))
        .add_plugins(HitrollPlugin::new("examples/shooting_range.ron"))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 64.0)))
        .add_systems(Startup, build_range)
        .add_systems(FixedUpdate, (narrate, shoot, run).chain().run_if(rules_ready))
        .run()
}

fn build_range(mut commands: Commands) {
    for (name, material, thickness, z) in
        [("plank", "wood", 0.02, -10.0), ("bale", "straw", 0.5, -30.0), ("backstop", "stone", 1.0, -90.0)]
    {
        let wall = Solid::new(Cuboid::new(60.0, 4.0, thickness));
        commands.spawn((Name::new(name), wall, Surface::new(material), Transform::from_xyz(0.0, 2.0, z)));
    }
    commands.spawn((
        Name::new("dummy"),
        ActorTemplate::new("dummy"),
        Runner(Vec3::X * 4.5),
        Transform::from_xyz(-3.0, 0.0, -70.0),
    ));
    commands.spawn((Name::new("shooter"), Combatant::default()));
    commands.spawn_batch(GUNS.map(Weapon::new));
}

fn run(mut runners: Query<(&mut Transform, &Runner)>, time: Res<Time>) {
    for (mut transform, runner) in &mut runners {
        transform.translation += runner.0 * time.delta_secs();
    }
}

/// Fires the next gun whenever the air is clear.
fn shoot(
    shooter: Single<Entity, (With<Combatant>, Without<Runner>)>,
    dummy: Single<(&Transform, &Runner)>,
    guns: Query<(Entity, &Weapon)>,
    ballistics: Res<Ballistics>,
    mut fired: Local<usize>,
    mut preview: Preview,
    mut shots: MessageWriter<Fire>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    if ballistics.in_flight() > 0 {
        return Ok(());
    }
    let Some((gun, _)) = GUNS.get(*fired).and_then(|&name| guns.iter().find(|(_, gun)| gun.name == Some(name.into())))
    else {
        exit.write(AppExit::Success);
        return Ok(());
    };
    let (chest, velocity) = (dummy.0.translation + CHEST, dummy.1.0);
    let lead = preview.lead(gun, MUZZLE, chest, velocity)?.ok_or("the dummy is out of reach")?;
    println!("{}, aimed {:.2} m ahead", GUNS[*fired], lead.aim.distance(chest));
    shots.write(Fire::new(*shooter, MUZZLE, lead.direction).using(gun).explained());
    *fired += 1;
    Ok(())
}

fn narrate(
    mut impacts: MessageReader<BulletImpact>,
    mut results: MessageReader<AttackResolved>,
    names: Query<&Name>,
) -> Result {
    for impact in impacts.read() {
        let verb = if impact.passage == Passage::Penetrated { "passes through" } else { "stops in" };
        let part = impact.zone.as_ref().map(|zone| format!("'s {zone}")).unwrap_or_default();
        println!(
            "  {:>5.1} ms {:>5.1} m  {verb} the {}{part}",
            impact.age * 1000.0,
            impact.distance,
            names.get(impact.entity)?
        );
    }
    for result in results.read() {
        let damage =
            result.explanation.as_ref().and_then(|explanation| explanation.value("damage")).ok_or("no explanation")?;
        let terms: Vec<_> = damage.terms.iter().map(|term| format!("{} {:.2}", term.name, term.value)).collect();
        println!("{:21}{:.1} damage = {}", "", result.damage, terms.join(" x "));
    }
    Ok(())
}
