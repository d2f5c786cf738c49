//! Reads one array or object as tools print it, and writes it as JSON. It may have colours and a
//! prefix on each line, be Python's `repr`, or be cut off. Nothing recurses or goes back.

use std::ops::Range;

use jsonfit_core::terminal::{ESCAPE, sequence_length};
use jsonfit_core::{is_number, push_escaped};
use memchr::{memchr2, memmem};

use super::prefix::shared_length;
use crate::spelling::{Style, backslash_escape};
use crate::writer::{Mark, Writer};

/// One level less than a document may have, since several values are put in an array.
const MAX_DEPTH: usize = 1023;
/// The most text after a cut: a broken token, and a remark such as `[output truncated]`.
const MAX_TRAILER_BYTES: usize = 200;

/// How a value differs from plain JSON.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Traits {
    pub(super) is_python: bool,
    pub(super) is_coloured: bool,
    pub(super) is_prefixed: bool,
    pub(super) is_cut_off: bool,
    pub(super) is_encoded: bool,
}

/// A value that was read.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) end: usize,
    pub(super) traits: Traits,
    /// Whether it has a key, or an array in an array. `[3]` and `{}` have neither.
    pub(super) has_structure: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    /// An item, a key, or the closing bracket.
    Child,
    Colon,
    MemberValue,
    CommaOrClose,
}

/// The reading has stopped at text that does not belong in a value.
struct Broken;

pub(super) struct Scanner<'a> {
    text: &'a str,
    /// What stands before the value on its first line.
    prefix: &'a str,
    out: &'a mut Writer,
    at: usize,
    closers: Vec<u8>,
    /// After the last whole child: the place, what was written, and how many containers were open.
    whole: Option<(usize, Mark, usize)>,
    traits: Traits,
    has_structure: bool,
}

impl<'a> Scanner<'a> {
    /// Reads the value that opens at `start`, or else says where it stopped looking like one.
    pub(super) fn read(
        text: &'a str,
        start: usize,
        prefix: &'a str,
        out: &'a mut Writer,
    ) -> Result<Value, usize> {
        let (closers, traits) = (Vec::new(), Traits::default());
        let mut scanner = Scanner {
            text,
            prefix,
            out,
            at: start,
            closers,
            whole: None,
            traits,
            has_structure: false,
        };
        if scanner.containers().is_err() && !scanner.close_at_cut() {
            return Err(scanner.at);
        }
        Ok(Value { end: scanner.at, traits: scanner.traits, has_structure: scanner.has_structure })
    }

    fn containers(&mut self) -> Result<(), Broken> {
        let mut expect = self.value()?;
        while let Some(&closer) = self.closers.last() {
            self.skip_blanks()?;
            let next = self.peek().ok_or(Broken)?;
            expect = match expect {
                Expect::Child | Expect::CommaOrClose if next == closer => {
                    self.closers.pop();
                    self.out.syntax(if closer == b'}' { "}" } else { "]" });
                    self.at += 1;
                    self.finish_child()
                }
                Expect::CommaOrClose if next == b',' => self.step(Expect::Child),
                Expect::Colon if next == b':' => {
                    self.has_structure = true;
                    self.out.syntax(":");
                    self.step(Expect::MemberValue)
                }
                Expect::CommaOrClose | Expect::Colon => return Err(Broken),
                Expect::Child if closer == b'}' => self.key()?,
                Expect::Child | Expect::MemberValue => self.value()?,
            };
        }
        Ok(())
    }

    /// Closes what is open after the last whole child, if next to nothing follows the break.
    fn close_at_cut(&mut self) -> bool {
        let rest = self.text[self.at..].trim_ascii_start();
        let is_trailer = || {
            let closes_first = rest.find(']').is_some_and(|end| !rest[..end].contains('['));
            !rest.contains(['"', '{', '}']) && !closes_first
        };
        let is_cut = rest.len() <= MAX_TRAILER_BYTES && is_trailer();
        let Some((end, mark, depth)) = self.whole.filter(|_| is_cut) else { return false };
        self.out.go_back(mark);
        for &closer in self.closers[..depth].iter().rev() {
            self.out.syntax(if closer == b'}' { "}" } else { "]" });
        }
        (self.at, self.traits.is_cut_off) = (end, true);
        true
    }

