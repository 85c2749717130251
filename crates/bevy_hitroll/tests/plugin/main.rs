//! The plugin as a game uses it. It is one binary, since each one costs a link of Bevy.

mod attacks;
mod damage;
mod files;
mod flight;
mod geometry;
mod previews;
mod requests;
mod rewind;
mod sticky;
mod support;
mod weapons;
