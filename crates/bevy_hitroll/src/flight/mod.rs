//! Bullets: firing them, flying them, and saying what they met.

mod ballistics;
mod fire;
mod hits;
mod messages;
mod projectile;
mod remote;
mod report;
mod retrieve;
mod shoot;

pub use ballistics::{Ballistics, Origin, Sighting};
pub use fire::{Fire, Fired};
pub use messages::{Blast, BlastImpact, BulletEnded, BulletImpact, BulletSplash, StickyChange, StickyMoved};
pub use projectile::Projectile;
pub use remote::RemoteShooter;
pub use retrieve::{Retrieve, Retrieved};
pub(crate) use {
    ballistics::{Loadout, fly},
    projectile::{Projectiles, follow_bullets},
    remote::grow_allowances,
    report::report_events,
    retrieve::retrieve,
    shoot::fire_shots,
};
