//! The page that sets the inputs which the plot does not vary. Nothing here reaches the game or the file.

use bevy_egui::egui::{self, Id, Ui};
use hitroll::{
    InputOrigin, Names, Path, RuleSet, Setting,
    analysis::{Matchup, Setup},
    edit::Literal,
    path,
};

use super::{
    super::{
        fields::{Control, Field, Group, Number},
        log::show_value,
        rows::{Editor, Rows},
        theme,
    },
    question::Question,
};

#[derive(Default)]
pub(super) struct Scenario {
    rows: Rows,
    /// What `rows` were made from.
    built: Option<(Question, RuleSet)>,
    refusal: Option<(Path, String)>,
}

impl Scenario {
    pub fn show(&mut self, ui: &mut Ui, question: &mut Question, rules: &RuleSet) {
        let mut matchup = Matchup::new(rules, &question.setup).unwrap_or_else(|_| rules.sheet().into());
        if !self.built.as_ref().is_some_and(|built| built.0 == *question && built.1.is(rules)) {
            self.rows.list(groups(question, rules, &mut matchup));
            self.built = Some((question.clone(), rules.clone()));
        }
        let clear = |ui: &mut Ui| _ = ui.button("Clear").clicked().then(|| question.setup = Setup::default());
        theme::sides(ui, clear, |ui| drop(ui.weak("What the plot assumes. The game is not affected.")));
        let explained = (!question.is_statistic(rules))
            .then(|| rules.value(&question.measure).ok())
            .flatten()
            .and_then(|value| matchup.sheet().explain_value(value).ok());
        if let Some(explained) = explained {
            // Of one height, so that a term that appears does not move the slider that brought it.
            let size = egui::vec2(ui.available_width(), (ui.available_height() * 0.3).min(140.0));
            ui.allocate_ui(size, |ui| {
                let area = egui::ScrollArea::vertical().id_salt("terms").auto_shrink(false);
                area.show(ui, |ui| show_value(ui, &explained));
            });
        }
        let mut editor = Conditions { setup: &mut question.setup, rules, refusal: &mut self.refusal };
        self.rows.show(ui, Id::new(("scenario", rules.name())), &mut editor);
    }
}

fn groups(question: &Question, rules: &RuleSet, matchup: &mut Matchup) -> Vec<Group> {
    fn template<T>(part: &str, chosen: &Option<String>, known: &Names<T>) -> Option<Field> {
        let control = Control::Choice { chosen: chosen.clone(), options: known.keys().cloned().collect() };
        (!known.is_empty())
            .then(|| Field::new(path![TEMPLATE, part], part, "A template, whose stats set the inputs", control))
    }
    let (definition, setup) = (rules.definition(), &question.setup);
    let health = matchup.health().or(setup.clone().with_some_health(rules).health);
    let health = health.filter(|_| question.is_statistic(rules));
    let templates = [
        template("attacker", &setup.attacker, &definition.actors),
        template("weapon", &setup.weapon, &definition.weapons),
        template("target", &setup.target, &definition.actors),
        health.map(|health| {
            Field::new(path![TEMPLATE, "health"], "health", "The target's", Number::size(health, 0.0, ""))
        }),
    ];
    let inputs =
        question.inputs(rules).into_iter().filter(|&(input, is_read)| is_read && input.origin == InputOrigin::Input);
    let inputs = inputs.filter_map(|(input, _)| {
        let number = matchup.sheet().input(rules.optional_input(&input.name)?).ok()?;
        Some(Field::new(path![&input.name], &input.name, input.doc.clone(), Control::of_input(input, number)))
    });
    vec![Group::untitled(templates.into_iter().flatten().chain(inputs))]
}

/// The first step of the path to a part of the setup that is not an input.
const TEMPLATE: &str = "template";

struct Conditions<'a> {
    setup: &'a mut Setup,
    rules: &'a RuleSet,
    refusal: &'a mut Option<(Path, String)>,
}

/// Sets or clears one part of a setup.
fn assign(setup: &mut Setup, path: &Path, setting: Option<Setting>) {
    let template = setting.as_ref().map(Setting::to_string);
    match (path.keys().collect::<Vec<_>>().as_slice(), setting) {
        ([TEMPLATE, "attacker"], _) => setup.attacker = template,
        ([TEMPLATE, "weapon"], _) => setup.weapon = template,
        ([TEMPLATE, "target"], _) => setup.target = template,
        ([TEMPLATE, _], Some(Setting::Number(health))) => setup.health = Some(health),
        ([TEMPLATE, _], _) => setup.health = None,
        (_, Some(setting)) => drop(setup.settings.insert(path.to_string(), setting)),
        (_, None) => drop(setup.settings.shift_remove(&path.to_string())),
    }
}

impl Editor for Conditions<'_> {
    fn set(&mut self, path: &Path, literal: Literal) -> bool {
        let setting = match literal {
            Literal::Number(number) => Some(number.into()),
            Literal::Flag(flag) => Some(flag.into()),
            Literal::Text(option) => Some(option.into()),
            _ => None,
        };
        let mut setup = self.setup.clone();
        assign(&mut setup, path, setting);
        *self.refusal = Matchup::new(self.rules, &setup).err().map(|error| (path.clone(), error.to_string()));
        if self.refusal.is_none() {
            *self.setup = setup;
        }
        self.refusal.is_none()
    }

    fn reset(&mut self, path: &Path) -> bool {
        self.set(path, Literal::None)
    }

    fn is_edited(&self, path: &Path) -> bool {
        let mut cleared = self.setup.clone();
        assign(&mut cleared, path, None);
        cleared != *self.setup
    }

    fn refusal(&self, path: &Path) -> Option<String> {
        self.refusal.as_ref().filter(|(refused, _)| refused == path).map(|(_, reason)| reason.clone())
    }

    fn dismiss(&mut self) {
        *self.refusal = None;
    }

    fn origin(&self, _: &Path) -> Option<String> {
        None
    }
}
