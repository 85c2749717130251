//! The one stage in which rolled attacks and bullets become damage, injuries and deaths.

mod apply;
mod bind;
mod cache;
mod desk;
mod fill;
mod pending;
mod result;
mod stage;

pub use result::{AttackResolved, BulletHit, Hit};
pub use stage::ScriptedRolls;
pub(crate) use {
    apply::{Applied, apply_results},
    bind::{Arms, Binder, Profile},
    cache::{AsAttacker, AsTarget, AsWeapon, plugin},
    desk::{Desk, Desks},
    pending::{Condition, Pending, Vitals},
    stage::{Armoury, Blow, Drawn, Stage, spend},
};
