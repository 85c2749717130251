//! Loads a glTF level with Avian colliders, fires all around it, and checks each bullet's first hit
//! against Avian's own ray cast. It needs no window.
//!
//! The level has no second set of shapes. `assets/examples/level.legend.ron` says what it is made of.

use std::{collections::BTreeMap, f32::consts::TAU, time::Duration};

use avian3d::prelude::*;
use bevy::{
    ecs::system::RunSystemOnce, gltf::GltfPlugin, image::CompressedImageFormatSupport, log::LogPlugin,
    mesh::MeshPlugin, prelude::*, time::TimeUpdateStrategy, world_serialization::WorldSerializationPlugin,
};
use bevy_hitroll::prelude::*;

const LEVEL: &str = "examples/level.gltf";
const SHOTS: u64 = 2000;
/// Of long ammo, in metres.
const RANGE: f32 = 300.0;
const TOLERANCE: f32 = 0.001;

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((
        // What the game already has.
        WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(LEVEL))),
        RigidBody::Static,
        ColliderConstructorHierarchy::new(ColliderConstructor::TrimeshFromMesh),
        // What it adds for bullets. A plain `Surface::new("stone")` would do for one material.
        Legend::new("examples/level.legend.ron"),
    ));
}

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins(LogPlugin::default());
    let comparison = compare(&mut app)?;
    println!("{:<16} {:<8} {:>10} {:>12}", "first hit", "material", "bullets", "went through");
    for ((name, material), (bullets, through)) in &comparison.tally {
        println!("{name:<16} {material:<8} {bullets:>10} {through:>12}");
    }
    let (agreed, worst) = (comparison.agreed, comparison.worst_gap * 1000.0);
    println!("\n{agreed} of {SHOTS} bullets agree with Avian's casts; the distances differ by at most {worst:.3} mm");
    if agreed == SHOTS { Ok(()) } else { Err("some bullets disagree".into()) }
}

/// The first thing that each bullet met, by the shot's tag.
#[derive(Resource, Default)]
struct FirstHits(BTreeMap<u64, FirstHit>);

struct FirstHit {
    entity: Entity,
    distance: f32,
    material: String,
    went_through: bool,
}

#[derive(Default)]
struct Comparison {
    agreed: u64,
    worst_gap: f32,
    /// By name and material: how many bullets hit it first, and how many of them went through.
    tally: BTreeMap<(String, String), (u32, u32)>,
}

fn compare(app: &mut App) -> Result<Comparison> {
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), MeshPlugin, WorldSerializationPlugin))
        .add_plugins((GltfPlugin::default(), PhysicsPlugins::default(), HitrollPlugin::new("hunt")))
        .insert_resource(CompressedImageFormatSupport(default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .init_resource::<FirstHits>()
        .add_systems(Startup, spawn_level)
        .add_systems(Update, note_first_hits);
    app.finish();
    wait_for_level(app)?;

    let shooter = app.world_mut().spawn(Combatant::default()).id();
    for tag in 0..SHOTS {
        let ray = line_of_fire(tag);
        app.world_mut().write_message(Fire::new(shooter, ray.origin, ray.direction).with_ammo("long").tagged(tag));
    }
    app.update();
    while app.world().resource::<Ballistics>().in_flight() > 0 {
        app.update();
    }
    Ok(app.world_mut().run_system_once(cast_the_same_rays).map_err(|error| error.to_string())?)
}

/// Until the colliders are built and the legend has been read.
fn wait_for_level(app: &mut App) -> Result {
    for _ in 0..30_000 {
        app.update();
        let world = app.world_mut();
        if world.resource_mut::<Messages<SetupError>>().drain().next().is_some() {
            return Err("the level is not set up properly".into());
        }
        if world.query_filtered::<(), (With<Solid>, With<Surface>)>().iter(world).next().is_some() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Err(format!("`{LEVEL}` did not load").into())
}

/// Evenly spread over a band around the horizon, from eye height and from a tower in turn.
fn line_of_fire(tag: u64) -> Ray3d {
    const GOLDEN_TURN: f32 = 0.381_966;
    let (origin, lowest) = if tag.is_multiple_of(2) { (Vec3::new(0.3, 1.6, 1.1), -0.3) } else { (Vec3::Y * 7.0, -0.9) };
    let pitch = lowest * (1.0 - 1.1 * tag as f32 / SHOTS as f32);
    let rotation = Quat::from_euler(EulerRot::YXZ, (tag as f32 * GOLDEN_TURN).fract() * TAU, pitch, 0.0);
    Ray3d::new(origin, rotation * Dir3::NEG_Z)
}

fn note_first_hits(
    mut impacts: MessageReader<BulletImpact>,
    mut splashes: MessageReader<BulletSplash>,
    mut fired: MessageReader<Fired>,
    mut tags: Local<BTreeMap<u64, u64>>,
    mut hits: ResMut<FirstHits>,
) {
    tags.extend(fired.read().map(|shot| (shot.id.count, shot.tag)));
    let mut note = |bullet: BulletId, hit: FirstHit| {
        let tag = tags[&bullet.count];
        if hits.0.get(&tag).is_none_or(|first| hit.distance < first.distance) {
            hits.0.insert(tag, hit);
        }
    };
    for &BulletImpact { bullet, entity, distance, ref material, passage, .. } in impacts.read() {
        let went_through = passage == Passage::Penetrated;
        note(bullet, FirstHit { entity, distance: distance as f32, material: material.to_string(), went_through });
    }
    for &BulletSplash { bullet, water, distance, .. } in splashes.read() {
        let Some(entity) = water else { continue };
        note(bullet, FirstHit { entity, distance: distance as f32, material: "water".into(), went_through: true });
    }
}

fn cast_the_same_rays(avian: SpatialQuery, hits: Res<FirstHits>, names: Query<&Name>) -> Comparison {
    let name = |entity| names.get(entity).map_or("", Name::as_str);
    let not_a_bush = |entity| !name(entity).starts_with("Bush");
    let mut comparison = Comparison::default();
    for tag in 0..SHOTS {
        let Ray3d { origin, direction } = line_of_fire(tag);
        let (ours, theirs) =
            (hits.0.get(&tag), avian.cast_ray_predicate(origin, direction, RANGE, true, &default(), &not_a_bush));
        let gap = ours.zip(theirs).map_or(0.0, |(ours, theirs)| (ours.distance - theirs.distance).abs());
        if ours.map(|hit| hit.entity) == theirs.map(|hit| hit.entity) && gap < TOLERANCE {
            comparison.agreed += 1;
        }
        comparison.worst_gap = comparison.worst_gap.max(gap);
        let key =
            ours.map_or(("(the sky)".into(), String::new()), |hit| (name(hit.entity).into(), hit.material.clone()));
        let (bullets, through) = comparison.tally.entry(key).or_default();
        *bullets += 1;
        *through += u32::from(ours.is_some_and(|hit| hit.went_through));
    }
    comparison
}

#[test]
fn every_bullet_agrees_with_avian_and_meets_the_material_in_the_legend() {
    let comparison = compare(&mut App::new()).unwrap();
    assert_eq!(comparison.agreed, SHOTS);
    let met: Vec<_> = comparison.tally.keys().map(|(name, material)| format!("{name} {material}")).collect();
    let expected = [
        "(the sky) ",
        "Barrel.Planks metal",
        "Crate.Planks wood",
        "Ground.Mud stone",
        "Pond.Murk water",
        "Shack.Planks wood",
        "Shack.Tin metal",
        "Wall.Bricks brick",
    ];
    assert_eq!(met, expected);
}
