//! The rules as a list of things to edit, apart from how any of it is drawn.

mod figures;
mod formulas;
mod templates;

use std::{borrow::Cow, ops::RangeInclusive, sync::Arc};

use bevy_egui::egui::Id;
use hitroll::{Allowed, Curve, Definition, InputInfo, Kind, Path, RuleSet, Setting, edit::Literal};

pub(super) struct Section {
    pub title: &'static str,
    pub is_in: fn(&Definition) -> bool,
    pub groups: fn(&RuleSet) -> Vec<Group>,
}

pub(super) const SECTIONS: &[Section] = &[
    Section { title: "Parameters", is_in: |rules| !rules.parameters.is_empty(), groups: figures::parameters },
    Section { title: "Tables", is_in: |rules| !rules.tables.is_empty(), groups: figures::tables },
    Section { title: "Curves", is_in: |rules| !rules.curves.is_empty(), groups: figures::curves },
    Section { title: "Ammo", is_in: |rules| !rules.ammo.is_empty(), groups: templates::ammo },
    Section { title: "Materials", is_in: |rules| !rules.materials.is_empty(), groups: templates::materials },
    Section { title: "Zones", is_in: |rules| !rules.zones.is_empty(), groups: figures::zones },
    Section { title: "Weapons", is_in: |rules| !rules.weapons.is_empty(), groups: templates::weapons },
    Section { title: "Actors", is_in: |rules| !rules.actors.is_empty(), groups: templates::actors },
    Section { title: "Formulas", is_in: |rules| !rules.values.is_empty(), groups: formulas::values },
    Section { title: "Rolls", is_in: formulas::has_attack, groups: formulas::attack },
    Section { title: "Defaults", is_in: |rules| !rules.inputs.is_empty(), groups: figures::defaults },
    Section {
        title: "Rewind",
        is_in: |rules| rules.ammo.values().any(|ammo| ammo.speed.is_some()),
        groups: figures::rewind,
    },
];

/// Fields under one heading, or under none if the title is empty.
#[derive(Default)]
pub(super) struct Group {
    pub title: String,
    pub doc: String,
    /// The entry that holds all of its fields, if there is one.
    pub path: Path,
    pub starts_open: bool,
    pub fields: Vec<Field>,
}

impl Group {
    pub fn untitled(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { starts_open: true, fields: fields.into_iter().collect(), ..Self::default() }
    }

    fn entry(section: &str, name: &str, doc: &str) -> Self {
        Self { title: name.to_owned(), doc: doc.to_owned(), path: hitroll::path![section, name], ..Self::default() }
    }

    /// Adds a field of the entry, named as it is in the file.
    fn add(&mut self, name: &str, doc: &'static str, control: impl Into<Control>) {
        self.fields.push(Field::new(self.path.join(name), name, doc, control));
    }
}

pub(super) struct Field {
    pub path: Path,
    pub id: Id,
    pub label: String,
    pub doc: Cow<'static, str>,
    pub control: Control,
    /// It shows another field's figure until it is given its own.
    pub is_borrowed: bool,
}

impl Field {
    pub fn new(path: Path, label: &str, doc: impl Into<Cow<'static, str>>, control: impl Into<Control>) -> Self {
        Self {
            id: Id::new(&path),
            path,
            label: label.to_owned(),
            doc: doc.into(),
            control: control.into(),
            is_borrowed: false,
        }
    }
}

pub(super) enum Control {
    Number(Number),
    /// A number that can be turned off, with the figure that it starts at when it is turned on.
    Optional {
        number: Number,
        is_on: bool,
    },
    Flag(bool),
    /// Something that is `None`, or else starts as this.
    Switch {
        start: Literal,
        is_on: bool,
    },
    Choice {
        chosen: Option<String>,
        options: Arc<[String]>,
    },
    Formula(String),
    /// A curve, and the least that its points can be in either direction.
    Curve(Curve, f64),
    /// A list of numbers from 0 to 1.
    Shares(Vec<f64>),
    /// A row that adds a term to those at the field's path.
    NewTerm(NewTerm),
}

pub(super) struct NewTerm {
    /// A figure that changes nothing.
    pub start: f64,
    pub taken: Vec<String>,
}

impl Control {
    /// The control for `number`, as an input holds it.
    pub fn of_input(input: &InputInfo, number: f64) -> Self {
        match (&input.kind, input.kind.decode(number)) {
            (Kind::Choice(options), chosen) => {
                Self::Choice { chosen: Some(chosen.to_string()), options: options.clone() }
            }
            (_, Setting::Flag(flag)) => Self::Flag(flag),
            _ => Number::within(number, input.allowed).into(),
        }
    }

    /// What it shows, as a file would have it.
    pub fn literal(&self) -> Literal {
        match self {
            Self::Number(number) | Self::Optional { number, is_on: true } => number.value.into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Switch { start, is_on: true } => start.clone(),
            Self::Choice { chosen: Some(chosen), .. } => chosen.as_str().into(),
            Self::Formula(text) => formula_literal(text),
            Self::Curve(curve, _) => curve.into(),
            Self::Shares(shares) => shares.as_slice().into(),
            Self::Optional { .. } | Self::Switch { .. } | Self::Choice { .. } | Self::NewTerm(_) => Literal::None,
        }
    }
}

/// A constant goes without quotes, as a designer would write it.
pub(super) fn formula_literal(text: &str) -> Literal {
    match text.parse() {
        Ok(constant @ (Setting::Number(_) | Setting::Flag(_))) => (&constant).into(),
        _ => text.into(),
    }
}

#[derive(Clone)]
pub(super) struct Number {
    pub value: f64,
    pub allowed: Allowed,
    /// The figures that the slider should cover at least, as far as they are allowed.
    pub usual: RangeInclusive<f64>,
    pub unit: &'static str,
}

impl Number {
    const ANY: Allowed = Allowed { min: f64::MIN, max: f64::MAX, whole: false };

    pub fn within(value: f64, allowed: Allowed) -> Self {
        let is_bounded = allowed.max - allowed.min <= 1_000.0;
        let usual = if is_bounded { allowed.min..=allowed.max } else { 0.0..=if value == 0.0 { 50.0 } else { 0.0 } };
        Self { value, allowed, usual, unit: "" }
    }

    /// A figure of 0 or more, which is seldom above `usual`.
    pub fn size(value: f64, usual: f64, unit: &'static str) -> Self {
        Self { value, allowed: Allowed { min: 0.0, ..Self::ANY }, usual: 0.0..=usual, unit }
    }

    fn count(value: u32, usual: f64) -> Self {
        Self { allowed: Allowed { min: 1.0, whole: true, ..Self::ANY }, ..Self::size(value.into(), usual, "") }
    }

    fn limited(self, min: f64, max: f64) -> Self {
        Self { allowed: Allowed { min, max, ..self.allowed }, ..self }
    }

    /// Makes this the figure that an optional `value` starts at.
    fn optional(self, value: Option<f64>) -> Control {
        Control::Optional { number: Self { value: value.unwrap_or(self.value), ..self }, is_on: value.is_some() }
    }
}

impl From<Number> for Control {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Control {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&hitroll::Expression> for Control {
    fn from(formula: &hitroll::Expression) -> Self {
        Self::Formula(formula.0.replace("\r\n", "\n"))
    }
}
