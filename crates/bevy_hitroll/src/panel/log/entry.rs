//! One attack, shot or refusal: a line, and the story under it.

use bevy::prelude::Entity;
use bevy_egui::egui::{Color32, RichText, Ui};
use hitroll_ballistics::{BulletId, Cause, EndReason, Passage};

use super::{
    super::theme::{self, figure},
    Cast,
    terms::show_explanation,
};
use crate::{AttackResolved, BulletImpact, LogEntry, ShotLog};

pub(super) struct Summary {
    what: String,
    result: String,
    color: Color32,
}

impl Summary {
    pub fn mentions(&self, word: &str) -> bool {
        format!("{} {}", self.what, self.result).to_lowercase().contains(word)
    }

    fn show(&self, ui: &mut Ui, is_open: &mut bool) {
        theme::heading_bar(ui, &format!("{}: {}", self.what, self.result), is_open, |ui| {
            theme::sides(ui, |ui| drop(ui.colored_label(self.color, &self.result)), |ui| drop(ui.label(&self.what)));
        });
    }
}

/// Those whose names the entry shows.
pub(super) fn entities(entry: &LogEntry) -> Vec<Entity> {
    match entry {
        LogEntry::Attack(result) => vec![result.attacker, result.target],
        LogEntry::Shot(shot) => {
            let met =
                shot.impacts.iter().map(|impact| impact.entity).chain(shot.results.iter().map(|result| result.target));
            met.chain([shot.fired.shooter]).collect()
        }
        LogEntry::Refused(refused) => vec![refused.request.subject().1],
    }
}

pub(super) fn summary(entry: &LogEntry, cast: &Cast) -> Summary {
    match entry {
        LogEntry::Attack(result) => {
            outcome(format!("{} ➡ {}", cast.name(result.attacker), cast.name(result.target)), &[result])
        }
        LogEntry::Shot(shot) => {
            let who = format!("{}, {}", cast.name(shot.fired.shooter), shot.fired.ammo);
            let Some(first) = shot.results.first() else {
                let stopped = shot.impacts.last().map(|impact| format!("hit {}", impact.material));
                let is_flying = shot.ends.len() < shot.fired.pellets as usize;
                let result =
                    if is_flying { "in flight".into() } else { stopped.unwrap_or_else(|| "hit nothing".into()) };
                return Summary { what: who, result, color: theme::MUTED };
            };
            let more = match (&shot.results[1..], first.bullet.as_ref().and_then(|hit| hit.zone.as_ref())) {
                ([], Some(zone)) => format!(" ({zone})"),
                (rest, _) if rest.iter().any(|result| result.target != first.target) => " and more".into(),
                _ => String::new(),
            };
            outcome(format!("{who} ➡ {}{more}", cast.name(first.target)), &shot.results.iter().collect::<Vec<_>>())
        }
        LogEntry::Refused(refused) => {
            let (kind, entity) = refused.request.subject();
            Summary { what: format!("{kind} {}", cast.name(entity)), result: "refused".into(), color: theme::EDITED }
        }
    }
}

fn outcome(what: String, results: &[&AttackResolved]) -> Summary {
    if let Some(miss) = results[0].miss().filter(|_| !results.iter().any(|result| result.is_hit())) {
        return Summary { what, result: miss.to_owned(), color: theme::MUTED };
    }
    let damage = figure((results.iter().map(|result| result.damage).sum::<f64>() * 10.0).round() / 10.0);
    match results.iter().any(|result| result.killed) {
        true => Summary { what, result: format!("{damage} damage, killed"), color: theme::BAD },
        false => Summary { what, result: format!("{damage} damage"), color: theme::GOOD },
    }
}

pub(super) fn show(ui: &mut Ui, entry: &LogEntry, cast: &Cast, is_open: &mut bool) {
    summary(entry, cast).show(ui, is_open);
    if *is_open {
        ui.indent("story", |ui| match entry {
            LogEntry::Attack(result) => show_result(ui, result),
            LogEntry::Shot(shot) => show_shot(ui, shot, cast),
            LogEntry::Refused(refused) => drop(ui.label(refused.reason.to_string())),
        });
        ui.add_space(6.0);
    }
}

