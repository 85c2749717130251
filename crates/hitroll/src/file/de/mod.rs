//! Reads a serde type from a tree. Serde stops at its first error, so each error also says how to
//! mend the tree, and reading starts again to find the next.

mod access;
mod reader;
mod stop;

use serde::de::DeserializeOwned;

use self::{reader::Reader, stop::Stop};
use super::{
    Fault,
    tree::{Item, Node},
};
use crate::limits;

/// Reads what can be read, and adds to `faults` for the rest.
pub(super) fn read<T: DeserializeOwned>(root: &mut Node, faults: &mut Vec<Fault>) -> Option<T> {
    // An echo costs a pass without adding a fault.
    for _ in 0..4 * limits::ERRORS {
        let Stop(stop) = match T::deserialize(Reader(root)) {
            Ok(value) => return Some(value),
            Err(stop) => stop,
        };
        if !stop.echo {
            let span = stop.span.unwrap_or(root.span);
            faults.push(Fault { help: stop.help, ..Fault::new(span, stop.message) });
        }
        let (&position, way) = stop.way.split_first().filter(|_| faults.len() < limits::ERRORS)?;
        let parent = way.iter().rev().try_fold(&mut *root, |node, &position| node.child_mut(position))?;
        match stop.rename {
            Some(name) => drop(parent.entries_mut()?.replace_index(position, name)),
            None => parent.child_mut(position)?.item = Item::Invalid,
        }
    }
    None
}
