//! Tokens to postfix steps, by precedence climbing.

use std::ops::Range;

use super::{
    Action, Operator, Step, SyntaxError,
    lexer::{Token, tokens},
};
use crate::{file::scan::DECIMAL_COMMA_HELP, limits};

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
/// Below `^`, so that `-2^2` is -4, as in mathematics.
const SIGN: u8 = 7;

fn precedence(operator: Operator) -> u8 {
    use Operator::*;
    match operator {
        Or => 1,
        And => 2,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => COMPARISON,
        Add | Subtract => 5,
        Multiply | Divide => 6,
        Power => 8,
    }
}

pub(crate) fn parse(text: &str) -> Result<Vec<Step>, SyntaxError> {
    let mut tokens = tokens(text)?;
    tokens.reverse();
    let mut parser = Parser { text, tokens, steps: Vec::new(), depth: 0 };
    parser.expression(0)?;
    match parser.peek() {
        Token::End => Ok(parser.steps),
        _ => Err(parser.unexpected("an operator such as `+` or `*`")),
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The next token is last. `End` is never taken.
    tokens: Vec<(Token, Range<usize>)>,
    steps: Vec<Step>,
    depth: usize,
}

impl Parser<'_> {
    /// An operand, and every operator after it that binds more tightly than `above`.
    fn expression(&mut self, above: u8) -> Result<(), SyntaxError> {
        self.depth += 1;
        // One level of nesting takes a call for each precedence that it climbs through.
        if self.depth > 4 * limits::NESTING {
            return Err(SyntaxError::too_deep(self.bytes()));
        }
        self.operand()?;
        let mut compared = false;
        while let &Token::Operator(operator) = self.peek()
            && precedence(operator) > above
        {
            let (_, bytes) = self.take();
            if precedence(operator) == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(SyntaxError::new(bytes, "comparisons do not chain", "write `a < b and b < c`"));
            }
            // `2^3^2` groups to the right.
            self.expression(precedence(operator) - u8::from(operator == Operator::Power))?;
            self.push(Action::Binary(operator), bytes);
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result<(), SyntaxError> {
        let (token, bytes) = self.take();
        let action = match token {
            Token::Number(number) => Action::Number(number),
            Token::Quoted(option) => Action::Option(option),
            Token::Operator(Operator::Add) => return self.expression(SIGN),
            Token::Operator(Operator::Subtract) => self.expression(SIGN).map(|()| Action::Negate)?,
            Token::Mark('(') => return self.expression(0).and_then(|()| self.expect(&Token::Mark(')'), "`)`")),
            Token::Word(word) if word != "then" && word != "else" => match word.as_str() {
                "true" => Action::Flag(true),
                "false" => Action::Flag(false),
                "not" => self.expression(NOT).map(|()| Action::Not)?,
                "if" => return self.condition(bytes),
                _ if self.skip(&Token::Mark('(')) => Action::Call(word, self.arguments(')')?),
                _ if self.skip(&Token::Mark('[')) => Action::Call(word, self.arguments(']')?),
                _ => Action::Name(word),
            },
            other => {
                self.tokens.push((other, bytes));
                return Err(self.unexpected("a number, a name or `(`"));
            }
        };
        self.push(action, bytes);
        Ok(())
    }

    /// What follows `if`: `a then b else c`, or a spreadsheet's `(a, b, c)`.
    fn condition(&mut self, bytes: Range<usize>) -> Result<(), SyntaxError> {
        if self.starts_argument_list() {
            self.take();
            if self.arguments(')')? != 3 {
                return Err(SyntaxError::new(bytes, "`if(...)` takes three arguments", "write if(condition, a, b)"));
            }
            self.push(Action::If, bytes);
            return Ok(());
        }
        // A loop, so that a long chain of `else if` does not count as nesting.
        let mut chain = vec![bytes];
        loop {
            self.expression(0)?;
            self.expect(&Token::Word("then".into()), "`then`")?;
            self.expression(0)?;
            self.expect(&Token::Word("else".into()), "`else`")?;
            if *self.peek() != Token::Word("if".into()) {
                break;
            }
            let next_if = self.take();
            if self.starts_argument_list() {
                self.tokens.push(next_if);
                break;
            }
            chain.push(next_if.1);
        }
        self.expression(0)?;
        chain.into_iter().rev().for_each(|bytes| self.push(Action::If, bytes));
        Ok(())
    }

    /// Whether a bracket comes next with a comma directly inside it.
    fn starts_argument_list(&self) -> bool {
        let mut depth = 0;
        for (token, _) in self.tokens.iter().rev() {
            match token {
                Token::Mark('(' | '[') => depth += 1,
                Token::Mark(')' | ']') => depth -= 1,
                Token::Mark(',') if depth == 1 => return true,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    fn arguments(&mut self, closer: char) -> Result<usize, SyntaxError> {
        let mut count = 0;
        while count == 0 || self.skip(&Token::Mark(',')) {
            self.expression(0)?;
            count += 1;
        }
        self.expect(&Token::Mark(closer), &format!("`,` or `{closer}`"))?;
        Ok(count)
    }

    fn peek(&self) -> &Token {
        self.tokens.last().map_or(&Token::End, |(token, _)| token)
    }

    fn bytes(&self) -> Range<usize> {
        self.tokens.last().map_or(0..0, |(_, bytes)| bytes.clone())
    }

    fn take(&mut self) -> (Token, Range<usize>) {
        self.tokens.pop_if(|(token, _)| *token != Token::End).unwrap_or_else(|| (Token::End, self.bytes()))
    }

    fn skip(&mut self, token: &Token) -> bool {
        self.tokens.pop_if(|(next, _)| next == token).is_some()
    }

    fn expect(&mut self, token: &Token, expected: &str) -> Result<(), SyntaxError> {
        if self.skip(token) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn unexpected(&self, expected: &str) -> SyntaxError {
        let bytes = self.bytes();
        let (found, help) = match self.peek() {
            Token::End => ("the end of the formula".into(), format!("add {expected}")),
            token => {
                let decimal =
                    *token == Token::Mark(',') && self.text[bytes.end..].starts_with(|c: char| c.is_ascii_digit());
                let help =
                    if decimal { DECIMAL_COMMA_HELP.into() } else { format!("add {expected} before it, or remove it") };
                (format!("`{}`", &self.text[bytes.clone()]), help)
            }
        };
        SyntaxError::new(bytes, format!("expected {expected}, found {found}"), help)
    }

    fn push(&mut self, action: Action, bytes: Range<usize>) {
        self.steps.push(Step { action, bytes });
    }
}
