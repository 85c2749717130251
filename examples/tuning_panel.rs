//! The tuning panel and the gizmos, added to a range where a rifle fires by itself.
//!
//! Tune the `long` ammo or a material, and watch the next shot. F1 hides the panel.
//! Saving writes `assets/examples/shooting_range.ron`.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, HitrollPlugin::new("examples/shooting_range.ron")))
        .add_plugins((TuningPanelPlugin::default().open(), CombatGizmosPlugin))
        .insert_resource(ClearColor(Color::srgb(0.13, 0.16, 0.2)))
        .add_systems(Startup, (build_range, start_duel))
        .add_systems(Update, sway)
        .run()
}

fn build_range(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Camera3d::default(),
        Transform::from_xyz(5.0, 2.6, 1.0).looking_at(Vec3::new(0.6, 0.8, -5.2), Vec3::Y),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 3_000.0, ..default() },
        Transform::from_xyz(2.0, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    for (name, material, size, at, color) in [
        ("ground", "stone", [40.0, 0.2, 40.0], [0.0, -0.1, 0.0], Color::srgb(0.22, 0.26, 0.2)),
        ("plank", "wood", [1.4, 1.8, 0.02], [0.0, 0.9, -1.5], Color::srgb(0.5, 0.36, 0.22)),
        ("bale", "straw", [1.4, 1.8, 0.5], [0.0, 0.9, -3.2], Color::srgb(0.6, 0.52, 0.26)),
        ("backstop", "stone", [4.0, 2.4, 0.5], [0.0, 1.2, -8.0], Color::srgb(0.36, 0.37, 0.4)),
    ] {
        let shape = Cuboid::from_size(size.into());
        let look = (Mesh3d(meshes.add(shape)), MeshMaterial3d(materials.add(color)));
        commands.spawn((
            Name::new(name),
            Solid::new(shape),
            Surface::new(material),
            Transform::from_translation(at.into()),
            look,
        ));
    }
    commands.spawn((
        Name::new("dummy"),
        ActorTemplate::new("dummy"),
        Health::new(1e9),
        Transform::from_xyz(0.0, 0.0, -5.5),
    ));
    commands.spawn((Name::new("rifle"), Weapon::new("mosin"), AutoFire::new(Vec3::new(0.0, 1.4, 3.0), Vec3::NEG_Z)));
}

/// A second rule set, whose rolled attacks share the log. The list at the top of the panel switches to it.
fn start_duel(mut commands: Commands) {
    let raider = commands.spawn((Name::new("raider"), ArmorClass(15.0))).id();
    let pistol = (Rules::new("fallout_tactics"), Weapon::default().with_skill("small_guns").with_interval(3.0));
    commands.spawn((Name::new("scout"), Skill::new("small_guns", 80), pistol, AutoAttack::new(raider)));
}

fn sway(mut rifle: Single<&mut AutoFire>, time: Res<Time>) {
    let seconds = time.elapsed_secs();
    rifle.direction = Vec3::new(ops::sin(seconds * 1.3) * 0.025, ops::sin(seconds * 0.7) * 0.05 - 0.02, -1.0);
}
