//! Changes values in a rule file's text, and leaves its comments, layout and line ends as they are.
//!
//! A [`Draft`] holds the edits, with undo. Every edit is written into the text, and what plays is
//! exactly what that text links to. An inherited value becomes an override.
//!
//! ```
//! use hitroll::{RuleSet, Source, edit::Draft, path};
//!
//! let text = r#"(extends: "hunt", zones: {"head": 2 /* ours */})"#;
//! let mut draft = Draft::new(RuleSet::parse(Source::new("rules.ron", text))?)?;
//! draft.set(&path!["zones", "head"], 2.5)?;
//! draft.set(&path!["ammo", "long", "speed"], 600.0)?;
//!
//! assert_eq!(draft.rules().ammo("long")?.1.speed, Some(600.0));
//! assert_eq!(
//!     draft.source().text(),
//!     r#"(extends: "hunt", zones: {"head": 2.5 /* ours */}, ammo: {"long": (speed: 600)})"#
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod base;
mod draft;
mod literal;
mod patch;
mod save;
mod splice;

pub use self::{
    draft::{Change, Draft},
    literal::Literal,
    save::SaveError,
};