    fn key(&mut self) -> Result<Expect, Broken> {
        self.out.separate();
        if self.quote().is_some() {
            self.string()?;
        } else {
            let word = self.word();
            let name = &self.text[word.clone()];
            // Python's keys may be numbers, but `{0}` and `{name: 1}` are templates and code.
            if !is_number(name) && !matches!(name, "True" | "False" | "None") {
                return Err(Broken);
            }
            (self.at, self.traits.is_python) = (word.end, true);
            self.out.string(name, word, Style::Bare);
        }
        Ok(Expect::Colon)
    }

    fn value(&mut self) -> Result<Expect, Broken> {
        self.out.separate();
        let closer = match self.peek() {
            Some(b'{') => b'}',
            Some(b'[') => b']',
            Some(b'(') if self.traits.is_python => b')',
            _ if self.quote().is_some() => {
                // A string that is cut off is kept, so that its key can show it to be a secret.
                let read = self.string();
                let expect = self.finish_child();
                return read.map(|()| expect);
            }
            _ => return self.bare().map(|()| self.finish_child()),
        };
        if self.closers.len() == MAX_DEPTH {
            return Err(Broken);
        }
        self.has_structure |= !self.closers.is_empty();
        self.closers.push(closer);
        self.out.syntax(if closer == b'}' { "{" } else { "[" });
        Ok(self.step(Expect::Child))
    }

    fn bare(&mut self) -> Result<(), Broken> {
        let word = self.word();
        let spelled = &self.text[word.clone()];
        let json = match spelled {
            // At the very end, `12` may be the start of `1234`.
            _ if word.end == self.text.len() => return Err(Broken),
            "true" | "false" | "null" | "NaN" | "Infinity" | "-Infinity" => spelled,
            "True" => "true",
            "False" => "false",
            "None" => "null",
            "nan" => "NaN",
            "inf" => "Infinity",
            "-inf" => "-Infinity",
            _ if is_number(spelled) => spelled,
            _ if self.traits.is_python => return self.python_object(word),
            _ => return Err(Broken),
        };
        self.traits.is_python |= json != spelled;
        self.at = word.end;
        self.out.literal(json, word, Style::Bare);
        Ok(())
    }

    /// `Decimal('1.5')` or `<User 7>` becomes a string, as it is written.
    fn python_object(&mut self, word: Range<usize>) -> Result<(), Broken> {
        let (opener, closer) = if word.is_empty() { (b'<', b'>') } else { (b'(', b')') };
        self.at = word.end;
        let (mut depth, mut quote) = (0_usize, None);
        while depth > 0 || self.at == word.end && self.peek() == Some(opener) {
            let byte = self.peek().filter(|&byte| byte != b'\n').ok_or(Broken)?;
            match (quote, byte) {
                (Some(_), b'\\')
                    if self.text.as_bytes().get(self.at + 1).is_some_and(u8::is_ascii) =>
                {
                    self.at += 1;
                }
                (Some(open), _) => quote = Some(open).filter(|&open| open != byte),
                (None, b'\'' | b'"') => quote = Some(byte),
                (None, _) => {
                    depth = depth + usize::from(byte == opener) - usize::from(byte == closer)
                }
            }
            self.at += 1;
        }
        if self.at == word.end {
            return Err(Broken);
        }
        self.out.string(&self.text[word.start..self.at], word.start..self.at, Style::Bare);
        Ok(())
    }

    /// The quote of the string that starts here, and how far ahead it is: Python has `b'…'`.
    fn quote(&self) -> Option<(u8, usize)> {
        match self.text.as_bytes()[self.at..] {
            [quote @ (b'"' | b'\''), ..] => Some((quote, 0)),
            [b'b' | b'u', quote @ (b'"' | b'\''), ..] => Some((quote, 1)),
            _ => None,
        }
    }

