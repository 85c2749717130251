//! One pass over the text for what the parser would misread or explain badly: limits, unpaired
//! brackets, decimal commas and curly quotes.

use super::{Fault, tree::Span};
use crate::limits;

pub(crate) const DECIMAL_COMMA_HELP: &str =
    "write a decimal with a point, as in 0.8; if these are two numbers, put a space after the comma";

/// The commas inside one pair of brackets.
#[derive(Default)]
pub(crate) struct Commas {
    between_digits: Vec<usize>,
    /// A spaced comma or a `name:` shows that `0,8` is not how this writer lists two numbers.
    told_apart: bool,
}

impl Commas {
    pub fn note(&mut self, text: &[u8], at: usize) {
        let after = text.get(at + 1).copied().unwrap_or(b' ');
        if at > 0 && text[at - 1].is_ascii_digit() && after.is_ascii_digit() {
            self.between_digits.push(at);
        }
        self.told_apart |= after.is_ascii_whitespace();
    }

    /// The positions of the commas that are likely decimal marks.
    pub fn suspects(self) -> Vec<usize> {
        if self.told_apart { self.between_digits } else { Vec::new() }
    }
}

struct Scanner<'a> {
    text: &'a str,
    file: usize,
    faults: &'a mut Vec<Fault>,
    /// The text as it was likely meant, byte for byte as long, so that parsing can find more errors.
    mended: Vec<u8>,
    open: Vec<(usize, Commas)>,
    /// A curly quote that seems meant to close a text that a straight one opened.
    curly_close: Option<usize>,
}

/// Returns the text to parse, or the fault that makes parsing pointless.
pub(super) fn scan(text: &str, file: usize, faults: &mut Vec<Fault>) -> Result<String, Fault> {
    let mut scanner = Scanner { text, file, faults, mended: text.into(), open: Vec::new(), curly_close: None };
    match scanner.run() {
        Ok(()) => Ok(String::from_utf8_lossy(&scanner.mended).into_owned()),
        Err(fault) => Err(scanner.curly_close.map_or(fault, |at| scanner.curly_quote(at))),
    }
}

/// The length of the comment that `text` starts with, if it does and the comment ends.
pub(crate) fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let (mut depth, mut at) = (1, text.starts_with("/*").then_some(2)?);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    Some(at)
}

