use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_count};

/// A handle to the name of a material or a zone; see [`Space::name`](crate::Space::name).
///
/// The world holds names rather than ids, so that any number of rule sets can share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Label(u16);

impl Label {
    /// The material of every actor.
    pub(crate) const FLESH: Self = Self(0);

    /// Its place in [`Space::names`](crate::Space::names), for a table of the caller's own.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Names in lower case, as the rules hold them.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    names: Vec<Arc<str>>,
    by_name: FxHashMap<Arc<str>, Label>,
}

impl Default for Labels {
    fn default() -> Self {
        let flesh: Arc<str> = "flesh".into();
        Self { names: vec![flesh.clone()], by_name: [(flesh, Label::FLESH)].into_iter().collect() }
    }
}

impl Labels {
    pub fn find(&self, name: &str) -> Option<Label> {
        let lowered = || self.by_name.get(name.to_lowercase().as_str());
        self.by_name.get(name).or_else(lowered).copied()
    }

    pub fn add(&mut self, name: &Arc<str>) -> Result<Label, Error> {
        if let Some(&label) = self.by_name.get(name) {
            return Ok(label);
        }
        let lowered: Arc<str> = name.to_lowercase().into();
        let label = match self.by_name.get(&lowered) {
            Some(&label) => label,
            None => {
                check_count("names of materials and zones", self.names.len() + 1, u16::MAX.into())?;
                let label = Label(self.names.len() as u16);
                self.names.push(lowered.clone());
                self.by_name.insert(lowered, label);
                label
            }
        };
        self.by_name.insert(name.clone(), label);
        Ok(label)
    }

    pub fn names(&self) -> &[Arc<str>] {
        &self.names
    }

    pub fn iter(&self) -> impl Iterator<Item = (Label, &str)> {
        (0..=u16::MAX).map(Label).zip(self.names.iter().map(|name| &**name))
    }
}
