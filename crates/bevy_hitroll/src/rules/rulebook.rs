//! The resource that holds every live rule set.

use std::sync::Arc;

use bevy::prelude::*;
use hitroll::{Diagnostics, RuleSet, Source};

use super::{Rules, RulesChanged, files::Files};
use crate::Refusal;

/// Every live rule set, by name, with the text that it was made from.
///
/// A name is a preset's or an asset's path. When new text has errors, the last good rules stay in use.
#[derive(Resource, Default)]
pub struct Rulebook {
    entries: Vec<RulesEntry>,
    default: Option<usize>,
    generation: u64,
    pub(super) files: Files,
    pub(super) news: Vec<RulesChanged>,
    pub(super) watching: bool,
}

/// One rule set of the [`Rulebook`].
#[derive(Debug)]
pub struct RulesEntry {
    name: String,
    rules: Option<RuleSet>,
    error: Option<Arc<Diagnostics>>,
    files: Vec<String>,
    loading: bool,
}

impl RulesEntry {
    /// What [`Rules`] calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The last good rules.
    pub fn rules(&self) -> Option<&RuleSet> {
        self.rules.as_ref()
    }

    /// What is wrong with the newest text.
    pub fn error(&self) -> Option<&Diagnostics> {
        self.error.as_deref()
    }

    /// The files that it is made of, its own first, even while they have errors. Presets are not files.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// Whether one of its files has yet to arrive.
    pub fn is_loading(&self) -> bool {
        self.loading
    }
}

impl Rulebook {
    /// The last good rules of this name.
    pub fn get(&self, name: &str) -> Option<&RuleSet> {
        self.entry(name)?.rules()
    }

    /// The rules of entities that have no [`Rules`].
    pub fn default_rules(&self) -> Option<&RuleSet> {
        self.default_entry()?.rules()
    }

    /// The entry of [`default_rules`](Self::default_rules).
    pub fn default_entry(&self) -> Option<&RulesEntry> {
        self.entries.get(self.default?)
    }

    /// One rule set, with its files and errors.
    pub fn entry(&self, name: &str) -> Option<&RulesEntry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// Every rule set, in the order of their first mention.
    pub fn iter(&self) -> impl Iterator<Item = &RulesEntry> {
        self.entries.iter()
    }

    /// Whether any rule set is waiting for a file.
    pub fn is_loading(&self) -> bool {
        self.entries.iter().any(RulesEntry::is_loading)
    }

    /// Whether saving a file reloads it. That takes an asset server and Bevy's `file_watcher` feature.
    pub fn is_watching(&self) -> bool {
        self.watching
    }

    /// A number that grows whenever any rules or errors change.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Starts loading a preset or a file, unless it is known already. A preset is ready at once.
    pub fn load(&mut self, name: &str) {
        if self.entry(name).is_none() {
            let index = self.position(name);
            self.link(index);
        }
    }

    /// Loads `name` and makes it the default.
    pub fn set_default(&mut self, name: &str) {
        self.load(name);
        self.default = Some(self.position(name));
        self.generation += 1;
    }

    /// Adds or replaces rules that the game built itself. They follow no file.
    pub fn insert(&mut self, name: &str, rules: RuleSet) {
        let index = self.position(name);
        self.entries[index].files.clear();
        self.settle(index, Ok(rules));
    }

    /// The text of a file as it is in use: edited, or else as saved.
    pub fn source(&self, file: &str) -> Option<&Source> {
        self.files.get(file)?.edited.as_ref().or_else(|| self.saved_source(file))
    }

    /// The text of a file as it was last read.
    pub fn saved_source(&self, file: &str) -> Option<&Source> {
        self.files.get(file)?.saved.as_ref()?.as_ref().ok()
    }

    /// Whether [`set_text`](Self::set_text) stands in for the file.
    pub fn is_edited(&self, file: &str) -> bool {
        self.files.get(file).is_some_and(|file| file.edited.is_some())
    }

    /// Uses `text` in place of a file or preset, until [`revert`](Self::revert) or until the file changes.
    ///
    /// Nothing is written to disk. If no rule set uses `file`, the text becomes a new one of that name.
    /// On an error, the last good rules stay in use.
    pub fn set_text(&mut self, file: &str, text: impl AsRef<str>) -> Result<(), Diagnostics> {
        self.files.entry(file.to_owned()).or_default().edited = Some(Source::new(file, text));
        if self.users(file).is_empty() {
            self.position(file);
        }
        self.relink(file)
    }

