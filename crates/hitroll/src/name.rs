//! Names as designers type them: in any letter case, and sometimes misspelt.

use std::{borrow::Cow, fmt};

use indexmap::IndexMap;

use crate::error::debug_as_display;

/// Entries in file order, by lower-case name.
pub type Names<T> = IndexMap<String, T>;

/// The form in which a name is stored and compared.
pub fn fold(name: &str) -> Cow<'_, str> {
    if name.chars().any(char::is_uppercase) { Cow::Owned(name.to_lowercase()) } else { Cow::Borrowed(name) }
}

/// The known name that `typed` most likely stands for, if any is close.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and nobody misspells a name of this length.
    const LONGEST: usize = 80;
    const MOST_COMPARED: usize = 5_000;
    if typed.len() > LONGEST {
        return None;
    }
    let typed = fold(typed);
    let allowed = (typed.chars().count() / 3).clamp(1, 4);
    let distance = |name: &str| {
        let name = fold(name);
        let whole = strsim::osa_distance(&typed, &name) * 2;
        // `skill` for `attacker.skill` is likely, though less so than a name in full.
        let unprefixed = name.split_once('.').map(|(_, rest)| strsim::osa_distance(&typed, rest) * 2 + 1);
        whole.min(unprefixed.unwrap_or(whole))
    };
    known
        .into_iter()
        .take(MOST_COMPARED)
        .filter(|name| name.len() <= LONGEST)
        .map(|name| (distance(name), name))
        .filter(|&(distance, _)| distance / 2 <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Finds `name` in any letter case, with its position.
pub(crate) fn find<'a, T>(kind: &'static str, names: &'a Names<T>, name: &str) -> Result<(usize, &'a T), UnknownName> {
    match names.get_full(name).or_else(|| names.get_full(&*fold(name))) {
        Some((index, _, entry)) => Ok((index, entry)),
        None => Err(UnknownName::new(kind, name, names.keys().map(String::as_str))),
    }
}

/// Lists names as `` `a`, `b` or `c` ``, cutting a long list short.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 24;
    let mut quoted: Vec<_> = names.into_iter().take(SHOWN + 1).map(|name| format!("`{name}`")).collect();
    let cut = quoted.len() > SHOWN;
    match quoted.pop() {
        None => String::new(),
        Some(only) if quoted.is_empty() => only,
        Some(_) if cut => format!("{} and more", quoted.join(", ")),
        Some(last) => format!("{} or {last}", quoted.join(", ")),
    }
}

/// A name that the rules do not have.
#[derive(Clone, PartialEq, Eq)]
pub struct UnknownName {
    /// What was looked for, such as "input" or "ammo".
    pub kind: &'static str,
    /// The name as it was given.
    pub name: String,
    /// A known name that is close to it.
    pub suggestion: Option<String>,
    choices: Box<str>,
}

impl UnknownName {
    /// Reports that `name` is not among `known`.
    pub fn new<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self {
            kind,
            name: name.to_owned(),
            suggestion: closest(name, known.iter().copied()).map(str::to_owned),
            choices: listed(known).into(),
        }
    }

    pub(crate) fn message(&self) -> String {
        format!("unknown {} `{}`", self.kind, self.name)
    }

    pub(crate) fn help(&self) -> String {
        match &self.suggestion {
            Some(name) => format!("did you mean `{name}`?"),
            None if self.choices.is_empty() => format!("no {} is declared", self.kind),
            None => format!("expected {}", self.choices),
        }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message(), self.help())
    }
}

debug_as_display!(UnknownName);

impl std::error::Error for UnknownName {}

/// FNV-1a: the same on every platform and in every release, which `std`'s hasher is not.
#[derive(Clone, Copy)]
pub(crate) struct StableHash(pub u64);

impl StableHash {
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn of(text: &str) -> u64 {
        let mut hash = Self::new();
        hash.write(text.as_bytes());
        hash.0
    }
}
