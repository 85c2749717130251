//! Any value against any input, with the saved rules beside the edited ones.

mod chart;
mod question;
mod scenario;

use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};
use bevy_egui::egui::{self, Ui};
use hitroll::{Path, RuleSet, analysis::Statistic};

pub(super) use self::chart::still_plot;
use self::{
    question::{Answer, Question},
    scenario::Scenario,
};
use super::{
    controls::{number_box, pick},
    session::Session,
    theme,
};

#[derive(Default)]
pub(super) struct PlotPane {
    is_hidden: bool,
    question: Question,
    scenario: Scenario,
    /// Of the saved rules, then of the edited ones.
    answers: Option<[Answer; 2]>,
    /// Exact odds at every point can take longer than a frame.
    working: Option<Task<[Answer; 2]>>,
}

impl PlotPane {
    pub fn toggle(&mut self, ui: &mut Ui) {
        self.is_hidden ^= ui.selectable_label(!self.is_hidden, "Plot").clicked();
    }

    pub fn scenario(&mut self, ui: &mut Ui, rules: &RuleSet) {
        self.question.fit(rules);
        self.scenario.show(ui, &mut self.question, rules);
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let touched = session.touched.take();
        let (rules, saved) = (session.draft.rules(), session.draft.saved());
        if self.is_hidden || !self.question.fit(rules) {
            return;
        }
        touched.inspect(|path| self.follow(path, rules));
        let room = ui.available_height();
        let pane = egui::Panel::bottom(ui.id().with("plot")).frame(theme::band()).resizable(true);
        pane.default_size((room * 0.38).min(260.0)).size_range(150.0..=(room - 120.0).max(150.0)).show(ui, |ui| {
            self.choose(ui, rules);
            self.work_out([saved, rules]);
            if self.working.is_some() {
                ui.ctx().request_repaint();
            }
            self.answers.as_ref().inspect(|answers| chart::show(ui, answers));
            ui.take_available_height();
        });
    }

    fn choose(&mut self, ui: &mut Ui, rules: &RuleSet) {
        let question = &mut self.question;
        ui.horizontal(|ui| {
            let width = (ui.available_width() - 64.0) / 2.0;
            let values = rules.definition().values.keys().map(String::as_str);
            let statistics = Statistic::ALL.iter().map(|statistic| statistic.name());
            let measures = values.chain(statistics.filter(|&name| !rules.definition().values.contains_key(name)));
            if let Some(measure) = pick(ui, "Value", width, &question.measure, measures) {
                question.measure = measure;
            }
            ui.weak("against");
            // Worked out only while the list is open.
            let inputs = std::iter::once(&*question).flat_map(|question| question.inputs(rules));
            let inputs = inputs.map(|(input, _)| input.name.as_str());
            if let Some(input) = pick(ui, "Input", ui.available_width(), &question.input, inputs) {
                question.vary(&input, rules);
            }
        });
        let given = question.given(rules);
        let range = |ui: &mut Ui| {
            let Some((from, to)) = &mut question.range else { return };
            let speed = ((*to - *from).abs() / 200.0).max(1e-3);
            for (name, end) in [("to", to), ("from", from)] {
                number_box(ui, end, 44.0, |drag| drag.speed(speed)).labelled_by(ui.label(theme::note(name)).id);
            }
        };
        theme::sides(ui, range, |ui| drop(ui.add(egui::Label::new(theme::note(given)).truncate())));
    }

    /// Turns the scenario to what was just edited, so that the edit shows.
    fn follow(&mut self, path: &Path, rules: &RuleSet) {
        let keys: Vec<_> = path.keys().collect();
        let setup = &mut self.question.setup;
        if let ["weapons", weapon, ..] = keys[..] {
            setup.weapon = Some(weapon.to_owned());
            setup.settings.shift_remove("ammo");
        }
        if let ["ammo", ammo, ..] = keys[..] {
            setup.settings.insert("ammo".into(), ammo.into());
        }
        if let ["zones", zone] | ["ammo", _, "zones", zone] = keys[..] {
            setup.settings.insert("zone".into(), zone.into());
        }
        self.question.fit(rules);
    }

    fn work_out(&mut self, versions: [&RuleSet; 2]) {
        if let Some(answers) = self.working.as_mut().and_then(check_ready) {
            (self.answers, self.working) = (Some(answers), None);
        }
        let known = |rules| self.answers.iter().flatten().find(|answer| answer.is_to(&self.question, rules));
        let is_current = |answers: &[Answer; 2]| {
            answers.iter().zip(versions).all(|(answer, rules)| answer.is_to(&self.question, rules))
        };
        if self.working.is_some() || self.answers.as_ref().is_some_and(is_current) {
            return;
        }
        let (question, [saved, edited]) =
            (self.question.clone(), versions.map(|rules| (known(rules).cloned(), rules.clone())));
        self.working = Some(AsyncComputeTaskPool::get_or_init(TaskPool::new).spawn(async move {
            let saved = saved.0.unwrap_or_else(|| question.answer(&saved.1));
            let same = Some(&saved).filter(|saved| saved.is_to(&question, &edited.1)).cloned();
            [saved, edited.0.or(same).unwrap_or_else(|| question.answer(&edited.1))]
        }));
    }
}
