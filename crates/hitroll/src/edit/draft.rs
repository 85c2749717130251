//! Unsaved edits to one rule file.

use super::{
    Literal, SaveError,
    base::{Base, literal_at, node_at},
    patch::Edits,
    save,
};
use crate::{Diagnostic, Diagnostics, Path, RuleSet, Source, Step, fold};

/// Steps of undo that are kept.
const HISTORY: usize = 1_000;

/// A rule set with edits to its own file, which can be undone, reset and saved.
///
/// Paths are those of [`Definition`](crate::Definition), such as `path!["parameters", "max_chance", "value"]`,
/// however the file spells them. An edit that the rules refuse changes nothing.
#[derive(Clone, Debug)]
pub struct Draft {
    /// It outlives saves, so that undo can go back past one.
    base: Base,
    saved: Version,
    current: Version,
    undo: Vec<Edits>,
    redo: Vec<Edits>,
}

#[derive(Clone, Debug)]
struct Version {
    edits: Edits,
    rules: RuleSet,
}

/// One item that differs from the saved rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Which item. A list counts as one.
    pub path: Path,
    /// What it was saved as, unless it was a default or is new.
    pub saved: Option<Literal>,
    /// What it is now, unless it has gone back to a default.
    pub edited: Option<Literal>,
}

impl Draft {
    /// Starts from rules as they are saved. The draft of a bare preset is a file that extends it.
    pub fn new(rules: RuleSet) -> Result<Self, Diagnostics> {
        let base = Base::new(rules)?;
        let saved = Version { edits: Edits::new(), rules: base.rules.clone() };
        Ok(Self { base, current: saved.clone(), saved, undo: Vec::new(), redo: Vec::new() })
    }

    /// The rules with the edits.
    pub fn rules(&self) -> &RuleSet {
        &self.current.rules
    }

    /// The rules as last loaded or saved.
    pub fn saved(&self) -> &RuleSet {
        &self.saved.rules
    }

    /// The file's text with the edits.
    pub fn source(&self) -> &Source {
        &self.rules().sources()[0]
    }

    /// The paths of the unsaved [`changes`](Self::changes).
    pub fn changed_paths(&self) -> impl Iterator<Item = &Path> {
        let (current, saved) = (&self.current.edits, &self.saved.edits);
        let made = current.iter().filter(|&(path, literal)| saved.get(path) != Some(literal)).map(|(path, _)| path);
        made.chain(saved.keys().filter(|&path| !current.contains_key(path)))
    }