    /// As [`set_text`](Self::set_text) for the own file of `rules`, without the cost of linking them again.
    #[cfg(feature = "egui")]
    pub(crate) fn set_linked(&mut self, rules: &RuleSet) {
        let (file, source) = (rules.name(), &rules.sources()[0]);
        let edited = (self.saved_source(file) != Some(source)).then(|| source.clone());
        self.files.entry(file.to_owned()).or_default().edited = edited;
        for index in self.users(file) {
            if self.entries[index].name == file { self.settle(index, Ok(rules.clone())) } else { self.link(index) }
        }
    }

    /// Undoes [`set_text`](Self::set_text).
    pub fn revert(&mut self, file: &str) {
        if self.files.get_mut(file).and_then(|file| file.edited.take()).is_some() {
            // An error in the saved text is kept in its entry, like any other from disk.
            let _ = self.relink(file);
        }
    }

    /// Whether anything has changed since the caller last asked, with this same `seen`.
    pub(crate) fn has_changed_since(&self, seen: &mut u64) -> bool {
        std::mem::replace(seen, self.generation) != self.generation
    }

    /// The rules that `choice` names, or else the default.
    #[inline]
    pub(crate) fn select(&self, choice: Option<&Rules>) -> Result<&RuleSet, Refusal> {
        let entry = choice.map_or_else(|| self.default_entry(), |rules| self.entry(rules.name()));
        match entry {
            Some(RulesEntry { rules: Some(rules), .. }) => Ok(rules),
            Some(RulesEntry { error: Some(error), loading: false, .. }) => Err(Refusal::BrokenRules(error.clone())),
            Some(_) => Err(Refusal::RulesLoading),
            None => Err(Refusal::NoRules),
        }
    }

    /// Links every rule set that uses `file`, and returns the first error.
    pub(super) fn relink(&mut self, file: &str) -> Result<(), Diagnostics> {
        let users = self.users(file);
        for &index in &users {
            self.link(index);
        }
        users.iter().find_map(|&index| self.entries[index].error().cloned()).map_or(Ok(()), Err)
    }

    fn users(&self, file: &str) -> Vec<usize> {
        let uses = |entry: &RulesEntry| entry.name == file || entry.files.iter().any(|used| used == file);
        (0..self.entries.len()).filter(|&index| uses(&self.entries[index])).collect()
    }

    fn position(&mut self, name: &str) -> usize {
        self.entries.iter().position(|entry| entry.name == name).unwrap_or_else(|| {
            let entry =
                RulesEntry { name: name.to_owned(), rules: None, error: None, files: Vec::new(), loading: false };
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    fn link(&mut self, index: usize) {
        let name = self.entries[index].name.clone();
        if super::names_a_preset(&name) && !self.is_edited(&name) {
            self.entries[index].files.clear();
            return self.settle(index, RuleSet::preset(&name));
        }
        let mut used = Vec::new();
        let mut waiting = false;
        let mut text_of = |path: &str| {
            used.push(path.to_owned());
            self.files.entry(path.to_owned()).or_default().text().unwrap_or_else(|| {
                waiting = true;
                Err(Diagnostics::default())
            })
        };
        let linked = text_of(&name).and_then(|root| {
            RuleSet::link(root, |path: &str| {
                text_of(path).map_err(|errors| errors.iter().map(|error| error.message.as_str()).collect())
            })
        });
        let entry = &mut self.entries[index];
        entry.files = used;
        entry.loading = waiting;
        if !waiting {
            self.settle(index, linked);
        }
    }

    fn settle(&mut self, index: usize, linked: Result<RuleSet, Diagnostics>) {
        let entry = &mut self.entries[index];
        entry.loading = false;
        entry.error = linked.as_ref().err().cloned().map(Arc::new);
        entry.rules = linked.ok().or(entry.rules.take());
        self.generation += 1;
        self.news.retain(|news| news.name != entry.name);
        self.news.push(RulesChanged { name: entry.name.clone(), error: entry.error().cloned() });
    }
}
