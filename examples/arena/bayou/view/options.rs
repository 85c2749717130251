//! The card that shows while the mouse is free: simulated lag, the lead marker, and the mouse's speed.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use bevy_hitroll::prelude::*;

use super::{input::Mouse, replay::Replay};
use crate::{
    bayou::{player::Intent, tape::MOST_LAG},
    theme,
};

#[derive(Resource)]
pub struct Options {
    /// Seconds by which everyone else is drawn late, as they would be over a network.
    pub lag: f64,
    /// Whether a shot asks to meet them where they were drawn.
    pub compensate: bool,
    pub lead_marker: bool,
    pub sensitivity: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self { lag: 0.0, compensate: true, lead_marker: true, sensitivity: 1.0 }
    }
}

impl Options {
    /// The seconds of the simulated lag that the rules will give back to a shot.
    pub fn rewind(&self, rulebook: &Rulebook) -> f64 {
        if self.compensate { self.lag.min(cap(rulebook)) } else { 0.0 }
    }
}

/// Under lag, draws the hitboxes where they really are, and where a shot will meet them.
pub fn show_rewind(
    mut gizmos: ResMut<CombatGizmos>,
    (options, intent, rulebook): (Res<Options>, Res<Intent>, Res<Rulebook>),
    replay: Option<Res<Replay>>,
) {
    let lagging = options.lag > 0.0 && replay.is_none();
    // Only on a change, so that the panel's own tick box still works.
    if lagging != gizmos.rewind.is_some() {
        gizmos.hitboxes = lagging;
    }
    gizmos.rewind = lagging.then(|| intent.lag.min(cap(&rulebook)));
}

pub fn hide_rewind(mut gizmos: ResMut<CombatGizmos>) {
    *gizmos = CombatGizmos::NONE;
}

fn cap(rulebook: &Rulebook) -> f64 {
    rulebook.default_rules().map_or(0.0, |rules| rules.definition().rewind.cap)
}

pub fn draw(
    mut contexts: EguiContexts,
    mut options: ResMut<Options>,
    mouse: Res<Mouse>,
    rulebook: Res<Rulebook>,
) -> Result {
    const WIDTH: f32 = 224.0;
    if *mouse == Mouse::Captured {
        return Ok(());
    }
    egui::Area::new("bayou options".into()).fixed_pos([14.0, 104.0]).show(contexts.ctx_mut()?, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().slider_width = WIDTH;
            ui.label(format!("Simulated lag: {:.0} ms", options.lag * 1000.0));
            ui.add(egui::Slider::new(&mut options.lag, 0.0..=MOST_LAG).step_by(0.01).show_value(false));
            ui.checkbox(&mut options.compensate, "Favour the shooter");
            let unanswered = options.lag - options.rewind(&rulebook);
            ui.small(match (options.lag > 0.0, unanswered > 0.001) {
                (false, _) => "Lag shows everyone where they were.".to_owned(),
                (true, false) => "Your shots meet them where you see them.".to_owned(),
                (true, true) => format!("Your shots meet them {:.0} ms further on.", unanswered * 1000.0),
            });
            ui.separator();
            ui.checkbox(&mut options.lead_marker, "Lead marker");
            ui.label(format!("Mouse speed: {:.1}", options.sensitivity));
            ui.add(egui::Slider::new(&mut options.sensitivity, 0.2..=5.0).logarithmic(true).show_value(false));
        });
    });
    Ok(())
}
