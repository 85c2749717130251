//! The report for programs.

use serde::Serialize;

use super::{Report, Row, Timing};
use crate::options::{Options, Peer, Work};
use crate::scene::SceneKind;

#[derive(Serialize)]
struct Document<'a> {
    seed: u64,
    scale: f32,
    /// The headline comparisons, whose names are stable: one row for a work, scene and peer.
    results: Vec<Judged<'a>>,
    /// Cliffs, limits, and the comparisons that are only for information.
    further: Vec<Judged<'a>>,
    timings: &'a [Timing],
}

#[derive(Serialize)]
struct Judged<'a> {
    #[serde(flatten)]
    row: &'a Row,
    met: Option<bool>,
}

impl Report {
    pub fn json(&self, options: &Options) -> serde_json::Result<String> {
        let (results, further) =
            self.rows.iter().map(|row| Judged { row, met: row.is_met() }).partition(|judged| is_headline(judged.row));
        let Options { seed, scale, .. } = *options;
        serde_json::to_string_pretty(&Document { seed, scale, results, further, timings: &self.timings })
    }
}

fn is_headline(row: &Row) -> bool {
    row.measure.is_none()
        && row.peer != Peer::Rhai
        && row.work != Work::PluginAttack
        && !row.scene.is_some_and(SceneKind::is_cliff)
}
