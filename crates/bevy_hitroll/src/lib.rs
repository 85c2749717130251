//! bevy_hitroll
