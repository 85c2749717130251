//! The smallest changes to a text that replace, add or remove items, in the text's own layout.

use std::ops::Range;

use super::{Literal, literal::quoted};
use crate::{
    Names, Source,
    file::{
        scan::comment_length,
        tree::{Item, Node},
    },
};

pub(super) struct Splicer<'a> {
    source: &'a Source,
    text: &'a str,
    root: &'a Node,
    /// They do not overlap. Those that start at one place are in the order of their texts.
    splices: Vec<(Range<usize>, String)>,
}

impl<'a> Splicer<'a> {
    pub fn new(source: &'a Source, root: &'a Node) -> Self {
        Self { source, text: source.text(), root, splices: Vec::new() }
    }

    pub fn read(&self, node: &Node) -> Literal {
        Literal::of(node, std::slice::from_ref(self.source))
    }

    pub fn finish(mut self) -> String {
        let is_crlf = self.text.find('\n').is_some_and(|end| self.text[..end].ends_with('\r'));
        self.splices.sort_by_key(|(bytes, _)| bytes.start);
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (bytes, new) in self.splices {
            text += &self.text[copied..bytes.start];
            text += &if is_crlf { new.replace('\n', "\r\n") } else { new };
            copied = bytes.end;
        }
        text + &self.text[copied..]
    }

    /// Makes `node` say `new`. Parts of it that already do are left as they were written.
    pub fn replace(&mut self, node: &Node, new: &Literal) {
        match (&self.read(node), new) {
            (old, _) if old == new => {}
            (Literal::List(old) | Literal::Tuple(None, old), Literal::List(new) | Literal::Tuple(None, new)) => {
                self.replace_items(node, old, new);
            }
            (Literal::Map(old), Literal::Map(new)) | (Literal::Struct(None, old), Literal::Struct(None, new))
                if old.len() == new.len() && old.keys().all(|key| new.contains_key(key)) =>
            {
                node.children().zip(old.keys()).for_each(|(child, key)| self.replace(child, &new[key]));
            }
            (_, Literal::None) => self.splices.push((self.outer(node), new.to_string())),
            _ => self.splices.push((node.span.bytes(), new.to_string())),
        }
    }

    /// Adds fields or entries after those that `node` has.
    pub fn add_entries(&mut self, node: &Node, entries: Names<Literal>) {
        // A new section gets a line for each entry, as it will gain more.
        let spread = std::ptr::eq(node, self.root) && self.starts_line(node.span.end - 1);
        let unit = self.indent_unit();
        let written = entries.iter().map(|(name, value)| match value {
            _ if matches!(node.item, Item::Map(_)) => format!("{}: {value}", quoted(name)),
            Literal::Map(_) if spread => {
                let lines = value.written_entries().join(&format!(",\n{unit}{unit}"));
                format!("{name}: {{\n{unit}{unit}{lines},\n{unit}}}")
            }
            _ => format!("{name}: {value}"),
        });
        let last = node.entries().and_then(Names::last).map(|(_, entry)| entry.key.start..self.outer(&entry.value).end);
        self.append(node, last, &written.collect::<Vec<_>>());
    }

    fn replace_items(&mut self, node: &Node, old: &[Literal], new: &[Literal]) {
        let items: Vec<_> = node.children().collect();
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let from_end = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
        let same_end = from_end.take_while(|(old, new)| old == new).count();
        let paired = old.len().min(new.len()) - same_end;
        items.iter().zip(new).take(paired).skip(same_start).for_each(|(item, new)| self.replace(item, new));

        let added: Vec<_> = new[paired..new.len() - same_end].iter().map(Literal::to_string).collect();
        match items.get(paired) {
            _ if old.len() > new.len() => self.remove(&items, paired..old.len() - same_end),
            Some(next) => {
                let (at, separator) = (self.outer(next).start, self.separator(node, self.outer(next).start));
                self.splices.extend(added.into_iter().map(|item| (at..at, item + &separator)));
            }
            None => self.append(node, items.last().map(|last| self.outer(last)), &added),
        }
    }

