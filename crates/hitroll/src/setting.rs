//! The three kinds of thing that an input can be set to.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Error, UnknownName, name::fold};

/// What an input is set to, or what a value comes to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Setting {
    /// A number.
    Number(f64),
    /// True or false.
    Flag(bool),
    /// One of a choice's options, by name.
    Choice(String),
}

/// The type of an input, a value or a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number.
    Number,
    /// True or false, held as 1 or 0.
    Flag,
    /// One of these options, held as its position.
    Choice(Arc<[String]>),
}

impl Kind {
    /// The number that stands for `setting`. Errors speak of `name`.
    pub fn encode(&self, name: &str, setting: &Setting) -> Result<f64, Error> {
        match (self, setting) {
            (Self::Number, Setting::Number(number)) => Ok(*number),
            (Self::Flag, Setting::Flag(flag)) => Ok(f64::from(*flag)),
            (Self::Choice(options), Setting::Choice(option)) => {
                let folded = fold(option);
                let position = options.iter().position(|known| *known == folded);
                position.map(|index| index as f64).ok_or_else(|| Error::UnknownOption {
                    name: name.to_owned(),
                    option: Box::new(UnknownName::new("option", option, options.iter().map(String::as_str))),
                })
            }
            _ => Err(Error::WrongKind { name: name.to_owned(), expected: self.clone(), given: setting.clone() }),
        }
    }

    /// The setting that `number` stands for.
    pub fn decode(&self, number: f64) -> Setting {
        match self {
            Self::Number => Setting::Number(number),
            Self::Flag => Setting::Flag(number != 0.0),
            Self::Choice(options) => {
                options.get(number as usize).cloned().map_or(Setting::Number(number), Setting::Choice)
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => f.write_str("a number"),
            Self::Flag => f.write_str("true or false"),
            Self::Choice(options) => {
                write!(f, "a choice of {}", crate::name::listed(options.iter().map(String::as_str)))
            }
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) if number.abs() >= 1e16 => write!(f, "{number:e}"),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Choice(option) => f.pad(option),
        }
    }
}

/// Reads `true`, `false`, a number, or else an option's name.
impl FromStr for Setting {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let flag = fold(text).parse().ok().map(Self::Flag);
        let number = text.parse().ok().filter(|number: &f64| number.is_finite()).map(Self::Number);
        Ok(flag.or(number).unwrap_or_else(|| text.into()))
    }
}

macro_rules! from_number {
    ($($number:ty),*) => {$(
        impl From<$number> for Setting {
            #[inline]
            fn from(number: $number) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}
from_number!(f64, f32, i32, u32);

impl From<bool> for Setting {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&str> for Setting {
    fn from(option: &str) -> Self {
        Self::Choice(option.to_owned())
    }
}

impl From<String> for Setting {
    fn from(option: String) -> Self {
        Self::Choice(option)
    }
}

impl From<&Setting> for Setting {
    fn from(setting: &Setting) -> Self {
        setting.clone()
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScalarVisitor("a number, true, false or a name in quotes"))
    }
}

/// Reads any one scalar, and says what was expected in the caller's words.
pub(crate) struct ScalarVisitor(pub &'static str);

impl de::Visitor<'_> for ScalarVisitor {
    type Value = Setting;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Setting, E> {
        Ok(flag.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Setting, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Setting, E> {
        Ok((number as f64).into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Setting, E> {
        Ok((number as f64).into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Setting, E> {
        Ok(text.into())
    }
}
