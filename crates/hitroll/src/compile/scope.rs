//! Everything that a formula can name.

use std::sync::Arc;

use super::{Compiler, call::FUNCTIONS};
use crate::{
    InputInfo, InputOrigin, Kind, Path, Problem,
    definition::{Ammo, Curve, Input},
    expression::{KEYWORDS, is_name},
    name::fold,
    path,
    program::Register,
    rules::{Allowed, NO_ZONE},
};

#[derive(Clone, Debug)]
pub(super) enum Symbol {
    /// An input, a parameter, or a value or roll that has been compiled.
    Known {
        register: Register,
        kind: Kind,
        rolls: u64,
    },
    /// A value or roll that has an error, which has been reported.
    Broken,
    Table,
    /// Its position among the program's curves.
    Curve(usize),
    /// A field or stat of the chosen ammo.
    AmmoFigure,
    /// The position of the first ammo's falloff curve; the others' follow.
    AmmoFalloff(usize),
    /// The position of the first ammo's curve of damage kept.
    AmmoKept(usize),
    ZoneMultiplier,
}

impl Compiler<'_> {
    /// Gives every name its meaning. Inputs come first, so that their registers are their positions.
    pub(super) fn declare(&mut self, pins: &[InputInfo]) {
        let definition = self.definition;
        let ammo = definition.ammo.keys().cloned();
        let zones = definition.zones.keys().cloned().chain([NO_ZONE.to_owned()]);
        for (name, input) in &definition.inputs {
            self.declare_slot(path!["inputs", name], input_info(name, input));
        }
        if !definition.ammo.is_empty() {
            self.declare_slot(path!["ammo"], choice_info("ammo", "The ammunition used", ammo.collect(), 0));
        }
        if !definition.zones.is_empty() {
            self.declare_slot(
                path!["zones"],
                choice_info("zone", "The part of the body that was hit", zones.collect(), 0),
            );
        }
        for (name, parameter) in &definition.parameters {
            let allowed = Allowed::between(parameter.min, parameter.max);
            let info = InputInfo::new(name, &parameter.doc, Kind::Number, parameter.value, allowed);
            self.declare_slot(path!["parameters", name], InputInfo { origin: InputOrigin::Parameter, ..info });
        }
        for pin in pins {
            self.declare_slot(path![], pin.clone());
        }
        self.declare_ammo();
        for name in definition.tables.keys() {
            self.declare_callable(path!["tables", name], name, Symbol::Table);
        }
        for (name, curve) in &definition.curves {
            let position = self.add_curves([curve.clone()]);
            self.declare_callable(path!["curves", name], name, Symbol::Curve(position));
        }
        let values = definition.values.keys().map(|name| ("values", name));
        for (section, name) in values.chain(definition.rolls.keys().map(|name| ("rolls", name))) {
            if !pins.iter().any(|pin| pin.name == *name) {
                self.declare_name(path![section, name], name, Symbol::Broken);
            }
        }
    }

    fn declare_ammo(&mut self) {
        let definition = self.definition;
        if !definition.zones.is_empty() {
            self.declare_name(path!["zones"], "zone.multiplier", Symbol::ZoneMultiplier);
        }
        if definition.ammo.is_empty() {
            return;
        }
        let falloff = self.add_curves(definition.ammo.values().map(|ammo| ammo.falloff.clone()));
        self.declare_name(path!["ammo"], "ammo.falloff", Symbol::AmmoFalloff(falloff));
        let kept = self.add_curves(definition.ammo.values().map(|ammo| {
            let shares = [1.0].into_iter().chain(ammo.kept.iter().copied());
            Curve { points: shares.enumerate().map(|(objects, share)| (objects as f64, share)).collect() }
        }));
        self.declare_name(path!["ammo"], "ammo.kept", Symbol::AmmoKept(kept));
        for figure in Ammo::FIGURES {
            self.declare_name(path!["ammo"], &format!("ammo.{figure}"), Symbol::AmmoFigure);
        }
        for (owner, ammo) in &definition.ammo {
            for stat in ammo.stats.keys() {
                let name = format!("ammo.{stat}");
                if !matches!(self.symbols.get(&name), Some(Symbol::AmmoFigure)) {
                    self.declare_name(path!["ammo", owner, "stats", stat], &name, Symbol::AmmoFigure);
                }
            }
        }
    }

    /// Returns the position of the first.
    fn add_curves(&mut self, curves: impl IntoIterator<Item = Curve>) -> usize {
        let first = self.graph.lookups.curves.len();
        self.graph.lookups.curves.extend(curves);
        first
    }

    fn declare_slot(&mut self, path: Path, info: InputInfo) {
        let symbol = Symbol::Known { register: self.graph.slot(info.default), kind: info.kind.clone(), rolls: 0 };
        self.declare_name(path, &info.name, symbol);
        self.slots.insert(info.name.clone(), info);
    }

    fn declare_callable(&mut self, path: Path, name: &str, symbol: Symbol) {
        if FUNCTIONS.contains(&name) {
            let problem = Problem::at(path.clone(), format!("`{name}` is the name of a function"));
            self.problems.push(problem.on_key().help("choose another name"));
        }
        self.declare_name(path, name, symbol);
    }

    fn declare_name(&mut self, path: Path, name: &str, symbol: Symbol) {
        let (message, help) = if self.symbols.contains_key(name) {
            let message = format!("`{name}` is also the name of {}", self.section_of(name));
            (message, "rename one of them, or take an inherited one away with `Remove`".into())
        } else if KEYWORDS.contains(&name) {
            (format!("`{name}` is a word of the formula language"), "choose another name".into())
        } else if !is_name(name) {
            let plain = name.trim().replace(|c: char| !c.is_alphanumeric() && c != '.', "_");
            let example = if is_name(&plain) { plain.as_str() } else { "my_name" };
            (
                format!("a formula could not refer to `{name}`"),
                format!("use letters, digits, `_` and `.`, as in `{example}`"),
            )
        } else {
            self.symbols.insert(name.to_owned(), symbol);
            return;
        };
        self.problems.push(Problem::at(path, message).on_key().help(help));
    }

    fn section_of(&self, name: &str) -> &'static str {
        match (self.slots.get(name).map(|slot| slot.origin), self.symbols.get(name)) {
            (Some(InputOrigin::Parameter), _) => "a parameter",
            (Some(_), _) => "an input",
            (_, Some(Symbol::Table)) => "a table",
            (_, Some(Symbol::Curve(_))) => "a curve",
            (_, Some(Symbol::Broken)) => "a value",
            _ => "something that `ammo` or `zones` provides",
        }
    }
}

fn input_info(name: &str, input: &Input) -> InputInfo {
    match input {
        &Input::Number { default, min, max, whole, ref doc } => {
            InputInfo::new(name, doc, Kind::Number, default, Allowed { whole, ..Allowed::between(min, max) })
        }
        Input::Flag { default, doc } => {
            InputInfo::new(name, doc, Kind::Flag, f64::from(*default), Allowed::of(&Kind::Flag))
        }
        Input::Choice { options, default, doc } => {
            let options: Arc<[String]> = options.iter().map(|option| fold(option).into_owned()).collect();
            let default = default.as_deref().map(fold);
            let position = options.iter().position(|option| Some(option.as_str()) == default.as_deref());
            choice_info(name, doc, options, position.unwrap_or(0))
        }
    }
}

fn choice_info(name: &str, doc: &str, options: Arc<[String]>, default: usize) -> InputInfo {
    let kind = Kind::Choice(options);
    let allowed = Allowed::of(&kind);
    InputInfo::new(name, doc, kind, default as f64, allowed)
}
