//! Which names a result depends on.

use std::collections::HashSet;

use crate::{
    Definition, Path, Problem, Problems, RuleSet, ValueId,
    compile::{Compiled, Formula},
    name::closest,
    path,
};

impl RuleSet {
    /// Every name that `value` depends on, directly or not, with its own: inputs, parameters, pins,
    /// tables, curves, values and rolls.
    pub fn value_reads(&self, value: ValueId) -> HashSet<&str> {
        let compiled = self.compiled();
        closure(compiled, compiled.values.get_index(value.index()).map(|(name, _)| name.as_str()))
    }

    /// Every name that the outcome, the damage or the injuries of an attack depend on.
    pub fn attack_reads(&self) -> HashSet<&str> {
        let compiled = self.compiled();
        let stages = compiled.misses.iter().chain(&compiled.injuries).flat_map(names);
        closure(compiled, stages.chain(compiled.values.contains_key(super::DAMAGE).then_some(super::DAMAGE)))
    }

    /// Every name that decides whether an attack hits.
    pub(crate) fn miss_reads(&self) -> HashSet<&str> {
        closure(self.compiled(), self.compiled().misses.iter().flat_map(names))
    }

    /// Every name that a value or a roll depends on, with its own.
    pub(crate) fn name_reads<'a>(&'a self, name: &'a str) -> HashSet<&'a str> {
        closure(self.compiled(), [name])
    }

    /// Where the inputs, parameters, tables, curves, values and rolls that no formula names are declared.
    pub fn unread(&self) -> Vec<Path> {
        unread(self.definition(), self.compiled()).map(|(section, name)| path![section, name]).collect()
    }
}

fn names(formula: &Formula) -> impl Iterator<Item = &str> {
    formula.reads.iter().map(String::as_str)
}

fn closure<'a>(compiled: &'a Compiled, roots: impl IntoIterator<Item = &'a str>) -> HashSet<&'a str> {
    let mut unvisited = Vec::from_iter(roots);
    let mut found = HashSet::new();
    while let Some(name) = unvisited.pop() {
        if found.insert(name) {
            let value = compiled.values.get(name).map(|value| &value.formula);
            let figures = compiled.rolls.iter().filter(|roll| roll.name == name).flat_map(|roll| &roll.figures);
            unvisited.extend(value.into_iter().chain(figures).flat_map(names));
        }
    }
    found
}

/// The section and the name of each.
fn unread<'a>(definition: &'a Definition, compiled: &'a Compiled) -> impl Iterator<Item = (&'a str, &'a str)> {
    let values = compiled.values.values().map(|value| &value.formula);
    let figures = compiled.rolls.iter().flat_map(|roll| &roll.figures);
    let formulas = values.chain(figures).chain(&compiled.requires).chain(&compiled.misses).chain(&compiled.injuries);
    let read: HashSet<_> = formulas.flat_map(names).chain([super::DAMAGE]).collect();
    let declared = sections(definition)
        .into_iter()
        .flat_map(|(section, names)| names.into_iter().map(move |name| (section, name)));
    declared.filter(move |(_, name)| !read.contains(name))
}

fn sections(definition: &Definition) -> [(&'static str, Vec<&str>); 6] {
    fn keys<T>(names: &crate::Names<T>) -> Vec<&str> {
        names.keys().map(String::as_str).collect()
    }
    [
        ("inputs", keys(&definition.inputs)),
        ("parameters", keys(&definition.parameters)),
        ("tables", keys(&definition.tables)),
        ("curves", keys(&definition.curves)),
        ("values", keys(&definition.values)),
        ("rolls", keys(&definition.rolls)),
    ]
}

/// A misspelt override adds an entry that nothing reads, and leaves the one that was meant unchanged.
/// So an unread addition whose name is a slip away from an inherited one is an error.
pub(super) fn check_overrides(definition: &Definition, compiled: &Compiled, added: &[Path], problems: &mut Problems) {
    // More would take quadratic time, and a file with so many unread entries is generated.
    const MOST_CHECKED: usize = 200;
    let added: HashSet<_> = added.iter().filter_map(section_and_name).collect();
    if added.is_empty() {
        return;
    }
    let mut inherited = sections(definition);
    inherited.iter_mut().for_each(|(section, names)| names.retain(|name| !added.contains(&(*section, *name))));
    for (section, name) in unread(definition, compiled).filter(|entry| added.contains(entry)).take(MOST_CHECKED) {
        let siblings = inherited.iter().filter(|(title, _)| *title == section).flat_map(|(_, names)| names).copied();
        // An unread value is often there to be shown, so its name has to be closer still.
        let slips = if section == "values" { 1 } else { 2 };
        let numbered =
            |meant: &str| meant.trim_end_matches(char::is_numeric) == name.trim_end_matches(char::is_numeric);
        let meant =
            closest(name, siblings).filter(|meant| strsim::osa_distance(name, meant) <= slips && !numbered(meant));
        if let Some(meant) = meant {
            let problem =
                Problem::at(path![section, name], format!("nothing reads `{name}`, and it overrides nothing"));
            problems.push(
                problem.on_key().help(format!("did you mean `{meant}`? If not, use it in a formula or rename it")),
            );
        }
    }
}

fn section_and_name(path: &Path) -> Option<(&str, &str)> {
    let mut keys = path.keys();
    keys.next().zip(keys.next())
}