    /// Writes a closed string even if the source's is not. `pprint` splits a long one into several.
    fn string(&mut self) -> Result<(), Broken> {
        self.out.syntax("\"");
        let mut read = Ok(());
        while let Some((quote, ahead)) = self.quote().filter(|_| read.is_ok()) {
            self.traits.is_python |= quote == b'\'' || ahead > 0;
            self.at += ahead + 1;
            read = self.string_inside(quote);
            let is_continued = matches!(self.peek(), Some(b'\r' | b'\n')) && self.traits.is_python;
            if !is_continued {
                break;
            }
            read = read.and_then(|()| self.skip_blanks());
        }
        self.out.syntax("\"");
        read
    }

    fn string_inside(&mut self, quote: u8) -> Result<(), Broken> {
        let (mut start, mut json_start) = (self.at, self.out.json.len());
        loop {
            let rest = &self.text[self.at..];
            let is_plain = |byte: &u8| !matches!(byte, b'"' | b'\'' | b'\\' | ..b' ');
            let (plain, rest) = rest.split_at(rest.bytes().take_while(is_plain).count());
            self.out.syntax(plain);
            self.at += plain.len();
            let next = self.peek();
            if let Some(length) = self.write_special(rest, quote) {
                self.at += length;
                continue;
            }
            self.out.trace(json_start..self.out.json.len(), start..self.at, Style::Backslashed);
            if next == Some(quote) {
                self.at += 1;
                return Ok(());
            }
            // `grep --color` colours its matches inside strings.
            self.at += sequence_length(rest.as_bytes()).ok_or(Broken)?;
            self.traits.is_coloured = true;
            (start, json_start) = (self.at, self.out.json.len());
        }
    }

    /// Writes the escape or the other kind of quote that `rest` starts with, and gives its length.
    fn write_special(&mut self, rest: &str, quote: u8) -> Option<usize> {
        let (character, length) = match rest.as_bytes() {
            [other @ (b'"' | b'\''), ..] if *other != quote => (char::from(*other), 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't' | b'u', ..] => {
                let (_, length) = backslash_escape(rest)?;
                self.out.syntax(&rest[..length]);
                return Some(length);
            }
            [b'\\', b'\'' | b'x' | b'U', ..] => {
                self.traits.is_python = true;
                backslash_escape(rest)?
            }
            _ => return None,
        };
        let mut escaped = String::new();
        push_escaped(&mut escaped, character.encode_utf8(&mut [0; 4]));
        self.out.syntax(&escaped);
        Some(length)
    }

    /// Skips white space, colours, comments, and the prefix of each new line.
    fn skip_blanks(&mut self) -> Result<(), Broken> {
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            match rest {
                [b' ' | b'\t' | b'\r', ..] => self.at += 1,
                [b'\n', ..] => {
                    let start = self.at + 1;
                    self.at = start + shared_length(self.prefix, &self.text[start..]);
                    if !self.text[start..self.at].trim_ascii().is_empty() {
                        self.traits.is_prefixed = true;
                        self.out.aside(start..self.at, Style::Verbatim);
                    }
                }
                [ESCAPE, ..] => {
                    self.at += sequence_length(rest).ok_or(Broken)?;
                    self.traits.is_coloured = true;
                }
                [b'/', b'/', body @ ..] => {
                    self.comment(memchr2(b'\n', b'\r', body).unwrap_or(body.len()), 0)
                }
                // Without the blank it is more likely a pattern, as in `[/*.txt]`.
                [b'/', b'*', body @ ..]
                    if body.first().is_some_and(|it| b" \r\n*".contains(it)) =>
                {
                    let Some(length) = memmem::find(body, b"*/") else {
                        self.at = self.text.len();
                        self.whole = None;
                        return Err(Broken);
                    };
                    self.comment(length, "*/".len());
                }
                _ => return Ok(()),
            }
        }
    }

    fn comment(&mut self, length: usize, closer: usize) {
        let start = self.at + "//".len();
        self.out.aside(start..start + length, Style::Verbatim);
        self.at = start + length + closer;
    }

    fn word(&self) -> Range<usize> {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        self.at..self.at + self.text[self.at..].bytes().take_while(is_in_word).count()
    }

    fn finish_child(&mut self) -> Expect {
        self.whole = Some((self.at, self.out.mark(), self.closers.len()));
        Expect::CommaOrClose
    }

    fn step(&mut self, next: Expect) -> Expect {
        self.at += 1;
        next
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }
}
