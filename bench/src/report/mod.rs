//! What a run found: each side's timing, and each ratio beside its target.

mod json;
mod table;
mod targets;

use std::fmt;

use serde::Serialize;

use crate::meter::Figures;
use crate::options::{Peer, Work};
use crate::scene::SceneKind;
pub use targets::Target;

/// Who did what, and where.
#[derive(Clone, Copy, Serialize)]
pub struct Subject {
    pub work: Work,
    pub scene: Option<SceneKind>,
    pub side: Peer,
    /// Tells apart several entries of one side.
    pub form: Option<&'static str>,
}

impl Subject {
    pub fn new(work: Work, scene: impl Into<Option<SceneKind>>, side: Peer) -> Self {
        Self { work, scene: scene.into(), side, form: None }
    }

    pub fn ours(work: Work, scene: impl Into<Option<SceneKind>>) -> Self {
        Self::new(work, scene, Peer::Hitroll)
    }

    pub fn in_form(self, form: &'static str) -> Self {
        Self { form: Some(form), ..self }
    }

    fn side_and_form(self) -> String {
        self.form.map_or_else(|| self.side.to_string(), |form| format!("{}, {form}", self.side))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} of {}", self.work, self.side_and_form())?;
        self.scene.map_or(Ok(()), |scene| write!(formatter, " in {scene}"))
    }
}

#[derive(Clone, Serialize)]
pub struct Timing {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(flatten)]
    pub figures: Figures,
    pub agreement_percent: Option<f64>,
    pub state_hash: Option<String>,
}

impl Timing {
    pub fn new(subject: Subject, figures: Figures) -> Self {
        Self { subject, figures, agreement_percent: None, state_hash: None }
    }
}

#[derive(Serialize)]
pub struct Row {
    work: Work,
    scene: Option<SceneKind>,
    peer: Peer,
    /// What a row with no peer measures, or which of our lesser forms a row with one is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    measure: Option<&'static str>,
    /// The median times behind a ratio: ours, and the other side's.
    seconds: Option<[f64; 2]>,
    #[serde(flatten)]
    value: Value,
    target: Option<Target>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Value {
    Ratio(f64),
    Count(f64),
}

impl Row {
    /// The peer's time over ours. Targets are for our main form.
    pub fn against_peer(ours: &Timing, peer: &Timing) -> Self {
        let seconds = [ours, peer].map(|timing| timing.figures.median_seconds);
        let Subject { work, scene, form, .. } = ours.subject;
        Self {
            work,
            scene,
            peer: peer.subject.side,
            measure: form,
            seconds: Some(seconds),
            value: Value::Ratio(seconds[1] / seconds[0]),
            target: targets::against_peer(work, scene, peer.subject.side).filter(|_| form.is_none()),
        }
    }

    /// One of our times over another.
    pub fn against_itself(measure: &'static str, timing: &Timing, base: &Timing, target: Target) -> Self {
        let seconds = [timing, base].map(|timing| timing.figures.median_seconds);
        Self {
            seconds: Some(seconds),
            value: Value::Ratio(seconds[0] / seconds[1]),
            ..Self::count(measure, timing.subject, 0.0, target)
        }
    }

    pub fn count(measure: &'static str, subject: Subject, count: f64, target: Target) -> Self {
        Self {
            work: subject.work,
            scene: subject.scene,
            peer: Peer::Hitroll,
            measure: Some(measure),
            seconds: None,
            value: Value::Count(count),
            target: Some(target),
        }
    }

    fn is_met(&self) -> Option<bool> {
        let (Value::Ratio(value) | Value::Count(value)) = self.value;
        self.target.map(|target| target.is_met_by(value))
    }
}

#[derive(Default)]
pub struct Report {
    timings: Vec<Timing>,
    rows: Vec<Row>,
}

impl Report {
    pub fn add(&mut self, rows: impl IntoIterator<Item = Row>, timings: &[Timing]) {
        self.timings.extend_from_slice(timings);
        self.rows.extend(rows);
        self.rows.sort_by_key(|row| row.work);
    }

    pub fn is_empty(&self) -> bool {
        self.timings.is_empty()
    }
}