    /// What saving would change.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.changed_paths().map(|path| Change {
            path: path.clone(),
            saved: literal_at(self.saved(), path),
            edited: self.current.edits.get(path).cloned().or_else(|| literal_at(self.rules(), path)),
        })
    }

    /// Sets or adds the item at `path`, as one step of undo.
    pub fn set(&mut self, path: &Path, literal: impl Into<Literal>) -> Result<(), Diagnostics> {
        self.step(self.edits_with(&folded(path), literal.into())?)
    }

    /// Puts the item at `path`, and everything in it, back as it is saved. The empty path resets all.
    pub fn reset(&mut self, path: &Path) -> Result<(), Diagnostics> {
        let path = folded(path);
        if self.enclosing(&path).is_some() {
            return self.set(&path, literal_at(self.saved(), &path).ok_or_else(|| self.no_item(&path))?);
        }
        let outside = self.current.edits.iter().filter(|(edited, _)| !edited.0.starts_with(&path.0));
        let inside = self.saved.edits.iter().filter(|(edited, _)| edited.0.starts_with(&path.0));
        self.step(outside.chain(inside).map(|(path, literal)| (path.clone(), literal.clone())).collect())
    }

    /// How many steps can be undone.
    pub fn undo_steps(&self) -> usize {
        self.undo.len()
    }

    /// How many steps can be redone.
    pub fn redo_steps(&self) -> usize {
        self.redo.len()
    }

    /// Makes one step of undo out of the last `steps`, such as the many small moves of one drag.
    /// If they end where they began, it makes none.
    pub fn join_steps(&mut self, steps: usize) {
        self.undo.truncate((self.undo.len() + 1).saturating_sub(steps.max(1)).max(1));
        self.undo.pop_if(|before| *before == self.current.edits);
    }

    /// Takes back the last step, if there is one. A step from before a [`rebase`](Self::rebase) that
    /// no longer fits the file is an error, and is forgotten.
    pub fn undo(&mut self) -> Result<(), Diagnostics> {
        let undone = self.undo.pop().map(|edits| self.go_to(edits)).transpose()?;
        self.redo.extend(undone);
        Ok(())
    }

    /// Makes the last undone step again, if there is one.
    pub fn redo(&mut self) -> Result<(), Diagnostics> {
        let redone = self.redo.pop().map(|edits| self.go_to(edits)).transpose()?;
        self.undo.extend(redone);
        Ok(())
    }

    /// Carries the unsaved edits over to a newer version of the files, and returns those that it could not.
    ///
    /// Where both changed an item the newer file wins, and [`undo`](Self::undo) brings the edit back.
    pub fn rebase(&mut self, newer: RuleSet) -> Result<Vec<Path>, Diagnostics> {
        if newer.sources() == self.saved().sources() {
            return Ok(Vec::new());
        }
        let mut next = Self::new(newer)?;
        let (mut all, mut fitting, mut left) = (Edits::new(), Edits::new(), Vec::new());
        for Change { path, saved, edited } in self.changes() {
            let now = literal_at(next.saved(), &path);
            let entry = Path(path.0.iter().take(2).cloned().collect());
            let is_removed = node_at(self.saved(), &entry).is_some() && node_at(next.saved(), &entry).is_none();
            all.extend(edited.clone().map(|edited| (path.clone(), edited)));
            match edited {
                edited if edited == now => {}
                Some(edited) if now == saved && !is_removed => drop(fitting.insert(path, edited)),
                _ => left.push(path),
            }
        }
        if next.step(fitting.clone()).is_err() {
            left.extend(fitting.into_iter().filter_map(|(path, edited)| next.set(&path, edited).err().map(|_| path)));
        }
        next.undo.extend((!left.is_empty()).then_some(all));
        *self = next;
        Ok(left)
    }

    /// Replaces `file` with the edited text, in the encoding that it has, and in one step.
    ///
    /// It refuses if the file is no longer as it was loaded or saved. The edits are then kept.
    pub fn save(&mut self, file: impl AsRef<std::path::Path>) -> Result<(), SaveError> {
        save::replace(file.as_ref(), self.saved().sources()[0].text(), self.source().text())?;
        self.saved = self.current.clone();
        Ok(())
    }

    /// Saves to a new file, making its folder if need be. It refuses if the file exists.
    pub fn save_as(&mut self, file: impl AsRef<std::path::Path>) -> Result<(), SaveError> {
        save::create(file.as_ref(), self.source().text())?;
        self.saved = self.current.clone();
        Ok(())
    }

    /// The list or earlier edit that `path` leads into. Lists do not merge, so they are edited whole.
    fn enclosing(&self, path: &Path) -> Option<Path> {
        let outer = |length: usize| Path(path.0[..length].to_vec());
        let encloses = |&length: &usize| {
            matches!(path.0[length], Step::Index(_)) || self.current.edits.contains_key(&outer(length))
        };
        (0..path.0.len()).find(encloses).map(outer)
    }

    fn edits_with(&self, path: &Path, literal: Literal) -> Result<Edits, Diagnostics> {
        if let Some(outer) = self.enclosing(path) {
            let whole = self.current.edits.get(&outer).cloned().or_else(|| literal_at(self.rules(), &outer));
            let mut whole = whole.ok_or_else(|| self.no_item(path))?;
            *whole.part_mut(&path.0[outer.0.len()..]).ok_or_else(|| self.no_item(path))? = literal;
            return self.edits_with(&outer, whole);
        }
        let mut edits = self.current.edits.clone();
        edits.retain(|edited, _| edited == path || !edited.0.starts_with(&path.0));
        if literal_at(&self.base.rules, path).as_ref() == Some(&literal) {
            edits.shift_remove(path);
        } else {
            edits.insert(path.clone(), literal);
        }
        Ok(edits)
    }

    fn step(&mut self, edits: Edits) -> Result<(), Diagnostics> {
        if edits != self.current.edits {
            let before = self.go_to(edits)?;
            self.undo.drain(..self.undo.len().saturating_sub(HISTORY));
            self.undo.push(before);
            self.redo.clear();
        }
        Ok(())
    }

    /// Returns the edits that these replace.
    fn go_to(&mut self, edits: Edits) -> Result<Edits, Diagnostics> {
        let next = if edits == self.saved.edits {
            self.saved.clone()
        } else {
            Version { rules: self.base.link(&edits, (&self.current.edits, self.rules()))?, edits }
        };
        Ok(std::mem::replace(&mut self.current, next).edits)
    }

    fn no_item(&self, path: &Path) -> Diagnostics {
        Diagnostic::whole_file(self.rules().name(), format!("the rules have no item at `{path}`")).into()
    }
}

fn folded(path: &Path) -> Path {
    let step = |step: &Step| if let Step::Key(key) = step { Step::Key(fold(key).into_owned()) } else { step.clone() };
    Path(path.0.iter().map(step).collect())
}
