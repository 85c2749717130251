//! A formula's text as tokens.

use std::ops::Range;

use super::{Operator, SyntaxError};
use crate::{
    file::scan::{Commas, DECIMAL_COMMA_HELP},
    limits,
    name::fold,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(f64),
    /// A name or a keyword, in lower case.
    Word(String),
    /// An option in quotes, in lower case.
    Quoted(String),
    Operator(Operator),
    /// A bracket or a comma.
    Mark(char),
    End,
}

/// Longer symbols first. `=` and `<>` are how spreadsheets write `==` and `!=`.
const SYMBOLS: &[(&str, Operator)] = &[
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<>", Operator::NotEqual),
    ("<=", Operator::LessOrEqual),
    (">=", Operator::GreaterOrEqual),
    ("=", Operator::Equal),
    ("<", Operator::Less),
    (">", Operator::Greater),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("^", Operator::Power),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Range<usize>)>, SyntaxError> {
    let mut tokens = Vec::new();
    let mut commas = Vec::<Commas>::new();
    let mut at = text.len() - text.trim_start().len();
    while let Some(first) = text[at..].chars().next() {
        let (token, length) =
            token(&text[at..], first).map_err(|error| SyntaxError { bytes: at..at + error.bytes.end, ..error })?;
        if tokens.len() >= limits::PROGRAM {
            let message = format!("this formula has more than the limit of {} parts", limits::PROGRAM);
            return Err(SyntaxError::new(at..at + length, message, "use a table or a curve"));
        }
        match first {
            '(' | '[' if commas.len() >= limits::NESTING => return Err(SyntaxError::too_deep(at..at + 1)),
            '(' | '[' => commas.push(Commas::default()),
            // In `max(d6,2, x)` the digit before the first comma ends a name.
            ',' if matches!(tokens.last(), Some((Token::Word(_), _))) && !text[at..].starts_with(", ") => {}
            ',' => commas.last_mut().into_iter().for_each(|open| open.note(text.as_bytes(), at)),
            ')' | ']' if let Some(comma) = commas.pop().and_then(|closed| closed.suspects().first().copied()) => {
                return Err(SyntaxError::new(comma..comma + 1, "this looks like a decimal comma", DECIMAL_COMMA_HELP));
            }
            _ => {}
        }
        tokens.push((token, at..at + length));
        at = text.len() - text[at + length..].trim_start().len();
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

/// The token at the start of `rest`, and its length.
fn token(rest: &str, first: char) -> Result<(Token, usize), SyntaxError> {
    let word = word_length(rest);
    if word > 0 {
        let token = match &*fold(&rest[..word]) {
            "and" => Token::Operator(Operator::And),
            "or" => Token::Operator(Operator::Or),
            other => Token::Word(other.to_owned()),
        };
        return Ok((token, word));
    }
    if let Some(&(symbol, operator)) = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
        return Ok((Token::Operator(operator), symbol.len()));
    }
    let help = match first {
        '0'..='9' | '.' => return number(rest),
        '(' | ')' | '[' | ']' | ',' => return Ok((Token::Mark(first), 1)),
        '\'' | '"' => match rest[1..].find(first) {
            Some(length) => return Ok((Token::Quoted(fold(&rest[1..=length]).into_owned()), length + 2)),
            None => return Err(SyntaxError::new(0..1, "this quote is never closed", "write an option as 'name'")),
        },
        '‘' | '’' | '“' | '”' | '„' => {
            "this is a curly quote, as word processors make; write an option as 'name'"
        }
        '%' => "write a percentage as a plain number, and a remainder as mod(a, b)",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '?' | ':' | '{' | '}' => "write a condition as `if a then b else c`",
        ';' => "separate arguments with `,`",
        '×' | '·' => "write `*`",
        '÷' => "write `/`",
        '−' | '–' | '—' => "write a plain `-`",
        '≤' | '≥' | '≠' => "write `<=`, `>=` or `!=`",
        _ => "a formula has numbers, names, brackets, + - * / ^ and comparisons",
    };
    Err(SyntaxError::new(0..first.len_utf8(), format!("unexpected `{first}`"), help))
}

fn number(rest: &str) -> Result<(Token, usize), SyntaxError> {
    let mut previous = ' ';
    let end = rest.find(|c: char| {
        let exponent_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
        previous = c;
        !(c.is_alphanumeric() || c == '.' || c == '_' || exponent_sign)
    });
    let written = &rest[..end.unwrap_or(rest.len())];
    if let Some(number) = written.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite()) {
        return Ok((Token::Number(number), written.len()));
    }
    let help = match written.split_once(['d', 'D']) {
        Some((count, sides)) if count.parse::<u32>().is_ok() && sides.parse::<u32>().is_ok() => {
            format!("declare dice under `rolls`, as \"name\": Dice(count: {count}, sides: {sides}), and use that name")
        }
        _ => "write one such as 5 or 0.25, and `*` to multiply".into(),
    };
    Err(SyntaxError::new(0..written.len(), format!("`{written}` is not a finite number"), help))
}

/// The length of the name at the start of `text`, or 0.
pub(super) fn word_length(text: &str) -> usize {
    // An accent may be stored apart from its letter.
    let accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return 0;
    }
    text.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '.' || accent(c))).unwrap_or(text.len())
}
