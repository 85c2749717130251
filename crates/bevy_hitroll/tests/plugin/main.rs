//! The plugin as a game uses it. It is one binary, since each one costs a link of Bevy.

mod allocation;
mod attacks;
mod damage;
mod determinism;
mod files;
mod flight;
mod geometry;
mod previews;
mod requests;
mod rewind;
mod scenes;
mod soak;
mod sticky;
mod support;
mod weapons;
