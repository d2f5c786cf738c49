//! Filter expressions, checked against the RFC's types as they are read.

use super::Parser;
use crate::cost::MAX_NESTING;
use crate::syntax::{Comparison, Extent, Operand, Path, Test, is_singular};
use crate::{Error, Limit};

/// Longer spellings come before their prefixes.
const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<=", Comparison::LessOrEqual),
    (">=", Comparison::GreaterOrEqual),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

/// A path, literal or call, before it is known which type its place needs.
enum Term {
    Path(Path),
    Operand(Operand),
    Test(Test),
}

impl Parser<'_> {
    pub(super) fn test(&mut self) -> Result<Test, Error> {
        self.nested(|parser| {
            parser.chain("||", Test::Any, |parser| parser.chain("&&", Test::All, Self::basic))
        })
    }

    /// Every recursion of the parser passes through here, which bounds the evaluator's too.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_NESTING {
            return Err(Limit::Nesting.passed(MAX_NESTING));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn chain(
        &mut self,
        operator: &str,
        join: fn(Vec<Test>) -> Test,
        part: fn(&mut Self) -> Result<Test, Error>,
    ) -> Result<Test, Error> {
        let mut parts = vec![part(self)?];
        while self.eat_after_blanks(operator) {
            parts.push(part(self)?);
        }
        Ok(<[Test; 1]>::try_from(parts).map_or_else(join, |[only]| only))
    }

    fn basic(&mut self) -> Result<Test, Error> {
        let is_negated = self.eat_after_blanks("!");
        let test = if self.eat_after_blanks("(") {
            let inner = self.test()?;
            self.require(")", "`)`")?;
            inner
        } else {
            self.comparison_or_test(is_negated)?
        };
        Ok(if is_negated { Test::Not(Box::new(test)) } else { test })
    }

    fn comparison_or_test(&mut self, is_negated: bool) -> Result<Test, Error> {
        let start = self.at;
        let left = self.term()?;
        let comparison = COMPARISONS.iter().find(|(spelling, _)| self.eat_after_blanks(spelling));
        match (left, comparison) {
            (_, Some(_)) if is_negated => {
                Err(self.expected_at(start, "parentheses around a comparison after `!`"))
            }
            (left, Some(&(_, comparison))) => {
                let operands = [self.as_operand(left, start)?, self.operand()?];
                Ok(Test::Compare(Box::new(operands), comparison))
            }
            (Term::Path(path), None) if self.peek() != Some('=') => Ok(Test::Exists(path)),
            (Term::Test(test), None) => Ok(test),
            (_, None) => Err(self.expected("`==`, `!=`, `<`, `<=`, `>` or `>=`")),
        }
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        self.skip_blanks();
        let start = self.at;
        self.term().and_then(|term| self.as_operand(term, start))
    }

    fn as_operand(&self, term: Term, start: usize) -> Result<Operand, Error> {
        match term {
            Term::Operand(operand) => Ok(operand),
            Term::Path(path) if is_singular(&path.segments) => Ok(Operand::Value(path)),
            Term::Path(_) => Err(self.expected_at(start, "a path of names and single indexes")),
            Term::Test(_) => Err(self.expected_at(start, "a value, not a test,")),
        }
    }

    fn term(&mut self) -> Result<Term, Error> {
        match self.peek() {
            Some('$' | '@') => self.path().map(Term::Path),
            Some('.') if self.is_forgiving => self.path().map(Term::Path),
            Some('"' | '\'') => self.string().map(Operand::String).map(Term::Operand),
            Some('-' | '0'..='9') => self.number().map(Term::Operand),
            _ => self.nested(Self::word),
        }
    }

    fn path(&mut self) -> Result<Path, Error> {
        let absolute = self.eat_after_blanks("$").then_some(self.tree.absolute_paths);
        if absolute.is_some() {
            self.tree.absolute_paths += 1;
        } else if !(self.is_forgiving && self.peek() == Some('.')) {
            self.require("@", "a path that starts with `@` or `$`")?;
        }
        Ok(Path { absolute, segments: self.segments()? })
    }

    fn word(&mut self) -> Result<Term, Error> {
        let start = self.at;
        let word = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_call = self.eat("(");
        let term = match (word, is_call) {
            ("null", false) => Term::Operand(Operand::Null),
            ("true" | "false", false) => Term::Operand(Operand::Boolean(word == "true")),
            ("length", true) => Term::Operand(Operand::Length(Box::new(self.operand()?))),
            ("count", true) => Term::Operand(Operand::Count(self.path()?)),
            ("value", true) => Term::Operand(Operand::Value(self.path()?)),
            ("match", true) => self.text_and_pattern(Extent::Whole)?,
            ("search", true) => self.text_and_pattern(Extent::Part)?,
            (_, true) => {
                return Err(self.expected_at(start, "length, count, value, match or search"));
            }
            (_, false) => {
                return Err(self.expected_at(start, "`@`, `$`, a quoted string or a number"));
            }
        };
        if is_call && !self.eat_after_blanks(")") {
            return Err(self.expected("`)`"));
        }
        Ok(term)
    }

    fn text_and_pattern(&mut self, extent: Extent) -> Result<Term, Error> {
        let text = self.operand()?;
        self.skip_blanks();
        self.require(",", "`,` and a pattern")?;
        Ok(Term::Test(Test::Matches(Box::new([text, self.operand()?]), extent)))
    }
}
