//! The grammar's smallest parts: blanks, names, strings and numbers.

use super::Parser;
use crate::Error;
use crate::number::spells_a_number;
use crate::syntax::Operand;

/// RFC 9535 keeps indexes to the integers that a double holds exactly.
const MAX_INDEX: u64 = (1 << 53) - 1;

pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii()
}

impl<'t> Parser<'t> {
    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn expected(&self, expected: &'static str) -> Error {
        self.expected_at(self.at, expected)
    }

    pub(super) fn expected_at(&self, at: usize, expected: &'static str) -> Error {
        Error::Syntax { expected, column: self.text[..at].chars().count() + 1 }
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_there = self.rest().starts_with(token);
        if is_there {
            self.at += token.len();
        }
        is_there
    }

    pub(super) fn eat_after_blanks(&mut self, token: &str) -> bool {
        self.skip_blanks();
        self.eat(token)
    }

    pub(super) fn require(&mut self, token: &str, expected: &'static str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(expected)) }
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub(super) fn skip_blanks(&mut self) {
        self.take_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'));
    }

    /// A name after a dot. The grammar has no arithmetic, so forgiving `-` and `/` is safe.
    pub(super) fn shorthand(&mut self) -> Result<String, Error> {
        let (start, is_forgiving) = (self.at, self.is_forgiving);
        let name = self.take_while(|c| is_in_name(c) || is_forgiving && "-/$@".contains(c));
        if name.starts_with(|c: char| is_forgiving || !c.is_ascii_digit()) {
            Ok(name.to_owned())
        } else {
            Err(self.expected_at(start, "a name or `*`"))
        }
    }

    pub(super) fn integer(&mut self) -> Result<Option<i64>, Error> {
        self.skip_blanks();
        let start = self.at;
        let spelling = self.take_while(|c| c.is_ascii_digit() || c == '-');
        match spelling.parse::<i64>() {
            _ if spelling.is_empty() => Ok(None),
            Ok(n) if n.unsigned_abs() <= MAX_INDEX && n.to_string() == spelling => Ok(Some(n)),
            _ => Err(self.expected_at(start, "an integer below 2^53, without leading zeros")),
        }
    }

    pub(super) fn number(&mut self) -> Result<Operand, Error> {
        let start = self.at;
        let spelling = self.take_while(|c| c.is_ascii_digit() || "+-.eE".contains(c));
        match spelling.parse() {
            Ok(nearest) if spells_a_number(spelling) => {
                Ok(Operand::Number { nearest, spelling: spelling.to_owned() })
            }
            _ => Err(self.expected_at(start, "a number as JSON spells it")),
        }
    }

    /// A string, which the caller has seen to start with a quote.
    pub(super) fn string(&mut self) -> Result<String, Error> {
        let quote = if self.peek() == Some('"') { "\"" } else { "'" };
        self.at += 1;
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|c| c >= ' ' && c != '\\' && !quote.starts_with(c)));
            if !self.eat("\\") {
                self.require(quote, "a closing quote")?;
                return Ok(text);
            }
            let start = self.at - 1;
            text.push(self.escape(quote).ok_or_else(|| self.expected_at(start, "a valid escape"))?);
        }
    }

    fn escape(&mut self, quote: &str) -> Option<char> {
        let letter = self.peek()?;
        self.at += letter.len_utf8();
        match letter {
            'b' => Some('\u{8}'),
            'f' => Some('\u{c}'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'u' => self.unicode_escape(),
            '/' | '\\' => Some(letter),
            _ => quote.starts_with(letter).then_some(letter),
        }
    }

    fn unicode_escape(&mut self) -> Option<char> {
        let first = self.code_unit()?;
        char::from_u32(first.into()).or_else(|| {
            let second = self.eat("\\u").then(|| self.code_unit())??;
            char::decode_utf16([first, second]).next()?.ok()
        })
    }

    fn code_unit(&mut self) -> Option<u16> {
        let digits = self.rest().get(..4).filter(|digits| !digits.starts_with('+'))?;
        self.at += 4;
        u16::from_str_radix(digits, 16).ok()
    }
}
