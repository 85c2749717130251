//! Rolled attacks, and previews of them.

mod preview;
mod request;
mod resolve;
mod surroundings;

pub use preview::{Forecast, Preview};
pub use request::Attack;
pub(crate) use {resolve::resolve_attacks, surroundings::Places};
