//! One rule set being tuned: its draft, kept in step with the rulebook and with the disk.

use std::path::{Path as FilePath, PathBuf};

use hitroll::{
    Diagnostics, Path, RuleSet, Source,
    edit::{Draft, Literal, SaveError},
};

use super::rows::Editor;
use crate::{Rulebook, RulesEntry};

pub(super) struct Session {
    name: String,
    pub draft: Draft,
    /// The rulebook's rules when it last agreed with the draft, and the draft's at that time.
    agreed: (RuleSet, RuleSet),
    /// The file of rules that the asset server did not load.
    own_file: Option<PathBuf>,
    /// What the pointer has been changing since it went down.
    dragged: Option<Path>,
    refusal: Option<(Path, Diagnostics)>,
    /// The latest edit, for the plot to follow.
    pub touched: Option<Path>,
    pub notice: Option<Notice>,
}

/// What came of the last thing done.
pub(super) enum Notice {
    Done(String),
    Problem(String),
    /// A save found a newer file, which has to be loaded first.
    Outdated(String),
}

/// Where rules are on disk.
pub(super) enum Home {
    Asset(PathBuf),
    File(PathBuf),
    /// A preset, or text that the game supplied.
    Nowhere,
}

impl Session {
    pub fn new(entry: &RulesEntry, rules: &RuleSet) -> Result<Self, Diagnostics> {
        let draft = Draft::new(rules.clone())?;
        let file = FilePath::new(rules.name());
        Ok(Self {
            name: entry.name().to_owned(),
            agreed: (rules.clone(), draft.rules().clone()),
            own_file: (entry.files().is_empty() && file.is_file()).then(|| file.to_owned()),
            draft,
            dragged: None,
            refusal: None,
            touched: None,
            notice: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Puts the draft in play.
    pub fn install(&mut self, rulebook: &mut Rulebook) {
        if rulebook.entry(&self.name).is_none_or(|entry| entry.files().is_empty()) {
            rulebook.insert(&self.name, self.draft.rules().clone());
        } else {
            rulebook.set_linked(self.draft.rules());
        }
        self.agree(rulebook);
    }

    pub fn is_installed(&self) -> bool {
        self.draft.rules().is(&self.agreed.1)
    }

    /// Carries the edits over to whatever the rulebook has loaded since, and puts them back in play.
    pub fn follow(&mut self, rulebook: &mut Rulebook) {
        let has_moved = |rulebook: &Rulebook| rulebook.get(&self.name).is_some_and(|rules| !rules.is(&self.agreed.0));
        let is_broken = |rulebook: &Rulebook| rulebook.entry(&self.name).is_some_and(|entry| entry.error().is_some());
        self.notice.take_if(|_| is_broken(rulebook));
        let saved = &self.draft.saved().sources()[0];
        let holds_edits = rulebook.source(&self.name).is_some_and(|used| used == self.draft.source() && used != saved);
        if holds_edits && (has_moved(rulebook) || is_broken(rulebook)) {
            // A file that this one extends has changed. Any error stays in the rulebook, to be shown.
            let _ = rulebook.set_text(&self.name, saved.text());
        }
        let Some(newer) = rulebook.get(&self.name).filter(|_| has_moved(rulebook) && !is_broken(rulebook)).cloned()
        else {
            return;
        };
        self.rebase(Ok(newer));
        if self.draft.changed_paths().next().is_some() {
            self.install(rulebook);
        } else {
            self.agree(rulebook);
        }
    }

    pub fn home(&self, rulebook: &Rulebook, folder: Option<&FilePath>) -> Home {
        let is_asset = rulebook.saved_source(&self.name).is_some() && !self.name.contains("://");
        match (&self.own_file, folder) {
            (Some(file), _) => Home::File(file.clone()),
            (None, Some(folder)) if is_asset => Home::Asset(folder.join(&self.name)),
            (None, _) => Home::Nowhere,
        }
    }

    /// Returns whether it saved.
    pub fn save(&mut self, file: &FilePath) -> bool {
        let (changes, saved) = (self.draft.changed_paths().count(), self.draft.save(file));
        let name = file.file_name().unwrap_or_default().display();
        self.notice = Some(match &saved {
            Ok(()) => Notice::Done(format!("Saved {} to {name}.", super::theme::count(changes, "change"))),
            Err(SaveError::Changed(_)) => Notice::Outdated(format!("Not saved: {name} has changed on disk.")),
            Err(error) => Notice::Problem(format!("Not saved: {error}. Your edits are kept.")),
        });
        saved.is_ok()
    }

    /// Saves as the asset `name`, and returns whether it could.
    pub fn save_as(&mut self, folder: &FilePath, name: &str) -> bool {
        let file = folder.join(name);
        let saved = self.draft.save_as(&file);
        self.notice = Some(match &saved {
            Ok(()) => Notice::Done(format!("Saved. To start with these rules, have the game load \"{name}\".")),
            Err(error) => Notice::Problem(format!("Not saved: {error}.")),
        });
        self.own_file = saved.is_ok().then_some(file);
        saved.is_ok()
    }

    /// Reads a file that the asset server knows nothing of.
    pub fn reload(&mut self, file: &FilePath) {
        self.rebase(Source::read(file).and_then(|source| self.draft.saved().with_text(source.text())));
    }

    /// Undoes, redoes or resets.
    pub fn go(&mut self, step: impl FnOnce(&mut Draft) -> Result<(), Diagnostics>) {
        (self.refusal, self.dragged) = (None, None);
        self.notice = step(&mut self.draft).err().map(|errors| Notice::Problem(errors.to_string()));
    }

    /// The next edit starts a new step of undo.
    pub fn end_drag(&mut self) {
        self.dragged = None;
    }

    fn rebase(&mut self, newer: Result<RuleSet, Diagnostics>) {
        let before = self.draft.saved().clone();
        let left = newer.and_then(|newer| self.draft.rebase(newer));
        let has_edits = self.draft.changed_paths().next().is_some();
        self.notice = Some(match left {
            Err(errors) => Notice::Problem(errors.to_string()),
            Ok(_) if self.draft.saved().is(&before) => return,
            Ok(left) if left.is_empty() && has_edits => Notice::Done("Reloaded, with your edits on top.".into()),
            Ok(left) if left.is_empty() => Notice::Done("Reloaded.".into()),
            Ok(left) => {
                let left = left.iter().map(Path::to_string).collect::<Vec<_>>().join(", ");
                Notice::Problem(format!("The newer file replaced your edit of {left}. Undo brings yours back."))
            }
        });
        self.dragged = None;
    }

    fn agree(&mut self, rulebook: &Rulebook) {
        let rules = self.draft.rules();
        self.agreed = (rulebook.get(&self.name).unwrap_or(rules).clone(), rules.clone());
    }

    fn edit(&mut self, path: &Path, edit: impl FnOnce(&mut Draft) -> Result<(), Diagnostics>) -> bool {
        let before = self.draft.rules().clone();
        self.refusal = edit(&mut self.draft).err().map(|errors| (path.clone(), errors));
        if !self.draft.rules().is(&before) {
            if self.dragged.replace(path.clone()).as_ref() == Some(path) {
                let steps = self.draft.undo_steps();
                self.draft.join_steps(2);
                // Back where it began, the drag has no step left to join.
                self.dragged.take_if(|_| self.draft.undo_steps() + 2 == steps);
            }
            (self.touched, self.notice) = (Some(path.clone()), None);
        }
        self.refusal.is_none()
    }
}

impl Editor for Session {
    fn set(&mut self, path: &Path, literal: Literal) -> bool {
        self.edit(path, |draft| draft.set(path, literal))
    }

    fn reset(&mut self, path: &Path) -> bool {
        self.edit(path, |draft| draft.reset(path))
    }

    fn is_edited(&self, path: &Path) -> bool {
        self.draft.changed_paths().any(|changed| changed.0.starts_with(&path.0))
    }

    fn refusal(&self, path: &Path) -> Option<String> {
        let (_, errors) = self.refusal.as_ref().filter(|(refused, _)| refused == path)?;
        let lines = errors.iter().take(3).map(|error| match &error.help {
            Some(help) => format!("{}; {help}", error.message),
            None => error.message.clone(),
        });
        Some(lines.collect::<Vec<_>>().join("\n"))
    }

    fn dismiss(&mut self) {
        self.refusal = None;
    }

    fn origin(&self, path: &Path) -> Option<String> {
        Some(match self.draft.saved().origin(path) {
            Some((file, line)) => format!("From {file}, line {line}"),
            None => "In no saved file".into(),
        })
    }
}
