//! Follows `extends` from a file down to its base, and merges the chain into one tree.

use super::merge::Merger;
use crate::{
    Diagnostics, Document, Path, RuleSet, Source, UnknownName,
    definition::Definition,
    file::{
        Fault,
        tree::{Item, Node, Span},
    },
    limits,
};

/// The newest version of the rule and scene formats. A file that gives no `version` is version 1.
pub const FORMAT_VERSION: u32 = 1;

/// Returns the merged document, and the entries that files added to what they extend.
pub(super) fn link(
    root: Source,
    mut fetch: impl FnMut(&str) -> Result<Source, String>,
) -> Result<(Document, Vec<Path>), Diagnostics> {
    let (mut sources, mut faults, mut layers) = (Vec::new(), Vec::new(), Vec::new());
    let mut next = Some(root);
    while let Some(source) = next {
        let mut layer = Document::parse_next(source, &mut sources, &mut faults)?;
        next = header(&mut layer, &mut faults)
            .and_then(|extends| extends.map(|(name, span)| base(&name, span, &sources, &mut fetch)).transpose())
            .map_err(|fault| Fault::report(faults.iter().cloned().chain([fault]).collect(), &sources))?;
        layers.push(layer);
    }
    let mut merger = Merger { faults: &mut faults, added: Vec::new() };
    let mut document = Document::blank(sources);
    for layer in layers.into_iter().rev() {
        merger.extend(&mut document.root, layer);
    }
    let added = merger.added;
    Ok((Document { faults, ..document }, added))
}

/// Checks a file's top level and its `version`, and takes out its `extends`.
fn header(layer: &mut Node, faults: &mut Vec<Fault>) -> Result<Option<(String, Span)>, Fault> {
    let found = layer.describe();
    let Item::Struct { fields, .. } = &mut layer.item else {
        let fault = Fault::new(layer.span, format!("expected a rule file's sections in ( ), found {found}"));
        return Err(fault.help("as in (extends: \"melvor\", values: {...})"));
    };
    let version = fields.shift_remove("version").map(|entry| entry.value);
    if let Some(version) =
        version.filter(|version| !matches!(version.item, Item::Number(number) if number == f64::from(FORMAT_VERSION)))
    {
        let fault = Fault::new(
            version.span,
            format!("this release reads only version {FORMAT_VERSION}, and found {}", version.describe()),
        );
        return Err(fault.help("a file of a later version needs a later hitroll"));
    }
    // Mended here, before merging, since losing a section would make nonsense of the rest.
    for (name, entry) in std::mem::take(&mut **fields) {
        if Definition::SECTIONS.contains(&name.as_str()) {
            fields.insert(name, entry);
        } else if faults.len() < limits::ERRORS {
            let unknown = UnknownName::new("section", &name, Definition::SECTIONS.iter().copied());
            let fault = Fault::unknown(entry.key, &unknown);
            let is_damage = crate::name::closest(&name, [super::DAMAGE]).is_some();
            faults.push(if is_damage {
                fault.help("`damage` is a value, as in values: {\"damage\": 50}")
            } else {
                fault
            });
            if let Some(meant) = unknown.suggestion.filter(|meant| meant != "version") {
                fields.entry(meant).or_insert(entry);
            }
        }
    }
    match fields.shift_remove("extends").map(|entry| entry.value) {
        None | Some(Node { item: Item::None, .. }) => Ok(None),
        Some(Node { item: Item::Text(name), span }) => Ok(Some((name, span))),
        Some(other) => {
            Err(Fault::new(other.span, format!("expected one preset or file in quotes, found {}", other.describe()))
                .help("as in extends: \"melvor\" or extends: \"base.ron\""))
        }
    }
}

/// A name with no folder and no extension is a preset's.
pub(super) fn names_a_preset(name: &str) -> bool {
    !name.contains(['.', '/', '\\'])
}

/// The file that the last of `sources` extends.
fn base(
    name: &str,
    span: Span,
    sources: &[Source],
    fetch: &mut impl FnMut(&str) -> Result<Source, String>,
) -> Result<Source, Fault> {
    if names_a_preset(name) {
        return RuleSet::preset_source(name).map_err(|unknown| match unknown.suggestion {
            Some(_) => Fault::unknown(span, &unknown),
            None => Fault::new(span, unknown.message())
                .help(format!("{}, or a file such as \"{name}.ron\"", unknown.help())),
        });
    }
    let path = sibling(sources[span.file].name(), name);
    if let Some(first) = sources.iter().position(|source| sibling("", source.name()) == path) {
        let chain: Vec<_> = sources[first..].iter().map(Source::name).collect();
        let message = format!("the files extend each other in a cycle: {} -> {path}", chain.join(" -> "));
        return Err(Fault::new(span, message).help("the last file of a chain extends a preset, or nothing"));
    }
    if sources.len() >= limits::EXTENDS {
        return Err(Fault::new(
            span,
            format!("the chain of `extends` is longer than the limit of {} files", limits::EXTENDS),
        ));
    }
    fetch(&path).map_err(|reason| {
        Fault::new(span, format!("cannot extend `{path}`: {reason}")).help("the path is relative to this file's folder")
    })
}

/// `relative` as seen from the folder of `file`, with `/` between its parts and no needless `.` or `..`.
/// Done on text, since an asset's path is not a path of the file system.
fn sibling(file: &str, relative: &str) -> String {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let absolute = relative.starts_with(SEPARATORS) || relative.contains(':');
    let folder = file.rfind(SEPARATORS).filter(|_| !absolute).map_or("", |end| &file[..=end]);
    let joined = format!("{folder}{relative}");
    let mut parts = Vec::new();
    for part in joined.split(SEPARATORS).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, "" | "..")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::sibling;

    #[test]
    fn a_path_is_relative_to_the_folder_of_the_file_that_gives_it() {
        assert_eq!(sibling("rules/hard.ron", "base.ron"), "rules/base.ron");
        assert_eq!(sibling("./rules\\hard.ron", "..\\base.ron"), "base.ron");
        assert_eq!(sibling("hard.ron", "../base.ron"), "../base.ron");
        assert_eq!(sibling("/game/hard.ron", "./a/../base.ron"), "/game/base.ron");
        assert_eq!(sibling("rules/hard.ron", "/game/base.ron"), "/game/base.ron");
        assert_eq!(sibling("mods://rules/hard.ron", "base.ron"), "mods://rules/base.ron");
    }
}
