//! What an entity is made of to attack or be attacked.

mod combatant;
mod death;
mod health;
mod ids;
mod injuries;
mod source;
mod stats;
mod template;
mod traits;

pub use combatant::{CombatId, Combatant, Team};
pub use death::{Dead, Died};
pub use health::Health;
pub use injuries::{Injuries, Injury};
pub use source::{StatSource, StatSourceApp};
pub use stats::{StatValue, Stats};
pub use template::ActorTemplate;
pub use traits::{ArmorClass, Skill, Stance, Traits};
pub(crate) use {
    combatant::{enlist, welcome_enabled},
    death::{CauseOfDeath, die, follow_health},
    ids::{Identified, Identity, Ids},
    injuries::wear_off_injuries,
    source::FedStats,
    template::{Given, apply_templates},
};
