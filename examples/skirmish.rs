//! A turn-based skirmish on a grid.

fn main() {}
