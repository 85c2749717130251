//! The crate's behaviour, through its public interface.

mod allocation;
mod battle;
mod bodies;
mod determinism;
mod lead;
mod meshes;
mod penetration;
mod queries;
mod refusals;
mod rewind;
mod scenes;
mod shapes;
mod shots;
mod sticky;
mod support;
mod tables;
mod water;
mod world;
