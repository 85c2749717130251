//! Bullets with a time of flight: swept contact, penetration, hit zones and lag compensation.
//!
//! This crate knows no engine. Start at [`Simulation`], whose [`Space`] holds the solids and
//! actors, or at [`scene::Scene`] to fly the shots of a file. Figures come from a
//! [`hitroll::RuleSet`], and [`HitInputs`] hands each hit back to those rules for its damage.
//!
//! Units are metres, seconds and degrees, and Y is up.

#![deny(unsafe_code)]

mod aabb;
mod bits;
mod book;
mod columns;
mod damage;
mod error;
mod event;
mod flight;
mod ids;
mod label;
mod lag;
mod lead;
mod line;
mod pose;
mod prefetch;
pub mod scene;
mod shape;
mod simulation;
mod slots;
mod space;
pub mod tables;
mod tree;

pub use damage::{Cause, Hit, HitInputs};
pub use error::{Error, MAX_COORDINATE};
pub use event::{BlastHit, EndReason, Event, EventKind, Impact, Passage};
pub use glam;
pub use ids::{BulletId, Layers, ObjectId, Target};
pub use label::Label;
pub use lag::LagAllowance;
pub use lead::{Lead, lead};
pub use pose::{Motion, Pose};
pub use shape::{Compound, ConvexHull, Shape, Span, TriangleMesh};
pub use simulation::{BulletState, BulletView, Fired, Retrieved, Shot, ShotRole, Simulation, Tracking};
pub use space::{Actor, Filter, FirstHit, Hitbox, HitboxView, Objects, QueryScratch, Segment, Solid, SolidView, Space};
