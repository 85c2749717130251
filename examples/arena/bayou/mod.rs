//! Bayou: a first-person hunt with the `hunt` rules.

use bevy::prelude::*;

pub fn logic(_app: &mut App) {}

pub fn view(_app: &mut App) {}
