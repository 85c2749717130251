//! Text to a tree, by way of `ron2`'s error-tolerant parser.

use ron2::{
    ast::{self, Expr, StructBody},
    error::ErrorKind,
};

use super::{
    Fault, scan,
    tree::{Entry, Item, Node, Span},
};
use crate::{Names, limits, name::fold};

/// Parses one file. Returns no tree if the text is too broken for later errors to be trusted.
pub(super) fn parse(text: &str, file: usize, faults: &mut Vec<Fault>) -> Option<Node> {
    let text = scan::scan(text, file, faults).map_err(|fault| faults.push(fault)).ok()?;
    let (document, errors) = ast::parse_document_lossy(&text);
    let mut builder = Builder { text: &text, file, faults };
    // The parser's place is sure after a missing comma. After anything else, more errors are echoes.
    let lost = errors.iter().position(|error| !is_missing_comma(error.kind()));
    let trusted = lost.map_or(errors.len(), |index| index + 1);
    errors[..trusted].iter().for_each(|error| builder.syntax_error(error));
    match document.value {
        _ if lost.is_some() => None,
        Some(expr) => Some(builder.node(&expr)),
        None => {
            let empty = Fault::new(Span::new(file, 0..0), "the file is empty");
            builder.report(empty.help("it should hold fields in round brackets, as in (name: value)"));
            None
        }
    }
}

fn is_missing_comma(kind: &ErrorKind) -> bool {
    matches!(kind, ErrorKind::Expected { expected, .. } if expected == "comma")
}

struct Builder<'a> {
    text: &'a str,
    file: usize,
    faults: &'a mut Vec<Fault>,
}

impl Builder<'_> {
    fn syntax_error(&mut self, error: &ron2::error::Error) {
        let span = self.span(error.span());
        let found = self.text.get(span.start..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
        let fault = match error.kind() {
            _ if !found.is_ascii() && !found.is_alphanumeric() => {
                Fault::new(span, format!("unexpected character `{found}` (U+{:04X})", u32::from(found)))
                    .help("outside quotes, use plain characters such as `-`; pasted text often has others")
            }
            _ if found == '%' => Fault::new(span, "unexpected `%`").help("write the number alone, as in 15"),
            _ if found == ';' => Fault::new(span, "unexpected `;`").help("separate entries with `,`"),
            _ if found == '=' => Fault::new(span, "unexpected `=`").help("write it as name: value"),
            _ if found == '#' => Fault::new(span, "unexpected `#`").help("a comment starts with `//`"),
            kind if is_missing_comma(kind) => {
                Fault::new(span, "expected a comma before this").help("add a `,` after the previous entry")
            }
            ErrorKind::Expected { expected, .. } if expected.contains("`:`") => {
                Fault::new(span, "expected `:` between a name and its value")
                    .help("write name: value; if this is a remark, start it with `//`")
            }
            ErrorKind::TrailingCharacters => Fault::new(span, "unexpected text after the end")
                .help("the whole file goes inside one pair of round brackets"),
            ErrorKind::InvalidEscape(_) => {
                Fault::new(span, "a backslash in quotes starts an escape").help("in a path, write `/` instead")
            }
            kind => Fault::new(span, kind.to_string()),
        };
        self.report(fault);
    }

    fn node(&mut self, expr: &Expr<'_>) -> Node {
        let span = self.span(expr.span());
        let item = match expr {
            Expr::Unit(_) => Item::Struct { tag: None, fields: Box::default() },
            Expr::Bool(flag) => Item::Flag(flag.value),
            Expr::Number(number) => self.number(&number.raw, span),
            Expr::String(text) => Item::Text(text.value.clone()),
            Expr::Option(option) => match &option.value {
                Some(some) => return self.node(&some.expr),
                None => Item::None,
            },
            Expr::Seq(list) => self.list(None, list.items.iter().map(|item| &item.expr)),
            Expr::Tuple(tuple) => self.list(None, tuple.elements.iter().map(|item| &item.expr)),
            Expr::Map(map) => self.map(map),
            Expr::AnonStruct(body) => self.fields(None, &body.fields),
            Expr::Struct(named) => {
                let tag = named.name.name.to_string();
                match &named.body {
                    None => Item::Word(tag),
                    Some(StructBody::Fields(body)) => self.fields(Some(tag), &body.fields),
                    Some(StructBody::Tuple(body)) if body.elements.is_empty() => self.fields(Some(tag), &[]),
                    Some(StructBody::Tuple(body)) => self.list(Some(tag), body.elements.iter().map(|item| &item.expr)),
                }
            }
            Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
                self.report(Fault::new(span, "expected a number, a word, text in quotes or brackets"));
                Item::Invalid
            }
        };
        Node { span, item }
    }

    fn number(&mut self, raw: &str, span: Span) -> Item {
        let digits = raw.replace('_', "");
        let in_base = |prefix, radix| u64::from_str_radix(digits.strip_prefix(prefix)?, radix).ok().map(|n| n as f64);
        let number = digits.parse().ok().or_else(|| in_base("0x", 16)).or_else(|| in_base("0b", 2));
        if let Some(number) = number.filter(|number| number.is_finite()) {
            return Item::Number(number);
        }
        self.report(Fault::new(span, format!("`{raw}` is not a finite number")).help("write one such as 5 or 0.25"));
        Item::Invalid
    }

    fn list<'e>(&mut self, tag: Option<String>, items: impl Iterator<Item = &'e Expr<'e>>) -> Item {
        Item::List { tag, items: items.map(|item| self.node(item)).collect() }
    }

    fn map(&mut self, map: &ast::MapExpr<'_>) -> Item {
        let mut entries = Names::new();
        for entry in &map.entries {
            let key = self.node(&entry.key);
            match &key.item {
                Item::Text(name) | Item::Word(name) => self.insert(&mut entries, &fold(name), key.span, &entry.value),
                _ => self.report(
                    Fault::new(key.span, format!("expected a name, found {}", key.describe())).help("put it in quotes"),
                ),
            }
        }
        Item::Map(Box::new(entries))
    }

    fn fields(&mut self, tag: Option<String>, body: &[ast::StructField<'_>]) -> Item {
        let mut fields = Names::new();
        for field in body {
            self.insert(&mut fields, &field.name.name, self.span(&field.name.span), &field.value);
        }
        Item::Struct { tag, fields: Box::new(fields) }
    }

    fn insert(&mut self, entries: &mut Names<Entry>, name: &str, key: Span, value: &Expr<'_>) {
        let value = self.node(value);
        match entries.get(name) {
            None => drop(entries.insert(name.to_owned(), Entry { key, value })),
            Some(first) if self.faults.len() < limits::ERRORS => {
                let line = self.text[..first.key.start].matches('\n').count() + 1;
                let help = format!("it is also on line {line}; remove or rename one of them");
                self.report(Fault::new(key, format!("`{name}` is repeated")).help(help));
            }
            Some(_) => {}
        }
    }

    fn span(&self, span: &ron2::error::Span) -> Span {
        Span::new(self.file, span.start_offset..span.end_offset)
    }

    fn report(&mut self, fault: Fault) {
        if self.faults.len() < limits::ERRORS {
            self.faults.push(fault);
        }
    }
}