fn show_result(ui: &mut Ui, result: &AttackResolved) {
    result.explanation.as_ref().inspect(|explanation| show_explanation(ui, explanation));
    for injury in result.injuries() {
        ui.colored_label(theme::BAD, format!("inflicts {injury}"));
    }
}

fn show_shot(ui: &mut Ui, shot: &ShotLog, cast: &Cast) {
    let fired = &shot.fired;
    if fired.lag > 0.0 {
        ui.label(theme::note(format!("Rewound {:.0} ms, of {:.0} ms claimed", fired.rewind * 1e3, fired.lag * 1e3)));
    }
    for pellet in 0..fired.pellets {
        let is_this = |bullet: BulletId| u32::from(bullet.pellet) == pellet;
        if fired.pellets == 1 {
            return show_flight(ui, shot, cast, is_this);
        }
        let results: Vec<_> =
            shot.results.iter().filter(|result| result.bullet.as_ref().is_some_and(|hit| is_this(hit.id))).collect();
        let what = format!("Pellet {}", pellet + 1);
        let summary = if results.is_empty() {
            Summary { what, result: "no damage".into(), color: theme::MUTED }
        } else {
            outcome(what, &results)
        };
        let id = ui.id().with(pellet);
        let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        summary.show(ui, &mut is_open);
        if is_open {
            ui.indent(id, |ui| show_flight(ui, shot, cast, is_this));
        }
        ui.data_mut(|data| if is_open { _ = data.insert_temp(id, true) } else { data.remove::<bool>(id) });
    }
}

/// All that one projectile met, by its distance from the muzzle.
fn show_flight(ui: &mut Ui, shot: &ShotLog, cast: &Cast, is_this: impl Fn(BulletId) -> bool) {
    let mut steps: Vec<(f64, String, Option<&AttackResolved>)> = Vec::new();
    let results = || {
        shot.results.iter().filter_map(|result| Some((result, result.bullet.as_ref().filter(|hit| is_this(hit.id))?)))
    };
    for impact in shot.impacts.iter().filter(|impact| is_this(impact.bullet)) {
        let result = results().find(|(result, hit)| result.target == impact.entity && hit.cause == Cause::Impact);
        steps.push((impact.distance, passage(impact, cast), result.map(|(result, _)| result)));
    }
    for splash in shot.splashes.iter().filter(|splash| is_this(splash.bullet)) {
        let way = if splash.water.is_some() { "Enters" } else { "Leaves" };
        steps.push((splash.distance, format!("{way} water at {:.0} m/s", splash.speed), None));
    }
    for end in shot.ends.iter().filter(|end| is_this(end.bullet)) {
        let reason = match end.reason {
            EndReason::Stopped | EndReason::Stuck | EndReason::Exploded => continue,
            EndReason::Range => "Reaches the end of its range",
            EndReason::Spent => "Is spent",
            EndReason::Removed => "Is removed",
        };
        steps.push((end.distance, reason.into(), None));
    }
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));
    let flown = shot.ends.iter().find(|end| is_this(end.bullet)).map_or(0.0, |end| end.distance);
    for blast in shot.blasts.iter().filter(|blast| is_this(blast.bullet)) {
        steps.push((flown, format!("Explodes, with a radius of {} m", figure(blast.radius.into())), None));
    }
    let blasted = results().filter(|(_, hit)| hit.cause == Cause::Blast);
    steps
        .extend(blasted.map(|(result, hit)| {
            (hit.distance, format!("from the blast: {}", cast.name(result.target)), Some(result))
        }));
    for (distance, text, result) in steps {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(format!("{distance:>5.1} m")).monospace().color(theme::SAVED));
            ui.label(text);
        });
        result.inspect(|result| show_result(ui, result));
    }
}

fn passage(impact: &BulletImpact, cast: &Cast) -> String {
    let verb = match impact.passage {
        Passage::Penetrated => "Passes through",
        Passage::Stopped => "Stops in",
        Passage::Stuck => "Sticks in",
        Passage::Ricocheted => "Glances off",
    };
    let depth = format!("{} cm of {}", figure((impact.thickness * 1e3).round() / 10.0), impact.material);
    match (&impact.zone, cast.0.get(&impact.entity)) {
        (Some(zone), _) => format!("{verb} {}: {zone}", cast.name(impact.entity)),
        (None, Some(name)) => format!("{verb} {name}: {depth}"),
        (None, None) => format!("{verb} {depth}"),
    }
}
