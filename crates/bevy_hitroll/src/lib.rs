//! Combat for Bevy: rolled attacks and physical bullets, driven by hot-reloaded RON rules.
//!
//! One rule file drives the attack, its tooltip and the AI's scoring, and rolls and bullets end in
//! the same damage stage.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_hitroll::prelude::*;
//!
//! fn start(mut commands: Commands, mut attacks: MessageWriter<Attack>) {
//!     let rifle = Weapon::default().with_skill("small_guns");
//!     let ranger = commands.spawn((Skill::new("small_guns", 100), rifle)).id();
//!     let raider = commands.spawn((ArmorClass(15.0), Health::new(30))).id();
//!     attacks.write(Attack::new(ranger, raider).with("aim", "head").with("distance", 8));
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, HitrollPlugin::new("fallout_tactics")))
//!     .add_systems(Startup, start)
//!     .add_observer(|hit: On<Hit>| println!("{} takes {}", hit.entity, hit.result.damage));
//! app.update();
//! # assert_eq!(app.world().resource::<CombatCounts>().attacks, 1);
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Choose rules | [`HitrollPlugin::new`], [`Rules`], [`Rulebook`] |
//! | Describe an actor | [`Skill`], [`ArmorClass`], [`Stats`], [`Health`], [`ActorTemplate`], [`StatSource`] |
//! | Arm it | [`Weapon`], [`AmmoType`], [`AutoAttack`], [`AutoFire`], [`Reload`] |
//! | Roll an attack | [`Attack`], then [`AttackResolved`] or [`Refused`] |
//! | Show the chance, or score a move | [`Preview`] |
//! | Fire a bullet | [`Fire`], then [`BulletImpact`] and [`AttackResolved`] |
//! | Give bullets something to meet | [`Solid`], [`Surface`], [`Hitbox`], [`Body`] |
//! | Use the game's colliders and meshes | the features `avian3d`, `mesh` and `gltf`: `Zone`, `SolidMeshes`, `Legend` |
//! | React | [`Hit`], [`Died`], [`CombatLog`] |
//! | Run a server | [`Fire::lag`], [`RemoteShooter`] |
//! | Save, or roll back | [`CombatSave`] |
//!
//! # When nothing happens
//!
//! Every request gets one result or one [`Refused`], and a refusal that points to a mistake is logged,
//! as are a [`SetupError`] and errors in rule files. `MinimalPlugins` has no logger, so add `LogPlugin`
//! or read those messages. Bullets fly in fixed ticks, so a shot waits while time is paused.

mod actor;
mod attack;
#[cfg(feature = "avian3d")]
mod avian;
mod damage;
mod diagnostics;
mod flight;
mod geometry;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(any(feature = "avian3d", feature = "mesh"))]
mod level;
mod log;
#[cfg(feature = "mesh")]
mod mesh;
mod name;
#[cfg(feature = "egui")]
mod panel;
mod plugin;
mod problems;
mod request;
mod rules;
mod save;
pub mod scene;
mod settings;
mod types;
mod weapon;

use problems::Problems;

pub use hitroll;
pub use hitroll_ballistics as ballistics;

#[cfg(feature = "avian3d")]
pub use crate::avian::Pushes;
#[cfg(feature = "gizmos")]
pub use crate::gizmos::{CombatGizmoGroup, CombatGizmos, CombatGizmosPlugin, HideHitboxes};
#[cfg(feature = "gltf")]
pub use crate::level::Legend;
#[cfg(any(feature = "avian3d", feature = "mesh"))]
pub use crate::level::{Intangible, Thickness, Zone};
#[cfg(feature = "mesh")]
pub use crate::mesh::SolidMeshes;
#[cfg(feature = "egui")]
pub use crate::panel::{PanelFocus, PanelUi, TuningPanel, TuningPanelPlugin, panel_has_keyboard, panel_has_pointer};
pub use crate::{
    actor::{
        ActorTemplate, ArmorClass, CombatId, Combatant, Dead, Died, Health, Injuries, Injury, Skill, Stance,
        StatSource, StatSourceApp, StatValue, Stats, Team, Traits,
    },
    attack::{Attack, Forecast, Preview},
    damage::{AttackResolved, BulletHit, Hit, ScriptedRolls},
    diagnostics::{CombatCounts, HitrollDiagnosticsPlugin},
    flight::{
        Ballistics, Blast, BlastImpact, BulletEnded, BulletImpact, BulletSplash, Fire, Fired, Origin, Projectile,
        RemoteShooter, Retrieve, Retrieved, Sighting, StickyChange, StickyMoved,
    },
    geometry::{
        Body, GeometrySystems, HitLayers, Hitbox, Hitboxes, Immobile, IntoShape, Solid, Surface, SyncGeometry,
        Teleported,
    },
    log::{CombatLog, LogEntry, ShotLog},
    name::RuleName,
    plugin::{HitrollPlugin, HitrollSystems},
    problems::SetupError,
    request::{Refusal, Refused, Request},
    rules::{Rulebook, Rules, RulesChanged, RulesEntry, SourceFile, rules_ready},
    save::CombatSave,
    settings::{FriendlyFire, HitrollSettings},
    weapon::{AmmoType, AutoAttack, AutoFire, Reload, Reloading, Weapon, WeaponState},
};

/// What most games use.
pub mod prelude {
    #[doc(no_inline)]
    pub use hitroll::{AttackId, Outcome};
    #[doc(no_inline)]
    pub use hitroll_ballistics::{BulletId, BulletState, Cause, EndReason, Passage, ShotRole};

    #[cfg(feature = "gltf")]
    pub use crate::Legend;
    #[cfg(feature = "avian3d")]
    pub use crate::Pushes;
    #[cfg(feature = "mesh")]
    pub use crate::SolidMeshes;
    #[doc(no_inline)]
    pub use crate::{
        ActorTemplate, AmmoType, ArmorClass, Attack, AttackResolved, AutoAttack, AutoFire, Ballistics, Blast,
        BlastImpact, Body, BulletEnded, BulletHit, BulletImpact, BulletSplash, CombatCounts, CombatId, CombatLog,
        CombatSave, Combatant, Dead, Died, Fire, Fired, Forecast, FriendlyFire, GeometrySystems, Health, Hit,
        HitLayers, Hitbox, Hitboxes, HitrollDiagnosticsPlugin, HitrollPlugin, HitrollSettings, HitrollSystems,
        Immobile, Injuries, IntoShape, LogEntry, Preview, Projectile, Refusal, Refused, Reload, Reloading,
        RemoteShooter, Request, Retrieve, Retrieved, RuleName, Rulebook, Rules, RulesChanged, ScriptedRolls,
        SetupError, ShotLog, Skill, Solid, SourceFile, Stance, StatSource, StatSourceApp, StatValue, Stats,
        StickyChange, StickyMoved, Surface, SyncGeometry, Team, Teleported, Traits, Weapon, WeaponState, rules_ready,
        scene::ScenePlayer,
    };
    #[cfg(feature = "gizmos")]
    #[doc(no_inline)]
    pub use crate::{CombatGizmoGroup, CombatGizmos, CombatGizmosPlugin, HideHitboxes};
    #[cfg(any(feature = "avian3d", feature = "mesh"))]
    pub use crate::{Intangible, Thickness, Zone};
    #[cfg(feature = "egui")]
    #[doc(no_inline)]
    pub use crate::{PanelFocus, PanelUi, TuningPanel, TuningPanelPlugin, panel_has_keyboard, panel_has_pointer};
}

/// Seconds that count as none: what is left when many ticks are taken from a wait.
const INSTANT: f64 = 1e-7;
