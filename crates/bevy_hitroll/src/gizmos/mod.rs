//! Debug drawing of what bullets see and do.

mod outline;
mod trails;

use bevy::{color::palettes::tailwind, prelude::*};
use hitroll_ballistics::{HitboxView, Pose};

use self::outline::outline;
use crate::{Ballistics, Combatant};

/// Draws hitboxes, solids, bullet paths, entries and exits, as [`CombatGizmos`] asks.
#[derive(Clone, Copy, Debug, Default)]
pub struct CombatGizmosPlugin;

impl Plugin for CombatGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<CombatGizmos>().register_type::<CombatGizmos>().register_type::<HideHitboxes>();
    }

    fn finish(&self, app: &mut App) {
        // A headless app has nothing to draw with.
        if !app.is_plugin_added::<bevy::gizmos::GizmoPlugin>() {
            return;
        }
        if app.world().resource::<GizmoConfigStore>().get_config::<CombatGizmoGroup>().is_none() {
            // Hitboxes are inside their models, and exits behind their walls.
            let config =
                GizmoConfig { depth_bias: -1.0, line: GizmoLineConfig { width: 1.5, ..default() }, ..default() };
            app.insert_gizmo_config(CombatGizmoGroup, config);
        }
        let draw = (trails::record, trails::draw, draw_hitboxes, draw_solids).chain();
        app.init_resource::<trails::Trails>().add_systems(PostUpdate, draw.after(crate::HitrollSystems::Apply));
    }
}

/// What [`CombatGizmosPlugin`] draws.
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Default)]
pub struct CombatGizmos {
    /// Hitboxes where they are, in a colour for each zone.
    pub hitboxes: bool,
    /// Hitboxes where they were this many seconds ago, which is where a shot with that lag meets them.
    pub rewind: Option<f64>,
    /// The shapes of solids.
    pub solids: bool,
    /// The paths of projectiles.
    pub paths: bool,
    /// Entries, exits and the stretch between them, splashes and blasts.
    pub impacts: bool,
    /// Seconds of game time for which a path and its marks stay after the projectile has ended.
    pub linger: f32,
}

impl CombatGizmos {
    /// Draws nothing.
    pub const NONE: Self =
        Self { hitboxes: false, rewind: None, solids: false, paths: false, impacts: false, linger: 4.0 };
}

impl Default for CombatGizmos {
    fn default() -> Self {
        Self { hitboxes: true, paths: true, impacts: true, ..Self::NONE }
    }
}

/// Keeps an actor's hitboxes from being drawn, as a first-person player's would be across the camera.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
pub struct HideHitboxes;

/// The group in Bevy's `GizmoConfigStore` that sets the lines' width, depth bias and render layers.
#[derive(GizmoConfigGroup, Default, Reflect)]
pub struct CombatGizmoGroup;

fn draw_hitboxes(
    mut gizmos: Gizmos<CombatGizmoGroup>,
    settings: Res<CombatGizmos>,
    ballistics: Res<Ballistics>,
    actors: Query<Entity, (With<Combatant>, Without<HideHitboxes>)>,
) {
    let mut draw = |seconds_ago: f64, color: &dyn Fn(&HitboxView) -> Srgba| {
        for hitbox in actors.iter().flat_map(|actor| ballistics.hitboxes(actor, seconds_ago)) {
            outline(&mut gizmos, hitbox.shape, affine(hitbox.pose), color(&hitbox));
        }
    };
    if settings.hitboxes {
        draw(0.0, &|hitbox| zone_color(ballistics.space().name(hitbox.zone)));
    }
    if let Some(rewind) = settings.rewind {
        draw(rewind, &|_| tailwind::FUCHSIA_400);
    }
}

fn draw_solids(mut gizmos: Gizmos<CombatGizmoGroup>, settings: Res<CombatGizmos>, ballistics: Res<Ballistics>) {
    if settings.solids {
        for solid in ballistics.space().solids() {
            let color = if ballistics.water().contains(&solid.material) { trails::WATER } else { tailwind::SLATE_300 };
            outline(&mut gizmos, solid.shape, affine(solid.pose), color.with_alpha(0.45));
        }
    }
}

/// A zone keeps its colour from run to run, whatever order the zones were met in.
fn zone_color(zone: &str) -> Srgba {
    const COLORS: [Srgba; 5] =
        [tailwind::ORANGE_400, tailwind::YELLOW_300, tailwind::LIME_400, tailwind::SKY_400, tailwind::TEAL_300];
    let usual = ["chest", "gut", "arm", "leg"].iter().position(|&usual| usual == zone);
    let index = usual.unwrap_or_else(|| zone.bytes().map(usize::from).sum::<usize>() % COLORS.len());
    if zone == "head" { tailwind::RED_500 } else { COLORS[index] }
}

fn affine(pose: Pose) -> bevy::math::Affine3A {
    bevy::math::Affine3A::from_scale_rotation_translation(pose.scale, pose.rotation, pose.translation)
}
