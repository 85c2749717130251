//! The plugin as a game uses it. It is one binary, since each one costs a link of Bevy.

mod allocation;
mod attacks;
#[cfg(feature = "avian3d")]
mod avian;
mod components;
mod damage;
mod determinism;
mod files;
mod flight;
mod geometry;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "gltf")]
mod legends;
#[cfg(any(feature = "avian3d", feature = "mesh"))]
mod levels;
mod logging;
#[cfg(feature = "mesh")]
mod meshes;
#[cfg(feature = "egui")]
mod panel;
mod previews;
mod requests;
mod rewind;
mod scenes;
mod soak;
mod sticky;
mod support;
mod weapons;