    fn remove(&mut self, items: &[&Node], run: Range<usize>) {
        let bytes = |index: usize| items.get(index).map(|item| self.outer(item));
        let (before, after) = (run.start.checked_sub(1).and_then(bytes), bytes(run.end));
        let gone: Vec<_> = run.filter_map(bytes).collect();
        let with_gaps = match (before, after) {
            (_, Some(after)) => gone.first().map(|first| first.start..after.start),
            (Some(before), None) => gone.last().map(|last| before.end..last.end),
            (None, None) => None,
        };
        match with_gaps.filter(|bytes| !self.text[bytes.clone()].contains('/')) {
            Some(bytes) => self.splices.push((bytes, String::new())),
            // Comments between the items stay.
            None => {
                for item in gone {
                    let comma = self.comma_after(item.end).map(|at| at..at + 1);
                    self.splices.extend([item].into_iter().chain(comma).map(|bytes| (bytes, String::new())));
                }
            }
        }
    }

    /// Writes `added` at the end of `node`, whose last item or entry is at `last`.
    fn append(&mut self, node: &Node, last: Option<Range<usize>>, added: &[String]) {
        if added.is_empty() {
            return;
        }
        let closer = node.span.end - 1;
        if !self.starts_line(closer) {
            let (at, lead, separator) = match &last {
                Some(last) => (last.end, self.separator(node, last.start), self.separator(node, last.start)),
                None => (closer, String::new(), ", ".to_owned()),
            };
            return self.splices.push((at..at, lead + &added.join(&separator)));
        }
        let outside = self.indent(closer);
        let beside = last.as_ref().map(|last| self.indent(last.start));
        let beside = beside.filter(|indent| indent.len() > outside.len() || self.indent_unit().is_empty());
        let indent = beside.map_or_else(|| format!("{outside}{}", self.indent_unit()), str::to_owned);
        let lacks_comma = last.map(|last| last.end).filter(|&end| self.comma_after(end).is_none());
        self.splices.extend(lacks_comma.map(|end| (end..end, ",".to_owned())));
        let lines = added.join(&format!(",\n{indent}"));
        let at = closer - outside.len();
        self.splices.push((at..at, format!("{indent}{lines}{}\n", if lacks_comma.is_some() { "" } else { "," })));
    }

    /// What goes between the items of `node`, next to the one that starts `at`.
    fn separator(&self, node: &Node, at: usize) -> String {
        let mut items = node.children();
        // A spaced comma among unspaced ones would make those look like decimal commas.
        let is_tight =
            items.next().zip(items.next()).is_some_and(|(first, second)| first.span.end + 1 == second.span.start);
        match self.starts_line(at) {
            true => format!(",\n{}", self.indent(at)),
            false if is_tight => ",".to_owned(),
            false => ", ".to_owned(),
        }
    }

    /// The bytes of `node`, with the `Some( )` around it that the tree leaves out.
    fn outer(&self, node: &Node) -> Range<usize> {
        let opener = self.text[..node.span.start].trim_end().strip_suffix('(');
        let before = opener.and_then(|before| before.trim_end().strip_suffix("Some"));
        let closer = self.next_token(self.comma_after(node.span.end).map_or(node.span.end, |comma| comma + 1));
        before
            .filter(|_| self.text[closer..].starts_with(')'))
            .map_or(node.span.bytes(), |before| before.len()..closer + 1)
    }

    fn comma_after(&self, end: usize) -> Option<usize> {
        Some(self.next_token(end)).filter(|&at| self.text[at..].starts_with(','))
    }

    fn next_token(&self, mut at: usize) -> usize {
        loop {
            at = self.text.len() - self.text[at..].trim_start().len();
            match comment_length(&self.text[at..]) {
                Some(length) => at += length,
                None => return at,
            }
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[..at].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// The indentation of the line that holds `at`.
    fn indent(&self, at: usize) -> &'a str {
        let line = &self.text[self.text[..at].rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// One level of indentation: that of the file's sections.
    fn indent_unit(&self) -> &'a str {
        let mut sections = self.root.entries().into_iter().flat_map(Names::values).map(|entry| entry.key.start);
        sections.find(|&at| self.starts_line(at)).map_or("    ", |at| self.indent(at))
    }
}