impl Scanner<'_> {
    fn run(&mut self) -> Result<(), Fault> {
        let mut items = 0;
        let mut at = 0;
        while let Some(c) = self.text[at..].chars().next() {
            let rest = &self.text[at..];
            let mut length = c.len_utf8();
            match c {
                '/' if rest.starts_with("//") || rest.starts_with("/*") => length = self.comment(at)?,
                '"' => length = self.quoted(at)?,
                '“' | '”' | '„' => length = self.curly_quoted(at)?,
                '\'' | '‘' | '’' => {
                    return Err(self.fault(at, "text goes in straight double quotes").help("write it as \"text\""));
                }
                '(' | '[' | '{' => self.open_bracket(at)?,
                ')' | ']' | '}' => self.close_bracket(at)?,
                ',' | ':' => self.separator(at),
                // Text pasted from a web page has spaces that RON does not count as such.
                _ if c.is_whitespace() && !c.is_ascii() => self.mended[at..at + length].fill(b' '),
                _ if c.is_alphanumeric() => length = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()),
                _ => {}
            }
            items += usize::from(!c.is_whitespace() && !",:.-_)]}".contains(c));
            if items > limits::FILE_ITEMS {
                return Err(self.fault(at, format!("the file has more than the limit of {} items", limits::FILE_ITEMS)));
            }
            at += length;
        }
        match self.open.last() {
            Some(&(at, _)) => Err(self.unclosed(at)),
            None => Ok(()),
        }
    }

    fn open_bracket(&mut self, at: usize) -> Result<(), Fault> {
        if self.open.len() >= limits::NESTING {
            return Err(self.fault(at, format!("brackets nest deeper than the limit of {}", limits::NESTING)));
        }
        self.open.push((at, Commas::default()));
        Ok(())
    }

    fn close_bracket(&mut self, at: usize) -> Result<(), Fault> {
        let found = char::from(self.text.as_bytes()[at]);
        let Some((opened, commas)) = self.open.pop() else {
            return Err(self.fault(at, format!("this `{found}` closes nothing")).help("remove it"));
        };
        if found != self.closer(opened) {
            let line = self.text[..opened].matches('\n').count() + 1;
            let help = format!("the `{}` on line {line} is still open", &self.text[opened..=opened]);
            return Err(self.fault(at, format!("expected `{}`, found `{found}`", self.closer(opened))).help(help));
        }
        for comma in commas.suspects() {
            self.mended[comma] = b'.';
            self.report(self.fault(comma, "this looks like a decimal comma").help(DECIMAL_COMMA_HELP));
        }
        Ok(())
    }

    fn separator(&mut self, at: usize) {
        let bytes = self.text.as_bytes();
        match self.open.last_mut() {
            Some((_, commas)) if bytes[at] == b',' => commas.note(bytes, at),
            Some((_, commas)) => commas.told_apart = true,
            None => {}
        }
    }

    fn comment(&self, start: usize) -> Result<usize, Fault> {
        let rest = &self.text[start..];
        let length = comment_length(rest)
            .ok_or_else(|| self.fault(start, "this comment is never closed").help("end it with `*/`"))?;
        // An editor shows what follows as a line of its own, but it would be lost in the comment.
        if rest.starts_with("//") && rest[..length].trim_end().contains('\r') {
            let fault = self.fault(start, "this line ends in a lone carriage return, which does not end a comment");
            return Err(fault.help("save the file with LF or CRLF line ends"));
        }
        Ok(length)
    }

    /// The length of the text that a straight quote opens.
    fn quoted(&mut self, start: usize) -> Result<usize, Fault> {
        let before = &self.text[..start];
        let unhashed = before.trim_end_matches('#');
        let body = &self.text[start + 1..];
        let length = if unhashed.ends_with('r') {
            let closer = format!("\"{}", &before[unhashed.len()..]);
            body.find(&closer).map(|length| length + closer.len())
        } else {
            let mut escaped = false;
            let end = body.bytes().position(|byte| {
                let closes = byte == b'"' && !escaped;
                escaped = byte == b'\\' && !escaped;
                closes
            });
            end.map(|length| length + 1)
        };
        let inside = &body[..length.unwrap_or(body.len())];
        if self.curly_close.is_none() && !inside.contains('“') {
            self.curly_close = inside.find('”').map(|at| start + 1 + at);
        }
        // A text that runs into the next line and is followed by a word has lost its closing quote.
        let runs_on = inside.contains('\n') && body[inside.len()..].starts_with(char::is_alphanumeric);
        match length {
            Some(length) if !runs_on => Ok(length + 1),
            _ => Err(self.fault(start, "this quote is never closed").help("end the text with `\"`")),
        }
    }

    /// Reports and straightens a pair of curly quotes, and returns their length.
    fn curly_quoted(&mut self, start: usize) -> Result<usize, Fault> {
        const WIDTH: usize = '“'.len_utf8();
        let body = start + WIDTH;
        let end = self.text[body..].find(['“', '”', '"', '\n']).map(|length| body + length);
        let Some(end) = end.filter(|&end| !self.text.as_bytes()[end].is_ascii()) else {
            return Err(self.curly_quote(start));
        };
        self.mended[start..body].copy_from_slice(b"  \"");
        self.mended[end..end + WIDTH].copy_from_slice(b"\"  ");
        self.report(self.curly_quote(start));
        Ok(end + WIDTH - start)
    }

    fn curly_quote(&self, at: usize) -> Fault {
        self.fault(at, "this is a curly quote, as word processors make").help("use straight quotes: \"text\"")
    }

    fn unclosed(&self, at: usize) -> Fault {
        self.fault(at, format!("this `{}` is never closed", &self.text[at..=at]))
            .help(format!("add a `{}`", self.closer(at)))
    }

    fn closer(&self, opened: usize) -> char {
        match self.text.as_bytes()[opened] {
            b'(' => ')',
            b'[' => ']',
            _ => '}',
        }
    }

    fn fault(&self, at: usize, message: impl Into<String>) -> Fault {
        Fault::new(Span::new(self.file, at..self.text.ceil_char_boundary(at + 1)), message)
    }

    fn report(&mut self, fault: Fault) {
        if self.faults.len() < limits::ERRORS {
            self.faults.push(fault);
        }
    }
}
