//! The arguments that say who attacks whom.

use clap::Args;
use hitroll::{
    Kind, RuleSet, Setting,
    analysis::{Axis, Knob, Setup},
};

use crate::error::{Error, Result};

#[derive(Args)]
pub struct Settings {
    /// Sets an input or a parameter, or pins a value or a roll; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", help_heading = "The attack")]
    settings: Vec<String>,
}

impl Settings {
    /// Adds them to a setup. Each name must be known to one of `versions`.
    pub fn apply(&self, versions: &[&RuleSet], mut setup: Setup) -> Result<Setup> {
        for argument in &self.settings {
            let (name, value) =
                argument.split_once('=').filter(|(_, value)| !value.trim().is_empty()).ok_or_else(|| {
                    Error::refused(format!(
                        "--set takes NAME=VALUE, as in distance=12 or flanked=true, not `{argument}`"
                    ))
                })?;
            let knows = |rules: &&&RuleSet| Knob::find(rules, name.trim()).is_ok();
            let rules = versions.iter().find(knows).unwrap_or(&versions[0]);
            setup.set(rules, name.trim(), setting(rules, name.trim(), value)?)?;
        }
        Ok(setup)
    }
}

#[derive(Args)]
#[command(next_help_heading = "The attack")]
pub struct Conditions {
    #[command(flatten)]
    settings: Settings,
    /// The actor template that attacks
    #[arg(long, value_name = "ACTOR")]
    attacker: Option<String>,
    /// The actor template that is attacked
    #[arg(long, value_name = "ACTOR")]
    target: Option<String>,
    /// A weapon template, instead of the attacker's own
    #[arg(long)]
    weapon: Option<String>,
    /// The target's health, instead of its template's
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number)]
    health: Option<f64>,
    /// Seconds between attacks, instead of the weapon's or the rules'
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = number)]
    interval: Option<f64>,
}

impl Conditions {
    pub fn setup(&self, versions: &[&RuleSet]) -> Result<Setup> {
        let [attacker, target, weapon] = [&self.attacker, &self.target, &self.weapon].map(Clone::clone);
        let setup =
            Setup { attacker, target, weapon, health: self.health, interval: self.interval, ..Setup::default() };
        self.settings.apply(versions, setup)
    }
}

/// Each part of a setup, as `name = setting`.
pub fn describe(setup: &Setup) -> Vec<String> {
    let templates = [("attacker", &setup.attacker), ("weapon", &setup.weapon), ("target", &setup.target)];
    let templates = templates.into_iter().filter_map(|(part, name)| Some(format!("{part} = {}", name.as_ref()?)));
    let figures = [("health", setup.health), ("interval", setup.interval)];
    let figures =
        figures.into_iter().filter_map(|(part, figure)| Some(format!("{part} = {}", Setting::Number(figure?))));
    templates.chain(figures).chain(setup.settings.iter().map(|(name, setting)| format!("{name} = {setting}"))).collect()
}

/// The rules' name, and the setup if there is one.
pub fn heading(rules: &RuleSet, setup: &Setup) -> String {
    match describe(setup).join(", ") {
        parts if parts.is_empty() => rules.name().to_owned(),
        parts => format!("{}, with {parts}", rules.name()),
    }
}

pub fn number(text: &str) -> std::result::Result<f64, String> {
    let finite = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    finite(text).ok_or_else(|| match finite(&text.replace(',', ".")) {
        Some(_) => format!("`{text}` is not a number; write a decimal with a point, and no comma between thousands"),
        None => format!("`{text}` is not a finite number"),
    })
}

fn setting(rules: &RuleSet, name: &str, text: &str) -> Result<Setting> {
    let input = rules.optional_input(name).and_then(|input| rules.input_info(input).ok());
    match (input.map(|input| &input.kind), Knob::find(rules, name)?) {
        // An option or a template may be called `9` or `true`.
        (Some(Kind::Choice(_)), _) | (_, Knob::Attacker | Knob::Target | Knob::Weapon) => Ok(text.trim().into()),
        (Some(Kind::Number), _) | (_, Knob::Health | Knob::Interval) => {
            number(text).map(Setting::Number).map_err(|reason| Error::refused(format!("`{name}`: {reason}")))
        }
        _ => Ok(text.parse().unwrap_or_else(|never| match never {})),
    }
}

/// Reads `NAME=FROM..TO`, `NAME=FROM..TO:STEP`, `NAME=A,B,C` or `NAME`.
pub fn axis(rules: &RuleSet, argument: &str) -> Result<Axis> {
    let Some((name, points)) = argument.split_once('=') else { return Ok(Axis::all(rules, argument.trim())?) };
    let name = name.trim();
    Knob::find(rules, name)?;
    let Some((from, rest)) = points.split_once("..") else {
        let points = points.split(',').map(|point| setting(rules, name, point));
        return Ok(Axis::list(name, points.collect::<Result<Vec<_>>>()?));
    };
    let read = |text| number(text).map_err(|reason| Error::refused(format!("cannot vary `{name}`: {reason}")));
    if rest.starts_with('.') {
        return Err(Error::refused(format!("cannot vary `{name}`: write two dots, and 0.5 for .5, as in 0..0.5")));
    }
    let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
    Ok(Axis::range(rules, name, read(from)?, read(to.trim_start_matches('='))?, step.map(read).transpose()?)?)
}
