//! Runs the examples that a file carries.

use super::{pin::unknown_settable, template::check_setting};
use crate::{
    Definition, Diagnostics, Error, Example, InputInfo, Names, Path, Problem, Problems, RuleSet, Setting, UnknownName,
    path,
};

impl RuleSet {
    /// Runs the file's examples. Returns how many there are, or an error at each result that differs.
    pub fn check_examples(&self) -> Result<usize, Diagnostics> {
        let examples = &self.definition().examples;
        let mut problems = Problems::default();
        for (index, example) in examples.iter().enumerate() {
            let path = path!["examples", index];
            if let Err(error) = self.run_example(example, &path, &mut problems) {
                problems.push(Problem::at(path, format!("this example cannot be worked out: {error}")));
            }
        }
        if problems.is_empty() { Ok(examples.len()) } else { Err(self.diagnose(problems)) }
    }

    fn run_example(&self, example: &Example, path: &Path, problems: &mut Problems) -> Result<(), Error> {
        // What the order of additions can change.
        const ROUNDING: f64 = 1e-12;
        let mut sheet = self.sheet_with(example.given.iter().map(|(name, setting)| (name.as_str(), setting)))?;
        for (name, expected) in &example.expect {
            let actual = sheet.result_named(name)?;
            let help = match (expected, &actual) {
                (Setting::Number(a), Setting::Number(b))
                    if (a - b).abs() <= example.tolerance.max(0.0) + ROUNDING * a.abs().max(1.0) =>
                {
                    continue;
                }
                (Setting::Choice(a), Setting::Choice(b)) if crate::fold(a) == *b => continue,
                (Setting::Flag(a), Setting::Flag(b)) if a == b => continue,
                (Setting::Number(a), Setting::Number(b)) if (a - b).abs() < 0.01 * a.abs() => {
                    "to allow a small difference, give the example a `tolerance`"
                }
                _ => "if the rules are right, change what the example expects",
            };
            let message = format!("`{name}` comes to {actual}, but this example expects {expected}");
            problems.push(Problem::at(path.join("expect").join(name), message).help(help));
        }
        Ok(())
    }
}

/// A misspelling in an example is an error on loading, though a wrong result is not: a designer
/// tunes a running game first, and brings the examples up to date afterwards.
pub(super) fn check_names(definition: &Definition, slots: &Names<InputInfo>, problems: &mut Problems) {
    let Definition { values, rolls, misses, injuries, .. } = definition;
    for (index, example) in definition.examples.iter().enumerate() {
        for (name, setting) in &example.given {
            let path = path!["examples", index, "given", name];
            if let Some(input) = slots.get(name) {
                check_setting(input, setting, &path, problems);
            } else if !values.contains_key(name) && !rolls.contains_key(name) && !problems.is_full() {
                problems.push(Problem::unknown(path, &unknown_settable(definition, slots, name)).on_key());
            }
        }
        for name in example.expect.keys() {
            if !(values.contains_key(name)
                || misses.contains_key(name)
                || injuries.contains_key(name)
                || problems.is_full())
            {
                let known = values.keys().chain(misses.keys()).chain(injuries.keys()).map(String::as_str);
                let unknown = UnknownName::new("value", name, known);
                problems.push(Problem::unknown(path!["examples", index, "expect", name], &unknown).on_key());
            }
        }
    }
}
