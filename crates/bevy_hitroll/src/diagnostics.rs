//! Counts of what the plugin has done, and their place in Bevy's diagnostics.

use bevy::{
    diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic},
    prelude::*,
};

use crate::Ballistics;

/// Running totals since the app started.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Default, Debug)]
pub struct CombatCounts {
    /// Rolled attacks resolved.
    pub attacks: u64,
    /// Shots fired. A shot of many pellets is one.
    pub shots: u64,
    /// Impacts of bullets on solids and bodies.
    pub impacts: u64,
    /// Requests refused.
    pub refusals: u64,
    /// Shots that were granted less rewind than they claimed.
    pub capped_rewinds: u64,
}

/// Adds the plugin's figures to Bevy's diagnostics, where `LogDiagnosticsPlugin` and overlays find them.
#[derive(Default)]
pub struct HitrollDiagnosticsPlugin;

impl HitrollDiagnosticsPlugin {
    /// Bullets in flight.
    pub const BULLETS: DiagnosticPath = DiagnosticPath::const_new("hitroll/bullets");
    /// Rolled attacks resolved in a frame.
    pub const ATTACKS: DiagnosticPath = DiagnosticPath::const_new("hitroll/attacks");
    /// Shots fired in a frame.
    pub const SHOTS: DiagnosticPath = DiagnosticPath::const_new("hitroll/shots");
    /// Impacts in a frame.
    pub const IMPACTS: DiagnosticPath = DiagnosticPath::const_new("hitroll/impacts");
    /// Requests refused in a frame.
    pub const REFUSALS: DiagnosticPath = DiagnosticPath::const_new("hitroll/refusals");
    /// Shots in a frame that were granted less rewind than they claimed.
    pub const CAPPED_REWINDS: DiagnosticPath = DiagnosticPath::const_new("hitroll/capped_rewinds");
}

impl Plugin for HitrollDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        for path in [Self::BULLETS, Self::ATTACKS, Self::SHOTS, Self::IMPACTS, Self::REFUSALS, Self::CAPPED_REWINDS] {
            app.register_diagnostic(Diagnostic::new(path));
        }
        app.add_systems(Last, measure.after(crate::HitrollSystems::Apply).after(crate::request::Holding));
    }
}

fn measure(
    mut diagnostics: Diagnostics,
    ballistics: Res<Ballistics>,
    now: Res<CombatCounts>,
    mut before: Local<CombatCounts>,
) {
    use HitrollDiagnosticsPlugin as Paths;
    for (path, count) in [
        (Paths::BULLETS, ballistics.in_flight() as u64),
        (Paths::ATTACKS, now.attacks.saturating_sub(before.attacks)),
        (Paths::SHOTS, now.shots.saturating_sub(before.shots)),
        (Paths::IMPACTS, now.impacts.saturating_sub(before.impacts)),
        (Paths::REFUSALS, now.refusals.saturating_sub(before.refusals)),
        (Paths::CAPPED_REWINDS, now.capped_rewinds.saturating_sub(before.capped_rewinds)),
    ] {
        diagnostics.add_measurement(&path, || count as f64);
    }
    *before = *now;
}
