//! What is plotted, by name, so that it can be put to any version of the rules.

use std::{collections::HashSet, time::Duration};

use bevy::platform::time::Instant;
use hitroll::{
    InputInfo, InputOrigin, Kind, RuleSet, Setting,
    analysis::{AnalysisError, Axis, Matchup, Measure, Setup, Statistic},
};

use super::super::theme::round_up;

/// The most steps along a numeric input.
const STEPS: f64 = 300.0;
/// After this, a plot stops where it has got to.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Default, PartialEq)]
pub(super) struct Question {
    pub measure: String,
    pub input: String,
    /// A flag or a choice has none.
    pub range: Option<(f64, f64)>,
    pub setup: Setup,
}

#[derive(Clone)]
pub(super) struct Answer {
    pub question: Question,
    pub rules: RuleSet,
    /// A point has no figure where there is never a hit or a kill, or where the rules refuse it.
    pub points: Vec<(Setting, Option<f64>)>,
    /// The first reason for a missing figure.
    pub error: Option<String>,
}

impl Answer {
    pub fn is_to(&self, question: &Question, rules: &RuleSet) -> bool {
        self.question == *question && self.rules.is(rules)
    }
}

impl Question {
    /// Replaces whatever the rules lack with a likely choice. Returns whether they have anything to plot.
    pub fn fit(&mut self, rules: &RuleSet) -> bool {
        let (definition, setup) = (rules.definition(), &mut self.setup);
        setup.settings.retain(|name, setting| rules.bind(name, &*setting).is_ok());
        setup.weapon.take_if(|weapon| !definition.weapons.contains_key(weapon));
        for actor in [&mut setup.attacker, &mut setup.target] {
            actor.take_if(|actor| !definition.actors.contains_key(actor));
        }
        if definition.values.is_empty() || rules.inputs().len() == 0 {
            return false;
        }
        if !definition.values.contains_key(&self.measure) && !self.is_statistic(rules) {
            let mut likely =
                ["hit_chance", hitroll::DAMAGE].into_iter().chain(definition.values.keys().map(String::as_str));
            self.measure = likely.find(|&name| definition.values.contains_key(name)).unwrap_or_default().to_owned();
        }
        if rules.optional_input(&self.input).is_none() {
            let inputs = self.inputs(rules).into_iter();
            let likeliest =
                inputs.min_by_key(|&(input, is_read)| (!is_read, input.name != "distance", input.kind != Kind::Number));
            likeliest.inspect(|(input, _)| self.vary(&input.name, rules));
        }
        true
    }

    /// Whether the measure is a figure of the whole attack, and not one of the rules' values.
    pub fn is_statistic(&self, rules: &RuleSet) -> bool {
        let is_known = Statistic::ALL.iter().any(|statistic| statistic.name() == self.measure);
        is_known && !rules.definition().values.contains_key(&self.measure)
    }

    /// Every input and parameter, with whether the measure depends on it. Those that it does come first.
    pub fn inputs<'a>(&self, rules: &'a RuleSet) -> Vec<(&'a InputInfo, bool)> {
        let read = match Measure::find(rules, &self.measure) {
            Ok(Measure::Value(value)) => rules.value_reads(value),
            Ok(Measure::Statistic(_)) => rules.attack_reads(),
            Err(_) => HashSet::new(),
        };
        let mut inputs: Vec<_> = rules.inputs().map(|(_, input)| (input, read.contains(input.name.as_str()))).collect();
        inputs.sort_by_key(|&(input, is_read)| (!is_read, input.origin != InputOrigin::Input));
        inputs
    }

    pub fn vary(&mut self, input: &str, rules: &RuleSet) {
        let points = Axis::survey(rules, input, 10).map(|axis| axis.points).unwrap_or_default();
        // Bullets matter much further out than the input's default suggests.
        let first_ammo = rules.definition().ammo.values().find(|ammo| ammo.speed.is_some() && input == "distance");
        let flight = first_ammo.map_or(f64::MIN, |ammo| ammo.range / 2.0);
        self.input = input.to_owned();
        self.range = match points[..] {
            [Setting::Number(from), .., Setting::Number(to)] => Some((from, to.max(flight))),
            [Setting::Number(only)] => Some((only, only)),
            _ => None,
        };
    }

    /// The scenario in a few words.
    pub fn given(&self, rules: &RuleSet) -> String {
        let Setup { attacker, target, weapon, health, settings, .. } = &self.setup;
        let templates = [("attacker", attacker), ("target", target), ("weapon", weapon)];
        let mut given: Vec<_> =
            templates.iter().filter_map(|(part, name)| Some(format!("{part} = {}", name.as_ref()?))).collect();
        let health =
            if !self.is_statistic(rules) { *health } else { self.setup.clone().with_some_health(rules).health };
        given.extend(health.map(|health| format!("health = {health}")));
        given.extend(
            settings
                .iter()
                .filter(|&(name, _)| *name != self.input)
                .map(|(name, setting)| format!("{name} = {setting}")),
        );
        if given.is_empty() { "Other inputs at their defaults".into() } else { format!("Given {}", given.join(", ")) }
    }

    pub fn answer(&self, rules: &RuleSet) -> Answer {
        let mut answer = Answer { question: self.clone(), rules: rules.clone(), points: Vec::new(), error: None };
        if let Err(error) = self.sweep(&mut answer) {
            answer.error = Some(error.to_string());
        }
        answer
    }

    /// Unlike a `Sweep`, it goes on past a point that fails, as one end of a range often does.
    fn sweep(&self, Answer { rules, points, error, .. }: &mut Answer) -> Result<(), AnalysisError> {
        let (measure, input) = (Measure::find(rules, &self.measure)?, rules.input_info(rules.input(&self.input)?)?);
        let setup = self.setup.clone();
        let setup = if matches!(measure, Measure::Statistic(_)) { setup.with_some_health(rules) } else { setup };
        let mut matchup = Matchup::new(rules, &setup)?;
        let axis = match self.range {
            None => Axis::all(rules, &self.input)?,
            Some((from, to)) => {
                let [from, to] =
                    [from.min(to), from.max(to)].map(|end| end.max(input.allowed.min).min(input.allowed.max));
                let step = round_up(((to - from) / STEPS).max(1e-9));
                let (from, to, step) =
                    if input.allowed.whole { (from.ceil(), to.floor(), step.ceil()) } else { (from, to, step) };
                Axis::range(rules, &self.input, from, to, Some(step))?
            }
        };
        let start = Instant::now();
        for point in axis.points {
            if start.elapsed() > PATIENCE {
                *error = Some(format!("stopped after {} seconds; try a narrower range", PATIENCE.as_secs()));
                break;
            }
            let set = matchup.sheet().set_named(&self.input, &point).map_err(AnalysisError::from);
            let figure = set.and_then(|()| matchup.measure(measure)).unwrap_or_else(|cause| {
                error.get_or_insert_with(|| cause.to_string());
                None
            });
            points.push((point, figure));
        }
        Ok(())
    }
}
